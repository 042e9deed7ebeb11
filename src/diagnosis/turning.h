// Measures how fast pairs turn, and which ladder of frequencies and first position would explain it.
#pragma once

#include <complex>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

namespace poslab {

struct Turning {
  std::vector<double> frequencies;  // from -pi to pi
  std::vector<double> phases;       // at row 0
};

/// `point` is where a pair stands in a row, as cos + i sin. A zero is passed over.
Turning measure_turning(int rows, int pairs,
                        const std::function<std::complex<double>(int row, int pair)>& point);

/// ln b, if pair i turns by b^(-i * step).
double fit_log_base(std::span<const double> frequencies, double step);

/// The whole position nearest to 0 that explains the phases. Each frequency may be off by `drift`, unless it
/// is 1.
std::optional<int64_t> fit_start(std::span<const double> frequencies, std::span<const double> phases,
                                 double drift);
/// The same for RoPE, whose first frequency is taken to be 1 if it is near that. 0 if nothing explains them.
int64_t settle_start(std::span<double> frequencies, std::span<const double> phases, double drift);
/// Corrects frequencies by the phases that they reached at `start`.
void sharpen(std::span<double> frequencies, std::span<const double> phases, int64_t start);

/// A value to try. People choose round numbers, so the cost is its count of significant digits.
struct Guess {
  double value;
  double cost;
};
/// `estimate` rounded to more and more digits.
std::vector<Guess> roundings(double estimate, int most_digits = 9);

}  // namespace poslab
