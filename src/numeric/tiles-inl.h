// What both kinds of product share: the right side is packed into panels, and tiles of the left sweep them.
#if defined(POSLAB_TILES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef POSLAB_TILES_INL
#undef POSLAB_TILES_INL
#else
#define POSLAB_TILES_INL
#endif

#include <algorithm>

#include "numeric/matrix.h"
#include "numeric/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace poslab::HWY_NAMESPACE {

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
    keep_offsets(panel);
    keep_offsets(column);
    Vector b[Vectors];
    for (ptrdiff_t v = 0; v < Vectors; ++v) b[v] = hn::LoadU(floats, panel + v * lanes);
    for (int r = 0; r < Rows; ++r) {
      const Vector factor = hn::Set(floats, column[r * row_step]);
      for (int v = 0; v < Vectors; ++v) sums[r][v] = multiply_add(factor, b[v], sums[r][v]);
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
  if (b.col_step == 1 && cols == Width) {
    for (int k = 0; k < depth; ++k, panel += Width) {
      const float* row = b.from(k, 0).data;
      for (int c = 0; c < Width; c += lanes) hn::StoreU(hn::LoadU(floats, row + c), floats, panel + c);
    }
    return;
  }
  // A transposed b is read in the order in which it lies.
  for (int c = 0; c < cols; ++c) {
    const float* column = b.from(0, c).data;
    for (ptrdiff_t k = 0; k < depth; ++k) panel[k * Width + c] = column[k * b.row_step];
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

}  // namespace poslab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
