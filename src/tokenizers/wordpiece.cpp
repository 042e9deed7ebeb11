// BERT's tokenizer: normalise, split at spaces and punctuation, and take the longest known piece each time.
#include <algorithm>
#include <cctype>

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

struct WordPiece {
  std::string prefix;
  double longest_word;
  int unknown;

  void add_word(std::u32string_view word, const Vocabulary& vocabulary, std::vector<int>& ids) const {
    const size_t before = ids.size();
    for (size_t start = 0, end = word.size(); start < word.size();) {
      if (end == start || static_cast<double>(word.size()) > longest_word) {
        ids.resize(before);
        return ids.push_back(unknown);
      }
      const auto found =
          vocabulary.find((start > 0 ? prefix : "") + to_utf8(word.substr(start, end - start)));
      if (found == vocabulary.end()) {
        --end;
      } else {
        ids.push_back(found->second);
        start = std::exchange(end, word.size());
      }
    }
  }

  void operator()(std::string_view text, const Vocabulary& vocabulary, std::vector<int>& ids) const {
    std::u32string word;
    for (const char32_t c : to_utf32(text) + U' ') {
      const bool is_sign =
          category_of(c) == Category::punctuation || (c < 0x80 && std::ispunct(static_cast<int>(c)));
      if (!is_sign && category_of(c) != Category::space) {
        word += c;
        continue;
      }
      add_word(std::exchange(word, {}), vocabulary, ids);
      if (is_sign) add_word({&c, 1}, vocabulary, ids);
    }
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

Segmenter wordpiece(const Json& root, const Vocabulary& vocabulary) {
  const Json& model = root["model"];
  if (root["pre_tokenizer"]["type"].text != "BertPreTokenizer")
    fail("error.tokenizer_kind", root["pre_tokenizer"]["type"].shown());
  const auto unknown = vocabulary.find(model["unk_token"] ? model["unk_token"].text : "[UNK]");
  if (unknown == vocabulary.end()) fail("error.tokenizer_damaged", "unk_token");
  return WordPiece{
      model["continuing_subword_prefix"] ? model["continuing_subword_prefix"].text : "##",
      model["max_input_chars_per_word"] ? std::min(model["max_input_chars_per_word"].number, 1000.0) : 100,
      unknown->second};
}

}  // namespace poslab
