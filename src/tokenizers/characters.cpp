#include "tokenizers/characters.h"

#include <utf8proc/utf8proc.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <vector>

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

static std::vector<int32_t> decomposed(std::u32string_view text) {
  std::vector<int32_t> out;
  for (const char32_t c : text) {
    std::array<int32_t, 4> parts{};  // the longest canonical decomposition
    const auto count = utf8proc_decompose_char(static_cast<int32_t>(c), parts.data(), parts.size(),
                                               UTF8PROC_DECOMPOSE, nullptr);
    assert(count >= 0 && count <= std::ssize(parts));
    out.insert(out.end(), parts.begin(), parts.begin() + count);
  }
  return out;
}

// Not utf8proc_map, which takes quadratic time to order a run of marks, and drops U+11A7 after a syllable.
std::u32string composed(std::u32string_view text) {
  constexpr int32_t dropped_vowel = 0x11A7;
  const auto combining_class = [](int32_t c) { return utf8proc_get_property(c)->combining_class; };
  std::vector<int32_t> parts = decomposed(text);
  for (auto marks = parts.begin(); marks != parts.end();) {
    const auto end = std::ranges::find(marks + 1, parts.end(), 0, combining_class);
    std::ranges::stable_sort(marks, end, {}, combining_class);
    marks = end;
  }
  std::u32string out;
  for (auto first = parts.begin(); first != parts.end();) {
    const auto end = std::find(first + 1, parts.end(), dropped_vowel);
    const auto count = utf8proc_normalize_utf32(
        &*first, end - first, static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_STABLE));
    out.append(first, first + count);
    first = end;
  }
  return out;
}

std::u32string without_accents(std::u32string_view text) {
  std::u32string out;
  for (const int32_t part : decomposed(text)) {
    if (utf8proc_category(part) != UTF8PROC_CATEGORY_MN) out += static_cast<char32_t>(part);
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
