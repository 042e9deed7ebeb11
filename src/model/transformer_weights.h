// The weights of the transformer, with their shapes. Those that a config does not call for are null.
#pragma once

#include <string>
#include <vector>

#include "encoding/encoding.h"
#include "model/transformer_config.h"

namespace poslab {

struct Projections {
  Linear query;       // dim x (heads * head_dim)
  Linear key, value;  // dim x (key_heads * head_dim)
};

/// One norm, as wide as a head, applied to each head alone.
struct HeadNorm {
  Norm norm;

  Tensor operator()(Tape& tape, Tensor x) const;
};

struct BlockWeights {
  Projections attention;
  HeadNorm query_norm, key_norm;
  Linear output;    // (heads * head_dim) x dim
  Linear up, gate;  // dim x hidden
  Linear down;      // hidden x dim
  Norm attention_norm, feed_forward_norm;
};

struct TransformerWeights {
  Tensor embedding = nullptr;       // vocabulary x dim, less the codes' width where they are concatenated
  std::vector<Encoding> encodings;  // each holds its own weights, if it has any
  Tensor types = nullptr;           // token_types x dim
  Norm embedding_norm;
  std::vector<BlockWeights> blocks;
  Norm final_norm;
  Linear pooler;                 // dim x dim
  Linear head;                   // dim x outputs
  Tensor unembedding = nullptr;  // vocabulary x dim
};

// These add to `store`. Seeded draws and checkpoints go by the names, and saved runs by the order.
Projections declare_projections(Weights& store, const std::string& prefix, const TransformerConfig& config);
BlockWeights declare_block(Weights& store, const std::string& prefix, const TransformerConfig& config);
TransformerWeights declare_transformer(Weights& store, const TransformerConfig& config,
                                       const std::vector<Encoding>& encodings);

}  // namespace poslab
