// The structure in a learned table. Each measure first takes away the mean row.
#pragma once

#include <vector>

#include "numeric/matrix.h"

namespace poslab {

/// rows x rows.
Matrix cosine_similarities(ConstView table);

/// The share of the variance at 1, 2, ... rows / 2 cycles over the whole table.
std::vector<double> power_spectrum(ConstView table);

struct Components {
  Matrix scores;               // components x rows
  std::vector<double> shares;  // of the variance
};
Components principal_components(ConstView table, int count);

}  // namespace poslab
