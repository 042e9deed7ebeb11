#include "diagnosis/frequency_fit.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/numbers.h"

namespace poslab {

namespace {

// 1, 3, 9, ... and last three quarters of the rows, which leaves some to sum over.
std::vector<int> lags_within(int rows) {
  const int longest = rows * 3 / 4;
  std::vector<int> lags = {1};
  while (lags.back() < longest) lags.push_back(std::min(3 * lags.back(), longest));
  return lags;
}

}  // namespace

MeasuredRotation measure_rotation(int rows, int pairs,
                                  const std::function<std::complex<double>(int row, int pair)>& point) {
  constexpr int samples = 48;  // rows to sum over, which averages out their rounding
  const std::vector<int> lags = lags_within(rows);
  MeasuredRotation rotation;
  for (int i = 0; i < pairs; ++i) {
    // Each longer lag is as ambiguous as it is precise, and the lag before settles the ambiguity.
    double frequency = 0;
    for (const int lag : lags) {
      std::complex<double> sum;
      for (int r = 0; r + lag < rows && r < samples; ++r) sum += point(r + lag, i) * std::conj(point(r, i));
      if (sum != 0.0) frequency += std::remainder(std::arg(sum) - frequency * lag, full_turn) / lag;
    }
    std::complex<double> start;
    for (int r = 0; r < std::min(rows, samples); ++r) start += point(r, i) * std::polar(1.0, -frequency * r);
    rotation.frequencies.push_back(frequency);
    rotation.phases.push_back(std::arg(start));
  }
  return rotation;
}

double fit_log_base(std::span<const double> frequencies, double step) {
  // With nothing to go by, an angle is read as lying from just under 0 to just under a full circle.
  constexpr double first_prediction = std::numbers::pi - 0.01;
  constexpr double fastest = 30;    // radians a position: past it, a prediction cannot tell the aliases apart
  constexpr double collapsed = 99;  // ln b where even the second pair stands still
  // Least squares on the logarithms. Errors are alike in size, so a slow pair's logarithm counts for less.
  double along = 0;
  double weight = 0;
  for (size_t i = 1; i < frequencies.size(); ++i) {
    const double exponent = static_cast<double>(i) * step;
    const double predicted = weight == 0 ? first_prediction : std::exp(-exponent * along / weight);
    const double frequency = predicted + std::remainder(frequencies[i] - predicted, full_turn);
    if (frequency <= 0 || predicted > fastest) break;
    along -= frequency * frequency * exponent * std::log(frequency);
    weight += frequency * frequency * exponent * exponent;
  }
  if (weight > 0) return along / weight;
  return frequencies.size() < 2 ? std::log(usual_base) : collapsed;
}

double fit_base(std::span<const double> frequencies, double step) {
  constexpr double largest_log = 40;
  return std::exp(std::clamp(fit_log_base(frequencies, step), -largest_log, largest_log));
}

std::optional<int64_t> fit_start(std::span<const double> frequencies, std::span<const double> phases,
                                 double drift) {
  constexpr double phase_error = 0.01;  // radians, from 16 bits or two decimals
  // What float32 adds for each position: by the product alone, or by a computed frequency too.
  constexpr double product_error = 2e-7;
  constexpr double frequency_error = 2e-6;
  const auto explains = [&](int start) {
    for (size_t i = 0; i < phases.size(); ++i) {
      const double allowed =
          phase_error + std::abs(start) * (frequencies[i] == 1 ? product_error : frequency_error + drift);
      const double miss = phases[i] - start * frequencies[i];
      if (!(std::abs(miss - full_turn * std::floor(miss / full_turn + 0.5)) < allowed)) return false;
    }
    return true;
  };
  constexpr int farthest = 1 << 16;
  constexpr int farthest_back = 16;  // a negative start is a small slip, never a cache's length
  for (int distance = 0; distance <= farthest; ++distance) {
    if (explains(distance)) return distance;
    if (distance <= farthest_back && explains(-distance)) return -distance;
  }
  return {};
}

void refine_frequencies(std::span<double> frequencies, std::span<const double> phases, int64_t start) {
  if (start == 0) return;
  const auto position = static_cast<double>(start);
  for (size_t i = 0; i < phases.size(); ++i)
    frequencies[i] += std::remainder(phases[i] - position * frequencies[i], full_turn) / position;
}

std::vector<Guess> roundings(double estimate, int most_digits) {
  if (!std::isfinite(estimate)) return {};
  std::vector<Guess> guesses;
  for (int digits = 1; digits <= most_digits; ++digits) {
    const double value = round_to_digits(estimate, digits);
    if (guesses.empty() || guesses.back().value != value)
      guesses.push_back({.value = value, .cost = static_cast<double>(digits)});
  }
  return guesses;
}

}  // namespace poslab
