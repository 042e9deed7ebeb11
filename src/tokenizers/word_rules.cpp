#include "tokenizers/word_rules.h"

#include <algorithm>

#include "tokenizers/characters.h"

namespace poslab {
namespace {

// All that is not a space, a letter or a number is `other`.
Category class_at(std::u32string_view text, size_t at) {
  const Category category = category_of(text[at]);
  return category > Category::number ? Category::other : category;
}

size_t run_end(std::u32string_view text, size_t at, Category wanted) {
  while (at < text.size() && class_at(text, at) == wanted) ++at;
  return at;
}

size_t contraction(std::u32string_view text) {
  for (const std::u32string_view ending : {U"'s", U"'t", U"'re", U"'ve", U"'m", U"'ll", U"'d"}) {
    if (text.starts_with(ending)) return ending.size();
  }
  return 0;
}

// The last of several spaces is left for the word that follows.
size_t spaces(std::u32string_view text) {
  const size_t end = run_end(text, 0, Category::space);
  return end > 1 && end < text.size() ? end - 1 : end;
}

size_t after_space(std::u32string_view text) { return text[0] == ' ' && text.size() > 1 ? 1 : 0; }

}  // namespace

size_t gpt2_word(std::u32string_view text) {
  if (const size_t length = contraction(text)) return length;
  const size_t start = after_space(text);
  return class_at(text, start) == Category::space ? spaces(text)
                                                  : run_end(text, start, class_at(text, start));
}

size_t llama3_word(std::u32string_view text) {
  constexpr std::u32string_view breaks = U"\r\n";
  if (const size_t length = contraction(in_lower_case(text.substr(0, 3)))) return length;
  if (class_at(text, 0) == Category::number) return run_end(text.substr(0, 3), 0, Category::number);
  const size_t letters = run_end(text, 1, Category::letter);
  if (class_at(text, 0) == Category::letter ||
      (letters > 1 && breaks.find(text[0]) == std::u32string_view::npos))
    return letters;
  if (const size_t start = after_space(text); class_at(text, start) == Category::other)
    return std::min(text.find_first_not_of(breaks, run_end(text, start, Category::other)), text.size());
  const size_t last_break = text.substr(0, run_end(text, 0, Category::space)).find_last_of(breaks);
  return last_break == std::u32string_view::npos ? spaces(text) : last_break + 1;
}

size_t qwen_word(std::u32string_view text) {
  return class_at(text, 0) == Category::number ? 1 : llama3_word(text);
}

size_t digit_run(std::u32string_view text) {
  if (const size_t digits = run_end(text, 0, Category::number)) return digits;
  return std::ranges::find(text, Category::number, category_of) - text.begin();
}

size_t single_digit(std::u32string_view text) {
  return class_at(text, 0) == Category::number ? 1 : digit_run(text);
}

}  // namespace poslab
