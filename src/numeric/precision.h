// The float formats that models are held in.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <string_view>

namespace poslab {

struct Precision {
  std::string_view name;
  int digits;          // binary ones, with the leading 1
  int least_exponent;  // of a normal number
  double largest;

  /// To the nearest, ties to even. Infinite past `largest`.
  double round(double value) const;
  /// The gap between the numbers that it holds, around `value`.
  double spacing(double value) const;
};

inline constexpr Precision bf16{"bf16", 8, -126, 0x1.FEp127};
inline constexpr Precision fp16{"fp16", 11, -14, 65504};
inline constexpr Precision fp32{"fp32", 24, -126, 0x1.FFFFFEp127};
inline constexpr std::array precisions = {&bf16, &fp16, &fp32};

/// How numbers lie in a file.
enum class FloatType : uint8_t { bfloat16, float16, float32, float64 };
constexpr size_t size_of(FloatType type) {
  if (type == FloatType::float64) return 8;
  return type == FloatType::float32 ? 4 : 2;
}
/// From little-endian `bytes`, which hold one for each of `out`.
void decode_floats(std::string_view bytes, FloatType type, std::span<float> out);

/// The bits of a finite number that `type`, bfloat16 or float16, holds exactly.
inline uint16_t to_16_bits(float value, FloatType type) {
  if (type == FloatType::bfloat16) return std::bit_cast<uint32_t>(value) >> 16U;
  // This lowers the exponent to a float16's, and makes a subnormal float16 a subnormal float.
  const auto bits = std::bit_cast<uint32_t>(value * 0x1p-112F);
  return (bits >> 16U & 0x8000U) | (bits >> 13U & 0x7FFFU);
}

}  // namespace poslab
