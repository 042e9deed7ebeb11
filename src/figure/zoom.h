// The part of a figure in view. The scene's `zoom` holds it, so that links and exports show the same part.
#pragma once

#include <string>
#include <string_view>

#include "plot/geometry.h"

namespace poslab {

inline constexpr float most_zoom = 4096;

struct Zoom {
  float factor = 1;
  Point centre{0.5F, 0.5F};  // as shares of the whole
};

/// `zooms` has "FIGURE,FACTOR,X,Y" for each figure that is zoomed, with ";" between. Fails on anything else.
Zoom zoom_in(std::string_view zooms, std::string_view figure);
std::string with_zoom(std::string_view zooms, std::string_view figure, Zoom zoom);

}  // namespace poslab
