#pragma once

#include "figure/diagram/mark.h"

namespace poslab {

/// A large switch in the colour of its role. Its value is 1 or 0.
Mark switch_mark(bool is_on);

}  // namespace poslab
