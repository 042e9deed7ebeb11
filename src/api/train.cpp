#include "api/train.h"

#include <algorithm>
#include <memory>

#include "base/error.h"
#include "base/numbers.h"
#include "training/run_parameters.h"

namespace poslab::api {
namespace {

// The recipes declare what they accept, so a typed request is held to the same declarations.
class Declared {
 public:
  explicit Declared(const std::vector<Parameter>& parameters) : parameters_(parameters) {}

  std::string text(std::string_view key, const std::string& value) const {
    return std::ranges::find(parameters_, key, &Parameter::key)->canonical(value);
  }
  void require(std::string_view key, std::optional<double> value) const {
    if (value) text(key, exact_number(*value));
  }

 private:
  const std::vector<Parameter>& parameters_;
};

std::unique_ptr<Training> start_transformer(TransformerRequest request, Context& context,
                                            const Progress& progress) {
  const Declared declared(TransformerRecipe::parameters());
  request.task = declared.text("task", request.task);
  declared.require("length", request.length);
  declared.require("dim", request.dim);
  declared.require("heads", request.heads);
  declared.require("depth", request.depth);
  declared.require("steps", request.steps);
  declared.require("rate", request.rate);
  if (find_task(request.task).on_words && (request.length || !request.test_lengths.empty()))
    fail("words.no_length", request.task);
  request.test_lengths = checked_test_lengths(request.test_lengths);
  resolved(Spec::parse(request.encoding), context, progress);  // puts a named table in the store
  return transformer_run(request, context.tables);
}

std::unique_ptr<Training> start_recurrent(Seq2SeqRequest request) {
  const Declared declared(Seq2SeqRecipe::parameters());
  request.task = declared.text("task", request.task);
  declared.require("steps", request.schedule.steps);
  declared.require("rate", request.schedule.rate);
  const PairTask& task = find_pair_task(request.task);
  request.config = {.sources = static_cast<int>(task.source_words.size()),
                    .targets = static_cast<int>(task.target_words.size()),
                    .cell = request.config.cell,
                    .attention = request.config.attention};
  request.test_lengths =
      request.test_lengths.empty() ? task.usual_tests : checked_test_lengths(request.test_lengths);
  return seq2seq_run(request);
}

}  // namespace

TrainingResult train(const TrainRequest& request, Context& context, const Progress& progress) {
  const auto* transformer = std::get_if<TransformerRequest>(&request);
  const std::unique_ptr<Training> training = transformer ? start_transformer(*transformer, context, progress)
                                                         : start_recurrent(std::get<Seq2SeqRequest>(request));
  JobState<TrainingResult> state;
  while (!state.done) {
    training->step(state);
    if (progress) progress(state.done ? 1 : state.progress);
  }
  return std::move(state.result);
}

std::vector<SeedResult> train_seeds(TrainRequest request, int seeds, Context& context,
                                    const Progress& progress) {
  require_within("seeds", seeds, 1, most_seeds);
  auto* transformer = std::get_if<TransformerRequest>(&request);
  uint64_t& seed = transformer ? transformer->seed : std::get<Seq2SeqRequest>(request).schedule.seed;
  std::vector<SeedResult> runs;
  for (int i = 0; i < seeds; ++i, seed = next_seed(seed)) {
    const auto overall = [&](double share) {
      if (progress) progress((i + share) / seeds);
    };
    runs.push_back({seed, train(request, context, overall)});
  }
  return runs;
}

}  // namespace poslab::api
