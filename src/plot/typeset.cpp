#include "plot/typeset.h"

#include <algorithm>
#include <utility>

#include "base/strings.h"
#include "base/unicode.h"

namespace poslab {
namespace {

bool may_break(char32_t before, char32_t after) {
  constexpr std::u32string_view closing = U" ，。、；：？！）”’》…,.;:?!)";
  constexpr std::u32string_view opening = U"（“‘《(";
  if (closing.find(after) != std::u32string_view::npos || opening.find(before) != std::u32string_view::npos)
    return false;
  const bool within_name = (before == '-' || before == '/' || before == '_') && after >= 'a' && after <= 'z';
  return before == ' ' || within_name || before >= 0x3000 || after >= 0x3000;
}

}  // namespace

void label(Painter& painter, Point anchor, std::string_view text, Font font, Colour colour, Align align) {
  painter.aligned_text(anchor, text, font, colour, align);
}

std::vector<std::string_view> wrap(Painter& painter, std::string_view text, Font font, float width) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    size_t end = 0;
    size_t last_break = 0;
    float used = 0;
    char32_t before = 0;
    for (std::string_view rest = text; !rest.empty();) {
      const std::string_view character = take_character(rest);
      const char32_t c = first_codepoint(character);
      if (c == '\n') break;
      if (may_break(before, c)) last_break = end;
      used += painter.width(character, font);
      if (used > width + 0.01F && end > 0 && c != ' ') {
        if (last_break > 0) end = last_break;
        break;
      }
      end += character.size();
      before = c;
    }
    lines.push_back(trim(text.substr(0, end)));
    text.remove_prefix(end + (text.substr(end).starts_with('\n') ? 1 : 0));
  }
  return lines;
}

float widest_word(Painter& painter, std::string_view text, Font font) {
  float widest = 0;
  float word = 0;
  for (char32_t before = 0; !text.empty();) {
    const std::string_view character = take_character(text);
    const char32_t c = first_codepoint(character);
    if (may_break(std::exchange(before, c), c)) word = 0;
    if (c != ' ') word += painter.width(character, font);
    widest = std::max(widest, word);
  }
  return widest;
}

float paragraph(Painter& painter, Point top_left, float width, std::string_view text, Font font,
                Colour colour, Align align) {
  if (align != Align::left) top_left.x += align == Align::centre ? width / 2 : width;
  float height = 0;
  for (const std::string_view line : wrap(painter, text, font, width)) {
    label(painter, {top_left.x, top_left.y + height + font.line_height() / 2}, line, font, colour, align);
    height += font.line_height();
  }
  return height;
}

std::string fitted(Painter& painter, std::string_view text, Font font, float width) {
  if (painter.width(text, font) <= width + 0.01F) return std::string(text);
  std::string kept;
  for (float used = painter.width("…", font); !text.empty();) {
    const std::string_view character = take_character(text);
    used += painter.width(character, font);
    if (used > width) break;
    kept += character;
  }
  return kept + "…";
}

Rect Flow::next(float width) {
  last_.x = started_ ? last_.right() + gap_.x : left_;
  last_.w = std::min(width, width_);
  if (last_.right() > left_ + width_ + 0.5F) last_ = {left_, last_.bottom() + gap_.y, last_.w, last_.h};
  started_ = true;
  return last_;
}

}  // namespace poslab
