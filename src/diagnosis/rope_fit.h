// Finds the RoPE settings behind a list of frequencies.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "diagnosis/diagnosis.h"
#include "diagnosis/frequency_fit.h"

namespace poslab {

struct RopeFit {
  Spec spec;
  double cost = 0;  // how unlikely it is that somebody chose these settings
};

using SpecTest = std::function<bool(const Spec&)>;

/// What is known of each pair's frequency.
struct FrequencyEstimates {
  std::vector<double> values;
  std::vector<Overlap> ranges;

  /// The true frequency may lie a `share` outside `range`. By default, that is what float32 does to a ramp.
  void add(double value, Overlap range, double share = 2e-4);
};

/// `measured` only suggests what to try, and `fits` decides. `layout` holds the pairing and the fraction.
/// The likeliest comes first.
std::vector<RopeFit> search_rope(const FrequencyEstimates& measured, const Spec& layout,
                                 const SpecTest& fits);

/// Whether the numbers can tell the fraction of both. A list or a cache leaves out the columns that are not
/// turned, but holds the still pairs of a `proportional` RoPE.
bool shows_fractions(Subject subject, const Spec& found, const Spec& expected);

/// `found`, with as many of the expected settings as still fit.
Spec nearest_rope(Spec found, const Spec& expected, Subject subject, const SpecTest& fits);

}  // namespace poslab
