#include "analysis/symmetry.h"

#include <vector>

namespace poslab {

bool sees_only_distance(const Encoding& encoding, int head_count, int length) {
  if (encoding.hooks() == 0) return encoding.window > 1 && encoding.window < length;
  const auto& bias = encoding.bias;
  if (!bias || encoding.hooks() > 1 || !bias->is_relative() || encoding.window == 1) return false;
  bool varies = false;
  for (int head = 0; head < head_count; ++head) {
    const std::vector<float> biases = bias->by_offset({.index = head, .count = head_count}, length);
    for (size_t i = 0; i < biases.size(); ++i) {
      if (biases[i] != biases[biases.size() - 1 - i]) return false;
      varies = varies || biases[i] != biases[0];
    }
  }
  return varies;
}

}  // namespace poslab
