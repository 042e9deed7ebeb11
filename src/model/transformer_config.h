// The sizes and variants of the one transformer. The defaults are those of the paper's encoder.
#pragma once

#include <cstdint>

#include "autodiff/tape.h"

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
  int outputs = 0;    // of a linear output layer or a classifier
  int dim = 0;        // d_model
  int heads = 1;      // h
  int hidden = 0;     // d_ff, the width of the feed-forward network
  int layers = 1;     // N, the number of blocks
  int positions = 0;  // the rows of a learned table to keep
  bool causal = false;
  Readout readout = Readout::each;
  bool concatenate = false;       // words and codes each get half of the width, and are not added
  bool scale_embeddings = false;  // by sqrt(dim)

  OutputLayer output_layer = OutputLayer::linear;
  Activation activation = Activation::relu;
  int key_heads = 0;    // if fewer than `heads`: grouped-query attention
  int head_dim = 0;     // d_k, if not dim / heads
  int token_types = 0;  // BERT adds the embedding of type 0
  bool embedding_norm = false;
  bool pre_norm = false;  // normalise before each sub-layer and at the end, not after each sub-layer
  bool rms_norm = false;
  bool gated = false;      // the activation multiplies a second projection
  bool head_norm = false;  // normalise each head's queries and keys, before any rotation
  bool attention_biases = true;
  bool output_bias = true;  // false leaves `attention_biases` to the queries, keys and values
  bool hidden_biases = true;
  float epsilon = 1e-5F;

  int key_head_count() const { return key_heads > 0 ? key_heads : heads; }
  int head_width() const { return head_dim > 0 ? head_dim : dim / heads; }
  /// The width of a position's code.
  int code_dim() const { return concatenate ? dim / 2 : dim; }
};

}  // namespace poslab
