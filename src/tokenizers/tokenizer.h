// A pretrained model's tokenizer, from its own files.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "formats/json.h"

namespace poslab {

using Vocabulary = std::unordered_map<std::string, int>;
using Normalizer = std::function<std::string(std::string_view text)>;
/// Appends the ids of a stretch of normalised text that holds no special token.
using Segmenter =
    std::function<void(std::string_view text, const Vocabulary& vocabulary, std::vector<int>& ids)>;

// From the parts of a tokenizer.json. Each fails on what it does not know.
Normalizer normalizer_of(const Json& root);
Segmenter wordpiece(const Json& root, const Vocabulary& vocabulary);
Segmenter byte_pairs(const Json& root, const Vocabulary& vocabulary);
/// The bytes that a byte-level token stands for.
std::string token_bytes(std::string_view token);

/// How a token is shown when its text is not known: "#42".
inline std::string unnamed_token(int id) { return "#" + std::to_string(id); }

class Tokenizer {
 public:
  /// From a tokenizer.json.
  explicit Tokenizer(const Json& root);
  /// From that, or else from vocab.txt, or vocab.json and merges.txt.
  static Tokenizer read(Files& files, const std::string& folder);
  /// The paths that `read` will open. Empty if there is no tokenizer that it can read.
  static std::vector<std::string> files_in(Files& files, const std::string& folder);

  std::vector<int> encode(std::string_view text) const;
  /// What a token adds to a text. Nothing, for an id that is no token.
  std::string bytes(int id) const;
  /// For display. A space is "·", and bytes that are only part of a character are written in hex.
  std::string shown(int id) const;

 private:
  struct Special {
    std::string text;
    int id;
    bool eats_before, eats_after;  // spaces
    bool single_word;              // it does not count inside a longer word
    bool normalized;               // it is looked for after normalising, and `text` is normalised too
  };

  void read_template(const Json& processor);
  void add_ids(std::string_view text, bool normalized, std::vector<int>& ids) const;

  Vocabulary vocabulary_;
  std::unordered_map<int, std::string> tokens_;
  std::vector<Special> specials_;  // the longest first
  std::vector<int> opening_, closing_;
  Normalizer normalize_;
  Segmenter segment_;
  bool byte_level_ = false;
};

}  // namespace poslab
