#include "figure/kinds/lines.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/numbers.h"
#include "formats/csv.h"
#include "plot/ticks.h"
#include "plot/typeset.h"

namespace poslab {
namespace {

// From numbers to pixels, along one axis.
struct Scale {
  Range range;
  bool logarithmic = false;
  float from = 0;
  float to = 0;

  double warp(double value) const {
    return logarithmic ? std::log(std::max(value, range.low * 1e-3)) : value;
  }
  float pixel(double value) const {
    const double share = (warp(value) - warp(range.low)) / (warp(range.high) - warp(range.low));
    return std::lerp(from, to, static_cast<float>(std::clamp(share, -10.0, 10.0)));
  }
  double value(float pixel) const {
    const double warped = std::lerp(warp(range.low), warp(range.high), (pixel - from) / (to - from));
    return logarithmic ? std::exp(warped) : warped;
  }
  std::vector<Tick> ticks(float room, double least_step) const {
    const double most = std::abs(to - from) / room;
    return logarithmic ? log_ticks(range, most) : linear_ticks(range, most, least_step);
  }
};

Scale scale_of(const Lines& lines, bool vertical) {
  const Axis& axis = vertical ? lines.y : lines.x;
  if (axis.range) return {*axis.range, axis.logarithmic};
  Range range{std::numeric_limits<double>::infinity(), -std::numeric_limits<double>::infinity()};
  const auto include = [&](double value) {
    if (std::isfinite(value) && (!axis.logarithmic || value > 0))
      range = {std::min(range.low, value), std::max(range.high, value)};
  };
  for (const Series& series : lines.series) {
    for (size_t i = 0; i < series.x.size(); ++i) include(vertical ? series.y[i] : series.x[i]);
  }
  for (const Landmark& mark : lines.marks) {
    if (const auto value = vertical ? mark.y : mark.x) include(*value);
  }
  if (range.low > range.high) range = {1, 1};
  if (axis.logarithmic) {
    const double pad = vertical || range.low == range.high ? 1.3 : 1;
    return {{range.low / pad, range.high * pad}, true};
  }
  // A curve that is flat but for rounding must look flat.
  const double size = std::max(std::abs(range.low), std::abs(range.high));
  const bool flat = range.high - range.low <= (vertical ? 1e-4 * size : 0);
  const double pad = flat       ? std::max(size / 2, size == 0 ? 1.0 : 0.0)
                     : vertical ? (range.high - range.low) * 0.06
                                : 0;
  return {{range.low - pad, range.high + pad}};
}

// A dense curve keeps only its lowest and highest point in each pixel column, which looks the same.
std::vector<Point> points_of(const Series& series, const Scale& x, const Scale& y) {
  std::vector<Point> points;
  for (size_t i = 0; i < series.x.size();) {
    const float column = std::floor(x.pixel(series.x[i]));
    size_t low = i;
    size_t high = i;
    for (; i < series.x.size() && std::floor(x.pixel(series.x[i])) == column; ++i) {
      if (series.y[i] < series.y[low]) low = i;
      if (series.y[i] > series.y[high]) high = i;
    }
    for (const size_t kept : {std::min(low, high), std::max(low, high)}) {
      if (std::isfinite(series.y[kept])) points.push_back({x.pixel(series.x[kept]), y.pixel(series.y[kept])});
      if (low == high) break;
    }
  }
  return points;
}

void draw_dashes(Painter& painter, std::span<const Point> points, Colour colour, float thickness) {
  constexpr float dash = 5;
  std::vector<Point> stroke;
  float left = dash;  // of the present dash or gap
  bool drawing = true;
  for (size_t i = 0; i + 1 < points.size(); ++i) {
    Point at = points[i];
    const Point to = points[i + 1];
    if (drawing) stroke.push_back(at);
    float length = std::hypot(to.x - at.x, to.y - at.y);
    while (length > left) {
      at = {std::lerp(at.x, to.x, left / length), std::lerp(at.y, to.y, left / length)};
      stroke.push_back(at);
      if (drawing) painter.line(std::exchange(stroke, {}), colour, thickness);
      drawing = !drawing;
      length -= std::exchange(left, dash);
    }
    left -= length;
  }
  if (drawing && !stroke.empty()) {
    stroke.push_back(points.back());
    painter.line(stroke, colour, thickness);
  }
}

void draw_stroke(Painter& painter, std::span<const Point> points, Stroke stroke, Colour colour) {
  if (stroke == Stroke::dots || points.size() == 1) {
    for (const Point point : points) painter.disc(point, points.size() > 100 ? 1.5F : 2.5F, colour);
  } else if (stroke == Stroke::faint) {
    painter.line(points, colour.faded(0.3F), 1);
  } else if (stroke == Stroke::dashed) {
    draw_dashes(painter, points, colour, 2);
  } else {
    painter.line(points, colour, points.size() > 250 ? 1.25F : 2);
  }
}

// `taken` has the labels so far, which this one keeps clear of.
void draw_mark(const Canvas& canvas, const Landmark& mark, const Scale& x, const Scale& y, Rect plot,
               std::vector<Rect>& taken) {
  Painter& painter = canvas.painter;
  const Point at{mark.x ? x.pixel(*mark.x) : plot.x, mark.y ? y.pixel(*mark.y) : plot.y};
  if (mark.x && mark.y) {
    painter.outline(Rect::around(at, 6), canvas.theme.ink, 6, 2);
  } else {
    const std::array ends = {at, mark.x ? Point{at.x, plot.bottom()} : Point{plot.right(), at.y}};
    draw_dashes(painter, ends, canvas.theme.muted, 1);
  }
  const std::string text = mark.label.in(canvas.lang);
  if (text.empty()) return;
  const float width = painter.width(text, fonts::label) + 6;
  Rect box{std::max(plot.x, at.x + 8 + width > plot.right() ? at.x - 8 - width : at.x + 8),
           at.y - 23 < plot.y ? at.y + 4 : at.y - 23, width, 19};
  const float away = at.y > plot.centre().y ? -box.h - 1 : box.h + 1;
  while (std::ranges::any_of(taken, [&](Rect other) { return other.meets(box); })) box.y += away;
  if (std::abs(box.centre().y - at.y) > box.h)
    painter.segment(at, {std::clamp(at.x, box.x, box.right()), box.centre().y}, canvas.theme.ink);
  taken.push_back(box);
  painter.fill(box, canvas.theme.page.faded(0.85F), 3);
  label(painter, box.centre(), text, fonts::label, canvas.theme.ink, Align::centre);
}

float draw_legend(const Canvas& canvas, const Lines& lines, Rect box) {
  Flow flow({box.x, box.y}, box.w, label_line, {14, 0});
  for (const Series& series : lines.series) {
    if (series.name.empty()) continue;
    const std::string name = fitted(canvas.painter, series.name.in(canvas.lang), fonts::label, box.w - 24);
    if (lines.series.size() == 1 && name == lines.y.title.in(canvas.lang)) break;
    const Rect item = flow.next(canvas.painter.width(name, fonts::label) + 22);
    const std::array sample = {Point{item.x + 1, item.centre().y}, Point{item.x + 16, item.centre().y}};
    draw_stroke(canvas.painter, sample, series.stroke, canvas.theme.series_colour(series.colour));
    label(canvas.painter, {item.x + 22, item.centre().y}, name, fonts::label, canvas.theme.ink);
  }
  return flow.bottom();
}

// The index of the x in `series` that is nearest to `x`.
size_t nearest_point(const Series& series, double x) {
  const size_t after = std::ranges::lower_bound(series.x, x) - series.x.begin();
  if (after == series.x.size()) return after - 1;
  return after > 0 && x - series.x[after - 1] < series.x[after] - x ? after - 1 : after;
}

bool has_whole_steps(const Lines& lines) {
  return std::ranges::all_of(lines.series,
                             [](const Series& s) { return s.x.size() < 2 || s.x[1] - s.x[0] >= 1; });
}

}  // namespace

Placed draw(const Canvas& canvas, const Lines& lines, Rect box) {
  Painter& painter = canvas.painter;
  const Theme& theme = canvas.theme;
  Scale x = scale_of(lines, false);
  Scale y = scale_of(lines, true);
  y.to = std::round(box.y + label_line + 8);
  y.from = y.to + std::floor(std::clamp(box.w * 0.58F, 190.0F, 270.0F));
  const std::vector<Tick> levels = y.ticks(38, 0);
  float margin = 0;
  for (const Tick& tick : levels) margin = std::max(margin, painter.width(tick.label, fonts::label));
  x.from = std::round(box.x + margin + 8);
  x.to = box.right() - 4;
  const Rect plot{x.from, y.to, x.to - x.from, y.from - y.to};

  label(painter, {box.x, box.y + label_line / 2},
        fitted(painter, lines.y.title.in(canvas.lang) + " ↑", fonts::label, box.w), fonts::label,
        theme.muted);
  if (lines.shade) {
    const float left = std::max(plot.x, x.pixel(lines.shade->low));
    painter.fill({left, plot.y, std::min(plot.right(), x.pixel(lines.shade->high)) - left, plot.h},
                 theme.ink.faded(0.07F), 0);
  }
  for (const auto& [value, text] : levels) {
    const float at = std::round(y.pixel(value));
    painter.fill({plot.x, at, plot.w, 1}, theme.rule.faded(value == 0 ? 1 : 0.5F), 0);
    label(painter, {plot.x - 7, at}, text, fonts::label, theme.muted, Align::right);
  }
  painter.fill({plot.x, plot.bottom(), plot.w, 1}, theme.rule, 0);
  const float number_width =
      x.logarithmic ? 36 : painter.width(format_fixed(std::max(-x.range.low, x.range.high)), fonts::label);
  for (const auto& [value, text] :
       x.ticks(std::max(number_width + 24, 52.0F), has_whole_steps(lines) ? 1 : 0)) {
    const float at = x.pixel(value);
    painter.segment({at, plot.bottom()}, {at, plot.bottom() + 4}, theme.muted);
    const float centre = std::min(at, box.right() + 8 - painter.width(text, fonts::label) / 2);
    label(painter, {centre, plot.bottom() + label_line / 2 + 3}, text, fonts::label, theme.muted,
          Align::centre);
  }
  label(painter, {plot.x, plot.bottom() + 1.5F * label_line}, lines.x.title.in(canvas.lang) + " →",
        fonts::label, theme.muted);

  painter.clip(plot.grown(7));
  const auto focus = focused(canvas.focus, lines.x.link);
  if (focus)
    painter.segment({x.pixel(*focus), plot.y}, {x.pixel(*focus), plot.bottom()}, theme.ink.faded(0.45F));
  for (const Series& series : lines.series) {
    if (series.x.empty()) continue;
    const Colour colour = theme.series_colour(series.colour);
    draw_stroke(painter, points_of(series, x, y), series.stroke, colour);
    if (!focus || series.name.empty() || *focus < series.x.front() || *focus > series.x.back()) continue;
    const size_t i = nearest_point(series, *focus);
    if (std::isfinite(series.y[i])) painter.disc({x.pixel(series.x[i]), y.pixel(series.y[i])}, 4, colour);
  }
  std::vector<Rect> labels;
  for (const Landmark& mark : lines.marks) {
    if (!mark.x || (*mark.x >= x.range.low && *mark.x <= x.range.high))
      draw_mark(canvas, mark, x, y, plot, labels);
  }
  painter.unclip();

  const float bottom = draw_legend(canvas, lines, {box.x, plot.bottom() + 2 * label_line, box.w});
  return {.bottom = bottom, .plot = plot, .locate = [&lines, x](Point p) {
            const auto longest =
                std::ranges::max_element(lines.series, {}, [](const Series& s) { return s.x.size(); });
            if (longest == lines.series.end() || longest->x.empty()) return Focus{};
            return Focus{{lines.x.link, longest->x[nearest_point(*longest, x.value(p.x))]}};
          }};
}

Text summary(const Lines& lines) {
  std::vector<Text> parts = {msg("summary.lines", lines.y.title, lines.x.title)};
  for (const Series& series : lines.series) {
    if (series.name.empty() || series.y.empty()) continue;
    const auto [low, high] = finite_range(series.y);
    parts.push_back(msg("summary.series", series.name, series.y.front(), series.y.back(), low, high));
  }
  return sentences(parts);
}

void write_json(JsonWriter& json, const Lines& lines, const Exported& as) {
  json.member("kind", "lines");
  lines.x.write_json(json, "x", as.lang);
  lines.y.write_json(json, "y", as.lang);
  json.key("series").begin_array();
  for (const Series& series : lines.series) {
    json.begin_object().member("name", series.name.plain(as.lang));
    json.key("x").array(series.x).key("y").array(series.y).end_object();
  }
  json.end_array();
}

Text readout(const Lines& lines, const Focus& focus) {
  constexpr size_t most_values = 8;
  const auto x = focused(focus, lines.x.link);
  if (!x) return {};
  std::vector<Text> values;
  for (const Series& series : lines.series) {
    if (series.name.empty() || series.x.empty() || *x < series.x.front() || *x > series.x.back()) continue;
    values.push_back(msg("readout.value", series.name, series.y[nearest_point(series, *x)]));
    if (values.size() == most_values) break;
  }
  return values.empty() ? Text() : msg("readout.lines", lines.x.title, *x, clauses(values));
}

Focus stepped(const Lines& lines, const Focus& focus, Step step) {
  if (lines.series.empty() || lines.series[0].x.empty()) return {};
  const Series& series = lines.series[0];
  const auto x = focused(focus, lines.x.link);
  const int index = x ? static_cast<int>(nearest_point(series, *x)) + step.right + step.down : 0;
  return {{lines.x.link, series.x[std::clamp(index, 0, static_cast<int>(series.x.size()) - 1)]}};
}

std::string to_csv(const Lines& lines, const Exported& as) {
  std::string out = csv_words({msg("export.series"), lines.x.title, lines.y.title}, as.lang);
  for (const Series& series : lines.series) {
    const std::string name = csv_text(series.name.plain(as.lang));
    for (size_t i = 0; i < series.x.size(); ++i)
      out += csv_row({name, exact_number(series.x[i]), exact_number(series.y[i])});
  }
  return out;
}

Matrix to_matrix(const Lines& lines, const Focus& /*pins*/) {
  std::vector<float> values;
  for (size_t s = 0; s < lines.series.size(); ++s) {
    const Series& series = lines.series[s];
    for (size_t i = 0; i < series.x.size(); ++i)
      values.insert(values.end(), {static_cast<float>(s), static_cast<float>(series.x[i]), series.y[i]});
  }
  return {static_cast<int>(values.size() / 3), 3, values};
}

}  // namespace poslab
