#include "api/run.h"

#include <mutex>

#include "base/limits.h"
#include "pretrained/prediction.h"
#include "tokenizers/text_stream.h"

namespace poslab::api {
namespace {

std::vector<LikelyOutput> likeliest(const PretrainedModel& model, const std::vector<float>& logits,
                                    bool has_text) {
  constexpr size_t count = 5;
  const std::vector<float> shares = probabilities(logits, model.architecture().multi_label);
  std::vector<LikelyOutput> top;
  const std::vector<std::string>& labels = model.architecture().labels;
  for (const int index : top_indices(shares, count)) {
    const std::string name = labels.empty() ? token_name(model, index, has_text) : labels[index];
    top.push_back({.index = index, .name = name, .probability = shares[index]});
  }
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

void generate(Generation& generation, const PretrainedModel& model, const Listener& listener,
              RunResult& result) {
  TextStream stream;
  const auto write = [&](const std::string& text) {
    result.text += text;
    if (listener.text && !text.empty()) listener.text(text);
  };
  while (!generation.done()) {
    const size_t before = generation.generated().size();
    generation.step();
    if (generation.generated().size() > before && !generation.has_ended())
      write(stream.add(model.token_bytes(generation.generated().back())));
    if (listener.progress) listener.progress(generation.progress());
  }
  write(stream.finish());
  result.generated = generation.generated();
  result.has_ended = generation.has_ended();
  result.output = generation.first_logits();
}

// Ranking holds each head's tokens x tokens weights, and only generation reads the prompt in chunks.
int most_tokens_for(const RunRequest& request) {
  if (request.rank_heads) return limits::screen_tokens;
  return request.generation.tokens > 0 ? limits::text_tokens : limits::tokens;
}

}  // namespace

RunResult run(const RunRequest& request, Context& context, const Listener& listener) {
  if (request.operation.by) require_within("by", *request.operation.by, 0, limits::context);
  const std::scoped_lock lock(context.models.mutex());
  const auto model = context.models.open(request.model.path, request.model.revision);
  const int wanted = request.generation.tokens;
  if (wanted > 0) model->read_tokenizer_if_any();
  RunResult result{.ids = input_ids(request.input, *model)};
  model->check_ids(result.ids, most_tokens_for(request));
  const bool has_text = wanted > 0 || std::holds_alternative<std::string>(request.input);
  for (const int id : result.ids) result.tokens.push_back(token_name(*model, id, has_text));
  if (request.tokens_only) return result;

  // What cannot be done is refused here, before the weights are read.
  const auto length = static_cast<int>(result.ids.size());
  std::optional<Generation> generation;
  if (wanted > 0) generation.emplace(*model, result.ids, request.operation, request.generation);
  const Operation operation = generation ? generation->decoder().operation()
                                         : Operation(request.operation, model->transformer(), length);
  result.positions = operation.positions();
  if (!result.positions.empty()) result.positions.resize(length);

  // Without generation, reading the weights and the one pass share one scale.
  const double reading = generation ? 1 : 0.5;
  const auto between = [&](double from, double to) {
    return [&listener, from, to](double share) {
      if (listener.progress) listener.progress(from + share * (to - from));
    };
  };
  const double passing_from = model->weights().done() || generation ? 0 : reading;
  read_weights(model->weights(), between(0, reading));
  const TransformerConfig& config = model->transformer().config();
  if (generation) generate(*generation, *model, listener, result);
  if (!generation || request.rank_heads) {
    Prediction prediction = predict(*model, result.ids, operation,
                                    {.heads = request.rank_heads, .progress = between(passing_from, 1)});
    result.output = std::move(prediction.output);
    if (request.rank_heads) result.heads = positional_heads(prediction.offset_weights, config.heads);
  }
  result.is_embedding = config.output_layer == OutputLayer::none;
  if (!result.is_embedding) result.top = likeliest(*model, result.output, has_text);
  return result;
}

}  // namespace poslab::api
