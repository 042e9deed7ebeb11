// A causal checkpoint that reads tokens through a key-value cache, in steps short enough to be cancelled.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "pretrained/operation.h"
#include "pretrained/pretrained_model.h"

namespace poslab {

/// How many tokens a decoder is to read.
struct Lengths {
  int prompt = 0;
  int later = 0;  // after the prompt: generated, or read as if they were

  int total() const { return prompt + later; }
};

/// `model` must outlive it, and its weights must be read before the first step.
class Decoder {
 public:
  /// Fails for an encoder, past a position table, and if the cache would not fit in the memory. It allocates
  /// nothing large.
  Decoder(const PretrainedModel& model, Lengths lengths, const OperationSettings& operation,
          const CacheSettings& cache);

  /// The next tokens to read.
  void feed(std::span<const int> ids);
  bool is_busy() const { return read_ < std::ssize(ids_); }
  /// Takes a chunk of what was fed through some blocks. After the last block it returns the chunk's final
  /// states, a row for each token, and before that nothing.
  std::optional<Matrix> step();
  /// rows x vocabulary, from final states.
  Matrix logits(ConstView states) const;

  /// The tokens that have been through every block.
  int tokens_read() const { return read_; }
  /// Of all the work for `lengths`, from 0 to 1.
  double progress() const;
  const Operation& operation() const { return operation_; }
  /// Where the model is told that each token stands. Empty if it is told nothing.
  std::vector<double> positions() const { return operation_.positions(); }

 private:
  void begin_chunk();
  void run_block();

  const Transformer& model_;
  Lengths lengths_;
  CacheSettings cache_settings_;
  Operation operation_;
  std::vector<Encoding> encodings_;
  std::vector<KeyValueCache> caches_;  // one for each block
  std::vector<int> ids_;
  int read_ = 0;

  // The chunk that is on its way through the blocks.
  int layer_ = 0;
  AttentionPositions positions_;
  AttentionOptions options_;
  Matrix stream_;  // tokens x dim
};

}  // namespace poslab
