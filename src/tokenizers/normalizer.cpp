// What is done to a text before either kind of tokenizer splits it: nothing, NFC, or BERT's cleaning.
#include <algorithm>

#include "base/error.h"
#include "tokenizers/characters.h"
#include "tokenizers/tokenizer.h"

namespace poslab {
namespace {

bool is_chinese(char32_t c) {
  constexpr std::pair<char32_t, char32_t> blocks[] = {
      {0x3400, 0x4DBF},   {0x4E00, 0x9FFF},   {0xF900, 0xFAFF},  {0x20000, 0x2A6DF},
      {0x2A700, 0x2B81F}, {0x2B920, 0x2CEAF}, {0x2F800, 0x2FA1F}};
  return std::ranges::any_of(blocks,
                             [c](const auto& block) { return c >= block.first && c <= block.second; });
}

struct BertNormalizer {
  bool clean, space_chinese, lower, strip_accents;

  std::string operator()(std::string_view text) const {
    std::u32string out;
    for (char32_t c : to_utf32(text)) {
      const bool is_control = category_of(c) == Category::control || c == '\v' || c == '\f' || c == 0x85;
      if (clean && (is_control || c == 0xFFFD)) continue;
      if (clean && category_of(c) == Category::space) c = ' ';
      out += space_chinese && is_chinese(c) ? std::u32string{' ', c, ' '} : std::u32string{c};
    }
    if (strip_accents) out = without_accents(out);
    return to_utf8(lower ? in_lower_case(out) : out);
  }
};

}  // namespace

Normalizer normalizer_of(const Json& root) {
  const Json& normalizer = root["normalizer"];
  if (!normalizer) return [](std::string_view text) { return std::string(text); };
  if (normalizer["type"].text == "NFC")
    return [](std::string_view text) { return to_utf8(composed(to_utf32(text))); };
  if (normalizer["type"].text != "BertNormalizer") fail("error.tokenizer_kind", normalizer["type"].shown());
  const auto on = [&](const char* key) { return normalizer[key].flag_or(true); };
  return BertNormalizer{on("clean_text"), on("handle_chinese_chars"), on("lowercase"),
                        normalizer["strip_accents"].flag_or(on("lowercase"))};
}

}  // namespace poslab
