#include "pretrained/prediction.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/error.h"

namespace poslab {
namespace {

// The first key is left out, since many heads rest there whatever the query.
float weight_at_offset(const Matrix& weights, int offset) {
  const int first = std::max(0, 1 - offset);
  const int count = std::min(weights.rows(), weights.rows() - offset) - first;
  float sum = 0;
  for (int query = first; query < first + count; ++query) sum += weights(query, query + offset);
  return count > 0 ? sum / static_cast<float>(count) : 0;
}

}  // namespace

Prediction predict(const PretrainedModel& model, const std::vector<int>& ids, const Operation& operation,
                   const Watch& watch) {
  const TransformerConfig& config = model.transformer().config();
  Prediction result;
  const std::vector<Encoding> encodings = operation.encodings();
  Pass pass{.positions = operation.positions_of(0, static_cast<int>(ids.size())), .encodings = encodings};
  if (watch.heads) {
    result.offset_weights = Matrix(config.layers * config.heads, head_offsets.size());
    pass.watch = [&](int layer, std::vector<HeadTrace>& heads) {
      for (int head = layer * config.heads; HeadTrace& trace : heads) {
        std::ranges::transform(head_offsets, result.offset_weights.row(head).begin(),
                               [&](int offset) { return weight_at_offset(trace.weights, offset); });
        if (head++ == watch.head) result.attention = std::move(trace.weights);
      }
    };
  }
  if (watch.progress)
    pass.watch_stream = [&](int blocks, const Matrix&) { watch.progress(1.0 * blocks / config.layers); };
  Tape tape(false);
  const std::span<const float> output = model.transformer().forward(tape, ids, pass)->value.values();
  if (!all_finite(output)) fail("error.model_overflow");
  constexpr double shortest = 1e-12;  // as in PyTorch's normalize
  const double length =
      model.architecture().unit_length ? std::max(std::sqrt(dot(output, output)), shortest) : 1;
  for (const float value : output) result.output.push_back(static_cast<float>(value / length));
  return result;
}

std::vector<HeadScore> ranked_heads(const Matrix& offset_weights) {
  std::vector<HeadScore> all;
  for (int head = 0; const int column : best_columns(offset_weights)) {
    all.push_back({.head = head, .column = column, .weight = offset_weights(head, column)});
    ++head;
  }
  std::ranges::stable_sort(all, std::greater{}, &HeadScore::weight);
  return all;
}

std::vector<float> probabilities(std::vector<float> logits, bool multi_label) {
  if (multi_label || logits.size() == 1) {
    sigmoid(logits);
  } else {
    softmax(logits);
  }
  return logits;
}

std::vector<int> top_indices(std::span<const float> values, size_t count) {
  std::vector<int> order(values.size());
  std::iota(order.begin(), order.end(), 0);
  const auto end = order.begin() + static_cast<ptrdiff_t>(std::min(count, order.size()));
  std::ranges::partial_sort(order, end, {}, [&](int i) { return std::pair(-values[i], i); });
  return {order.begin(), end};
}

std::string output_name(const PretrainedModel& model, int index) {
  const std::vector<std::string>& labels = model.architecture().labels;
  return labels.empty() ? model.token_text(index) : labels[index];
}

}  // namespace poslab
