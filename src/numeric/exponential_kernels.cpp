// Softmax, the sigmoid and the normal distribution function, which share one exponential.
#include <limits>
#include <numbers>

#include "numeric/kernels.h"

// Highway compiles this file once for each instruction set, and picks the best one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numeric/exponential_kernels.cpp"
#include <hwy/foreach_target.h>

#include "numeric/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace poslab::HWY_NAMESPACE {
namespace {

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

HWY_NOINLINE void softmax_row(float* row, int count, float scale) {
  constexpr float masked = -std::numeric_limits<float>::infinity();
  const int whole = count - count % lanes;
  const int rest = count - whole;
  Vector tail =
      rest == 0 ? hn::Set(floats, masked) : hn::LoadNOr(hn::Set(floats, masked), floats, row + whole, rest);
  Vector tops = tail;
  const float* next = row;
  for (; row + whole - next >= 4 * lanes; next += 4 * lanes) {
    keep_offsets(next);
    const auto at = [&](ptrdiff_t v) HWY_ATTR { return hn::LoadU(floats, next + v * lanes); };
    tops = hn::Max(tops, hn::Max(hn::Max(at(0), at(1)), hn::Max(at(2), at(3))));
  }
  for (; next != row + whole; next += lanes) tops = hn::Max(tops, hn::LoadU(floats, next));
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

HWY_EXPORT(softmax_simd);
HWY_EXPORT(sigmoid_simd);
HWY_EXPORT(normal_cdf_simd);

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

void normal_cdf(std::span<float> values) {
  HWY_DYNAMIC_DISPATCH(normal_cdf_simd)(values.data(), static_cast<int>(values.size()));
}

}  // namespace poslab
#endif
