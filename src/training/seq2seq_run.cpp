#include "training/seq2seq_run.h"

#include "encoding/scheme.h"
#include "training/run_parameters.h"

namespace poslab {
namespace {

class Seq2SeqRun final : public Training {
 public:
  explicit Seq2SeqRun(Seq2SeqRecipe recipe)
      : Training(recipe.schedule),
        recipe_(std::move(recipe)),
        model_(recipe_.config, recipe_.schedule.seed) {}

 private:
  Weights& weights() override { return model_.weights(); }

  Tensor train_on_batch(Tape& tape, Random& random, Tally& tally) override {
    const auto [sources, targets] = recipe_.task->training_batch(random, 32);
    std::vector<Tensor> logits;
    std::vector<int> wanted;
    for (const DecoderStep& step :
         model_.decode(tape, sources, static_cast<int>(targets[0].size()), &targets)) {
      const std::vector<int> right = tokens_at(targets, static_cast<int>(logits.size()));
      tally.count(step.chosen, right);
      wanted.insert(wanted.end(), right.begin(), right.end());
      logits.push_back(step.logits);
    }
    return tape.cross_entropy(tape.stack(logits), std::move(wanted));
  }

  void watch(TrainingResult& result) override { result.weights_so_far = weights().flattened(); }

  void examine(Random& random, TrainingResult& result) override {
    Tally all_sentences;
    for (const int length : recipe_.test_lengths) {
      Tally tokens;
      Tally sentences;
      Random draws = random.stream(length);
      for (const auto& [sources, targets] : recipe_.task->exam(draws, length)) {
        Tape tape;
        const std::vector<DecoderStep> steps =
            model_.decode(tape, sources, static_cast<int>(targets[0].size()));
        for (size_t i = 0; i < sources.size(); ++i) {
          std::vector<int> output;
          for (const DecoderStep& step : steps) output.push_back(step.chosen[i]);
          tokens.count(output, targets[i]);
          for (Tally* tally : {&sentences, &all_sentences}) tally->count(output == targets[i] ? 1 : 0, 1);
        }
      }
      if (sentences.total == 0) continue;
      result.lengths.push_back(length);
      result.by_length.push_back((recipe_.task->end ? sentences : tokens).share());
    }
    result.sentences = all_sentences;
  }

  Seq2SeqRecipe recipe_;
  Seq2Seq model_;
};

}  // namespace

const std::vector<Parameter>& Seq2SeqRecipe::parameters() {
  static const std::vector<Parameter> all = {{.key = "task",
                                              .kind = Kind::choice,
                                              .initial = "reverse",
                                              .choices = {"reverse", "copy", "translate"},
                                              .resets = {"input", "output_step"}},
                                             {.key = "cell",
                                              .kind = Kind::choice,
                                              .initial = "rnn",
                                              .choices = {cell_names.begin(), cell_names.end()}},
                                             {.key = "attention",
                                              .kind = Kind::choice,
                                              .initial = "dot",
                                              .choices = {alignment_names.begin(), alignment_names.end()}},
                                             seed_parameter(Placement::main),
                                             steps_parameter(),
                                             rate_parameter(),
                                             test_lengths_parameter()};
  return all;
}

Seq2SeqRequest Seq2SeqRequest::from(const Fields& fields) {
  const Values values(Seq2SeqRecipe::parameters(), fields);
  const PairTask& task = find_pair_task(values.text("task"));
  return {.task = values.text("task"),
          .config = {.sources = static_cast<int>(task.source_words.size()),
                     .targets = static_cast<int>(task.target_words.size()),
                     .cell = cell_named(values.text("cell")),
                     .attention = enum_named<Alignment>(alignment_names, values.text("attention"))},
          .schedule = {.steps = values.text("steps").empty() ? task.steps : values.count("steps"),
                       .rate = values.real("rate"),
                       .seed = static_cast<uint64_t>(values.whole("seed"))},
          .test_lengths = poslab::test_lengths(values, task.usual_tests)};
}

Seq2SeqRecipe Seq2SeqRecipe::from(const Seq2SeqRequest& request) {
  return {.task = &find_pair_task(request.task),
          .config = request.config,
          .schedule = request.schedule,
          .test_lengths = request.test_lengths};
}

std::unique_ptr<Training> seq2seq_run(const Seq2SeqRequest& request) {
  return std::make_unique<Seq2SeqRun>(Seq2SeqRecipe::from(request));
}

}  // namespace poslab
