// A checkpoint, loaded into the transformer piece by piece.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "pretrained/architecture.h"
#include "pretrained/huge_pages.h"
#include "tokenizers/tokenizer.h"

namespace poslab {

class PretrainedModel {
 public:
  /// Reads the config and the headers, and checks every tensor's shape. Nothing large is allocated yet.
  PretrainedModel(Files& files, const std::string& folder);
  PretrainedModel(PretrainedModel&&) = delete;  // its reader points to it

  const Architecture& architecture() const { return architecture_; }
  const Transformer& transformer() const { return *transformer_; }
  TensorReader& weights() { return reader_; }
  int64_t bytes_to_fetch() const;

  /// Fails unless `tokens` of `bytes_each` fit in the memory beside the weights.
  void require_room(int tokens, double bytes_each) const;
  /// `limit`, or the rows of its position table if they are fewer.
  int most_tokens(int limit) const;

  /// Reads the tokenizer, the first time.
  std::vector<int> tokenize(std::string_view text);
  /// The same, but it fails if the text has more than `most` tokens, or none.
  std::vector<int> encode(std::string_view text, int most);
  void check_ids(const std::vector<int>& ids, int most) const;
  /// The id itself, if no tokenizer has been read.
  std::string token_text(int id) const { return tokenizer_ ? tokenizer_->shown(id) : unnamed_token(id); }
  /// For a caller that was given ids, and can do without a tokenizer.
  void read_tokenizer_if_any();
  /// What a token adds to a text, which may be part of a character. Without a tokenizer, a space and its id.
  std::string token_bytes(int id) const { return tokenizer_ ? tokenizer_->bytes(id) : " " + token_text(id); }
  /// The text that each token completes.
  std::vector<std::string> pieces(std::span<const int> ids) const;
  /// All of those. A last character that is unfinished is left out.
  std::string decode(std::span<const int> ids) const;

 private:
  void plan(Checkpoint& checkpoint);

  Files& files_;
  std::string folder_;
  Architecture architecture_;
  HugePages memory_;
  std::unique_ptr<Transformer> transformer_;
  TensorReader reader_;
  int64_t weight_bytes_ = 0;
  std::optional<Tokenizer> tokenizer_;
};

/// Fails with a message for a folder, where the path is a file or holds no config.
Config folder_config(Files& files, const std::string& folder);

}  // namespace poslab
