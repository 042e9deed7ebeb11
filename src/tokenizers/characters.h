// What tokenizers need to know of each character. The page does not link this, nor utf8proc's tables.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace poslab {

enum class Category : uint8_t { other, space, letter, number, punctuation, control };
Category category_of(char32_t c);
/// As \w in a regular expression.
bool is_word_character(char32_t c);

/// In Unicode's normal form C.
std::u32string composed(std::u32string_view text);
/// Decomposed, and without the marks that take no space.
std::u32string without_accents(std::u32string_view text);
/// Character by character, so a final sigma is like any other.
std::u32string in_lower_case(std::u32string_view text);

std::u32string to_utf32(std::string_view text);
std::string to_utf8(std::u32string_view text);

}  // namespace poslab
