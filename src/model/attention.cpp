#include "model/attention.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/error.h"
#include "base/limits.h"
#include "numeric/kernels.h"

namespace poslab {
namespace {

constexpr int queries_at_once = 32;
constexpr float hidden = -std::numeric_limits<float>::infinity();

// In these two, row r of `scores` belongs to query `first` + r.
void scale_and_bias(View scores, int first, float scale, std::span<const float> biases) {
  for (int r = 0; r < scores.rows; ++r) {
    const std::span<float> row = scores.row(r);
    for (float& score : row) score *= scale;
    if (biases.empty()) continue;
    const std::span<const float> by_key = biases.subspan(biases.size() / 2 - first - r);
    for (size_t key = 0; key < row.size(); ++key) row[key] += by_key[key];
  }
}

void mask(View scores, int first, const AttentionOptions& options) {
  if (!options.causal && options.padding.empty()) return;
  for (int r = 0; r < scores.rows; ++r) {
    const int query = first + r;
    if (options.padding.empty())
      std::ranges::fill(scores.row(r).subspan(std::min(query + 1 + options.lookahead, scores.cols)), hidden);
    for (int key = 0; key < scores.cols && !options.padding.empty(); ++key) {
      if (options.hides(query, key)) scores(r, key) = hidden;
    }
  }
}

// What each head uses in turn.
struct Workspace {
  Matrix scores;  // of a block of queries
  Panels keys;    // head_dim x length
  Panels values;  // length x head_dim
};

// One head of the sequence that starts at row `top`.
void attend_head(HeadTrace& head, bool traced, int top, std::span<const float> biases,
                 const AttentionOptions& options, Workspace& space, View out) {
  const int length = space.scores.cols();
  const float scale = 1 / std::sqrt(static_cast<float>(out.cols));
  const bool scale_apart = !biases.empty() || (traced && options.every_stage);
  space.keys.assign(head.k.view().row_block(top, length), true);
  space.values.assign(head.v.view().row_block(top, length));
  for (int first = 0; first < length; first += queries_at_once) {
    const int count = std::min(queries_at_once, length - first);
    const int seen = options.causal && !traced ? std::min(length, first + count + options.lookahead) : length;
    const View scores = space.scores.view().row_block(0, count).col_block(0, seen);
    const auto record = [&](Matrix& stage) {
      if (!traced || (!options.every_stage && &stage != &head.weights)) return;
      if (stage.empty()) stage = Matrix(out.rows, length);
      copy(scores, stage.view().row_block(top + first, count));
    };
    multiply(head.q.view().row_block(top + first, count), space.keys, scores);
    record(head.scores);
    if (scale_apart) scale_and_bias(scores, first, scale, biases);
    record(head.scaled);
    mask(scores, first, options);
    record(head.masked);
    softmax(scores, scale_apart ? 1 : scale);
    record(head.weights);
    multiply(scores, space.values, out.row_block(top + first, count));
  }
}

}  // namespace

int head_width(int dim, int heads) {
  if (heads < 1 || dim % heads != 0) fail("error.heads", heads, dim);
  return dim / heads;
}

Matrix attention(ConstView q, ConstView k, ConstView v, const Encoding& encoding,
                 const AttentionOptions& options, std::vector<HeadTrace>* trace) {
  const int length = q.rows / options.sequences;
  if (length > limits::tokens) fail("error.too_many_tokens", length, limits::tokens);
  const int width = head_width(q.cols, options.heads);
  const int group = q.cols / k.cols;
  Matrix output(q.rows, q.cols);
  Workspace space{{std::min(length, queries_at_once), length}, {width, length}, {length, width}};
  for (int h = 0; h < options.heads; ++h) {
    const auto slice = [&](auto m) { return m.col_block(h * width, width); };
    HeadTrace head{.q = Matrix(slice(q)),
                   .k = Matrix(k.col_block(h / group * width, width)),
                   .v = Matrix(v.col_block(h / group * width, width))};
    encoding.turn(head.q, {.period = length});
    encoding.turn(head.k, {.period = length});
    const std::vector<float> biases = encoding.biases({h, options.heads, options.causal}, length);
    for (int top = 0; top < q.rows; top += length)
      attend_head(head, trace != nullptr, top, biases, options, space, slice(output.view()));
    if (trace && options.every_stage) head.output = Matrix(slice(output.view()));
    if (trace) trace->push_back(std::move(head));
  }
  return output;
}

void attention_backward(const std::vector<HeadTrace>& trace, const Encoding& encoding, ConstView from_output,
                        const AttentionGradients& gradients) {
  for (int h = 0; h < std::ssize(trace); ++h) {
    const HeadTrace& head = trace[h];
    const int length = head.weights.cols();
    const int width = head.q.cols();
    const auto slice = [&](auto m) { return m.col_block(h * width, width); };
    const auto shared = [&](View m) { return m.col_block(h / (gradients.q.cols / m.cols) * width, width); };
    Matrix to_q(head.q.rows(), width);
    Matrix to_k(head.q.rows(), width);
    Matrix to_scores(length, length);
    for (int top = 0; top < head.q.rows(); top += length) {
      const auto part = [&](auto m) { return m.row_block(top, length); };
      const ConstView weights = part(head.weights.view());
      multiply(weights, part(slice(from_output)), part(shared(gradients.v)),
               {.transpose_a = true, .accumulate = true});
      multiply(part(slice(from_output)), part(head.v.view()), to_scores, {.transpose_b = true});
      softmax_backward(weights, to_scores);
      multiply(to_scores, part(head.k.view()), part(to_q.view()));
      multiply(to_scores, part(head.q.view()), part(to_k.view()), {.transpose_a = true});
      for (int query = 0; gradients.biases.data && query < length; ++query) {
        for (int key = 0; key < length; ++key)
          gradients.biases(length - 1 + key - query, h) += to_scores(query, key);
      }
    }
    const float scale = 1 / std::sqrt(static_cast<float>(width));
    encoding.turn(to_q, {.period = length, .undo = true});
    encoding.turn(to_k, {.period = length, .undo = true});
    add(to_q, slice(gradients.q), scale);
    add(to_k, shared(gradients.k), scale);
  }
}

}  // namespace poslab
