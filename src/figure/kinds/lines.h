// Curves on two axes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "figure/body.h"

namespace poslab {

enum class Stroke : uint8_t { solid, dashed, dots, faint };

struct Series {
  Text name;              // without one it is left out of legends and readouts
  std::vector<double> x;  // rising
  std::vector<float> y;
  int colour = 0;
  Stroke stroke = Stroke::solid;
};

/// A labelled point, or with one coordinate a line across the plot.
struct Landmark {
  Text label;
  std::optional<double> x;
  std::optional<double> y;
};

struct Lines {
  Axis x;
  Axis y;
  std::vector<Series> series;
  std::vector<Landmark> marks;
  std::optional<Range> shade;  // of x
};

Placed draw(const Canvas& canvas, const Lines& lines, Rect box);
Text summary(const Lines& lines);
void write_json(JsonWriter& json, const Lines& lines, const Exported& as);
Text readout(const Lines& lines, const Focus& focus);
Focus stepped(const Lines& lines, const Focus& focus, Step step);
std::string to_csv(const Lines& lines, const Exported& as);
/// Rows of (series, x, y).
Matrix to_matrix(const Lines& lines, const Focus& pins);

}  // namespace poslab
