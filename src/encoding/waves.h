// The sine and cosine of many frequencies, position after position.
#pragma once

#include <span>
#include <vector>

#include "encoding/encoding.h"

namespace poslab {

/// Steps by rotating, in double, which costs four products where a sine and a cosine cost fifty.
class Waves {
 public:
  Waves(const std::vector<Pair>& pairs, double position);

  std::span<const double> sin() const { return sin_; }
  std::span<const double> cos() const { return cos_; }
  void advance();
  void move_to(double position);

 private:
  void anchor();

  double position_;
  int steps_ = 0;
  std::vector<double> frequency_, step_sin_, step_cos_, sin_, cos_;  // one for each pair
};

}  // namespace poslab
