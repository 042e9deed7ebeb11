// The product with Panels.
#include <algorithm>
#include <bit>

#include "base/assert.h"
#include "numeric/panels.h"

// Highway compiles this file once for each instruction set, and picks the best one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numeric/panel_kernels.cpp"
#include <hwy/foreach_target.h>

#include "numeric/tiles-inl.h"

HWY_BEFORE_NAMESPACE();
namespace poslab::HWY_NAMESPACE {
namespace {

// Short vectors go four abreast: a tile then has fewer rows, and each row costs an address at every step.
constexpr int packed_width = std::max(16, 2 * lanes);
constexpr int vectors = packed_width / lanes;  // in a row of a panel
// So many rows of a panel stay in the first-level cache. Every kernel sums them first, and then adds that to
// the result. So a row's product has the same bits alone as among others, and with any type of panel.
constexpr int deepest = 16384 / (packed_width * sizeof(float));
// Prefetching saves a third of a row's time natively. Reading several panels at once saves less, and in
// WebAssembly, which has no prefetch, it doubles the time.
constexpr uintptr_t bytes_ahead = 8192;
constexpr uintptr_t line_bytes = 64;
constexpr int to_second_level = 2;

// V8 builds a vector constant anew at each use, but keeps one that is loaded in a register.
volatile const uint32_t bfloat16_bits = 0xFFFF0000;
volatile const uint32_t float16_bits = 0x8FFFE000;
volatile const float float16_scale = 0x1p112F;

// Reads a row of a panel as float32.
template <FloatType Type>
class RowReader {
 public:
  static constexpr int words = packed_width * size_of(Type) / sizeof(float);

  HWY_INLINE RowReader()
      : mask_(hn::Set(Unsigned(), Type == FloatType::bfloat16 ? bfloat16_bits : float16_bits)),
        scale_(hn::Set(floats, float16_scale)) {}

  HWY_INLINE void operator()(const float* row, Vector (&out)[vectors]) const {
    const uintptr_t ahead = std::bit_cast<uintptr_t>(row) + bytes_ahead;  // it may lie past the end
    for (uintptr_t line = 0; line < words * sizeof(float); line += line_bytes)
      __builtin_prefetch(std::bit_cast<const void*>(ahead + line), 0, to_second_level);
    for (ptrdiff_t v = 0; v < words / lanes; ++v) {
      out[v] = hn::LoadU(floats, row + v * lanes);
      if constexpr (Type != FloatType::float32) {
        const Words pairs = hn::BitCast(Unsigned(), out[v]);
        const Words low = hn::ShiftLeft<16>(pairs);
        out[v] = Type == FloatType::bfloat16 ? hn::BitCast(floats, low) : high_half(low);
        out[v + vectors / 2] = high_half(pairs);
      }
    }
  }

 private:
  using Unsigned = hn::RebindToUnsigned<Floats>;
  using Words = hn::Vec<Unsigned>;

  HWY_INLINE Vector high_half(Words pairs) const {
    if constexpr (Type == FloatType::bfloat16) return hn::BitCast(floats, hn::And(pairs, mask_));
#if HWY_ARCH_WASM
    // In a float32's places, its exponent is 112 too low. That holds for subnormal numbers too.
    const auto moved = hn::ShiftRight<3>(hn::BitCast(hn::RebindToSigned<Floats>(), pairs));
    return hn::Mul(hn::BitCast(floats, hn::And(hn::BitCast(Unsigned(), moved), mask_)), scale_);
#else
    const auto halves = hn::TruncateTo(hn::Rebind<uint16_t, Floats>(), hn::ShiftRight<16>(pairs));
    return hn::PromoteTo(floats, hn::BitCast(hn::Rebind<hwy::float16_t, Floats>(), halves));
#endif
  }

  Words mask_;
  Vector scale_;
};

// One row times one panel, each number of which goes straight from memory into a sum. Never inlined, because
// V8 optimises a function only for its next call.
template <FloatType Type>
HWY_NOINLINE void multiply_row(ConstView a, const float* panel, View out, bool accumulate) {
  const RowReader<Type> read;
  for (int top = 0; top < a.cols; top += deepest) {
    Vector sums[vectors];
    std::ranges::fill(sums, hn::Zero(floats));
    const float* const end = a.data + std::min(top + deepest, a.cols);
#pragma nounroll
    for (const float* next = a.data + top; next != end; ++next, panel += read.words) {
      keep_offsets(panel);
      Vector row[vectors];
      read(panel, row);
      for (int v = 0; v < vectors; ++v) sums[v] = multiply_add(hn::Set(floats, *next), row[v], sums[v]);
    }
#pragma unroll
    for (int v = 0; v < vectors; ++v) {
      if (v * lanes < out.cols)
        store(sums[v], &out(0, v * lanes), out.cols - v * lanes, accumulate || top > 0);
    }
  }
}

// From row `top` of a panel, `depth` rows.
template <FloatType Type>
HWY_NOINLINE void widen(const float* panel, int top, int depth, float* wide) {
  const RowReader<Type> read;
  for (ptrdiff_t k = 0; k < depth; ++k) {
    Vector row[vectors];
    read(panel + (top + k) * read.words, row);
    for (ptrdiff_t v = 0; v < vectors; ++v) hn::Store(row[v], floats, wide + k * packed_width + v * lanes);
  }
}

// Each part of a 16-bit panel is widened once for all of `a`'s rows.
void multiply_rows(ConstView a, const Panels& b, View out, bool accumulate) {
  HWY_ALIGN float wide[deepest * packed_width];
  for (int k = 0; k < a.cols; k += deepest) {
    const int depth = std::min(deepest, a.cols - k);
    for (int c = 0; c < out.cols; c += packed_width) {
      const float* panel = wide;
      if (b.type() == FloatType::float32) {
        panel = b.panel(c) + ptrdiff_t{k} * packed_width;
      } else if (b.type() == FloatType::bfloat16) {
        widen<FloatType::bfloat16>(b.panel(c), k, depth, wide);
      } else {
        widen<FloatType::float16>(b.panel(c), k, depth, wide);
      }
      const View block = out.col_block(c, std::min(packed_width, out.cols - c));
      const auto kernel = block.cols > 2 * lanes ? sweep<vectors>
                          : block.cols > lanes   ? sweep<2, packed_width>
                                                 : sweep<1, packed_width>;
      kernel(Operand(a, false).from(0, k), panel, depth, block, accumulate || k > 0);
    }
  }
}

void multiply_packed_simd(ConstView a, const Panels& b, View out, bool accumulate) {
  if (out.rows == 1) {
    const auto kernel = b.type() == FloatType::float32    ? multiply_row<FloatType::float32>
                        : b.type() == FloatType::bfloat16 ? multiply_row<FloatType::bfloat16>
                                                          : multiply_row<FloatType::float16>;
    for (int c = 0; c < out.cols; c += packed_width)
      kernel(a, b.panel(c), out.col_block(c, std::min(packed_width, out.cols - c)), accumulate);
    return;
  }
  constexpr int tallest = 128;  // these rows of `a` stay in the second-level cache
  for (int r = 0; r < out.rows; r += tallest) {
    const int count = std::min(tallest, out.rows - r);
    multiply_rows(a.row_block(r, count), b, out.row_block(r, count), accumulate);
  }
}

int panel_width_simd() { return packed_width; }

void pack_simd(ConstView source, bool transpose, float* panels) {
  const Operand b(source, transpose);
  const int depth = transpose ? source.cols : source.rows;
  const int cols = transpose ? source.rows : source.cols;
  for (int c = 0; c < cols; c += packed_width)
    pack<packed_width>(b.from(0, c), depth, std::min(packed_width, cols - c), panels + ptrdiff_t{c} * depth);
}

}  // namespace
}  // namespace poslab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace poslab {

HWY_EXPORT(panel_width_simd);
HWY_EXPORT(pack_simd);
HWY_EXPORT(multiply_packed_simd);

int Panels::width() { return HWY_DYNAMIC_DISPATCH(panel_width_simd)(); }

void Panels::assign(ConstView b, bool transpose) {
  assert_that(type_ == FloatType::float32, "Panels::assign: fill 16-bit panels with set");
  HWY_DYNAMIC_DISPATCH(pack_simd)(b, transpose, words());
}

void multiply(ConstView a, const Panels& b, View out, bool accumulate) {
  HWY_DYNAMIC_DISPATCH(multiply_packed_simd)(a, b, out, accumulate);
}

}  // namespace poslab
#endif
