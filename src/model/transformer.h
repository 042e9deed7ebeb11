// The one transformer. A variant is an option of its config, never a copy.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "encoding/spec.h"
#include "model/weights.h"

namespace poslab {

/// Which tokens the output is made from.
enum class Readout : uint8_t { each, mean, first, last };
/// What it then goes through.
enum class OutputLayer : uint8_t {
  linear,
  tanh_classifier,  // BERT: dense, tanh, linear
  relu_classifier,  // DistilBERT
  vocabulary,       // a table of its own
  tied,             // the embeddings again
  none,
};

struct TransformerConfig {
  int vocabulary = 0;
  int outputs = 0;
  int dim = 0;
  int heads = 1;
  int hidden = 0;  // of the feed-forward layer
  int layers = 1;
  int positions = 0;  // the rows of a learned table to keep
  bool causal = false;
  Readout readout = Readout::each;
  bool concatenate = false;  // words and codes each get half of the width
  bool scale_embeddings = false;

  OutputLayer output_layer = OutputLayer::linear;
  Activation activation = Activation::relu;
  int key_heads = 0;    // if fewer than `heads`: grouped-query attention
  int head_dim = 0;     // if not dim / heads
  int token_types = 0;  // BERT adds the embedding of type 0
  bool embedding_norm = false;
  bool pre_norm = false;  // normalise before each part and at the end, not after each part
  bool rms_norm = false;
  bool gated = false;  // the activation multiplies a second projection
  bool attention_biases = true;
  bool hidden_biases = true;
  float epsilon = 1e-5F;
};

/// What follows attention in a block.
class BlockTail {
 public:
  BlockTail(Weights& weights, const std::string& prefix, const TransformerConfig& config);
  /// What attention is to be given.
  Tensor prepared(Tape& tape, Tensor input) const { return pre_norm_ ? first_norm_(tape, input) : input; }
  Tensor operator()(Tape& tape, Tensor input, Tensor attended) const;

 private:
  Tensor feed_forward(Tape& tape, Tensor x) const;

  Linear output_, up_, down_, gate_;
  Norm first_norm_, second_norm_;
  Activation activation_;
  bool pre_norm_;
};

struct Pass {
  int length = 0;
  int lookahead = 0;  // how far past itself a query sees through a faulty causal mask
  std::function<void(int layer, std::vector<HeadTrace>& heads)> watch;
  // In place of the model's own: what acts within attention, and what is added to each token.
  const Encoding* encoding = nullptr;
  const Matrix* codes = nullptr;
};

class Transformer {
 public:
  Transformer(const TransformerConfig& config, Spec spec, uint64_t seed);
  /// With blank weights, for a checkpoint to fill.
  Transformer(const TransformerConfig& config, Spec spec);

  /// `tokens` holds sequences of `pass.length`, one after another. Returns a row for each output.
  Tensor forward(Tape& tape, const std::vector<int>& tokens, const Pass& pass) const;

  const TransformerConfig& config() const { return config_; }
  const Spec& spec() const { return spec_; }
  Weights& weights() { return weights_; }
  /// Null unless the encoding is a table that training changes.
  const Matrix* learned_table() const { return table_ ? &table_->value : nullptr; }

 private:
  struct Block {
    Linear query, key, value;
    BlockTail tail;
  };

  void declare_weights();
  Tensor with_positions(Tape& tape, Tensor words, const Pass& pass) const;
  Tensor learned_biases(Tape& tape, int length) const;
  Tensor read_out(Tape& tape, Tensor x, int length) const;

  TransformerConfig config_;
  Spec spec_;
  Weights weights_;
  Tensor embedding_ = nullptr;
  Tensor types_ = nullptr;
  Tensor table_ = nullptr;
  Tensor buckets_ = nullptr;  // buckets x heads
  Norm embedding_norm_, final_norm_;
  std::vector<Block> blocks_;
  Linear pooler_, head_;
  Tensor unembedding_ = nullptr;
};

}  // namespace poslab
