// RoPE past its trained length: the angles that it reaches, its scores, and what rounding does to it.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "encoding/encoding.h"
#include "numeric/precision.h"

namespace poslab {

/// The full rotations that a pair makes over `length` positions.
double rotations_over(const Pair& pair, int64_t length);

/// The pairs that made less than one rotation in training, and go further at `length` than they did there.
std::vector<int> unseen_pairs(const std::vector<Pair>& before, int64_t trained,
                              const std::vector<Pair>& after, int64_t length);

/// How many pairs the columns of a head that do not turn are worth in a score. They lack the rotation's gain.
double still_pairs(const RotationHook& rotation, Shape head);
/// The mean of cos(distance x frequency), with `still` more pairs at frequency 0: the score of a query and a
/// key of ones, as a share of that at distance 0.
double mean_cosine(const std::vector<Pair>& pairs, double distance, double still = 0);
/// The first distance from `first` to `last` at which that is negative.
std::optional<int64_t> first_negative(const std::vector<Pair>& pairs, int64_t first, int64_t last,
                                      double still = 0);

/// Whole numbers from 1 to `last`, evenly spaced on a logarithmic scale.
std::vector<double> spread_to(int64_t last, int per_decade);

// What becomes of the positions from 0 to `length` - 1, and of the frequencies, when they are held in `type`.
std::optional<int64_t> first_collision(const Precision& type, int64_t length);
int64_t distinct_positions(const Precision& type, int64_t length);
/// The largest error in any angle, in radians. Infinite once positions overflow.
double position_drift(const Precision& type, const std::vector<Pair>& pairs, int64_t length);
double frequency_drift(const Precision& type, const std::vector<Pair>& pairs, int64_t length);

}  // namespace poslab
