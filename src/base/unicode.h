// The little of Unicode that splitting and wrapping text needs. The classes of characters are short lists of
// our own, since a library's tables would break the page's download budget: docs/building.md has the figures.
#pragma once

#include <string>
#include <string_view>

namespace poslab {

/// Removes the first code point from non-empty `text`. A damaged byte reads as U+FFFD.
char32_t take_codepoint(std::string_view& text);
char32_t first_codepoint(std::string_view text);
void append_utf8(std::string& text, char32_t c);
bool is_utf8(std::string_view text);
/// The text of a file as UTF-8, without its byte order mark. A mark may say that it is UTF-16.
std::string decode_text(std::string_view bytes);

/// Removes what a reader sees as one character: a letter with its accents, a flag, a joined emoji.
std::string_view take_character(std::string_view& text);

bool is_space(char32_t c);
bool is_ideograph(char32_t c);  // Chinese characters and kana: scripts written without spaces
bool is_symbol(char32_t c);     // punctuation, signs and emoji

/// Full-width letters, digits, punctuation and curly quotes as ASCII, as a Chinese keyboard types them.
std::string to_half_width(std::string_view text);

/// Lower case for Latin, Greek, Cyrillic and Armenian letters, but for rare ones and İ.
std::string fold_case(std::string_view text);

}  // namespace poslab
