// What the diagnose lab and command read.
#pragma once

#include <vector>

#include "diagnosis/diagnosis.h"

namespace poslab {

/// `file`, `after`, `config`, `expected` and `start`.
std::vector<Parameter> evidence_parameters();
/// From the fields of those names.
Evidence read_evidence(const Fields& fields);
/// Each property's name, whether it holds ("", "yes" or "no") and its story, for the top left of `table`.
std::vector<std::array<Text, 3>> measured_properties(ConstView table);

}  // namespace poslab
