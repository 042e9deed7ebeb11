// A causal checkpoint that reads tokens through a key-value cache, in steps short enough to be cancelled.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "pretrained/operation.h"
#include "pretrained/pretrained_model.h"

namespace poslab {

/// What becomes of the tokens after the prompt.
enum class CacheKind : uint8_t {
  keep,     // their positions go on from the prompt's
  zero,     // each stands at position 0
  restart,  // their positions count from 0 again
  window,   // each sees only the latest tokens
  sinks,    // and also the first `sink_tokens`
};

/// As in Xiao et al. 2023, "Efficient Streaming Language Models with Attention Sinks" (arXiv 2309.17453).
inline constexpr int sink_tokens = 4;

struct CacheSettings {
  CacheKind kind = CacheKind::keep;
  int window = 16;  // the latest tokens that stay, with the new one

  /// From the values of `cache_parameters`.
  static CacheSettings from(const Values& values);
};

/// `cache` and `window`.
std::vector<Parameter> cache_parameters();

/// How many tokens a decoder is to read.
struct Lengths {
  int prompt = 0;
  int later = 0;  // after the prompt: generated, or read as if they were
};

/// `model` must outlive it, and its weights must be read before the first step.
class Decoder {
 public:
  /// Fails for an encoder, past a position table, and if the cache would not fit in the memory. It allocates
  /// nothing large. `operation` is checked against the weights' shapes alone.
  Decoder(const PretrainedModel& model, Lengths lengths, const OperationSettings& operation,
          const CacheSettings& cache);

  /// The next tokens to read.
  void feed(std::span<const int> ids);
  bool is_busy() const { return read_ < std::ssize(ids_); }
  /// Takes a chunk of what was fed through one block. After the last block it returns the chunk's final
  /// states, a row for each token, and before that nothing.
  std::optional<Matrix> step();
  /// rows x vocabulary, from final states.
  Matrix logits(ConstView states) const;

  /// The tokens that have been through every block.
  int tokens_read() const { return read_; }
  /// Of all the work for `lengths`, from 0 to 1.
  double progress() const;
  /// Where the model is told that each token stands. Empty if it is told nothing.
  std::vector<double> positions() const;

 private:
  void begin();
  void begin_chunk();

  const PretrainedModel& model_;
  Lengths lengths_;
  OperationSettings operation_settings_;
  CacheSettings cache_settings_;
  std::vector<int64_t> positions_;
  std::optional<Operation> operation_;
  std::vector<int> ids_;
  int read_ = 0;
  int layer_ = 0;
  Pass pass_;
  Matrix stream_;
};

}  // namespace poslab
