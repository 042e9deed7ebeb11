#include "tokenizers/characters.h"

#include <algorithm>
#include <ranges>
#include <span>

#include "base/unicode.h"

namespace poslab {
namespace {

// A run is its first character times 8, plus its category. A mapping is a character and up to three others.
#include <unicode_tables.inc>

void append_mapped(std::span<const char32_t> table, char32_t c, std::u32string& out) {
  const auto entries = std::views::iota(size_t{0}, table.size() / 4);
  const size_t at = 4 * (std::ranges::lower_bound(entries, c, {}, [&](size_t i) { return table[4 * i]; }) -
                         entries.begin());
  if (at == table.size() || table[at] != c) return out.push_back(c);
  for (const char32_t part : table.subspan(at + 1, 3)) {
    if (part != 0) out += part;
  }
}

}  // namespace

Category category_of(char32_t c) {
  return static_cast<Category>(*(std::ranges::upper_bound(category_runs, c * 8 + 7) - 1) % 8);
}

std::u32string without_accents(std::u32string_view text) {
  std::u32string out;
  for (const char32_t c : text) {
    if (c < 0xAC00 || c > 0xD7A3) {
      append_mapped(unaccented, c, out);
      continue;
    }
    const char32_t syllable = c - 0xAC00;
    out += {0x1100 + syllable / 588, 0x1161 + syllable % 588 / 28};
    if (syllable % 28 != 0) out.push_back(0x11A7 + syllable % 28);
  }
  return out;
}

std::u32string in_lower_case(std::u32string_view text) {
  std::u32string out;
  for (const char32_t c : text) append_mapped(lowered, c, out);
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
