// The start lab's two sentences, its two models, and what the chosen one answers.
#pragma once

#include <array>
#include <optional>

#include "labs/shared/reading.h"
#include "runtime/assets.h"
#include "scene/scene.h"

namespace poslab {

struct TwoSentences {
  TwoSentences(const Scene& scene, Assets& assets);

  /// The same words, in any order.
  bool is_one_bag() const;
  /// The change of scene that gives these sentences.
  Fields writing(const std::array<std::vector<int>, 2>& tokens) const;
  std::array<std::vector<int>, 2> tokens() const { return {readings[0].tokens, readings[1].tokens}; }

  const WordTask* task = nullptr;
  bool second_model = false;  // the one that was trained without positions is on show
  bool has_positions = false;
  bool trained = false;  // until then, the readings are those of its random starting weights
  std::array<Reading, 2> readings;
  Matrix embeddings;  // vocabulary x dim
  Matrix codes;       // positions x dim; zeros without positions

  // Shares of the held-out sentences that are answered right, once they are known.
  int held_out = 0;
  std::optional<double> with_positions;
  std::optional<double> positions_removed;
  std::optional<double> trained_without;
};

}  // namespace poslab
