// The fast twin of plain_attention.cpp, with the same six steps. It takes the queries a block at a time, so
// that their scores stay in the cache and memory stays linear in the length.
#include "model/attention.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "base/assert.h"
#include "base/error.h"
#include "base/limits.h"
#include "encoding/head_biases.h"
#include "encoding/head_offsets.h"
#include "model/sliding_window.h"
#include "numeric/kernels.h"

namespace poslab {
namespace {

constexpr int queries_at_once = 32;

// How much of the scores a trace keeps.
enum class Keep : uint8_t { nothing, weights, every_stage };

// What each head uses in turn.
struct Workspace {
  Matrix scores;  // queries_at_once x keys
  std::optional<HeadOffsets> offsets;
};

void assert_shapes(ConstView q, ConstView k, ConstView v, const AttentionPositions& positions,
                   const AttentionOptions& options) {
  const int queries = positions.queries.tokens();
  const int keys = positions.keys.tokens();
  const int head_dim = q.cols / options.heads;
  assert_that(queries > 0 && q.rows % queries == 0, "attention: give one position for each query");
  assert_that(keys >= queries, "attention: more queries than keys; are their positions swapped?");
  assert_that(k.rows == q.rows / queries * keys, "attention: give one position for each key");
  assert_that(k.rows == v.rows && k.cols == v.cols, "attention: give one value for each key, of its width");
  assert_that(k.cols % head_dim == 0 && q.cols % k.cols == 0,
              "attention: the heads of the keys must divide those of the queries");
  assert_that(options.mask.padding.empty() || std::ssize(options.mask.padding) == keys,
              "attention: padding is marked for each key, not for each query");
}

// Steps 2 to 6 for one head of one sequence. `out` is that head's (sequences * queries) x head_dim.
// `packed` has the sequence's keys and values. `head` need have them too only for offsets or a window.
void attend_sequence(HeadTrace& head, const KeyValueCache::Head& packed, int sequence,
                     const AttentionPositions& positions, const Mask& mask, const SlidingWindow& window,
                     const std::optional<HeadBiases>& biases, Keep keep, Workspace& space, View out) {
  const int queries = positions.queries.tokens();
  const int keys = positions.keys.tokens();
  const float scale = 1 / std::sqrt(static_cast<float>(out.cols));
  // Softmax can scale for nothing, unless the scaled scores are needed before it.
  const bool scale_in_softmax = !biases && keep != Keep::every_stage;

  for (int first = 0; first < queries; first += queries_at_once) {
    const int count = std::min(queries_at_once, queries - first);
    const int top = sequence * queries + first;         // the block's first row in q and out
    const int token = positions.first_query() + first;  // its first query, counted among the keys
    // Keys that no query of the block can see are left out, which halves causal attention, and with a
    // window makes the time linear in the length.
    KeyRange seen = keep == Keep::nothing
                        ? window.keys_near(first, count, mask.reach(token + count - 1, keys))
                        : KeyRange{.first = 0, .end = keys};
    if (seen.count() == 0) continue;  // its output stays 0
    if (head.k.empty()) seen.first = 0;
    const auto of_seen = [&](const Matrix& all) {
      return all.view().row_block(sequence * keys + seen.first, seen.count());
    };
    const View scores = space.scores.view().row_block(0, count).col_block(0, seen.count());
    const auto record = [&](Matrix& stage, Keep from) {
      if (keep < from) return;
      if (stage.empty()) stage = Matrix(out.rows, keys);
      copy(scores, stage.view().row_block(top, count));
    };

    // 2. Score: Q K^T. Panels can only be read from their first key.
    if (seen.first == 0) {
      multiply(head.q.view().row_block(top, count), packed.keys, scores);
    } else {
      multiply(head.q.view().row_block(top, count), of_seen(head.k), scores, {.transpose_b = true});
    }
    record(head.scores, Keep::every_stage);
    const Corner corner{.query = first, .key = seen.first};
    if (space.offsets) {
      space.offsets->add_to_scores(head.q_before_rotation().row_block(sequence * queries, queries),
                                   head.k_before_rotation().row_block(sequence * keys, keys), scores, corner);
      record(head.with_offsets, Keep::every_stage);
    }

    // 3. Scale, and add the bias.
    if (!scale_in_softmax) {
      for (int r = 0; r < count; ++r) {
        for (float& score : scores.row(r)) score *= scale;
      }
    }
    if (biases) biases->add_to(scores, first, seen.first);
    record(head.scaled, Keep::every_stage);

    // 4. Mask.
    mask.apply(scores, token, seen.first);
    window.apply(scores, first, seen.first);
    record(head.masked, Keep::every_stage);

    // 5. Softmax.
    softmax(scores, scale_in_softmax ? scale : 1);
    record(head.weights, Keep::weights);

    // 6. The weighted sum of the values.
    if (seen.first == 0) {
      multiply(scores, packed.values, out.row_block(top, count));
    } else {
      multiply(scores, of_seen(head.v), out.row_block(top, count));
    }
    if (space.offsets) space.offsets->add_to_output(scores, out.row_block(top, count), corner);
  }
}

// The heads of `x`, which lie side by side, one below another: (heads * tokens) x head_dim.
Matrix stacked_heads(ConstView x, int head_dim) {
  Matrix stack(x.cols / head_dim * x.rows, head_dim);
  for (int h = 0; h < x.cols / head_dim; ++h)
    copy(x.col_block(h * head_dim, head_dim), stack.view().row_block(h * x.rows, x.rows));
  return stack;
}

Matrix cached_attention(ConstView q, ConstView k, ConstView v, const AttentionPositions& positions,
                        const Encoding& encoding, const AttentionOptions& options) {
  KeyValueCache& cache = *options.cache;
  const int tokens = positions.queries.tokens();
  assert_that(q.rows == tokens && k.rows == tokens && !encoding.offsets,
              "attention: with a cache, give one sequence's new tokens, and no offset hook");
  assert_that(positions.keys.tokens() <= cache.capacity(), "attention: the cache is full");
  const int head_dim = head_width(q.cols, options.heads);
  const int group = q.cols / k.cols;

  // 1. Rotate. Stacked as if they were sequences, the heads share each sine and cosine.
  Matrix queries = stacked_heads(q, head_dim);
  Matrix keys = stacked_heads(k, head_dim);
  encoding.rotate(queries, positions.queries, {.length = options.rotation_length});
  encoding.rotate(keys, positions.queries, {.length = options.rotation_length});
  for (int h = 0; h < k.cols / head_dim; ++h)
    cache.store(h, positions.first_query(), keys.view().row_block(h * tokens, tokens),
                v.col_block(h * head_dim, head_dim));

  const SlidingWindow window(encoding, positions);
  Matrix output(q.rows, q.cols);
  Workspace space{.scores = Matrix(std::min(tokens, queries_at_once), positions.keys.tokens())};
  for (int h = 0; h < options.heads; ++h) {
    HeadTrace head{.q = Matrix(queries.view().row_block(h * tokens, tokens))};
    std::optional<HeadBiases> biases;
    if (encoding.bias) biases.emplace(*encoding.bias, options.head(h), positions.queries, positions.keys);
    attend_sequence(head, cache.head(h / group), 0, positions, options.mask, window, biases, Keep::nothing,
                    space, output.view().col_block(h * head_dim, head_dim));
  }
  return output;
}

}  // namespace

int head_width(int dim, int heads) {
  if (heads < 1 || dim % heads != 0) fail("error.heads", heads, dim);
  return dim / heads;
}

Matrix attention(ConstView q, ConstView k, ConstView v, const AttentionPositions& positions,
                 const Encoding& encoding, const AttentionOptions& options, std::vector<HeadTrace>* trace) {
  if (options.cache) return cached_attention(q, k, v, positions, encoding, options);
  const int queries = positions.queries.tokens();
  const int keys = positions.keys.tokens();
  if (queries > limits::tokens) fail("error.too_many_tokens", queries, limits::tokens);
  const int head_dim = head_width(q.cols, options.heads);
  assert_shapes(q, k, v, positions, options);
  const int group = q.cols / k.cols;  // the heads that share one head of keys and values
  Keep keep = Keep::nothing;
  if (trace) keep = options.every_stage ? Keep::every_stage : Keep::weights;

  const SlidingWindow window(encoding, positions);
  const auto offsets = with_stand_ins(encoding.offsets, options.heads, head_dim);
  const bool needs_copies = trace || encoding.rotation || offsets || encoding.window > 0;
  Matrix output(q.rows, q.cols);
  Workspace space{.scores = Matrix(std::min(queries, queries_at_once), keys)};
  KeyValueCache::Head packed{.keys = Panels(head_dim, keys), .values = Panels(keys, head_dim)};
  for (int h = 0; h < options.heads; ++h) {
    ConstView head_keys = k.col_block(h / group * head_dim, head_dim);
    const ConstView head_values = v.col_block(h / group * head_dim, head_dim);
    HeadTrace head{.q = Matrix(q.col_block(h * head_dim, head_dim))};
    if (needs_copies) {
      head.k = Matrix(head_keys);
      head.v = Matrix(head_values);
      head_keys = head.k;
    }
    const View out = output.view().col_block(h * head_dim, head_dim);

    // 1. Rotate the queries and the keys.
    if (encoding.rotation) {
      if (keep == Keep::every_stage || offsets) {
        head.unrotated_q = head.q;
        head.unrotated_k = head.k;
      }
      const RotateOptions whole_input{.length = positions.extent()};
      encoding.rotation->rotate(head.q, positions.queries, whole_input);
      encoding.rotation->rotate(head.k, positions.keys, whole_input);
    }

    if (offsets) space.offsets.emplace(*offsets, h, positions.queries, positions.keys);
    std::optional<HeadBiases> biases;
    if (encoding.bias) biases.emplace(*encoding.bias, options.head(h), positions.queries, positions.keys);
    for (int sequence = 0; sequence < q.rows / queries; ++sequence) {
      packed.keys.assign(head_keys.row_block(sequence * keys, keys), /*transpose=*/true);
      packed.values.assign(head_values.row_block(sequence * keys, keys));
      attend_sequence(head, packed, sequence, positions, options.mask, window, biases, keep, space, out);
    }

    if (keep == Keep::every_stage) head.output = Matrix(out);
    if (trace) trace->push_back(std::move(head));
  }
  return output;
}

}  // namespace poslab
