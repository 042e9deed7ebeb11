#include "figure/diagram/plane.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "plot/ticks.h"

namespace poslab {
namespace {

using marks::PlaneAxis;

constexpr Font tick_font{13};
constexpr float axis_line = 18;  // the height of a line of ticks, or of a title
constexpr float inset = 4;       // for the dots and thick lines that lie on an edge

float share_along(const PlaneAxis& axis, double value) {
  const auto scaled = [&](double v) { return axis.logarithmic ? std::log(v) : v; };
  const double share =
      (scaled(value) - scaled(axis.range.low)) / (scaled(axis.range.high) - scaled(axis.range.low));
  return std::isnan(share) ? 0.5F : static_cast<float>(std::clamp(share, 0.0, 1.0));
}

double value_along(const PlaneAxis& axis, double share) {
  const auto [low, high] = axis.range;
  return axis.logarithmic ? low * std::pow(high / low, share) : std::lerp(low, high, share);
}

std::vector<Tick> ticks_along(const PlaneAxis& axis, double most) {
  if (!axis.ticks || axis.range.high <= axis.range.low) return {};
  return axis.logarithmic ? log_ticks(axis.range, most) : linear_ticks(axis.range, most);
}

std::vector<Tick> y_ticks(const PlaneAxis& axis, float height) { return ticks_along(axis, height / 36); }

float lines_under(const PlaneAxis& x) {
  return (x.ticks ? axis_line : 0) + (x.title.empty() ? 0 : axis_line);
}

}  // namespace

Point point_in(Rect area, Point share) { return {area.x + share.x * area.w, area.y + share.y * area.h}; }

const Box* plane_around(const Box& box) {
  const Box* outer = &box;
  while (outer && !dynamic_cast<const PlaneNode*>(outer->node)) outer = outer->parent;
  return outer;
}

PlaneNode::PlaneNode(PlaneAxis across, PlaneAxis up, const Marks& marks)
    : MarkNode("plane", marks), x(std::move(across)), y(std::move(up)) {
  is_ground = true;
  values = {x.range.low, x.range.high, y.range.low, y.range.high};
  size = {420, 120};
}

Point PlaneNode::share_at(Coord at) const { return {share_along(x, at.x), 1 - share_along(y, at.y)}; }

Coord PlaneNode::coord_at(Point point, Rect inner) const {
  return {value_along(x, (point.x - inner.x) / inner.w),
          value_along(y, (inner.bottom() - point.y) / inner.h)};
}

void PlaneNode::measure(Drawing& /*drawing*/, Box& box) const {
  box.natural = size.x;
  box.least = is_square ? 0.55F * size.x : std::min(size.x, 140.0F);
  box.grows = false;
}

void PlaneNode::arrange(Drawing& drawing, Box& box) const {
  const float height = is_square ? box.area.w : size.y;
  const float above = y.title.empty() ? 0 : axis_line + 4;
  float left = 0;
  for (const Tick& tick : y_ticks(y, height))
    left = std::max(left, std::ceil(drawing.painter().width(tick.label, tick_font)) + 4);
  box.inner = Rect{left, above, box.area.w - left, height}.grown(-inset);
  box.area.h = above + height + lines_under(x);
  box.axis = above + height / 2;
  for (Box& part : box.parts) drawing.fit(part, std::min(part.natural, box.area.w));
}

void PlaneNode::place(Drawing& drawing, Box& box, const Box& parent) const {
  MarkNode::place(drawing, box, parent);
  box.inner = {box.area.x + box.inner.x, box.area.y + box.inner.y, box.inner.w + box.area.w - box.goal.w,
               box.inner.h + box.area.h - box.goal.h};
}

void PlaneNode::paint(Drawing& drawing, const Box& box, Layer layer) const {
  if (layer != Layer::ground) return;
  Painter& painter = drawing.painter();
  const Theme& theme = drawing.theme();
  const Rect inner = box.inner;
  const Colour rule = theme.rule.faded(box.opacity);
  if (has_circle) {
    painter.disc(inner.centre(), inner.w / 2, (box.lit ? theme.tint : theme.panel).faded(box.opacity));
    painter.outline(inner, box.lit ? theme.accent : rule, inner.w / 2, 1);
    if (inner.w > 100) {
      painter.segment({inner.x, inner.centre().y}, {inner.right(), inner.centre().y}, rule);
      painter.segment({inner.centre().x, inner.y}, {inner.centre().x, inner.bottom()}, rule);
    }
  }
  if (x.ticks)
    painter.segment({inner.x, inner.bottom() + inset}, {inner.right(), inner.bottom() + inset}, rule);
  paint_x_axis(drawing, box);
  paint_y_axis(drawing, box);
}

void PlaneNode::paint_x_axis(Drawing& drawing, const Box& box) const {
  const Colour muted = drawing.theme().muted.faded(box.opacity);
  const Rect inner = box.inner;
  float free_from = box.area.x;
  for (const Tick& tick : ticks_along(x, inner.w / 64)) {
    const float half = drawing.painter().width(tick.label, tick_font) / 2;
    const float at = inner.x + share_along(x, tick.value) * inner.w;
    const float centre = std::min(std::max(at, box.area.x + half), box.area.right() - half);
    if (centre - half < free_from) continue;
    drawing.painter().segment({at, inner.bottom() + inset}, {at, inner.bottom() + inset + 3}, muted);
    drawing.write({centre, inner.bottom() + inset + 2 + axis_line / 2}, tick.label, tick_font, muted);
    free_from = centre + half + 8;
  }
  if (x.title.empty()) return;
  const std::string title = fitted(drawing.painter(), x.title.in(drawing.lang()), tick_font, inner.w);
  drawing.write({inner.centre().x, box.area.bottom() + 1 - axis_line / 2}, title, tick_font, muted);
}

void PlaneNode::paint_y_axis(Drawing& drawing, const Box& box) const {
  Painter& painter = drawing.painter();
  const Colour muted = drawing.theme().muted.faded(box.opacity);
  const Rect inner = box.inner;
  float free_below = box.area.bottom() + axis_line;
  for (const Tick& tick : y_ticks(y, size.y)) {
    const float at = inner.bottom() - share_along(y, tick.value) * inner.h;
    if (at > free_below) continue;
    painter.segment({inner.x, at}, {inner.right(), at}, drawing.theme().rule.faded(0.6F * box.opacity));
    const float width = painter.width(tick.label, tick_font);
    drawing.write({inner.x - 2 * inset - width / 2, std::min(at, inner.bottom() - inset)}, tick.label,
                  tick_font, muted);
    free_below = at - axis_line - inset;
  }
  if (y.title.empty()) return;
  const std::string title = fitted(painter, y.title.in(drawing.lang()), tick_font, box.goal.w);
  drawing.write({box.area.x + painter.width(title, tick_font) / 2, box.area.y + axis_line / 2}, title,
                tick_font, muted);
}

namespace marks {

Mark plane(const PlaneAxis& x, const PlaneAxis& y, const Marks& parts) {
  return Mark(new PlaneNode(x, y, parts));
}

Mark square(double reach, const Marks& parts) {
  const PlaneAxis axis{.range = {-reach, reach}};
  auto* node = new PlaneNode(axis, axis, parts);
  node->is_square = true;
  return Mark(node).sized(240);
}

Mark dial(const Marks& parts) {
  Mark mark = square(1, parts).sized(72);
  static_cast<PlaneNode&>(*mark).has_circle = true;
  mark->shape = "dial";
  return mark;
}

}  // namespace marks
}  // namespace poslab
