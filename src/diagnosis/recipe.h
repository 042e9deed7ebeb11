// What code does to each pair of columns, whether a spec can say it or not.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "diagnosis/arithmetic.h"
#include "diagnosis/diagnosis.h"

namespace poslab {

/// Vectors rotate from `first` towards `second`. A cache or a table holds the cosine in `first` and the sine
/// in `second`, and either may be absent, as -1.
struct PairRule {
  int first = -1;
  int second = -1;
  double frequency = 0;  // radians a position; negative is backwards
  double drift = 0;      // how far from that a sound computation may be
  double scale = 1;
  double scale_error = 0;                  // of one that was measured
  int axis = 0;                            // of the positions that it follows
  std::optional<double> second_frequency;  // if the second column was given the angle of another pair
};

struct Recipe {
  std::vector<PairRule> pairs;  // the other columns of a vector are kept
  std::vector<int> ignored;     // but for these, of which it says nothing
  Arithmetic held;
  const Precision* waves = nullptr;  // what the cosines and sines were rounded to, before they were used
  double offset = 0;                 // is added to a position
  std::optional<int64_t> padding;    // the position of a row of zeros
  bool drops = false;                // any cell may be zero

  Recipe scaled(double factor) const;
};

/// The rule of `recipe` that has `column`, or null.
const PairRule* rule_with(const Recipe& recipe, int column);

/// For `cols` columns, in an input of `head.length` tokens. A cache has its cosines and then its sines, and
/// may hold only the first pairs of `head.dim` columns.
Recipe recipe_for(const Spec& spec, Subject subject, int cols, Shape head);

}  // namespace poslab
