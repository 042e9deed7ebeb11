// What a figure is drawn on, and what it tells the interface of where it went.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "figure/action.h"
#include "figure/focus.h"
#include "figure/zoom.h"
#include "plot/motion.h"
#include "plot/painter.h"

namespace poslab {

struct Canvas {
  Painter& painter;
  const Theme& theme;
  Lang lang;
  const Focus& focus;
  bool interactive = false;
  Zoom zoom;
  std::function<float(const std::vector<std::string>& keys, Rect box)> controls;  // returns their bottom
  Motion* motion = nullptr;  // without it, everything is drawn where it ends
};

/// A part of a figure that can be pressed.
struct Target {
  Rect area;
  std::string label;
  Action action;
};

/// Parts of a figure that the reader can drag into another order.
struct Sortable {
  std::vector<Rect> areas;
  std::vector<std::string> labels;
  std::optional<int> focused;  // the one that Shift and the arrow keys carry
  std::function<Fields(int from, int to)> move;
};

/// A part of a figure that the reader can take hold of. Each move of the pointer changes the scene.
struct Handle {
  std::string id;  // lasts from frame to frame
  Rect area;
  std::function<Fields(Point pointer, Point moved)> drag;  // `moved` is since the last call
};

struct Placed {
  float bottom = 0;
  Rect plot;
  std::function<Focus(Point)> locate;          // what lies at a point of `plot`
  std::function<Point(const Focus&)> zoom_to;  // the centre of a zoom that shows this focus
  std::optional<Sortable> sortable;
  std::vector<Target> targets;  // these and the handles may lie within `plot`, and then come before it
  std::vector<Handle> handles;
};

inline constexpr float label_line = 22;
inline constexpr float readable_width = 860;  // of a paragraph
inline constexpr float button_height = 34;

float button_width(Painter& painter, std::string_view text);
void draw_button(const Canvas& canvas, Rect area, std::string_view text, bool selected);

/// Text on a tinted panel with a bar at its left. Returns the panel, which is at least as high as `box`.
Rect draw_callout(const Canvas& canvas, Rect box, std::string_view text, Colour bar);

}  // namespace poslab
