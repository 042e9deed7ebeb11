// What one block keeps of the tokens that it has read, so that a new token need not compute them again.
#pragma once

#include <vector>

#include "numeric/panels.h"

namespace poslab {

/// The keys are kept rotated, as in Transformers. So where frequencies follow the length of the input, a key
/// keeps those that it was first given.
class KeyValueCache {
 public:
  struct Head {
    Panels keys;    // head_dim x capacity
    Panels values;  // capacity x head_dim
  };

  KeyValueCache(int key_heads, int head_dim, int capacity) : capacity_(capacity) {
    for (int h = 0; h < key_heads; ++h)
      heads_.push_back({.keys = Panels(head_dim, capacity), .values = Panels(capacity, head_dim)});
  }

  int capacity() const { return capacity_; }
  const Head& head(int index) const { return heads_[index]; }
  /// `k` and `v` are tokens x head_dim, from the token `first`.
  void store(int head, int first, ConstView k, ConstView v) {
    heads_[head].keys.set(0, first, k, /*transpose=*/true);
    heads_[head].values.set(first, 0, v, /*transpose=*/false);
  }

 private:
  int capacity_;
  std::vector<Head> heads_;
};

}  // namespace poslab
