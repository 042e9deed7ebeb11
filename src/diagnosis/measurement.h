// What one head's numbers do: which columns are partners, whether lengths are kept, each pair's scale and
// frequency, and each row's position.
#pragma once

#include <cstdint>
#include <span>

#include "diagnosis/locating.h"

namespace poslab {

struct Measurement {
  Recipe recipe;                 // only of the pairs that keep their lengths
  bool has_frequencies = false;  // otherwise those of `recipe` mean nothing
  FoundPositions positions;
  bool is_complete = false;  // `recipe` at `positions` gives every number
};

/// Angles alone cannot tell doubled positions from doubled frequencies.
enum class Suspect : uint8_t { positions, frequencies };

/// `likely` and the `given` positions, which may be none, decide only between readings that fit equally. Of a
/// cache or a table, `likely` also says where the cosines and sines are.
Measurement measure_slice(const Slice& slice, const Recipe& likely, std::span<const int64_t> given,
                          Suspect suspect);

}  // namespace poslab
