// Multi-head attention. Vaswani et al. 2017 (arXiv 1706.03762), section 3.2, with an encoding's hooks:
//
//   head = softmax(mask(rotate(Q) rotate(K)^T / sqrt(head_dim) + bias)) V
//
// An offset hook adds terms to the scores and the values: see encoding/offset_hook.h.
// Read plain_attention.cpp first. attention.cpp is its fast twin, and attention_backward.cpp its gradient.
#pragma once

#include <algorithm>
#include <vector>

#include "autodiff/tape.h"
#include "encoding/encoding.h"
#include "model/key_value_cache.h"
#include "model/mask.h"

namespace poslab {

/// Those of one sequence. Every sequence of a batch has the same.
struct AttentionPositions {
  Positions queries;
  Positions keys;  // at least as many

  /// For tokens that attend to one another.
  static AttentionPositions both(const Positions& tokens) { return {.queries = tokens, .keys = tokens}; }
  /// Queries and keys must be rotated for one length, or their score would not depend on the offset alone.
  int64_t extent() const { return std::max(queries.extent(), keys.extent()); }
  /// Which token, counted among the keys, the first query is.
  int first_query() const { return keys.tokens() - queries.tokens(); }
};

struct AttentionOptions {
  int heads = 1;
  Mask mask;
  bool every_stage = true;  // in a trace; gradients need only q, k, v and the weights
  /// If set, it holds the keys and values before the first query. `k` and `v` are then the queries' own, and
  /// join it. That is for one sequence, with no trace, gradients or offset hook.
  KeyValueCache* cache = nullptr;
  int64_t rotation_length = 0;  // with a cache: the length of the input, for a scheme that follows it

  Head head(int index) const { return {.index = index, .count = heads, .causal = mask.causal}; }
};

/// Every intermediate matrix of one head. With several sequences, theirs are stacked.
struct HeadTrace {
  Matrix unrotated_q, unrotated_k;  // only if the encoding rotates
  Matrix q;                         // queries x head_dim, rotated
  Matrix k, v;                      // keys x head_dim; k is rotated
  Matrix scores;                    // queries x keys, as are the next three: Q K^T
  Matrix scaled;                    // divided by sqrt(head_dim), plus any bias
  Matrix masked;                    // hidden cells at minus infinity
  Matrix weights;                   // after softmax; a fully hidden row is all zeros
  Matrix output;                    // queries x head_dim
  Matrix with_offsets;              // `scores` plus the terms of an offset hook, if there is one

  // As an offset hook takes them.
  ConstView q_before_rotation() const { return unrotated_q.empty() ? q : unrotated_q; }
  ConstView k_before_rotation() const { return unrotated_k.empty() ? k : unrotated_k; }
};

/// `q` and the result are (sequences * queries) x (heads * head_dim), with the heads side by side.
/// `k` and `v` are (sequences * keys) x (key_heads * head_dim). If they have fewer heads, a group of the
/// queries' heads shares each. Memory is linear in the length, unless `trace` asks for the matrices.
Matrix attention(ConstView q, ConstView k, ConstView v, const AttentionPositions& positions,
                 const Encoding& encoding, const AttentionOptions& options,
                 std::vector<HeadTrace>* trace = nullptr);

/// The same, one number at a time and in double. The tests hold `attention` and its gradients to it.
Matrix plain_attention(ConstView q, ConstView k, ConstView v, const AttentionPositions& positions,
                       const Encoding& encoding, const AttentionOptions& options);

/// `attention` as an operation of the tape. Gradients reach `q`, `k`, `v` and the encoding's own weights.
Tensor attend(Tape& tape, Tensor q, Tensor k, Tensor v, const AttentionPositions& positions,
              const Encoding& encoding, const AttentionOptions& options,
              std::vector<HeadTrace>* trace = nullptr);

/// The width of one head. Fails unless the heads divide `dim`.
int head_width(int dim, int heads);

}  // namespace poslab
