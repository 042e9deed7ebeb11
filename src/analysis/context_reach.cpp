#include "analysis/context_reach.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/numbers.h"
#include "encoding/waves.h"

namespace poslab {

double rotations_over(const Pair& pair, int64_t length) {
  return pair.frequency * static_cast<double>(length) / full_turn;
}

std::vector<int> unseen_pairs(const std::vector<Pair>& before, int64_t trained,
                              const std::vector<Pair>& after, int64_t length) {
  constexpr double rounding = 1e-9;  // linear scaling ends exactly where training did
  std::vector<int> unseen;
  for (int i = 0; i < std::ssize(before); ++i) {
    const double seen = rotations_over(before[i], trained);
    if (seen < 1 && rotations_over(after[i], length) > seen * (1 + rounding)) unseen.push_back(i);
  }
  return unseen;
}

double still_pairs(const RotationHook& rotation, Shape head) {
  const auto turning = static_cast<double>(rotation.pairs(head).size());
  return (head.dim / 2.0 - turning) / (rotation.gain() * rotation.gain());
}

double mean_cosine(const std::vector<Pair>& pairs, double distance, double still) {
  double sum = still;
  for (const Pair& pair : pairs) sum += std::cos(distance * pair.frequency);
  return sum / (static_cast<double>(pairs.size()) + still);
}

std::optional<int64_t> first_negative(const std::vector<Pair>& pairs, int64_t first, int64_t last,
                                      double still) {
  Waves waves(pairs, static_cast<double>(first));
  for (int64_t distance = first; distance <= last; ++distance) {
    if (std::reduce(waves.cos().begin(), waves.cos().end(), still) < 0) return distance;
    waves.advance();
  }
  return {};
}

std::vector<double> spread_to(int64_t last, int per_decade) {
  std::vector<double> points;
  for (int step = 0; points.empty() || points.back() < static_cast<double>(last); ++step) {
    const double next =
        std::min(std::round(std::pow(10, static_cast<double>(step) / per_decade)), static_cast<double>(last));
    if (points.empty() || next > points.back()) points.push_back(next);
  }
  return points;
}

std::optional<int64_t> first_collision(const Precision& type, int64_t length) {
  const int64_t first = (int64_t{1} << type.digits) + 1;
  return first < length ? std::optional(first) : std::nullopt;
}

int64_t distinct_positions(const Precision& type, int64_t length) {
  const double last = std::min(type.round(static_cast<double>(length - 1)), type.largest);
  const double exact = std::exp2(type.digits);
  if (last <= exact) return static_cast<int64_t>(last) + 1;
  // Each doubling beyond that adds half as many again.
  const int doublings = std::ilogb(last) - type.digits;
  return static_cast<int64_t>(exact / 2 * (doublings + 1) + last / type.spacing(last)) + 1;
}

double position_drift(const Precision& type, const std::vector<Pair>& pairs, int64_t length) {
  const auto last = static_cast<double>(length - 1);
  if (!first_collision(type, length)) return 0;
  if (std::isinf(type.round(last))) return type.round(last);
  // Half a step, or the worst of the doubling before while the first midpoint is yet to come.
  const double step = type.spacing(last);
  const double worst = std::clamp(last - std::exp2(std::ilogb(last)), std::floor(step / 4), step / 2);
  return worst * std::ranges::max(pairs, {}, &Pair::frequency).frequency;
}

double frequency_drift(const Precision& type, const std::vector<Pair>& pairs, int64_t length) {
  double worst = 0;
  for (const Pair& pair : pairs)
    worst = std::max(worst, std::abs(type.round(pair.frequency) - pair.frequency));
  return worst * static_cast<double>(length - 1);
}

}  // namespace poslab
