// How byte-level tokenizers cut text into words: the three regular expressions in use, written out.
#pragma once

#include <cstddef>
#include <string_view>

namespace poslab {

/// The length of the word at the front of non-empty `text`.
using WordRule = size_t (*)(std::u32string_view text);

size_t gpt2_word(std::u32string_view text);

inline constexpr std::string_view llama3_pattern =
    R"((?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+)";
size_t llama3_word(std::u32string_view text);

/// Llama 3's, but each digit is a word.
inline constexpr std::string_view qwen_pattern =
    R"((?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+)";
size_t qwen_word(std::u32string_view text);

// Sets apart each digit, or each run of them.
size_t single_digit(std::u32string_view text);
size_t digit_run(std::u32string_view text);

}  // namespace poslab
