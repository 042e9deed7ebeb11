// What an offset hook adds depends on the words. With them held still it is a bias, and is measured as one.
#include <algorithm>
#include <cmath>

#include "analysis/properties.h"

namespace poslab {
namespace {

// (q + v) . r / sqrt(head_dim), for a query of ones.
class OnesAgainstOffsets final : public BiasHook {
 public:
  OnesAgainstOffsets(const std::shared_ptr<const OffsetHook>& offsets, int length)
      : length_(length), terms_(bias_heads, 2 * length - 1) {
    constexpr int head_dim = 8;
    constexpr int offsets_at_once = 1024;
    const auto hook = with_stand_ins(offsets, bias_heads, head_dim);
    for (int first = 0; first < terms_.cols(); first += offsets_at_once) {
      std::vector<int64_t> some;
      for (int i = first; i < std::min(first + offsets_at_once, terms_.cols()); ++i)
        some.push_back(i + 1 - length);
      for (int head = 0; head < bias_heads; ++head) {
        OffsetVectors own = hook->vectors(some, head);
        add(Matrix(1, head_dim, 1), own.v);
        for (int i = 0; i < own.r.rows(); ++i)
          terms_(head, first + i) = static_cast<float>(dot(own.v.row(0), own.r.row(i)) / std::sqrt(head_dim));
      }
    }
  }

  double bias(int64_t query, int64_t key, Head head) const override {
    return terms_(head.index, static_cast<int>(key - query) + length_ - 1);
  }
  Text formula(int64_t /*query*/, int64_t /*key*/, Head /*head*/) const override { return {}; }
  bool is_relative() const override { return true; }

 private:
  int length_;
  Matrix terms_;  // heads x offsets, from 1 - length
};

}  // namespace

Examiner offset_examiner(const std::shared_ptr<const OffsetHook>& offsets, int length, bool causal) {
  const Examiner examine = bias_examiner(std::make_shared<OnesAgainstOffsets>(offsets, longer_by * length),
                                         length, causal, /*names_closest=*/false);
  return [examine](Property property) -> Verdict {
    if (property == Property::decays) return {.story = msg("story.decay_is_learned")};
    Verdict verdict = examine(property);
    if (verdict.holds.has_value()) verdict.story = sentences({verdict.story, msg("story.of_offsets")});
    return verdict;
  };
}

}  // namespace poslab
