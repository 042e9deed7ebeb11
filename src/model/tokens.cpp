#include "model/tokens.h"

#include <algorithm>

#include "base/error.h"
#include "base/unicode.h"
#include "numeric/random.h"

namespace poslab {
namespace {

enum class Sort : uint8_t { space, letter, ideograph, symbol };

struct Character {
  std::string_view text;
  Sort sort;
};

Sort sort_of(std::string_view character) {
  const char32_t c = first_codepoint(character);
  if (is_space(c)) return Sort::space;
  if (is_ideograph(c)) return Sort::ideograph;
  const bool keycap = character.ends_with("\u20E3");
  return is_symbol(c) || keycap ? Sort::symbol : Sort::letter;
}

bool is_digit(const Character& c) { return c.text[0] >= '0' && c.text[0] <= '9'; }

// The sign in don't, well-known, 3.14 or 10,000.
bool lies_within_word(const Character& before, const Character& sign, const Character& after) {
  if (before.sort != Sort::letter || after.sort != Sort::letter) return false;
  if (sign.text == "." || sign.text == ",") return is_digit(before) && is_digit(after);
  return sign.text == "'" || sign.text == "’" || sign.text == "-" || sign.text == "_";
}

std::vector<Character> characters_of(std::string_view text) {
  std::vector<Character> all;
  while (!text.empty()) {
    const std::string_view character = take_character(text);
    all.push_back({character, sort_of(character)});
  }
  for (size_t i = 1; i + 1 < all.size(); ++i) {
    if (lies_within_word(all[i - 1], all[i], all[i + 1])) all[i].sort = Sort::letter;
  }
  return all;
}

bool has_spaced_ideographs(const std::vector<Character>& all) {
  Sort last_visible = Sort::space;
  for (size_t i = 0; i < all.size(); ++i) {
    const Sort sort = all[i].sort;
    if (sort == Sort::ideograph && last_visible == Sort::ideograph && all[i - 1].sort == Sort::space)
      return true;
    if (sort != Sort::space) last_visible = sort;
  }
  return false;
}

}  // namespace

Words tokenize(std::string_view text, int most, Split split) {
  const std::vector<Character> all = characters_of(text);
  const bool spaced = has_spaced_ideographs(all);
  const auto continues = [&](Sort before, Sort sort) {
    if (before == Sort::space || split == Split::characters) return false;
    if (split == Split::spaces) return true;
    return before == sort && (sort == Sort::letter || (sort == Sort::ideograph && spaced));
  };

  Words tokens;
  Sort before = Sort::space;
  for (const auto& [character, sort] : all) {
    if (sort != Sort::space) {
      if (!continues(before, sort)) tokens.emplace_back();
      tokens.back() += character;
    }
    before = sort;
  }
  if (tokens.empty()) fail("error.empty_text");
  if (std::ssize(tokens) > most) fail("error.too_many_tokens", tokens.size(), most);
  return tokens;
}

std::string untokenize(const Words& tokens) {
  const auto is_chinese_word = [](std::string_view token) {
    return is_ideograph(take_codepoint(token)) && !token.empty();
  };
  const bool spaced = std::ranges::any_of(tokens, is_chinese_word);
  std::string text;
  bool after_ideograph = false;
  for (const std::string& token : tokens) {
    const char32_t c = first_codepoint(token);
    const bool ideograph = is_ideograph(c) || (c >= 0x3000 && c <= 0xFFEF && is_symbol(c));
    const bool closes = token.size() == 1 && std::string_view(",.;:!?").find(token) != std::string_view::npos;
    if (!text.empty() && !closes && (spaced || !ideograph || !after_ideograph)) text += ' ';
    text += token;
    after_ideograph = ideograph;
  }
  return text;
}

bool same_word(std::string_view a, std::string_view b) {
  if (a.size() != b.size()) return false;
  // Each word of a sentence may meet every other, so only the letters that differ are folded.
  while (true) {
    auto same = static_cast<size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
    if (same == a.size() || same == b.size()) return a.size() == b.size();
    while (same > 0 && (a[same] & 0xC0) == 0x80) --same;  // to the start of the code point
    a.remove_prefix(same);
    b.remove_prefix(same);
    if (fold_case(take_character(a)) != fold_case(take_character(b))) return false;
  }
}

Matrix embed(const Words& tokens, int dim, uint64_t seed) {
  const Random vocabulary = Random(seed).stream("embedding");
  Matrix x(static_cast<int>(tokens.size()), dim);
  for (int t = 0; t < x.rows(); ++t)
    copy(vocabulary.stream(fold_case(tokens[t])).normal(1, dim), x.view().row_block(t, 1));
  return x;
}

}  // namespace poslab
