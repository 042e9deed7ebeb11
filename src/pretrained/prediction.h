// One pass of a pretrained model, and what can be read from it.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "pretrained/operation.h"
#include "pretrained/pretrained_model.h"

namespace poslab {

/// For each of these offsets (key - query), the mean weight that a head gives the key there.
inline constexpr std::array head_offsets = {-1, 1, -2, 2, -3, 3};

struct Prediction {
  std::vector<float> output;  // logits, or a sentence embedding
  Matrix offset_weights;      // (layers * heads) x offsets, if the heads were watched
  Matrix attention;           // of the head that was asked for
};

struct Watch {
  bool heads = false;
  int head = -1;                               // counted through all layers
  std::function<void(double share)> progress;  // after each block. It may throw to cancel.
};

Prediction predict(const PretrainedModel& model, const std::vector<int>& ids, const Operation& operation,
                   const Watch& watch = {});

struct HeadScore {
  int head;    // counted through all layers
  int column;  // of its favourite offset
  float weight;
};
/// The most positional first.
std::vector<HeadScore> ranked_heads(const Matrix& offset_weights);

/// They add up to 1, unless several labels may hold at once.
std::vector<float> probabilities(std::vector<float> logits, bool multi_label);
/// The indices of the `count` largest, the largest first.
std::vector<int> top_indices(std::span<const float> values, size_t count);
/// A class's label, or a token.
std::string output_name(const PretrainedModel& model, int index);

}  // namespace poslab
