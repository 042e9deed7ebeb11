// A map of position against position shows only the first ones.
#pragma once

#include "base/text.h"

namespace poslab {

inline constexpr int most_compared = 512;  // positions in a position-by-position map

// Empty if a map has room for all `length` positions.
inline Text cut_remark(int shown, int length) {
  return shown < length ? msg("caption.first_positions", shown) : Text();
}

}  // namespace poslab
