// What the recipes of both kinds of model declare.
#pragma once

#include <vector>

#include "base/parameter.h"

namespace poslab {

inline constexpr int longest_test = 256;

Parameter steps_parameter();
Parameter rate_parameter();
Parameter test_lengths_parameter();
/// Rising, and each once. Fails if one is too short or too long, or if there are too many.
std::vector<int> checked_test_lengths(std::vector<int> lengths);
std::vector<int> test_lengths(const Values& values, std::vector<int> usual);

}  // namespace poslab
