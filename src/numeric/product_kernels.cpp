// The product of two plain matrices.
#include <algorithm>

#include "numeric/kernels.h"

// Highway compiles this file once for each instruction set, and picks the best one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numeric/product_kernels.cpp"
#include <hwy/foreach_target.h>

#include "numeric/tiles-inl.h"

HWY_BEFORE_NAMESPACE();
namespace poslab::HWY_NAMESPACE {
namespace {

constexpr int panel_depth = 256;  // a packed panel of b stays in the first-level cache

template <int Vectors>
void multiply_panel(const Operand& a, const Operand& b, int depth, View out, bool accumulate) {
  HWY_ALIGN float panel[panel_depth * Vectors * lanes];
  pack<Vectors * lanes>(b, depth, out.cols, panel);
  sweep<Vectors>(a, panel, depth, out, accumulate);
}

HWY_NOINLINE float inner_product(const float* a, const float* b, int count) {
  Vector even = hn::Zero(floats);
  Vector odd = even;
  int i = 0;
  for (; i + 2 * lanes <= count; i += 2 * lanes) {
    even = hn::MulAdd(hn::LoadU(floats, a + i), hn::LoadU(floats, b + i), even);
    odd = hn::MulAdd(hn::LoadU(floats, a + i + lanes), hn::LoadU(floats, b + i + lanes), odd);
  }
  float sum = hn::ReduceSum(floats, hn::Add(even, odd));
  for (; i < count; ++i) sum += a[i] * b[i];
  return sum;
}

void multiply_simd(ConstView left, ConstView right, View out, Product how) {
  const Operand a(left, how.transpose_a);
  const Operand b(right, how.transpose_b);
  const int depth = how.transpose_a ? left.rows : left.cols;
  if (out.rows == 1 && how.transpose_b && !how.transpose_a) {
    for (int c = 0; c < out.cols; ++c)
      out(0, c) = (how.accumulate ? out(0, c) : 0) + inner_product(left.data, &right(c, 0), depth);
    return;
  }
  for (int k = 0; k < depth; k += panel_depth) {
    for (int c = 0; c < out.cols; c += 2 * lanes) {
      const View block = out.col_block(c, std::min(2 * lanes, out.cols - c));
      const auto kernel = block.cols > lanes ? multiply_panel<2> : multiply_panel<1>;
      kernel(a.from(0, k), b.from(k, c), std::min(panel_depth, depth - k), block, how.accumulate || k > 0);
    }
  }
}

}  // namespace
}  // namespace poslab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace poslab {

HWY_EXPORT(multiply_simd);

void multiply(ConstView a, ConstView b, View out, Product how) {
  HWY_DYNAMIC_DISPATCH(multiply_simd)(a, b, out, how);
}

Matrix product(ConstView a, ConstView b, Product how) {
  Matrix out(how.transpose_a ? a.cols : a.rows, how.transpose_b ? b.rows : b.cols);
  multiply(a, b, out, how);
  return out;
}

}  // namespace poslab
#endif
