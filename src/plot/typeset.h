// Lines and paragraphs of text, in any script.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "plot/painter.h"

namespace poslab {

/// One line, with `anchor` at its left, centre or right, halfway up its letters.
void label(Painter& painter, Point anchor, std::string_view text, Font font, Colour colour,
           Align align = Align::left);

/// Breaks at spaces and between Chinese characters, never before closing punctuation.
std::vector<std::string_view> wrap(Painter& painter, std::string_view text, Font font, float width);

/// The least width at which `wrap` breaks no word.
float widest_word(Painter& painter, std::string_view text, Font font);

/// Wraps the text below `top_left`, and returns its height.
float paragraph(Painter& painter, Point top_left, float width, std::string_view text, Font font,
                Colour colour, Align align = Align::left);

/// The text, cut short with "…" if it is wider than `width`.
std::string fitted(Painter& painter, std::string_view text, Font font, float width);

/// Places boxes left to right, starting a new line when one does not fit.
class Flow {
 public:
  Flow(Point top_left, float width, float line_height, Point gap)
      : left_(top_left.x), width_(width), gap_(gap), last_{top_left.x, top_left.y, 0, line_height} {}

  Rect next(float width);
  void skip(float down) { last_.y += down; }
  void go_on_after(Rect box) { last_ = box; }
  float bottom() const { return started_ ? last_.bottom() : last_.y; }

 private:
  float left_;
  float width_;
  Point gap_;
  Rect last_;
  bool started_ = false;
};

}  // namespace poslab
