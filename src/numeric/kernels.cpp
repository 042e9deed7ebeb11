#include "numeric/kernels.h"

#include <algorithm>
#include <limits>
#include <numbers>

// Highway compiles this file once for each instruction set, and picks the best one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numeric/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace poslab::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 16>;
using Vector = hn::Vec<Floats>;

constexpr Floats floats;
constexpr int lanes = static_cast<int>(hn::MaxLanes(floats));
// Short vectors go four abreast: a tile then has fewer rows, and each row costs an address at every step.
constexpr int packed_width = std::max(16, 2 * lanes);
constexpr int panel_depth = 256;  // a packed panel of b stays in the first-level cache

// A matrix read in either direction.
struct Operand {
  const float* data;
  ptrdiff_t row_step;
  ptrdiff_t col_step;

  Operand(ConstView m, bool transpose)
      : data(m.data), row_step(transpose ? 1 : m.stride), col_step(transpose ? m.stride : 1) {}
  Operand from(int r, int c) const {
    Operand moved = *this;
    moved.data += r * row_step + c * col_step;
    return moved;
  }
};

HWY_INLINE void store(Vector sum, float* out, int count, bool accumulate) {
  if (count >= lanes) {
    hn::StoreU(accumulate ? hn::Add(sum, hn::LoadU(floats, out)) : sum, floats, out);
  } else if (count > 0) {
    hn::StoreN(accumulate ? hn::Add(sum, hn::LoadN(floats, out, count)) : sum, floats, out, count);
  }
}

// Rows x (Vectors * lanes) of the product, held in registers.
template <int Rows, int Vectors, int Width>
HWY_INLINE void tile(const Operand& a, const float* panel, int depth, const View& out, bool accumulate) {
  Vector sums[Rows][Vectors];
  for (auto& row : sums) std::ranges::fill(row, hn::Zero(floats));
  const ptrdiff_t row_step = a.row_step;
  const ptrdiff_t col_step = a.col_step;
  const float* const end = panel + ptrdiff_t{depth} * Width;
  // Unrolled, this spills its registers in WebAssembly.
#pragma nounroll
  for (const float* column = a.data; panel != end; panel += Width, column += col_step) {
    Vector b[Vectors];
    for (ptrdiff_t v = 0; v < Vectors; ++v) b[v] = hn::LoadU(floats, panel + v * lanes);
    for (int r = 0; r < Rows; ++r) {
      const Vector factor = hn::Set(floats, column[r * row_step]);
      for (int v = 0; v < Vectors; ++v) sums[r][v] = hn::MulAdd(factor, b[v], sums[r][v]);
    }
  }
  if (out.cols == Vectors * lanes) {
#pragma unroll
    for (int i = 0; i < Rows * Vectors; ++i)
      store(sums[i / Vectors][i % Vectors], &out(i / Vectors, i % Vectors * lanes), lanes, accumulate);
    return;
  }
#pragma unroll
  for (int i = 0; i < Rows * Vectors; ++i)
    store(sums[i / Vectors][i % Vectors], &out(i / Vectors, i % Vectors * lanes),
          out.cols - i % Vectors * lanes, accumulate);
}

// Copies depth x cols of b into rows of Width numbers, padded with zeros.
template <int Width>
HWY_NOINLINE void pack(const Operand& b, int depth, int cols, float* panel) {
  if (cols < Width) std::fill_n(panel, depth * Width, 0.0F);
  for (int k = 0; k < depth; ++k, panel += Width) {
    const float* row = b.from(k, 0).data;
    if (b.col_step == 1 && cols == Width) {
      for (int c = 0; c < Width; c += lanes) hn::StoreU(hn::LoadU(floats, row + c), floats, panel + c);
    } else {
      for (int c = 0; c < cols; ++c) panel[c] = row[c * b.col_step];
    }
  }
}

// `Width` is the distance between the rows of the panel. Never inlined, because V8 optimises a function only
// for its next call.
template <int Vectors, int Width = Vectors * lanes>
HWY_NOINLINE void sweep(const Operand& a, const float* panel, int depth, View out, bool accumulate) {
  constexpr int tallest = 8 / Vectors;
  int r = 0;
  for (; r + tallest <= out.rows; r += tallest)
    tile<tallest, Vectors, Width>(a.from(r, 0), panel, depth, out.row_block(r, tallest), accumulate);
  for (; r + 2 <= out.rows; r += 2)
    tile<2, Vectors, Width>(a.from(r, 0), panel, depth, out.row_block(r, 2), accumulate);
  if (r < out.rows) tile<1, Vectors, Width>(a.from(r, 0), panel, depth, out.row_block(r, 1), accumulate);
}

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

int panel_width_simd() { return packed_width; }

void pack_simd(ConstView source, bool transpose, float* panels) {
  const Operand b(source, transpose);
  const int depth = transpose ? source.cols : source.rows;
  const int cols = transpose ? source.rows : source.cols;
  for (int c = 0; c < cols; c += packed_width)
    pack<packed_width>(b.from(0, c), depth, std::min(packed_width, cols - c), panels + ptrdiff_t{c} * depth);
}

void multiply_packed_simd(ConstView left, const Panels& b, View out, bool accumulate) {
  constexpr int deepest = 16384 / (packed_width * sizeof(float));
  constexpr int tallest = 128;  // these rows of `left` stay in the second-level cache
  const Operand a(left, false);
  for (int r = 0; r < out.rows; r += tallest) {
    const View rows = out.row_block(r, std::min(tallest, out.rows - r));
    for (int k = 0; k < left.cols; k += deepest) {
      for (int c = 0; c < out.cols; c += packed_width) {
        const View block = rows.col_block(c, std::min(packed_width, out.cols - c));
        const auto kernel = block.cols > 2 * lanes ? sweep<packed_width / lanes>
                            : block.cols > lanes   ? sweep<2, packed_width>
                                                   : sweep<1, packed_width>;
        kernel(a.from(r, k), b.panel(c) + ptrdiff_t{k} * packed_width, std::min(deepest, left.cols - k),
               block, accumulate || k > 0);
      }
    }
  }
}

// V8 builds a vector constant anew at each use, in four instructions, but keeps one that is loaded in a
// register.
volatile const float power_terms[] = {-127,           12582912.0F + 127, 1.32647352e-3F, 9.67151753e-3F,
                                      5.55073377e-2F, 0.24022242F,       0.693146978F,   1};

// 2^x for x <= 0, as 2^n 2^r with |r| <= 1/2, within 2e-7. Exactly 0 from -127 down.
class PowerOfTwo {
 public:
  HWY_INLINE PowerOfTwo() {
    for (int i = 0; i < 8; ++i) terms_[i] = hn::Set(floats, power_terms[i]);
  }

  HWY_INLINE Vector operator()(Vector x) const {
    x = hn::Max(terms_[0], x);
    // Adding 1.5 * 2^23 rounds to a whole number, and leaves that number in the low bits.
    const Vector shifted = hn::Add(x, terms_[1]);
    const Vector r = hn::Sub(x, hn::Sub(shifted, terms_[1]));
    Vector series = terms_[2];
    for (int i = 3; i < 8; ++i) series = hn::MulAdd(series, r, terms_[i]);
    return hn::Mul(
        series, hn::BitCast(floats, hn::ShiftLeft<23>(hn::BitCast(hn::RebindToUnsigned<Floats>(), shifted))));
  }

 private:
  Vector terms_[8];
};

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

HWY_NOINLINE void softmax_row(float* row, int count, float scale) {
  constexpr float masked = -std::numeric_limits<float>::infinity();
  const int whole = count - count % lanes;
  const int rest = count - whole;
  Vector tail =
      rest == 0 ? hn::Set(floats, masked) : hn::LoadNOr(hn::Set(floats, masked), floats, row + whole, rest);
  Vector tops = tail;
  for (int i = 0; i < whole; i += lanes) tops = hn::Max(tops, hn::LoadU(floats, row + i));
  const float highest = hn::ReduceMax(floats, tops);
  const Vector top = hn::Set(floats, highest == masked ? 0 : highest);

  const PowerOfTwo power_of_two;
  const Vector factor = hn::Set(floats, scale * std::numbers::log2e_v<float>);
  Vector sums = tail = rest == 0 ? hn::Zero(floats) : power_of_two(hn::Mul(hn::Sub(tail, top), factor));
  for (int i = 0; i < whole; i += lanes) {
    const Vector power = power_of_two(hn::Mul(hn::Sub(hn::LoadU(floats, row + i), top), factor));
    hn::StoreU(power, floats, row + i);
    sums = hn::Add(sums, power);
  }
  const float sum = hn::ReduceSum(floats, sums);
  const Vector share = hn::Set(floats, sum == 0 ? 0 : 1 / sum);
  for (int i = 0; i < whole; i += lanes)
    hn::StoreU(hn::Mul(hn::LoadU(floats, row + i), share), floats, row + i);
  if (rest > 0) hn::StoreN(hn::Mul(tail, share), floats, row + whole, rest);
}

void softmax_simd(View rows, float scale) {
  for (int r = 0; r < rows.rows; ++r) softmax_row(&rows(r, 0), rows.cols, scale);
}

HWY_INLINE Vector sigmoid_of(Vector x, const PowerOfTwo& power_of_two) {
  const Vector one = hn::Set(floats, 1);
  const Vector small = power_of_two(hn::Mul(hn::Abs(x), hn::Set(floats, -std::numbers::log2e_v<float>)));
  return hn::Div(hn::IfThenElse(hn::Lt(x, hn::Zero(floats)), small, one), hn::Add(one, small));
}

// Abramowitz and Stegun's formula 7.1.26 for erfc.
HWY_INLINE Vector normal_cdf_of(Vector x, const PowerOfTwo& power_of_two) {
  const auto constant = [](float value) HWY_ATTR { return hn::Set(floats, value); };
  const Vector t =
      hn::Div(constant(1), hn::MulAdd(hn::Abs(x), constant(0.3275911F * 0.70710678F), constant(1)));
  Vector series = constant(1.061405429F / 2);
  for (const float term : {-1.453152027F, 1.421413741F, -0.284496736F, 0.254829592F})
    series = hn::MulAdd(series, t, constant(term / 2));
  const Vector tail = hn::Mul(
      hn::Mul(series, t), power_of_two(hn::Mul(hn::Mul(x, x), constant(-std::numbers::log2e_v<float> / 2))));
  return hn::IfThenElse(hn::Lt(x, hn::Zero(floats)), tail, hn::Sub(constant(1), tail));
}

template <auto Function>
HWY_NOINLINE void apply(float* values, int count) {
  const PowerOfTwo power;
  int i = 0;
  for (; i + lanes <= count; i += lanes)
    hn::StoreU(Function(hn::LoadU(floats, values + i), power), floats, values + i);
  if (i < count)
    hn::StoreN(Function(hn::LoadN(floats, values + i, count - i), power), floats, values + i, count - i);
}

void sigmoid_simd(float* values, int count) { apply<sigmoid_of>(values, count); }
void normal_cdf_simd(float* values, int count) { apply<normal_cdf_of>(values, count); }

}  // namespace
}  // namespace poslab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace poslab {

HWY_EXPORT(multiply_simd);
HWY_EXPORT(softmax_simd);
HWY_EXPORT(sigmoid_simd);
HWY_EXPORT(normal_cdf_simd);
HWY_EXPORT(panel_width_simd);
HWY_EXPORT(pack_simd);
HWY_EXPORT(multiply_packed_simd);

Panels::Panels(int rows, int cols)
    : rows_(rows),
      cols_(cols),
      width_(HWY_DYNAMIC_DISPATCH(panel_width_simd)()),
      values_(static_cast<size_t>((cols + width_ - 1) / width_) * width_ * rows) {}

Panels::Panels(ConstView b, bool transpose)
    : Panels(transpose ? b.cols : b.rows, transpose ? b.rows : b.cols) {
  assign(b, transpose);
}

void Panels::assign(ConstView b, bool transpose) {
  HWY_DYNAMIC_DISPATCH(pack_simd)(b, transpose, values_.data());
}

void Panels::set(int top, int left, ConstView block, bool transpose) {
  const ptrdiff_t step = transpose ? 1 : block.stride;
  for (int c = 0; c < (transpose ? block.rows : block.cols); ++c) {
    float* column =
        &values_[(static_cast<size_t>((left + c) / width_) * rows_ + top) * width_ + (left + c) % width_];
    const float* source = transpose ? &block(c, 0) : &block(0, c);
    for (ptrdiff_t r = 0; r < (transpose ? block.cols : block.rows); ++r)
      column[r * width_] = source[r * step];
  }
}

void multiply(ConstView a, const Panels& b, View out, bool accumulate) {
  HWY_DYNAMIC_DISPATCH(multiply_packed_simd)(a, b, out, accumulate);
}

void normal_cdf(std::span<float> values) {
  HWY_DYNAMIC_DISPATCH(normal_cdf_simd)(values.data(), static_cast<int>(values.size()));
}

void multiply(ConstView a, ConstView b, View out, Product how) {
  HWY_DYNAMIC_DISPATCH(multiply_simd)(a, b, out, how);
}

Matrix product(ConstView a, ConstView b, Product how) {
  Matrix out(how.transpose_a ? a.cols : a.rows, how.transpose_b ? b.rows : b.cols);
  multiply(a, b, out, how);
  return out;
}

void softmax(View rows, float scale) { HWY_DYNAMIC_DISPATCH(softmax_simd)(rows, scale); }

void softmax_backward(ConstView result, View gradient) {
#pragma clang fp reassociate(on)
  for (int r = 0; r < result.rows; ++r) {
    const std::span<const float> shares = result.row(r);
    const std::span<float> flow = gradient.row(r);
    float mean = 0;
    for (size_t c = 0; c < flow.size(); ++c) mean += shares[c] * flow[c];
    for (size_t c = 0; c < flow.size(); ++c) flow[c] = shares[c] * (flow[c] - mean);
  }
}

void sigmoid(std::span<float> values) {
  HWY_DYNAMIC_DISPATCH(sigmoid_simd)(values.data(), static_cast<int>(values.size()));
}

}  // namespace poslab
#endif
