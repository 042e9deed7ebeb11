// Multi-head attention: softmax(Q K^T / sqrt(d_k) + bias) V.
#pragma once

#include <vector>

#include "encoding/encoding.h"
#include "numeric/matrix.h"

namespace poslab {

struct AttentionOptions {
  int heads = 1;
  bool causal = false;
  std::vector<bool> padding;  // empty, or one for each token. Padding neither sees nor is seen.
  int lookahead = 0;          // how far past itself a query still sees under the causal mask
  int sequences = 1;          // of one length, one after another in the rows; `padding` is for a single one
  bool every_stage = true;    // in a trace; gradients need only q, k, v and the weights

  bool hides(int query, int key) const {
    return (causal && key > query + lookahead) || (!padding.empty() && (padding[query] || padding[key]));
  }
};

/// Every intermediate matrix of one head. With several sequences, theirs are stacked.
struct HeadTrace {
  Matrix q, k, v;  // length x head_dim; q and k after the encoding has turned them
  Matrix scores;   // length x length, as are the next three: Q K^T
  Matrix scaled;   // divided by sqrt(d_k), plus any bias
  Matrix masked;   // hidden cells at minus infinity
  Matrix weights;  // after softmax; a fully hidden row is all zeros
  Matrix output;   // length x head_dim
};

/// `q`, `k`, `v` and the result are length x dim, with the heads side by side.
/// `k` and `v` may have fewer heads, each shared by a group of the query's.
/// Memory is linear in the length, unless `trace` asks for the intermediate matrices.
Matrix attention(ConstView q, ConstView k, ConstView v, const Encoding& encoding,
                 const AttentionOptions& options, std::vector<HeadTrace>* trace = nullptr);

struct AttentionGradients {
  View q, k, v;
  View biases;  // offsets x heads, or empty
};

/// Adds to `gradients` what flows back from the gradient of the output.
void attention_backward(const std::vector<HeadTrace>& trace, const Encoding& encoding, ConstView from_output,
                        const AttentionGradients& gradients);

/// The width of one head. Fails unless the heads divide `dim`.
int head_width(int dim, int heads);

}  // namespace poslab
