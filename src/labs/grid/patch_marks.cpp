#include "labs/grid/patch_marks.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "figure/diagram/plane.h"

namespace poslab {
namespace {

// The coordinates of a square plane from -1 to 1, of which the longer side of the patches fills the whole.
Coord patch_corner(const Patches& patches, double row, double column) {
  const double longest = std::max(patches.rows, patches.columns);
  return {(2 * column - patches.columns) / longest, (patches.rows - 2 * row) / longest};
}

struct PatchesNode final : MarkNode {
  MatrixPtr colours;
  Meaning meaning;
  Patches patches;

  PatchesNode(Matrix its_colours, Meaning its_meaning, const Patches& its_patches)
      : MarkNode("patches"),
        colours(share(std::move(its_colours))),
        meaning(its_meaning),
        patches(its_patches) {
    values = {static_cast<double>(patches.rows), static_cast<double>(patches.columns)};
  }

  void place(Drawing& /*drawing*/, Box& box, const Box& parent) const override {
    const Coord reach = patch_corner(patches, 0, patches.columns);
    const float width = parent.inner.w * static_cast<float>(reach.x);
    const float height = parent.inner.h * static_cast<float>(reach.y);
    box.area = {parent.inner.centre().x - width / 2, parent.inner.centre().y - height / 2, width, height};
  }

  void paint(Drawing& drawing, const Box& box, Layer layer) const override {
    if (layer != Layer::ground) return;
    Painter& painter = drawing.painter();
    const Rect area = box.area;
    const HeatPatch whole{
        .values = colours,
        .meaning = meaning,
        .masked = [cells = colours](int row, int col) { return std::isnan((*cells)(row, col)); },
        .rows = {.count = colours->rows()},
        .cols = {.count = colours->cols()}};
    ColourScale scale = colour_scale(drawing.theme(), meaning, 1);
    // The image keeps its colours on a dark page, where the ramp would make a negative of it.
    if (meaning == Meaning::signed_value) scale.ramp = colour_scale(theme(false), meaning, 1).ramp;
    painter.heat(area, whole, scale);
    const Colour seam = drawing.theme().page.faded(0.55F);
    const float side = area.w / static_cast<float>(patches.columns);
    for (int row = 1; row < patches.rows; ++row) {
      const float y = area.y + side * static_cast<float>(row);
      painter.segment({area.x, y}, {area.right(), y}, seam);
    }
    for (int column = 1; column < patches.columns; ++column) {
      const float x = area.x + side * static_cast<float>(column);
      painter.segment({x, area.y}, {x, area.bottom()}, seam);
    }
    painter.outline(area, drawing.theme().rule, 0, 1);
  }
};

// A frame around a patch, or a dot on it. Its rim has the page's colour, so that it shows on any shade.
struct PatchMarkerNode final : MarkNode {
  Patches patches;
  bool is_frame;

  PatchMarkerNode(const Patches& its_patches, int patch, bool frame)
      : MarkNode("patch"), patches(its_patches), is_frame(frame) {
    const int row = patch / patches.columns;
    const int column = patch % patches.columns;
    values = {static_cast<double>(row), static_cast<double>(column)};
    note = msg("grid.patch", row, column, patch);
  }

  void place(Drawing& drawing, Box& box, const Box& parent) const override {
    const Coord centre = patch_corner(patches, values[0] + 0.5, values[1] + 0.5);
    std::array shares = {(1 + centre.x) / 2, (1 - centre.y) / 2};
    drawing.follow(box, Quantity::own, shares);
    const float side = parent.inner.w / static_cast<float>(std::max(patches.rows, patches.columns));
    box.area = Rect::around(
        point_in(parent.inner, {static_cast<float>(shares[0]), static_cast<float>(shares[1])}), side / 2);
  }

  void paint(Drawing& drawing, const Box& box, Layer layer) const override {
    if (layer != Layer::things) return;
    Painter& painter = drawing.painter();
    const Colour rim = drawing.theme().page.faded(box.opacity);
    if (is_frame) {
      painter.outline(box.area, rim, 1, 4);
      painter.outline(box.area, drawing.colour(box), 1, 2);
      return;
    }
    const float radius = std::min(box.area.w / 4, 6.0F) + (box.lit ? 1.0F : 0.0F);
    painter.disc(box.area.centre(), 1.45F * radius, rim);
    painter.disc(box.area.centre(), radius, drawing.colour(box));
  }
};

Drag choosing_patch(const Patches& shown, const Patches& choosable) {
  return [=](Coord at, Coord /*moved*/) {
    const Coord reach = patch_corner(shown, 0, shown.columns);
    const auto index = [](double along, int count) {
      return std::to_string(static_cast<int>(std::clamp((along + 1) / 2 * count, 0.0, count - 1.0)));
    };
    return Fields{{"patch_row", index(-at.y / reach.y, choosable.rows)},
                  {"patch_column", index(at.x / reach.x, choosable.columns)}};
  };
}

}  // namespace

float seascape_at(double across, double down) {
  constexpr double axis = 0.39;  // of the lighthouse
  constexpr double horizon = 0.7;
  const double aside = std::abs(across - axis);
  if (down > 0.08 && down < 0.17 && aside < down - 0.08) return 1;  // its roof
  if (down >= 0.17 && down < 0.25 && aside < 0.05) return 0.45F;    // its lamp
  if (down >= 0.25 && down < 0.84 && aside < 0.05 + 0.06 * down)    // its stripes
    return static_cast<int>((down - 0.25) / 0.12) % 2 == 0 ? 0.85F : 0;
  if (down > 0.82 + 2 * aside * aside) return 0.3F;                 // its island
  if (std::hypot(across - 0.78, down - 0.24) < 0.11) return 0.55F;  // the sun
  return down > horizon ? -0.8F : static_cast<float>(0.3 * down - 0.42);
}

Matrix seascape(const Patches& patches, int columns) {
  constexpr int most_pixels = 100;  // along a side: fewer than the smallest square has on the screen
  const int rows = (patches.count() + columns - 1) / columns;
  const int side = std::max(1, most_pixels / std::max(rows, columns));  // of a patch
  Matrix pixels(rows * side, columns * side, std::nanf(""));
  for (int y = 0; y < pixels.rows(); ++y) {
    for (int x = 0; x < pixels.cols(); ++x) {
      const int patch = y / side * columns + x / side;
      if (patch >= patches.count()) break;
      const int from_x = patch % patches.columns * side + x % side;
      const int from_y = patch / patches.columns * side + y % side;
      pixels(y, x) =
          seascape_at((from_x + 0.5) / (patches.columns * side), (from_y + 0.5) / (patches.rows * side));
    }
  }
  return pixels;
}

Matrix shades_of(const Nearness& nearness) {
  Matrix shades = nearness.cosines;
  const auto [least, most] = std::ranges::minmax(shades.values());
  for (float& shade : shades.values()) shade = most > least ? (shade - least) / (most - least) : 1;
  return shades;
}

Mark patch_square(const std::string& id, Matrix colours, Meaning meaning, const Patches& patches,
                  const std::vector<int>& dotted, const Patches& choosable) {
  using namespace marks;
  Marks parts = {Mark(new PatchesNode(std::move(colours), meaning, patches)),
                 Mark(new PatchMarkerNode(patches, patches.chosen(), /*frame=*/true)).id(id + ".chosen")};
  for (int index = 0; const int patch : dotted)
    parts.push_back(Mark(new PatchMarkerNode(patches, patch, /*frame=*/false))
                        .id(id + ".dot", index++)
                        .role(Role::position));
  Mark whole = square(1, parts).id(id);
  return choosable.count() > 0 ? whole.drags(choosing_patch(patches, choosable)) : whole;
}

}  // namespace poslab
