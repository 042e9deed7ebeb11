#include "plot/miniature.h"

namespace poslab {

struct Miniature::Placement {
  Point origin;
  float scale;

  Point of(Point point) const { return origin + point * scale; }
  Rect of(Rect area) const {
    const Point corner = of(Point{area.x, area.y});
    return {corner.x, corner.y, area.w * scale, area.h * scale};
  }
  std::vector<Point> of(std::vector<Point> points) const {
    for (Point& point : points) point = of(point);
    return points;
  }
  float thickness(float full) const { return std::max(0.7F, full * scale); }
};

void Miniature::paint(Painter& painter, Rect whole, Rect area) const {
  const float scale = std::min(area.w / whole.w, area.h / whole.h);
  const Placement placement{area.centre() - whole.centre() * scale, scale};
  for (const auto& stroke : strokes_) stroke(painter, placement);
}

void Miniature::text(Point start, std::string_view text, Font font, Colour colour, Direction direction) {
  const float height = 0.45F * font.size;
  if (direction == Direction::across)
    fill({start.x, start.y - height / 2, width(text, font), height}, colour.faded(0.4F * colour.alpha), 0);
}

void Miniature::fill(Rect area, Colour colour, float radius) {
  strokes_.emplace_back(
      [=](Painter& on, const Placement& at) { on.fill(at.of(area), colour, radius * at.scale); });
}

void Miniature::outline(Rect area, Colour colour, float radius, float thickness) {
  strokes_.emplace_back([=](Painter& on, const Placement& at) {
    on.outline(at.of(area), colour, radius * at.scale, at.thickness(thickness));
  });
}

void Miniature::line(std::span<const Point> points, Colour colour, float thickness) {
  strokes_.emplace_back(
      [=, kept = std::vector(points.begin(), points.end())](Painter& on, const Placement& at) {
        on.line(at.of(kept), colour, at.thickness(thickness));
      });
}

void Miniature::polygon(std::span<const Point> corners, Colour colour) {
  strokes_.emplace_back([=, kept = std::vector(corners.begin(), corners.end())](
                            Painter& on, const Placement& at) { on.polygon(at.of(kept), colour); });
}

void Miniature::heat(Rect area, const HeatPatch& patch, const ColourScale& scale) {
  strokes_.emplace_back([=](Painter& on, const Placement& at) { on.heat(at.of(area), patch, scale); });
}

}  // namespace poslab
