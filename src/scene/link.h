// Scenes as the part of an address after "#".
#pragma once

#include <string>
#include <string_view>

#include "base/parameter.h"

namespace poslab {

/// "v=1&lab=order&text=..."
std::string write_link(const Fields& fields);

/// Takes a whole address, or just its fragment. The version is checked, and left out of the result.
Fields read_link(std::string_view link);

}  // namespace poslab
