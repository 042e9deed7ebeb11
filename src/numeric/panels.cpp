#include "numeric/panels.h"

#include <bit>
#include <cstring>

namespace poslab {

Panels::Panels(int rows, int cols, FloatType type, float* memory)
    : rows_(rows),
      cols_(cols),
      width_(width()),
      type_(type),
      lent_(memory),
      own_(memory ? 0 : (bytes(rows, cols, type) + sizeof(CacheLine) - 1) / sizeof(CacheLine)) {}

Panels::Panels(ConstView b, bool transpose)
    : Panels(transpose ? b.cols : b.rows, transpose ? b.rows : b.cols) {
  assign(b, transpose);
}

int64_t Panels::bytes(int rows, int cols, FloatType type) {
  const int64_t padded = (int64_t{cols} + width() - 1) / width() * width();
  return padded * rows * static_cast<int64_t>(size_of(type));
}

size_t Panels::start_of(int col) const {
  const int place = col % width_;
  const int half = width_ / 2;
  return static_cast<size_t>(col - place) * rows_ +
         (type_ == FloatType::float32 ? place : place % half * 2 + place / half);
}

void Panels::set(int top, int left, ConstView block, bool transpose) {
  const ptrdiff_t step = transpose ? 1 : block.stride;
  const ptrdiff_t count = transpose ? block.cols : block.rows;
  const ptrdiff_t width = width_;
  const FloatType type = type_;
  for (int c = 0; c < (transpose ? block.rows : block.cols); ++c) {
    const float* source = transpose ? &block(c, 0) : &block(0, c);
    char* column = reinterpret_cast<char*>(words()) + (start_of(left + c) + top * width) * size_of(type);
#pragma clang loop vectorize(disable) unroll(disable)
    for (ptrdiff_t r = 0; r < count; ++r) {
      if (type == FloatType::float32) {
        std::memcpy(column + r * width * sizeof(float), source + r * step, sizeof(float));
      } else {
        const uint16_t bits = to_16_bits(source[r * step], type);
        std::memcpy(column + r * width * sizeof bits, &bits, sizeof bits);
      }
    }
  }
}

void Panels::get(int col, std::span<float> out) const {
  const size_t size = size_of(type_);
  const char* column = reinterpret_cast<const char*>(words()) + start_of(col) * size;
  for (size_t r = 0; r < out.size(); ++r)
    decode_floats({column + r * width_ * size, size}, type_, out.subspan(r, 1));
}

static void add_product(ConstView a, const Panels& b, View out) { multiply(a, b, out, /*accumulate=*/true); }

void add_weights_product(ConstView a, const Panels& b, View out) {
  auto* const volatile through_table = add_product;
  through_table(a, b, out);
}

uintptr_t weights_product_slot() { return std::bit_cast<uintptr_t>(&add_product); }

}  // namespace poslab
