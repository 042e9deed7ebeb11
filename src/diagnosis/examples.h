// Numbers made with each known mistake, to be diagnosed like a user's own.
#pragma once

#include <string>
#include <vector>

#include "diagnosis/diagnosis.h"

namespace poslab {

/// Those of mistakes are named as the mistake is.
inline const std::vector<std::string> example_names = {"correct",          "whisper",
                                                       "double_exponent",  "column_exponent",
                                                       "integer_division", "growing",
                                                       "collapsing",       "alike",
                                                       "exchanged",        "transposed",
                                                       "repeated",         "batch_slice",
                                                       "narrow_positions", "narrow_frequencies",
                                                       "other_pairing",    "missing_scaling",
                                                       "missing_factor",   "one_series",
                                                       "from_one",         "noise"};

Evidence example_evidence(const std::string& name);

}  // namespace poslab
