#include "labs/start/two_sentences.h"

#include <algorithm>

#include "scene/common.h"

namespace poslab {
namespace {

// The first is the example unless it is typed, and the second is then its twin, or else its reversal.
std::array<std::vector<int>, 2> sentences_in(const Scene& scene, const WordTask& task) {
  const auto typed = [&](const char* key) { return language_of(scene.text(key)).has_value(); };
  const std::vector<int> first =
      typed("text") ? task.read(scene.text("text")) : task.example().sentences[0].tokens;
  if (typed("second")) return {first, task.read(scene.text("second"))};
  const Twins* twins = task.twins_of(first);
  if (!twins) return {first, {first.rbegin(), first.rend()}};
  return {first, twins->sentences.at(1 - *twins->which(first)).tokens};
}

}  // namespace

TwoSentences::TwoSentences(const Scene& scene, Assets& assets)
    : second_model(scene.text("trained") == "without"),
      has_positions(!second_model && scene.flag("positions")) {
  // Typed sentences keep their model when the page changes its language.
  const Lang lang = language_of(scene.text("text") + scene.text("second")).value_or(scene.lang());
  task = &word_task(scene.text("task"), lang);
  const std::array<std::vector<int>, 2> sentences = sentences_in(scene, *task);

  const auto request = [&](const char* encoding) {
    return TransformerRequest::from({{"task", scene.text("task")},
                                     {"encoding", encoding},
                                     {"seed", scene.text("seed")},
                                     {"lang", common::lang_code(lang)}});
  };
  const auto score = [&](const JobState<TrainingResult>& run) {
    run.throw_if_failed();
    if (run.done) held_out = run.result.held_out->total;
    return run.done ? std::optional(run.result.held_out->share()) : std::nullopt;
  };
  // The model on show has the processor to itself, and the other follows.
  const TransformerRequest shown = request(second_model ? "none" : "sinusoidal");
  const JobState<TrainingResult>& run = assets.job(shown);
  trained = run.done;
  if (trained || !second_model) {
    const JobState<TrainingResult>& first = assets.job(request("sinusoidal"));
    with_positions = score(first);
    positions_removed = first.result.without_positions;
  }
  if (trained || second_model) trained_without = score(assets.job(request("none")));

  const TransformerRecipe recipe = TransformerRecipe::from(shown);
  const auto model = recipe.model(run.result.weights);
  const std::vector<Encoding> encodings = has_positions ? model->encodings() : std::vector<Encoding>(1);
  for (const int s : {0, 1}) readings.at(s) = read_sentence(recipe, *model, sentences.at(s), encodings);
  embeddings = model->embeddings();
  const int dim = recipe.config.dim;
  codes = has_positions ? encodings[0].table->codes({most_words, dim}) : Matrix(most_words, dim);
}

bool TwoSentences::is_one_bag() const {
  return std::ranges::is_permutation(readings[0].tokens, readings[1].tokens);
}

Fields TwoSentences::writing(const std::array<std::vector<int>, 2>& tokens) const {
  return {{"text", task->written(tokens[0])}, {"second", task->written(tokens[1])}};
}

}  // namespace poslab
