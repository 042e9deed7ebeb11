// The SIMD kernels. Their plain twins, which the tests hold them to, are in tests/core/oracles.h.
#pragma once

#include <span>
#include <vector>

#include "numeric/matrix.h"

namespace poslab {

struct Product {
  bool transpose_a = false;
  bool transpose_b = false;
  bool accumulate = false;  // add to `out`, not replace it
};

/// out = a b
void multiply(ConstView a, ConstView b, View out, Product how = {});
Matrix product(ConstView a, ConstView b, Product how = {});

/// The right side of a product, laid out once in the order in which the kernel reads it.
class Panels {
 public:
  Panels() = default;
  Panels(int rows, int cols);
  explicit Panels(ConstView b, bool transpose = false);

  int cols() const { return cols_; }
  bool empty() const { return values_.empty(); }

  const float* panel(int first_col) const { return &values_[static_cast<size_t>(first_col) * rows_]; }
  void assign(ConstView b, bool transpose = false);
  /// Copies a block to the given row and column.
  void set(int top, int left, ConstView block, bool transpose);

 private:
  int rows_ = 0;
  int cols_ = 0;
  int width_ = 1;
  std::vector<float> values_;  // panel by panel, each rows x width
};

/// With as much of the top left of `b` as `a` and `out` call for.
void multiply(ConstView a, const Panels& b, View out, bool accumulate = false);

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
