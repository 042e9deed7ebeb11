#include "pretrained/generation.h"

#include <algorithm>
#include <numeric>

#include "base/limits.h"

namespace poslab {

std::vector<Parameter> generation_parameters() {
  std::vector<Parameter> all = {
      {.key = "generate", .kind = Kind::integer, .range = {1, limits::text_tokens}, .slider = {1, 128}},
      {.key = "temperature", .kind = Kind::real, .initial = 0, .range = {0, 100}, .slider = {0, 2}},
      {.key = "ignore_eos", .kind = Kind::flag, .initial = "false"}};
  for (const Parameter& parameter : cache_parameters()) all.push_back(parameter);
  return all;
}

GenerationSettings GenerationSettings::from(const Values& values) {
  return {.tokens = values.text("generate").empty() ? 0 : values.count("generate"),
          .temperature = values.real("temperature"),
          .ignore_eos = values.flag("ignore_eos"),
          .cache = CacheSettings::from(values)};
}

// The last token is never read.
Generation::Generation(const PretrainedModel& model, const std::vector<int>& prompt,
                       const OperationSettings& operation, const GenerationSettings& settings)
    : settings_(settings),
      end_tokens_(settings.ignore_eos ? std::vector<int>{} : model.architecture().end_tokens),
      decoder_(model, {.prompt = static_cast<int>(prompt.size()), .later = std::max(settings.tokens - 1, 0)},
               operation, settings.cache),
      random_(Random(operation.seed).stream("sampling")) {
  decoder_.feed(prompt);
}

void Generation::step() {
  const std::optional<Matrix> states = decoder_.step();
  if (!states || decoder_.is_busy()) return;
  Matrix logits = decoder_.logits(states->view().row_block(states->rows() - 1, 1));
  if (generated_.empty()) first_logits_.assign(logits.values().begin(), logits.values().end());
  generated_.push_back(choose(logits.values()));
  has_ended_ = std::ranges::count(end_tokens_, generated_.back()) > 0;
  if (!done()) decoder_.feed(std::span(generated_).last(1));
}

int Generation::choose(std::span<float> logits) {
  constexpr double coldest = 1e-6;  // its inverse still fits a float with room to spare
  const auto best = static_cast<int>(std::ranges::max_element(logits) - logits.begin());
  if (settings_.temperature < coldest) return best;
  softmax({logits.data(), 1, static_cast<int>(logits.size())}, static_cast<float>(1 / settings_.temperature));
  double left = random_.uniform() * std::accumulate(logits.begin(), logits.end(), 0.0);
  for (int token = 0; token < std::ssize(logits); ++token) {
    left -= logits[token];
    if (left < 0) return token;
  }
  return best;  // only by rounding
}

}  // namespace poslab
