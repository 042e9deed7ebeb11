// How far numbers may have moved in being stored and printed.
#pragma once

#include <vector>

#include "base/text.h"
#include "numeric/matrix.h"
#include "numeric/precision.h"

namespace poslab {

struct Noise {
  const Precision* stored = &fp32;
  int decimals = 0;  // that every number fits in, or 0
  int digits = 0;    // the same for significant digits

  double at(double value) const;
  Text description() const;
};

/// The readings to try in turn: as printed, and then in 16 bits if every number could have been.
std::vector<Noise> noises_of(ConstView values);

/// For two arrays that belong together. PyTorch may print one with four decimals, and the other in scientific
/// notation. `first` counts only for that, since it may be whole numbers that somebody typed.
Noise noise_of_pair(ConstView first, ConstView second);

/// How far float32 arithmetic may move `angle`, which is a position times `frequency`.
double angle_slack(double angle, double frequency);

}  // namespace poslab
