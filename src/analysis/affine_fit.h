#pragma once

#include <cstdint>
#include <vector>

#include "numeric/matrix.h"

namespace poslab {

struct AffineFit {
  double relative_residual = 0;  // over the rows that were held out
  std::vector<double> rows;      // those rows, rising
  std::vector<double> errors;    // the distance by which the map misses each
};

/// Fits one affine map from each row to the row `shift` further on, by least squares in double on a seeded
/// random half of the rows, and tries it on the other half.
AffineFit fit_shift(ConstView table, int shift = 1);

}  // namespace poslab
