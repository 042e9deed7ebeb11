// One function for each file in this folder.
#pragma once

#include "encoding/scheme.h"

namespace poslab {

Scheme integer_scheme();
Scheme normalized_scheme();
Scheme binary_scheme();
Scheme sinusoidal_scheme();
Scheme learned_scheme();
Scheme rope_scheme();
Scheme alibi_scheme();
Scheme t5_scheme();
Scheme formula_scheme();
Scheme table_scheme();

}  // namespace poslab
