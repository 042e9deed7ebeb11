// A RoPE that was trained on one length and is used at another.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "encoding/spec.h"

namespace poslab {

/// One RoPE among those that are overlaid.
struct Stretch {
  Text name;
  Spec spec;
  int dim;
  int64_t trained;
  int64_t length;            // the target
  std::vector<Pair> before;  // as it was trained
  std::vector<Pair> after;   // at the target
  std::vector<int> unseen;

  Stretch(Text title, Spec rope, int head_dim, int64_t trained_length, int64_t target);

  /// Another RoPE on the same head, over the same lengths.
  Stretch with(const Text& title, const Spec& rope) const { return {title, rope, dim, trained, length}; }
  /// Proportional rotation is itself named as the scaling, so no other can take its place.
  bool takes_scalings() const { return spec.options().text("scaling") != "proportional"; }
  /// This RoPE under a `scaling` that stretches the trained length to the target.
  Spec scaled_to_target(const std::string& scaling) const;

  /// The pairs that have left the arc of their training, `position` tokens into a text of the target length.
  std::vector<int> unseen_at(int64_t position) const;
  /// How many times further than in training the worst of those has gone.
  double overshoot_at(int64_t position) const;
  double overshoot() const { return overshoot_at(length); }
};

}  // namespace poslab
