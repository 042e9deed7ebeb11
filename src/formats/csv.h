#pragma once

#include <string>

#include "numeric/matrix.h"

namespace poslab {

/// No header, and digits enough to read back the same floats.
std::string write_csv(ConstView m);

/// A field that a spreadsheet reads as this text: quoted, and never as a formula.
std::string csv_text(std::string_view text);

}  // namespace poslab
