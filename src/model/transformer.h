// The one transformer: Vaswani et al. 2017, "Attention Is All You Need" (arXiv 1706.03762). BERT, GPT-2,
// Llama and Qwen are options of its config, never copies. Three things are kept apart:
//
//   the config     sizes and variants                       transformer_config.h
//   the weights    what training changes                    transformer_weights.h
//   the run state  a Pass, the activations on a Tape, and in generation a KeyValueCache
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "model/attention.h"
#include "model/transformer_weights.h"

namespace poslab {

/// What one forward pass is given beside its tokens.
struct Pass {
  Positions positions;  // of one sequence
  int lookahead = 0;    // how far past itself a query sees through a faulty causal mask
  /// If not empty, in place of the model's own: start from a copy of `Transformer::encodings`.
  std::span<const Encoding> encodings;
  /// Shown each block's attention, which it may take.
  std::function<void(int layer, std::vector<HeadTrace>& heads)> watch;
  /// Shown the residual stream (rows x dim) at the input, and after each number of blocks.
  std::function<void(int blocks, const Matrix& x)> watch_stream;
};

class Transformer {
 public:
  /// The blocks take `encodings` in turn, and start again when they run out. Blocks that take the same one
  /// share its weights. Only the first may have a table, since there is one input.
  Transformer(const TransformerConfig& config, const std::vector<Encoding>& encodings, uint64_t seed);
  /// With blank weights, for a checkpoint to fill.
  Transformer(const TransformerConfig& config, const std::vector<Encoding>& encodings);

  /// `tokens` holds sequences, one after another. Returns a row for each token or each sequence: see Readout.
  Tensor forward(Tape& tape, const std::vector<int>& tokens, const Pass& pass) const;

  const TransformerConfig& config() const { return config_; }
  Weights& weights() { return store_; }
  /// The model's own copies, which read their weights from it.
  const std::vector<Encoding>& encodings() const { return weights_.encodings; }
  /// vocabulary x dim. Empty for a checkpoint, which holds them as panels.
  const Matrix& embeddings() const { return weights_.embedding->value; }
  /// positions x dim. Null unless the encoding has a table that training changes.
  const Matrix* learned_table() const;

  // The stages of `forward`, for a caller that takes them one at a time.
  Tensor embed(Tape& tape, const std::vector<int>& tokens, const Positions& positions,
               const TableHook* table) const;
  const BlockWeights& block(int layer) const { return weights_.blocks[layer]; }
  Tensor read_out(Tape& tape, Tensor x, int length) const;

 private:
  TransformerConfig config_;
  Weights store_;
  TransformerWeights weights_;  // points into `store_`
};

/// One block. `x` and the result are (sequences * tokens) x dim.
Tensor transformer_block(Tape& tape, Tensor x, const TransformerConfig& config, const BlockWeights& weights,
                         const AttentionPositions& positions, const Encoding& encoding,
                         const AttentionOptions& options, std::vector<HeadTrace>* trace = nullptr);

}  // namespace poslab
