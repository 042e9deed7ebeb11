#include "figure/kinds/heatmap.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include <array>
#include <numbers>
#include "base/numbers.h"
#include "formats/csv.h"
#include "plot/ticks.h"
#include "plot/typeset.h"

namespace poslab {
namespace {

constexpr float widest_label = 96;
constexpr float most_texels = 2048;  // all that WebGL 2 promises

// The rows or columns in view, laid along `extent` pixels from `origin`.
struct Side {
  const Axis& axis;
  CellRun shown;
  float origin = 0;
  float extent = 0;

  float cell() const { return extent / static_cast<float>(shown.count); }
  float edge(int index) const { return origin + static_cast<float>(index - shown.first) * cell(); }
  float middle(int index) const { return edge(index) + cell() / 2; }
  int index_at(float pixel) const {
    return shown.first + std::clamp(static_cast<int>((pixel - origin) / cell()), 0, shown.count - 1);
  }
};

CellRun in_view(int total, float factor, float centre) {
  const auto all = static_cast<float>(total);
  const int count = std::clamp(static_cast<int>(std::lround(all / factor)), std::min(total, 4), total);
  const auto first = static_cast<int>(std::lround(centre * all - static_cast<float>(count) / 2));
  return {std::clamp(first, 0, total - count), count};
}

// Ticks whose value is an index, at least `room` pixels apart.
std::vector<Tick> ticks_of(Painter& painter, const Side& side, float room) {
  const int end = side.shown.first + side.shown.count;
  std::vector<Tick> ticks;
  if (side.axis.labels.empty()) {
    const auto first = static_cast<double>(side.axis.first);
    ticks = linear_ticks({first + side.shown.first, first + end - 1}, side.extent / room,
                         std::max(1.0F, room / side.cell()));
    for (Tick& tick : ticks) tick.value -= first;
    return ticks;
  }
  const auto stride = static_cast<int>(std::ceil(18 / side.cell()));
  for (int i = side.shown.first; i < end; i += stride) {
    ticks.push_back(
        {static_cast<double>(i), fitted(painter, side.axis.labels[i], fonts::label, widest_label)});
  }
  return ticks;
}

float widest(Painter& painter, const std::vector<Tick>& ticks) {
  float width = 0;
  for (const Tick& tick : ticks) width = std::max(width, painter.width(tick.label, fonts::label));
  return std::ceil(width);
}

// Small matrices get cells that hold a number, and large ones a box of a good shape.
Point plot_size(const Heatmap& map, float room) {
  const auto rows = static_cast<float>(map.values->rows());
  const auto cols = static_cast<float>(map.values->cols());
  const float width = std::floor(std::min(room, cols * 84));
  const float tallest = std::clamp(room * 0.6F, 240.0F, 380.0F);
  if (rows == cols && rows > 12) return {std::min(width, 380.0F), std::min(width, 380.0F)};
  return {width,
          std::floor(std::min(rows * std::clamp(width / cols, 26.0F, rows > 4 ? 30.0F : 40.0F), tallest))};
}

void draw_colour_bar(const Canvas& canvas, const ColourScale& scale, Point right_middle, float room) {
  Painter& painter = canvas.painter;
  const std::string low = as_written(format_number(scale.low, 3));
  const std::string high = as_written(format_number(scale.high, 3));
  const float high_width = painter.width(high, fonts::label);
  const float width =
      std::floor(std::clamp(room - high_width - painter.width(low, fonts::label) - 24, 24.0F, 96.0F));
  const Rect bar{std::floor(right_middle.x - high_width - 5 - width), right_middle.y - 5, width, 10};
  constexpr int steps = 24;
  for (int i = 0; i < steps; ++i) {
    const float left = std::floor(bar.w * static_cast<float>(i) / steps);
    painter.fill({bar.x + left, bar.y, bar.w - left, bar.h},
                 scale.at_share(static_cast<float>(i) / (steps - 1)), 0);
  }
  painter.outline(bar, canvas.theme.rule, 0, 1);
  label(painter, {bar.x - 5, right_middle.y}, low, fonts::label, canvas.theme.muted, Align::right);
  label(painter, right_middle, high, fonts::label, canvas.theme.muted, Align::right);
}

struct CellValue {
  Point centre;
  float value;
};

// All get the same decimals: two, or fewer if the widest would not fit, or none if all are whole.
void draw_cell_values(const Canvas& canvas, const Heatmap& map, const ColourScale& scale, const Side& rows,
                      const Side& cols) {
  if (cols.cell() < 39 || rows.cell() < 20) return;
  std::vector<CellValue> cells;
  for (int r = rows.shown.first; r < rows.shown.first + rows.shown.count; ++r) {
    for (int c = cols.shown.first; c < cols.shown.first + cols.shown.count; ++c) {
      if (!map.masked || !map.masked(r, c))
        cells.push_back({{cols.middle(c), rows.middle(r)}, (*map.values)(r, c)});
    }
  }
  const auto fit_with = [&](int decimals) {
    return std::ranges::all_of(cells, [&](CellValue cell) {
      return canvas.painter.width(format_fixed(cell.value, decimals), fonts::label) <= cols.cell() - 2;
    });
  };
  const bool whole =
      std::ranges::all_of(cells, [](CellValue cell) { return cell.value == std::round(cell.value); });
  const int fewest = whole || map.limit >= 10 ? 0 : 1;
  int decimals = whole ? 0 : 2;
  while (decimals >= fewest && !fit_with(decimals)) --decimals;
  if (decimals < fewest) return;
  for (const auto& [centre, value] : cells) {
    label(canvas.painter, centre, format_fixed(value, decimals), fonts::label,
          ink_on(scale.at_share(scale.share(value))), Align::centre);
  }
}

void draw_focus(const Canvas& canvas, const Heatmap& map, const Side& rows, const Side& cols, Rect plot) {
  const auto visible = [&](const Side& side, int total) {
    const auto index = side.axis.index_in(canvas.focus, total);
    return index && *index >= side.shown.first && *index < side.shown.first + side.shown.count ? index
                                                                                               : std::nullopt;
  };
  const auto row = visible(rows, map.values->rows());
  const auto col = visible(cols, map.values->cols());
  Painter& painter = canvas.painter;
  const Colour ink = canvas.theme.ink;
  const auto band = [&](Rect area) {
    painter.outline(area, ink.faded(std::min(area.w, area.h) < 8 ? 0.3F : 0.45F), 0, 1);
  };
  const float height = std::max(rows.cell(), 3.0F);
  const float width = std::max(cols.cell(), 3.0F);
  if (row) band({plot.x, rows.middle(*row) - height / 2, plot.w, height});
  if (col) band({cols.middle(*col) - width / 2, plot.y, width, plot.h});
  if (row && col) {
    const Rect cell =
        Rect{cols.middle(*col) - width / 2, rows.middle(*row) - height / 2, width, height}.grown(
            width < 8 ? 3 : 0);
    painter.outline(cell.grown(1), canvas.theme.page, 0, 1);
    painter.outline(cell, ink, 0, 2);
  }
}

// Returns the bottom of the labels.
float draw_column_labels(const Canvas& canvas, const Side& cols, float top, float right_edge) {
  Painter& painter = canvas.painter;
  const float number_width = painter.width(
      Text(cols.axis.first + cols.shown.first + cols.shown.count).in(canvas.lang), fonts::label);
  const std::vector<Tick> ticks = ticks_of(painter, cols, number_width + 22);
  const float longest = widest(painter, ticks);
  const float apart =
      ticks.size() > 1 ? cols.cell() * static_cast<float>(ticks[1].value - ticks[0].value) : cols.extent;
  const bool upright = !cols.axis.labels.empty() && longest + 3 > apart;
  for (const auto& [index, text] : ticks) {
    const float x = cols.middle(static_cast<int>(index));
    const float width = painter.width(text, fonts::label);
    if (upright) {
      painter.text({x, top + 5 + width}, text, fonts::label, canvas.theme.ink, Direction::up);
    } else if (x + width / 2 <= right_edge + 8) {
      const bool numbered = cols.axis.labels.empty();
      if (numbered) painter.segment({x, top}, {x, top + 3}, canvas.theme.muted);
      label(painter, {x, top + label_line / 2 + 2}, text, fonts::label,
            numbered ? canvas.theme.muted : canvas.theme.ink, Align::centre);
    }
  }
  return top + (upright ? longest + 8 : label_line);
}

void draw_footer(const Canvas& canvas, const Heatmap& map, const HeatPatch& patch, Rect row) {
  Painter& painter = canvas.painter;
  const float y = row.centre().y;
  const bool is_reduced = patch.rows.block * patch.cols.block > 1;
  const char* rule = reduction_of(patch) == Reduction::sample ? "caption.sampled" : "caption.largest";
  std::string note = is_reduced ? msg(rule, patch.rows.block, patch.cols.block).in(canvas.lang) : "";
  bool any_masked = false;
  for (int r = 0; map.masked && r < map.values->rows() && !any_masked; ++r) {
    for (int c = 0; c < map.values->cols(); ++c) any_masked = any_masked || map.masked(r, c);
  }
  if (any_masked) {
    const std::string masked = msg("legend.masked").in(canvas.lang);
    note = is_reduced ? masked + " · " + note : masked;
    painter.fill({row.right() - painter.width(note, fonts::label) - 17, y - 6, 12, 12}, canvas.theme.masked,
                 2);
  }
  label(painter, {row.right(), y}, note, fonts::label, canvas.theme.muted, Align::right);
  label(painter, {row.x, y}, map.cols.title.in(canvas.lang) + " →", fonts::label, canvas.theme.muted);
}

}  // namespace

Placed draw(const Canvas& canvas, const Heatmap& map, Rect box) {
  Painter& painter = canvas.painter;
  Side rows{map.rows, in_view(map.values->rows(), canvas.zoom.factor, canvas.zoom.centre.y),
            box.y + label_line + 4};
  Side cols{map.cols, in_view(map.values->cols(), canvas.zoom.factor, canvas.zoom.centre.x)};
  rows.extent = plot_size(map, box.w - 40).y;
  const float margin =
      7 +
      (map.rows.labels.empty()
           ? std::ceil(painter.width(Text(map.rows.first + map.values->rows()).in(canvas.lang), fonts::label))
           : widest(painter, ticks_of(painter, rows, 0)));
  const Point size = plot_size(map, box.w - margin);
  const Rect plot{std::round(box.x + margin), std::round(rows.origin), size.x, size.y};
  rows.origin = plot.y;
  rows.extent = plot.h;
  cols.origin = plot.x;
  cols.extent = plot.w;
  for (Side* side : {&rows, &cols}) {
    // Sines and cosines alternate along a vector, and the eye would blend stripes of one pixel.
    const float stripe = side->axis.link == "column" ? 2 : 1;
    const float pixels = std::clamp(side->extent * painter.density() / stripe, 1.0F, most_texels);
    side->shown.block = static_cast<int>(std::ceil(static_cast<float>(side->shown.count) / pixels));
  }

  const ColourScale scale = colour_scale(canvas.theme, map.meaning, map.limit);
  const HeatPatch patch{map.values, map.meaning, map.masked, rows.shown, cols.shown, map.holds_errors};
  const std::string row_title = map.rows.title.in(canvas.lang) + " ↓";
  const float right = std::max(plot.right(), box.x + std::min(box.w, 260.0F));
  label(painter, {box.x, box.y + label_line / 2}, row_title, fonts::label, canvas.theme.muted);
  draw_colour_bar(canvas, scale, {right, box.y + label_line / 2},
                  right - box.x - painter.width(row_title, fonts::label));
  painter.heat(plot, patch, scale);
  painter.outline(plot.grown(1), canvas.theme.rule, 0, 1);
  draw_cell_values(canvas, map, scale, rows, cols);
  draw_focus(canvas, map, rows, cols, plot);
  for (const auto& [index, text] : ticks_of(painter, rows, 34)) {
    const float y = rows.middle(static_cast<int>(index));
    if (map.rows.labels.empty()) painter.segment({plot.x - 4, y}, {plot.x - 1, y}, canvas.theme.muted);
    label(painter, {plot.x - 7, y}, text, fonts::label,
          map.rows.labels.empty() ? canvas.theme.muted : canvas.theme.ink, Align::right);
  }
  const Rect footer{plot.x, draw_column_labels(canvas, cols, plot.bottom(), box.right()), right - plot.x,
                    label_line};
  draw_footer(canvas, map, patch, footer);

  const auto locate = [rows, cols](Point p) {
    return Focus{{rows.axis.link, rows.axis.id_at(rows.index_at(p.y))},
                 {cols.axis.link, cols.axis.id_at(cols.index_at(p.x))}};
  };
  const auto zoom_to = [&map](const Focus& focus) {
    const auto along = [&](const Axis& axis, int count) {
      return (static_cast<float>(axis.index_in(focus, count).value_or(0)) + 0.5F) / static_cast<float>(count);
    };
    return Point{along(map.cols, map.values->cols()), along(map.rows, map.values->rows())};
  };
  return {.bottom = footer.bottom(), .plot = plot, .locate = locate, .zoom_to = zoom_to};
}

Text summary(const Heatmap& map) {
  const auto [low, high] = finite_range(map.values->values());
  return msg("summary.heatmap", map.values->rows(), map.rows.title, map.values->cols(), map.cols.title, low,
             high);
}

void write_json(JsonWriter& json, const Heatmap& map, const Exported& as) {
  constexpr std::array meanings = {"signed", "probability", "distance", "angle"};
  json.member("kind", "heatmap").member("meaning", meanings.at(static_cast<size_t>(map.meaning)));
  map.rows.write_json(json, "rows", as.lang);
  map.cols.write_json(json, "cols", as.lang);
  json.member("limit", map.limit).member("values", *map.values);
  if (!map.masked) return;
  json.key("masked").begin_array();
  for (int r = 0; r < map.values->rows(); ++r) {
    json.begin_array();
    for (int c = 0; c < map.values->cols(); ++c) json.value(map.masked(r, c));
    json.end_array();
  }
  json.end_array();
}

Traits traits(const Heatmap& map) {
  return {.zoomable = map.zoomable && std::max(map.values->rows(), map.values->cols()) > 8};
}

void settle(Heatmap& map) {
  if (map.meaning == Meaning::angle) map.limit = std::numbers::pi_v<float>;
  if (map.limit <= 0) map.limit = largest(*map.values);
  if (!(map.limit > 0)) map.limit = 1;
}

void pin(const Heatmap& map, const Scene& scene, Focus& pins) {
  map.rows.pin(scene, map.values->rows(), pins);
  map.cols.pin(scene, map.values->cols(), pins);
}

Text readout(const Heatmap& map, const Focus& focus) {
  const auto row = map.rows.index_in(focus, map.values->rows());
  const auto col = map.cols.index_in(focus, map.values->cols());
  if (!row || !col) return {};
  if (map.explain) return map.explain(*row, *col);
  const auto name = [](const Axis& axis, int i) {
    return axis.labels.empty() ? Text(axis.id_at(i)) : axis.labels[i];
  };
  return msg("readout.cell", map.rows.title, name(map.rows, *row), map.cols.title, name(map.cols, *col),
             (*map.values)(*row, *col));
}

Focus stepped(const Heatmap& map, const Focus& focus, Step step) {
  return {map.rows.stepped(focus, map.values->rows(), step.down),
          map.cols.stepped(focus, map.values->cols(), step.right)};
}

std::string to_csv(const Heatmap& map, const Exported& as) {
  const auto name = [](const Axis& axis, int i) {
    return axis.labels.empty() ? exact_number(axis.id_at(i)) : csv_text(axis.labels[i]);
  };
  std::vector<std::string> header = {csv_text(map.rows.title.in(as.lang))};
  for (int c = 0; c < map.values->cols(); ++c) header.push_back(name(map.cols, c));
  std::string out = csv_row(header);
  const Matrix cells = to_matrix(map, as.pins);
  for (int r = 0; r < cells.rows(); ++r)
    out += name(map.rows, r) + "," + write_csv(cells.view().row_block(r, 1));
  return out;
}

Matrix to_matrix(const Heatmap& map, const Focus& /*pins*/) {
  Matrix cells = *map.values;
  // A masked weight is 0 already. Any other cell gets what a mask adds to a score.
  if (!map.masked || map.meaning == Meaning::probability) return cells;
  for (int r = 0; r < cells.rows(); ++r) {
    for (int c = 0; c < cells.cols(); ++c) {
      if (map.masked(r, c)) cells(r, c) = -std::numeric_limits<float>::infinity();
    }
  }
  return cells;
}

}  // namespace poslab
