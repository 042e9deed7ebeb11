#include "diagnosis/turning.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/numbers.h"

namespace poslab {

Turning measure_turning(int rows, int pairs,
                        const std::function<std::complex<double>(int row, int pair)>& point) {
  constexpr int samples = 48;
  Turning turning;
  for (int i = 0; i < pairs; ++i) {
    // Each longer lag is as ambiguous as it is precise, and the lag before settles the ambiguity.
    double frequency = 0;
    for (int lag = 1; lag == 1 || lag <= rows * 3 / 4;
         lag += std::max(1, std::min(2 * lag, rows * 3 / 4 - lag))) {
      std::complex<double> sum;
      for (int r = 0; r + lag < rows && r < samples; ++r) sum += point(r + lag, i) * std::conj(point(r, i));
      if (sum != 0.0) frequency += std::remainder(std::arg(sum) - frequency * lag, full_turn) / lag;
    }
    std::complex<double> start;
    for (int r = 0; r < std::min(rows, samples); ++r) start += point(r, i) * std::polar(1.0, -frequency * r);
    turning.frequencies.push_back(frequency);
    turning.phases.push_back(std::arg(start));
  }
  return turning;
}

double fit_log_base(std::span<const double> frequencies, double step) {
  // Least squares on the logarithms. Errors are alike in size, so a slow pair's logarithm counts for less.
  double along = 0;
  double weight = 0;
  for (size_t i = 1; i < frequencies.size(); ++i) {
    const double exponent = static_cast<double>(i) * step;
    const double predicted = weight == 0 ? std::numbers::pi - 0.01 : std::exp(-exponent * along / weight);
    const double frequency = predicted + std::remainder(frequencies[i] - predicted, full_turn);
    if (frequency <= 0 || predicted > 30) break;
    along -= frequency * frequency * exponent * std::log(frequency);
    weight += frequency * frequency * exponent * exponent;
  }
  return weight > 0 ? along / weight : frequencies.size() < 2 ? std::log(1e4) : 99;
}

std::optional<int64_t> fit_start(std::span<const double> frequencies, std::span<const double> phases,
                                 double drift) {
  const auto explains = [&](int start) {
    for (size_t i = 0; i < phases.size(); ++i) {
      const double allowed = 0.01 + std::abs(start) * (frequencies[i] == 1 ? 2e-7 : 2e-6 + drift);
      const double miss = phases[i] - start * frequencies[i];
      if (!(std::abs(miss - full_turn * std::floor(miss / full_turn + 0.5)) < allowed)) return false;
    }
    return true;
  };
  constexpr int farthest = 1 << 16;
  for (int distance = 0; distance <= farthest; ++distance) {
    if (explains(distance)) return distance;
    if (distance <= 16 && explains(-distance)) return -distance;
  }
  return {};
}

int64_t settle_start(std::span<double> frequencies, std::span<const double> phases, double drift) {
  if (std::abs(frequencies[0] - 1) < drift + 1e-6) frequencies[0] = 1;
  return fit_start(frequencies, phases, drift).value_or(0);
}

void sharpen(std::span<double> frequencies, std::span<const double> phases, int64_t start) {
  const auto position = static_cast<double>(start);
  for (size_t i = 0; i < phases.size() && start != 0; ++i)
    frequencies[i] += std::remainder(phases[i] - position * frequencies[i], full_turn) / position;
}

std::vector<Guess> roundings(double estimate, int most_digits) {
  std::vector<Guess> guesses;
  for (int digits = 1; digits <= most_digits && std::isfinite(estimate); ++digits) {
    const double value = round_to_digits(estimate, digits);
    if (guesses.empty() || guesses.back().value != value)
      guesses.push_back({value, static_cast<double>(digits)});
  }
  return guesses;
}

}  // namespace poslab
