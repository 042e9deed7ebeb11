// A drawing, kept small so that it can be painted again at little cost. Its words become bars.
#pragma once

#include <functional>
#include <vector>

#include "plot/painter.h"

namespace poslab {

class Miniature final : public Painter {
 public:
  /// `ruler` measures the words, and must outlive the drawing of them.
  explicit Miniature(Painter& ruler) : ruler_(ruler) {}

  /// What was drawn within `whole`, as large as fits in `area`.
  void paint(Painter& painter, Rect whole, Rect area) const;

  float density() const override { return 1; }
  float width(std::string_view text, Font font) override { return ruler_.width(text, font); }
  void text(Point start, std::string_view text, Font font, Colour colour, Direction direction) override;
  void fill(Rect area, Colour colour, float radius) override;
  void outline(Rect area, Colour colour, float radius, float thickness) override;
  void line(std::span<const Point> points, Colour colour, float thickness) override;
  void polygon(std::span<const Point> corners, Colour colour) override;
  void heat(Rect area, const HeatPatch& patch, const ColourScale& scale) override;
  void clip(Rect /*area*/) override {}
  void unclip() override {}

 private:
  struct Placement;

  Painter& ruler_;
  std::vector<std::function<void(Painter&, const Placement&)>> strokes_;
};

}  // namespace poslab
