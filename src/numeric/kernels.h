// The SIMD kernels. Their plain twins, which the tests hold them to, are in tests/core/oracles.h.
#pragma once

#include <span>

#include "numeric/matrix.h"
#include "numeric/panels.h"

namespace poslab {

struct Product {
  bool transpose_a = false;
  bool transpose_b = false;
  bool accumulate = false;  // add to `out`, not replace it
};

/// out = a b
void multiply(ConstView a, ConstView b, View out, Product how = {});
Matrix product(ConstView a, ConstView b, Product how = {});

/// Of each row times a positive `scale`, in place. Entries of minus infinity become 0, and a row of nothing
/// else becomes all zeros.
void softmax(View rows, float scale = 1);
inline void softmax(std::span<float> row) { softmax({row.data(), 1, static_cast<int>(row.size())}); }

/// Turns the gradient at each row of softmax's `result` into the gradient at its input, in place.
void softmax_backward(ConstView result, View gradient);

/// In place: 1 / (1 + e^-x).
void sigmoid(std::span<float> values);
/// In place: the standard normal distribution function, within 1e-6.
void normal_cdf(std::span<float> values);

}  // namespace poslab
