// Byte-level BPE: cut the text into words, spell each in bytes, and merge neighbours in the order learned.
#include <algorithm>
#include <array>
#include <queue>

#include "base/error.h"
#include "tokenizers/characters.h"
#include "tokenizers/tokenizer.h"
#include "tokenizers/word_rules.h"

namespace poslab {
namespace {

// A byte that prints stands for itself, and the others for the characters from 256 on.
constexpr std::array<char32_t, 256> byte_letters = [] {
  std::array<char32_t, 256> letters{};
  for (char32_t byte = 0, spare = 256; byte < 256; ++byte)
    letters[byte] = (byte > ' ' && byte <= '~') || (byte > 0xA0 && byte != 0xAD) ? byte : spare++;
  return letters;
}();

class BytePairs {
 public:
  BytePairs(const Json& root, const Vocabulary& vocabulary)
      : whole_words_(root["model"]["ignore_merges"].flag_or(false)) {
    const Json& model = root["model"];
    if (!read_rules(root["pre_tokenizer"]) || model["byte_fallback"].flag_or(false))
      fail("error.tokenizer_kind", "SentencePiece BPE");
    if (const Json& normalizer = root["normalizer"]; normalizer && normalizer["type"].text != "NFC")
      fail("error.tokenizer_kind", normalizer["type"].shown());
    for (const char* key : {"continuing_subword_prefix", "end_of_word_suffix"}) {
      if (!model[key].text.empty()) fail("error.tokenizer_kind", key);
    }
    const auto id = [&](const std::string& token, int otherwise) {
      const auto found = vocabulary.find(token);
      return found == vocabulary.end() ? otherwise : found->second;
    };
    for (size_t byte = 0; byte < 256; ++byte)
      byte_ids_[byte] =
          id(to_utf8({&byte_letters[byte], 1}), model["unk_token"] ? id(model["unk_token"].text, -1) : -1);
    merges_.reserve(model["merges"].items.size());
    for (int rank = 0; const Json& merge : model["merges"].items) {
      const size_t space = merge.text.find(' ');
      const std::string left = merge.items.size() == 2 ? merge.items[0].text : merge.text.substr(0, space);
      const std::string right = merge.items.size() == 2 ? merge.items[1].text : merge.text.substr(space + 1);
      const std::array ids = {id(left, -1), id(right, -1), id(left + right, -1)};
      if (std::ranges::min(ids) < 0) fail("error.tokenizer_damaged", excerpt(left + " " + right));
      merges_[key_of(ids[0], ids[1])] = {rank++, ids[2]};
    }
  }

  void operator()(std::string_view text, const Vocabulary& vocabulary, std::vector<int>& ids) const {
    cut(to_utf32(text), 0, vocabulary, ids);
  }

 private:
  struct Rule {
    WordRule next_word;  // null to leave the text whole
    bool leading_space = false;
  };
  struct Merge {
    int rank, id;
  };

  static int64_t key_of(int left, int right) { return int64_t{left} * (int64_t{1} << 32) + right; }

  // True if the bytes are spelled as letters somewhere in it.
  bool read_rules(const Json& step) {
    const std::string& type = step["type"].text;
    if (rules_.size() > 16) fail("error.tokenizer_kind", type);
    if (type == "Sequence")
      return std::ranges::count_if(step["pretokenizers"].items,
                                   [&](const Json& part) { return read_rules(part); }) > 0;
    if (type == "ByteLevel") {
      rules_.push_back(
          {step["use_regex"].flag_or(true) ? gpt2_word : nullptr, step["add_prefix_space"].flag_or(false)});
    } else if (type == "Digits") {
      rules_.push_back({step["individual_digits"].flag_or(false) ? single_digit : digit_run});
    } else if (type == "Split" && step["pattern"]["Regex"].text == llama3_pattern) {
      rules_.push_back({llama3_word});
    } else if (type == "Split" && step["pattern"]["Regex"].text == qwen_pattern) {
      rules_.push_back({qwen_word});
    } else if (step) {
      fail("error.tokenizer_kind", excerpt(type));
    }
    return type == "ByteLevel";
  }

  void cut(std::u32string text, size_t depth, const Vocabulary& vocabulary, std::vector<int>& ids) const {
    if (text.empty()) return;
    if (depth == rules_.size()) return add_word(to_utf8(text), vocabulary, ids);
    const Rule& rule = rules_[depth];
    if (rule.leading_space && text[0] != ' ') text.insert(0, 1, ' ');
    for (std::u32string_view rest = text; !rest.empty();) {
      const size_t length = rule.next_word ? rule.next_word(rest) : rest.size();
      cut(std::u32string(rest.substr(0, length)), depth + 1, vocabulary, ids);
      rest.remove_prefix(length);
    }
  }

  void add_word(std::string_view bytes, const Vocabulary& vocabulary, std::vector<int>& ids) const {
    std::u32string spelled;
    std::vector<int> parts;
    for (const unsigned char byte : bytes) {
      spelled += byte_letters[byte];
      if (byte_ids_[byte] >= 0) parts.push_back(byte_ids_[byte]);
    }
    if (whole_words_ && vocabulary.contains(to_utf8(spelled)))
      return ids.push_back(vocabulary.at(to_utf8(spelled)));
    merge(parts);
    std::ranges::copy_if(parts, std::back_inserter(ids), [](int id) { return id >= 0; });
  }

  // A part that is merged into the one before it becomes -1.
  void merge(std::vector<int>& parts) const {
    const auto count = static_cast<int>(parts.size());
    std::vector<int> next(count);
    std::vector<int> previous(count);
    const auto merge_at = [&](int i) {
      const auto found = i >= 0 && parts[i] >= 0 && next[i] < count
                             ? merges_.find(key_of(parts[i], parts[next[i]]))
                             : merges_.end();
      return found == merges_.end() ? nullptr : &found->second;
    };
    std::priority_queue<std::pair<int, int>, std::vector<std::pair<int, int>>, std::greater<>>
        due;  // rank and place
    const auto consider = [&](int i) {
      if (const Merge* found = merge_at(i)) due.emplace(found->rank, i);
    };
    for (int i = 0; i < count; ++i) std::tie(previous[i], next[i]) = std::pair(i - 1, i + 1);
    for (int i = 0; i < count; ++i) consider(i);
    while (!due.empty()) {
      const auto [rank, i] = due.top();
      due.pop();
      const Merge* found = merge_at(i);
      if (!found || found->rank != rank) continue;
      parts[i] = found->id;
      parts[next[i]] = -1;
      next[i] = next[next[i]];
      if (next[i] < count) previous[next[i]] = i;
      consider(previous[i]);
      consider(i);
    }
  }

  std::vector<Rule> rules_;
  std::array<int, 256> byte_ids_{};
  std::unordered_map<int64_t, Merge> merges_;
  bool whole_words_;
};

}  // namespace

Segmenter byte_pairs(const Json& root, const Vocabulary& vocabulary) { return BytePairs(root, vocabulary); }

std::string token_bytes(std::string_view token) {
  std::string bytes;
  for (const char32_t letter : to_utf32(token))
    bytes += static_cast<char>(std::ranges::find(byte_letters, letter) - byte_letters.begin());
  return bytes;
}

}  // namespace poslab
