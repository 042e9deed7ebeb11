// Hook 4: each offset, key - query, has a vector r, and perhaps a vector s. Unlike a bias, what they add
// depends on the words:
//
//   score  += q . r + u . k + v . r        before it is scaled; u and v are the same for every token
//   output += weight * s
//
// q and k are taken before any rotation, so that these terms never depend on where the two tokens stand.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "autodiff/weights.h"

namespace poslab {

/// Those of one head, or their gradients.
struct OffsetVectors {
  Matrix r;     // offsets x head_dim
  Matrix s;     // the same, or empty
  Matrix u, v;  // 1 x head_dim; zeros in a scheme that has none
};

/// It always learns. Only a copy from `with_weights` or `with_stand_ins` has vectors.
class OffsetHook {
 public:
  virtual ~OffsetHook() = default;

  virtual OffsetVectors vectors(std::span<const int64_t> offsets, int head) const = 0;
  /// Adds to the gradient of its weights what flows back from that of those vectors.
  virtual void backward(std::span<const int64_t> offsets, int head, const OffsetVectors& gradients) const = 0;

  /// The distance beyond which offsets have the vectors of that distance, if there is one.
  virtual std::optional<int64_t> clip() const { return {}; }
  /// Whether there is an s.
  virtual bool adds_to_values() const { return false; }

  /// A copy that declares its numbers in `weights`, with names after `prefix`, and reads them there.
  virtual std::shared_ptr<const OffsetHook> with_weights(Weights& weights, const std::string& prefix,
                                                         int heads, int head_dim) const = 0;
  /// Whether this is such a copy.
  virtual bool has_weights() const = 0;
  /// Outside a model, its weights are those that a model with this seed would start from.
  virtual uint64_t seed() const = 0;

  /// Those stand-ins, in the order in which it declares them.
  std::vector<std::pair<std::string, Matrix>> named_weights(int heads, int head_dim) const;
};

/// `hook` itself if it is null or has weights, and otherwise a copy that owns its stand-ins.
std::shared_ptr<const OffsetHook> with_stand_ins(const std::shared_ptr<const OffsetHook>& hook, int heads,
                                                 int head_dim);

/// Fails if a weight of this shape would be too large to draw.
void check_offset_weight(int rows, int cols);

}  // namespace poslab
