// What training made of an encoding's own weights.
#pragma once

#include <vector>

#include "figure/report.h"
#include "labs/shared/runs.h"

namespace poslab {

/// The table of the first contestant that learns one, and how far it moved.
void add_learned_table(const std::vector<Contestant>& field, Report& report);

/// The a, b and c of each bias that is written as a formula.
void add_learned_numbers(const std::vector<Contestant>& field, Report& report);

}  // namespace poslab
