#include "tokenizers/characters.h"

#include <utf8proc/utf8proc.h>

#include <array>
#include <cassert>
#include <span>

#include "base/unicode.h"

namespace poslab {

Category category_of(char32_t c) {
  // Unicode counts these controls as white space.
  if ((c >= '\t' && c <= '\r') || c == U'\x85') return Category::space;
  const std::string_view name = utf8proc_category_string(static_cast<int32_t>(c));
  switch (name[0]) {
    case 'Z': return Category::space;
    case 'L': return Category::letter;
    case 'N': return Category::number;
    case 'P': return Category::punctuation;
    default: return name == "Cc" || name == "Cf" || name == "Co" ? Category::control : Category::other;
  }
}

bool is_word_character(char32_t c) {
  const std::string_view name = utf8proc_category_string(static_cast<int32_t>(c));
  const bool is_joiner = c == 0x200C || c == 0x200D;
  return name[0] == 'L' || name[0] == 'M' || name == "Nd" || name == "Nl" || name == "Pc" || is_joiner;
}

std::u32string without_accents(std::u32string_view text) {
  std::u32string out;
  for (const char32_t c : text) {
    std::array<int32_t, 4> parts{};  // the longest canonical decomposition
    const auto count = utf8proc_decompose_char(static_cast<int32_t>(c), parts.data(), parts.size(),
                                               UTF8PROC_DECOMPOSE, nullptr);
    assert(count >= 0 && count <= std::ssize(parts));
    for (const int32_t part : std::span(parts).first(count)) {
      if (utf8proc_category(part) != UTF8PROC_CATEGORY_MN) out += static_cast<char32_t>(part);
    }
  }
  return out;
}

std::u32string in_lower_case(std::u32string_view text) {
  std::u32string out;
  for (const char32_t c : text) {
    out += static_cast<char32_t>(utf8proc_tolower(static_cast<int32_t>(c)));
    if (c == U'İ') out += U'\u0307';  // the one capital that becomes two characters: it keeps its dot
  }
  return out;
}

std::u32string to_utf32(std::string_view text) {
  std::u32string out;
  while (!text.empty()) out += take_codepoint(text);
  return out;
}

std::string to_utf8(std::u32string_view text) {
  std::string out;
  for (const char32_t c : text) append_utf8(out, c);
  return out;
}

}  // namespace poslab
