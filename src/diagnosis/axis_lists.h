// A list of frequencies, against a RoPE over several axes.
#pragma once

#include <optional>
#include <span>

#include "diagnosis/diagnosis.h"

namespace poslab {

/// The plain RoPE that a list of `count` frequencies stands for: M-RoPE's one ladder, or that of one axis.
Expectation ladder_of(const Expectation& expected, int count);

/// Nothing, unless these are the lists of all the axes, one after another.
std::optional<Diagnosis> diagnose_joined_lists(std::span<const float> values, const Expectation& expected);

}  // namespace poslab
