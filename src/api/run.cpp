#include "api/run.h"

#include <mutex>

#include "base/limits.h"
#include "pretrained/prediction.h"

namespace poslab::api {
namespace {

std::vector<int> input_ids(const RunRequest& request, PretrainedModel& model) {
  std::vector<int> ids;
  if (const auto* text = std::get_if<std::string>(&request.input)) {
    ids = model.encode(*text, limits::tokens);
  } else {
    ids = std::get<std::vector<int>>(request.input);
    for (const int id : ids) require_within("ids", id, 0, model.transformer().config().vocabulary - 1);
  }
  // Ranking holds each head's tokens x tokens weights.
  model.check_ids(ids, request.rank_heads ? limits::screen_tokens : limits::tokens);
  return ids;
}

void read_weights(TensorReader& weights, const Progress& progress) {
  while (!weights.done()) {
    weights.read_piece();
    if (progress)
      progress(static_cast<double>(weights.bytes_read()) / static_cast<double>(weights.bytes_in_all()));
  }
}

std::vector<LikelyOutput> likeliest(const PretrainedModel& model, const std::vector<float>& logits) {
  constexpr size_t count = 5;
  const std::vector<float> shares = probabilities(logits, model.architecture().multi_label);
  std::vector<LikelyOutput> top;
  for (const int index : top_indices(shares, count))
    top.push_back({.index = index, .name = output_name(model, index), .probability = shares[index]});
  return top;
}

std::vector<PositionalHead> positional_heads(const Matrix& offset_weights, int heads_in_layer) {
  std::vector<PositionalHead> all;
  for (const HeadScore& score : ranked_heads(offset_weights)) {
    all.push_back({.layer = score.head / heads_in_layer,
                   .head = score.head % heads_in_layer,
                   .offset = head_offsets.at(score.column),
                   .weight = score.weight});
  }
  return all;
}

}  // namespace

RunResult run(const RunRequest& request, Context& context, const Progress& progress) {
  if (request.operation.by) require_within("by", *request.operation.by, 0, limits::context);
  const std::scoped_lock lock(context.models.mutex());
  const auto model = context.models.open(request.model.path, request.model.revision);
  RunResult result{.ids = input_ids(request, *model)};
  for (const int id : result.ids) result.tokens.push_back(model->token_text(id));
  if (request.tokens_only) return result;

  read_weights(model->weights(), progress);
  const TransformerConfig& config = model->transformer().config();
  const Operation operation(request.operation, model->transformer(), static_cast<int>(result.ids.size()));
  Prediction prediction = predict(*model, result.ids, operation, {.heads = request.rank_heads});
  result.positions = operation.positions();
  result.output = std::move(prediction.output);
  result.is_embedding = config.output_layer == OutputLayer::none;
  if (!result.is_embedding) result.top = likeliest(*model, result.output);
  if (request.rank_heads) result.heads = positional_heads(prediction.offset_weights, config.heads);
  return result;
}

int vocabulary_size(const ModelFolder& model, Context& context) {
  const std::scoped_lock lock(context.models.mutex());
  return context.models.open(model.path, model.revision)->transformer().config().vocabulary;
}

}  // namespace poslab::api
