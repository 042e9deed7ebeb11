#include "base/unicode.h"

#include <simdutf.h>
#include <utf8proc/utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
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

// Capitals, and how far on each one's small letter lies. Where that is 1, the two kinds alternate.
struct Capitals {
  char32_t first;
  char32_t last;
  int distance;
};

constexpr Capitals capitals[] = {
    {'A', 'Z', 32},      {0xC0, 0xD6, 32},    {0xD8, 0xDE, 32},     {0x100, 0x12E, 1},  {0x132, 0x136, 1},
    {0x139, 0x147, 1},   {0x14A, 0x176, 1},   {0x178, 0x178, -121}, {0x179, 0x17D, 1},  {0x18F, 0x18F, 202},
    {0x1A0, 0x1A4, 1},   {0x1AF, 0x1AF, 1},   {0x1CD, 0x1DB, 1},    {0x1DE, 0x1EE, 1},  {0x1F8, 0x21E, 1},
    {0x222, 0x232, 1},   {0x386, 0x386, 38},  {0x388, 0x38A, 37},   {0x38C, 0x38C, 64}, {0x38E, 0x38F, 63},
    {0x391, 0x3A1, 32},  {0x3A3, 0x3AB, 32},  {0x400, 0x40F, 80},   {0x410, 0x42F, 32}, {0x460, 0x480, 1},
    {0x48A, 0x4BE, 1},   {0x4C0, 0x4C0, 15},  {0x4C1, 0x4CD, 1},    {0x4D0, 0x52E, 1},  {0x531, 0x556, 48},
    {0x1E00, 0x1E94, 1}, {0x1EA0, 0x1EFE, 1}, {0xFF21, 0xFF3A, 32}};

char32_t small_letter(char32_t c) {
  const auto* const block = std::ranges::lower_bound(capitals, c, {}, &Capitals::last);
  if (block == std::end(capitals) || c < block->first) return c;
  return block->distance == 1 && (c - block->first) % 2 == 1 ? c : c + block->distance;
}

template <simdutf::endianness order>
std::string from_utf16(std::string_view bytes) {
  std::u16string units(bytes.size() / 2, 0);  // a copy, since the bytes may not be aligned
  std::memcpy(units.data(), bytes.data(), 2 * units.size());
  std::string text(3 * units.size(), 0);
  text.resize(simdutf::scalar::utf16_to_utf8::convert_with_replacement<order>(units.data(), units.size(),
                                                                              text.data()));
  return text;
}

}  // namespace

char32_t take_codepoint(std::string_view& text) {
  int32_t c = 0;
  const auto size = utf8proc_iterate(reinterpret_cast<const uint8_t*>(text.data()), std::ssize(text), &c);
  text.remove_prefix(size > 0 ? size : 1);
  return size > 0 ? c : replacement;
}

char32_t first_codepoint(std::string_view text) { return text.empty() ? 0 : take_codepoint(text); }

void append_utf8(std::string& text, char32_t c) {
  std::array<char, 4> bytes{};
  text.append(bytes.data(),
              utf8proc_encode_char(static_cast<int32_t>(c), reinterpret_cast<uint8_t*>(bytes.data())));
}

bool is_utf8(std::string_view text) { return simdutf::scalar::utf8::validate(text.data(), text.size()); }

std::string decode_text(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE")) return from_utf16<simdutf::LITTLE>(bytes.substr(2));
  if (bytes.starts_with("\xFE\xFF")) return from_utf16<simdutf::BIG>(bytes.substr(2));
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
  return std::string(bytes);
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
  while (!text.empty()) append_utf8(folded, small_letter(take_codepoint(text)));
  return folded;
}

}  // namespace poslab
