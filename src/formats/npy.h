#pragma once

#include <string>

#include "numeric/matrix.h"

namespace poslab {

/// NumPy's format 1.0: little-endian float32, row-major.
std::string write_npy(const Matrix& m);

}  // namespace poslab
