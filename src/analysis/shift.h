// A shift by k as a rotation of each sine and cosine pair.
#pragma once

#include <vector>

#include "encoding/encoding.h"

namespace poslab {

/// dim x dim, with PE(p + k) = M PE(p). `plus_sign` writes cos(a + b) with a plus, as tutorials often do.
Matrix shift_matrix(const std::vector<Pair>& pairs, int k, bool plus_sign = false);

/// For each row p that has a row p + k: the distance from M PE(p) to PE(p + k).
std::vector<float> shift_residuals(ConstView table, const Matrix& shift, int k);

}  // namespace poslab
