// BERT's tokenizer: split normalised text at spaces and punctuation, and take the longest known piece each
// time.
#include <algorithm>
#include <cctype>

#include "base/error.h"
#include "tokenizers/characters.h"
#include "tokenizers/tokenizer.h"

namespace poslab {
namespace {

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
