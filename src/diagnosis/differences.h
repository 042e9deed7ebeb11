// Sets what was measured beside what was expected, setting by setting.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "diagnosis/measurement.h"

namespace poslab {

/// Titled by the message differs.KEY. Both numbers get enough digits to be told apart.
Difference number_difference(const std::string& key, double found, double expected, const Text& place);
/// Adds that of `given` and `reference` at `first_off`, if there is such a cell.
void add_first_off(const std::string& key, Diagnosis& found);

bool has_difference(const std::vector<Difference>& differences, std::string_view key);

/// The first of each kind: in the partners, the lengths, the scale, the direction and the frequencies.
std::vector<Difference> pair_differences(const Slice& slice, const Measurement& measured,
                                         const Recipe& expected);

/// Nothing if they agree, or if too few were found to tell.
std::optional<Difference> position_difference(const FoundPositions& found, std::span<const int64_t> expected);

/// Of the options that can show in `subject`.
std::vector<Difference> option_differences(const Spec& found, const Expectation& expected, Subject subject);

/// `value`, and where the config has it.
Text with_source(const Text& value, const std::string& option, const LayerPositions& layers);

/// As in "0 to 6, then 12, 13, 14". A long list is cut short.
Text runs_text(const FoundPositions& numbers);

}  // namespace poslab
