#include "base/unicode.h"

#include <algorithm>
#include <cstdint>
#include <initializer_list>

namespace poslab {
namespace {

constexpr char32_t replacement = 0xFFFD;
constexpr char32_t joiner = 0x200D;

struct Block {
  char32_t first;
  char32_t last;
};

bool within(char32_t c, std::initializer_list<Block> blocks) {
  return std::ranges::any_of(blocks, [c](Block block) { return c >= block.first && c <= block.last; });
}

bool is_flag_half(char32_t c) { return within(c, {{0x1F1E6, 0x1F1FF}}); }

// Combining marks, joiners, variation selectors, skin tones and emoji tags.
bool extends_previous(char32_t c) {
  return c >= 0x300 && within(c, {{0x300, 0x36F},
                                  {0x483, 0x489},
                                  {0x591, 0x5BD},
                                  {0x64B, 0x65F},
                                  {0x900, 0x903},
                                  {0x93A, 0x93C},
                                  {0x93E, 0x94F},
                                  {0xE31, 0xE31},
                                  {0xE34, 0xE3A},
                                  {0xE47, 0xE4E},
                                  {0x1AB0, 0x1AFF},
                                  {0x1DC0, 0x1DFF},
                                  {0x200C, 0x200D},
                                  {0x20D0, 0x20FF},
                                  {0x3099, 0x309A},
                                  {0xFE00, 0xFE0F},
                                  {0x1F3FB, 0x1F3FF},
                                  {0xE0020, 0xE01EF}});
}

}  // namespace

char32_t take_codepoint(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text.front());
  text.remove_prefix(1);
  if (lead < 0x80) return lead;
  const size_t more = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
  if (lead < 0xC2 || lead > 0xF4 || text.size() < more) return replacement;
  char32_t c = lead & (0x3FU >> more);
  for (const char byte : text.substr(0, more)) {
    if ((byte & 0xC0) != 0x80) return replacement;
    c = c << 6U | (byte & 0x3FU);
  }
  const bool overlong = c < (more == 3 ? 0x10000U : more == 2 ? 0x800U : 0x80U);
  if (overlong || c > 0x10FFFF || within(c, {{0xD800, 0xDFFF}})) return replacement;
  text.remove_prefix(more);
  return c;
}

char32_t first_codepoint(std::string_view text) { return text.empty() ? 0 : take_codepoint(text); }

void append_utf8(std::string& text, char32_t c) {
  const int more = c < 0x80 ? 0 : c < 0x800 ? 1 : c < 0x10000 ? 2 : 3;
  text += static_cast<char>(more == 0 ? c : (0xFF80U >> more) | c >> (6 * more));
  for (int i = more - 1; i >= 0; --i) text += static_cast<char>(0x80U | (c >> (6 * i) & 0x3FU));
}

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    const size_t before = text.size();
    if (take_codepoint(text) == replacement && before - text.size() == 1) return false;
  }
  return true;
}

std::string decode_text(std::string_view bytes) {
  const bool big = bytes.starts_with("\xFE\xFF");
  if (!big && !bytes.starts_with("\xFF\xFE"))
    return std::string(bytes.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0));
  std::string text;
  for (size_t i = 2; i + 1 < bytes.size(); i += 2) {
    const char32_t unit =
        static_cast<uint8_t>(bytes[big ? i : i + 1]) << 8U | static_cast<uint8_t>(bytes[big ? i + 1 : i]);
    append_utf8(text, within(unit, {{0xD800, 0xDFFF}}) ? replacement : unit);  // only numbers and keys matter
  }
  return text;
}

std::string_view take_character(std::string_view& text) {
  const std::string_view all = text;
  char32_t last = take_codepoint(text);
  if (last < 0x80 && (text.empty() || (text[0] & 0x80) == 0)) return all.substr(0, 1);
  if (is_flag_half(last) && is_flag_half(first_codepoint(text))) last = take_codepoint(text);
  while (!text.empty()) {
    const char32_t next = first_codepoint(text);
    if (!extends_previous(next) && (last != joiner || !is_symbol(next))) break;
    last = take_codepoint(text);
  }
  return all.substr(0, all.size() - text.size());
}

bool is_space(char32_t c) {
  return within(
      c, {{0, 0x20}, {0x7F, 0xA0}, {0x2000, 0x200B}, {0x2028, 0x202F}, {0x3000, 0x3000}, {0xFEFF, 0xFEFF}});
}

bool is_ideograph(char32_t c) {
  return within(c,
                {{0x3005, 0x3007}, {0x3040, 0x30FF}, {0x3400, 0x9FFF}, {0xF900, 0xFAFF}, {0x20000, 0x323AF}});
}

bool is_symbol(char32_t c) {
  return within(c,
                {{'!', '/'},       {':', '@'},       {'[', '`'},       {'{', '~'},       {0xA1, 0xBF},
                 {0xD7, 0xD7},     {0xF7, 0xF7},     {0x60C, 0x61F},   {0x964, 0x965},   {0x2010, 0x2BFF},
                 {0x2E00, 0x2E7F}, {0x3001, 0x3004}, {0x3008, 0x303F}, {0xFE10, 0xFE6F}, {0xFF01, 0xFF0F},
                 {0xFF1A, 0xFF20}, {0xFF3B, 0xFF40}, {0xFF5B, 0xFF65}, {0xFFE0, 0xFFFF}, {0x1F000, 0x1FAFF}});
}

std::string to_half_width(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    char32_t c = take_codepoint(text);
    if (within(c, {{0xFF01, 0xFF5E}})) c -= 0xFF01 - '!';
    if (c == U'“' || c == U'”') c = '"';
    if (c == U'‘' || c == U'’') c = '\'';
    if (c == U'、') c = ',';
    if (c == U'。') c = '.';
    if (c == U'−') c = '-';
    append_utf8(plain, is_space(c) ? U' ' : c);
  }
  return plain;
}

std::string fold_case(std::string_view text) {
  std::string folded;
  while (!text.empty()) {
    const char32_t c = take_codepoint(text);
    const bool capital = within(c, {{'A', 'Z'}, {0xC0, 0xD6}, {0xD8, 0xDE}, {0x391, 0x3A9}, {0x410, 0x42F}});
    append_utf8(folded, capital ? c + 0x20 : c);
  }
  return folded;
}

}  // namespace poslab
