// Our own generator, because a link must give the same numbers with every standard library.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "numeric/matrix.h"

namespace poslab {

/// SplitMix64. Changing any of its draws changes the picture behind every stored link.
class Random {
 public:
  explicit Random(uint64_t seed) : state_(seed) {}

  /// An independent stream for one purpose or index. Does not advance this one.
  Random stream(uint64_t index) const;
  Random stream(std::string_view name) const;

  uint64_t next();
  int below(int count);
  double uniform();  // [0, 1)
  double normal();
  Matrix normal(int rows, int cols, double deviation = 1);
  std::vector<int> permutation(int count);

 private:
  uint64_t state_;
};

}  // namespace poslab
