#include "ui/screen_painter.h"

#include <algorithm>
#include <cmath>

#include "base/unicode.h"

namespace poslab {
namespace {

ImDrawList& list() { return *ImGui::GetWindowDrawList(); }
ImVec2 top_left(Rect area) { return {area.x, area.y}; }
ImVec2 bottom_right(Rect area) { return {area.right(), area.bottom()}; }
bool in_view(Rect area) { return area.bottom() >= 0 && area.y <= ImGui::GetIO().DisplaySize.y; }

bool reads_leftwards(std::string_view character) {
  const char32_t c = first_codepoint(character);
  return c >= 0x590 && c <= 0x7FF && (c < 0x660 || c > 0x669);  // Hebrew to N'Ko, but for Arabic digits
}

// From left to right. Words that read leftwards are turned round, with the spaces between them.
std::string as_drawn(std::string_view text) {
  std::vector<std::string_view> characters;
  while (!text.empty()) characters.push_back(take_character(text));
  for (auto run = characters.begin();
       (run = std::find_if(run, characters.end(), reads_leftwards)) != characters.end();) {
    auto end = std::find_if(run, characters.end(),
                            [](std::string_view c) { return c != " " && !reads_leftwards(c); });
    while (end[-1] == " ") --end;
    std::reverse(run, end);
    run = end;
  }
  std::string drawn;
  for (const std::string_view character : characters) drawn += character;
  return drawn;
}

}  // namespace

ImU32 packed(Colour colour) {
  return IM_COL32(colour.channel(0), colour.channel(1), colour.channel(2), std::lround(255 * colour.alpha));
}

float ScreenPainter::density() const { return ImGui::GetIO().DisplayFramebufferScale.x; }

float ScreenPainter::width(std::string_view text, Font font) {
  float total = 0;
  while (!text.empty()) total += fonts_.advance(take_character(text), font);
  return total;
}

// Each glyph lands on whole device pixels, which keeps text sharp at any zoom. ImGui's own does not.
void ScreenPainter::text(Point start, std::string_view text, Font font, Colour colour, Direction direction) {
  if (!in_view(Rect::around(start, 100))) return;
  const bool may_read_leftwards = std::ranges::any_of(text, [](char c) { return (c & 0xF0) == 0xD0; });
  const std::string turned = may_read_leftwards ? as_drawn(text) : "";
  if (may_read_leftwards) text = turned;
  const float scale = density();
  const auto snap = [scale](float length) { return std::round(length * scale) / scale; };
  const float top = snap(-font.size / 2);
  const auto corner = [&](float along, float down) {
    return direction == Direction::across ? ImVec2(snap(start.x) + along, snap(start.y) + top + down)
                                          : ImVec2(snap(start.x) + top + down, snap(start.y) - along);
  };
  for (float pen = 0; !text.empty();) {
    const std::string_view character = take_character(text);
    const float x = snap(std::exchange(pen, pen + fonts_.advance(character, font)));
    if (direction == Direction::across && start.x + x > ImGui::GetIO().DisplaySize.x) break;
    if (!fonts_.is_ready(character, font)) continue;
    const ImFontGlyph& g = fonts_.glyph(character, font);
    if (!g.Visible) continue;
    list().PrimReserve(6, 4);
    list().PrimQuadUV(corner(x + g.X0, g.Y0), corner(x + g.X1, g.Y0), corner(x + g.X1, g.Y1),
                      corner(x + g.X0, g.Y1), {g.U0, g.V0}, {g.U1, g.V0}, {g.U1, g.V1}, {g.U0, g.V1},
                      g.Colored ? IM_COL32_WHITE : packed(colour));
  }
}

void ScreenPainter::fill(Rect area, Colour colour, float radius) {
  if (!in_view(area)) return;
  if (2 * radius >= std::max(area.w, area.h) - 0.01F) {
    list().AddCircleFilled({area.centre().x, area.centre().y}, radius, packed(colour));
  } else {
    list().AddRectFilled(top_left(area), bottom_right(area), packed(colour), radius);
  }
}

void ScreenPainter::outline(Rect area, Colour colour, float radius, float thickness) {
  if (!in_view(area)) return;
  const Rect inner = area.grown((1 - thickness) / 2);
  list().AddRect(top_left(inner), bottom_right(inner), packed(colour), radius, 0, thickness);
}

void ScreenPainter::line(std::span<const Point> points, Colour colour, float thickness) {
  if (points.empty() || !in_view(Rect::around(points[0], 500))) return;
  for (size_t i = 0; i < points.size(); ++i) {
    const Point at = points[i];
    list().PathLineTo({at.x, at.y});
    if (i == 0 || i + 1 == points.size()) continue;
    // ImGui's joins pinch to nothing at a sharp turn, so the stroke starts anew there.
    const Point before = points[i - 1];
    const Point after = points[i + 1];
    if ((at.x - before.x) * (after.x - at.x) + (at.y - before.y) * (after.y - at.y) >= 0) continue;
    list().PathStroke(packed(colour), 0, thickness);
    list().PathLineTo({at.x, at.y});
  }
  list().PathStroke(packed(colour), 0, thickness);
}

void ScreenPainter::polygon(std::span<const Point> corners, Colour colour) {
  if (corners.size() < 3 || !in_view(Rect::around(corners[0], 500))) return;
  // ImGui smooths the edge only of a shape that goes round clockwise.
  float area = 0;
  Point before = corners.back();
  for (const Point at : corners) {
    area += (before.x - at.x) * (before.y + at.y);
    before = at;
  }
  if (std::abs(area) < 0.1F) return;  // its smoothed edge alone would show
  for (size_t i = 0; i < corners.size(); ++i) {
    // The first stays first, since the shape is filled as a fan from there.
    const Point at = corners[area > 0 || i == 0 ? i : corners.size() - i];
    list().PathLineTo({at.x, at.y});
  }
  list().PathFillConvex(packed(colour));
}

void ScreenPainter::heat(Rect area, const HeatPatch& patch, const ColourScale& scale) {
  if (in_view(area)) heat_.add(list(), area, patch, scale);
}

void ScreenPainter::clip(Rect area) { list().PushClipRect(top_left(area), bottom_right(area), true); }

void ScreenPainter::unclip() { list().PopClipRect(); }

}  // namespace poslab
