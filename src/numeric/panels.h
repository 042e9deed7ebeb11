// The right side of a product, laid out once in the order in which the kernels read it.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "numeric/matrix.h"
#include "numeric/precision.h"

namespace poslab {

/// A panel is a few columns, as wide as the processor's vectors call for, row after row. With a 16-bit type,
/// each 32-bit word of a row holds a number of its left half, and above that the one of its right half, so
/// that a shift and a mask part them. The arithmetic is float32 with every type.
class Panels {
 public:
  Panels() = default;
  /// `type` is bfloat16, float16 or float32. If `memory` is given, it is `bytes` of zeros, and outlives them.
  Panels(int rows, int cols, FloatType type = FloatType::float32, float* memory = nullptr);
  explicit Panels(ConstView b, bool transpose = false);
  /// The memory that such panels take.
  static int64_t bytes(int rows, int cols, FloatType type);

  int rows() const { return rows_; }
  int cols() const { return cols_; }
  FloatType type() const { return type_; }
  bool empty() const { return cols_ == 0; }

  const float* panel(int first_col) const {
    return words() + first_col * size_of(type_) / sizeof(float) * rows_;
  }
  /// For float32 alone.
  void assign(ConstView b, bool transpose = false);
  /// Copies a block to the given row and column. In 16 bits, its numbers must be finite ones of that type.
  void set(int top, int left, ConstView block, bool transpose);
  /// Copies a column out.
  void get(int col, std::span<float> out) const;

 private:
  /// A vector that straddles two lines takes two loads, and WebAssembly's allocator aligns to only 8 bytes.
  struct alignas(64) CacheLine {
    std::array<float, 16> numbers;
  };

  static int width();
  const float* words() const { return lent_ ? lent_ : reinterpret_cast<const float*>(own_.data()); }
  float* words() { return lent_ ? lent_ : reinterpret_cast<float*>(own_.data()); }
  /// Where the column's first number lies, counted in numbers. The next is `width_` further on.
  size_t start_of(int col) const;

  int rows_ = 0;
  int cols_ = 0;
  int width_ = 1;
  FloatType type_ = FloatType::float32;
  // One of these holds the words: panel by panel, each rows x width numbers.
  float* lent_ = nullptr;
  std::vector<CacheLine> own_;
};

/// With as much of the top left of `b` as `a` and `out` call for.
void multiply(ConstView a, const Panels& b, View out, bool accumulate = false);

/// out += a b, for a checkpoint's weights. In WebAssembly it may round otherwise from device to device: a
/// host that has relaxed SIMD puts the same kernel, built with fused multiply-adds, at `weights_product_slot`
/// of the function table.
void add_weights_product(ConstView a, const Panels& b, View out);
uintptr_t weights_product_slot();

}  // namespace poslab
