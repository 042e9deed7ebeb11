// A value that a change makes stale gives way, so that a click is not refused for a setting made long ago.
#pragma once

#include <vector>

#include "scene/scene.h"

namespace poslab {

/// The keys whose values `wanted` merely carries over from `present`, in groups to try without. The first are
/// those that the reader is least likely to miss. Files, and what says how the scene is shown, are in none.
std::vector<std::vector<std::string>> keys_to_give_up(const Scene& present, const Fields& wanted);

}  // namespace poslab
