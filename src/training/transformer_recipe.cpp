// What a request to train a transformer may say, and what it leaves to its task.
#include <algorithm>

#include "base/error.h"
#include "base/strings.h"
#include "encoding/axes.h"
#include "encoding/rope_options.h"
#include "training/run_parameters.h"
#include "training/transformer_run.h"

namespace poslab {
namespace {

constexpr int deepest_model = 16;

Parameter own_size(const std::string& key, Range range) {
  return {.key = key, .kind = Kind::integer, .range = range, .placement = Placement::more};
}

Parameter option(const std::string& key) {
  return {.key = key, .kind = Kind::flag, .initial = "false", .placement = Placement::more};
}

int depth_for(const Spec& spec, std::optional<int> asked) {
  const auto named = static_cast<int>(spec.blocks().size());
  if (named > deepest_model) fail("error.too_many_blocks", named, deepest_model);
  if (asked && *asked < named) fail("error.too_shallow", named, *asked);
  return asked.value_or(named);
}

}  // namespace

const std::vector<Parameter>& TransformerRecipe::parameters() {
  static const std::vector<Parameter> all = [] {
    Parameter task{.key = "task", .kind = Kind::choice, .initial = "order", .resets = {"text"}};
    for (const Task& known : tasks()) task.choices.push_back(known.name);
    return std::vector<Parameter>{task,
                                  {.key = "encoding", .kind = Kind::encoding, .initial = "sinusoidal"},
                                  seed_parameter(Placement::main),
                                  own_size("length", {4, longest_test / double{tested_longer_by}}),
                                  own_size("dim", {4, 128}),
                                  own_size("heads", {1, 16}),
                                  own_size("depth", {1, deepest_model}),
                                  steps_parameter(),
                                  rate_parameter(),
                                  option("causal"),
                                  option("concatenate"),
                                  option("scale_embeddings"),
                                  option("leak"),
                                  option("position_probe"),
                                  test_lengths_parameter()};
  }();
  return all;
}

TransformerRequest TransformerRequest::from(Fields fields) {
  const bool chinese = lowercase(trim(field(fields, "lang"))) == "zh";
  std::erase_if(fields, [](const auto& item) { return item.first == "lang"; });
  const Values values(TransformerRecipe::parameters(), fields);
  const auto size = [&](std::string_view key) {
    return values.text(key).empty() ? std::nullopt : std::optional(values.count(key));
  };
  return {.task = values.text("task"),
          .encoding = values.text("encoding"),
          .seed = static_cast<uint64_t>(values.whole("seed")),
          .length = size("length"),
          .dim = size("dim"),
          .heads = size("heads"),
          .depth = size("depth"),
          .steps = size("steps"),
          .rate = values.real("rate"),
          .causal = values.flag("causal"),
          .concatenate = values.flag("concatenate"),
          .scale_embeddings = values.flag("scale_embeddings"),
          .leak = values.flag("leak"),
          .position_probe = values.flag("position_probe"),
          .test_lengths = poslab::test_lengths(values, {}),
          .lang = chinese ? Lang::zh : Lang::en};
}

TransformerRecipe TransformerRecipe::from(const TransformerRequest& request) {
  const Task& task = find_task(request.task);
  const WordTask* words = task.on_words ? &word_task(task.name, request.lang) : nullptr;
  const int length = words ? words->longest() : request.length.value_or(task.length);
  const int dim = request.dim.value_or(task.dim);
  std::vector<int> lengths = request.test_lengths;
  if (lengths.empty()) lengths = {length, 2 * length, tested_longer_by * length};
  if (words) lengths = {length};
  const Spec spec = with_original_or(Spec::parse(request.encoding), length);
  const TransformerConfig config{
      .vocabulary = words ? static_cast<int>(words->vocabulary.size()) : task.vocabulary(),
      .outputs = static_cast<int>(words ? words->answers.size() : task.answers.size()),
      .dim = dim,
      .heads = request.heads.value_or(task.heads),
      .hidden = 2 * dim,
      .layers = depth_for(spec, request.depth),
      .positions = words ? most_words : std::max(length, lengths.back()),
      .causal = !task.pooled || request.causal,
      .readout = task.pooled ? Readout::mean : Readout::each,
      .concatenate = request.concatenate,
      .scale_embeddings = request.scale_embeddings};
  head_width(dim, config.heads);
  return {
      .task = &task,
      .words = words,
      .spec = spec,
      .config = config,
      .schedule = {.steps = request.steps.value_or(task.steps), .rate = request.rate, .seed = request.seed},
      .length = length,
      .leak = request.leak,
      .position_probe = request.position_probe,
      .test_lengths = lengths};
}

std::vector<Batch> TransformerRecipe::shown_examples() const {
  if (words) return {batch_of({&words->example()}), batch_of({words->patterns.back().data()})};
  Random random = Random(0).stream("shown");
  std::vector<Batch> examples;
  if (task->pooled) examples.push_back(draw_batch(*task, random, 2, length));
  examples.push_back(draw_batch(*task, random, task->pooled ? 2 : 1, test_lengths.back()));
  return examples;
}

std::vector<int> TransformerRecipe::snapshot_steps() const {
  constexpr int growth = 3;  // each wait is about a third of all the steps before it
  std::vector<int> steps;
  for (int step = 0; step < schedule.steps;
       step += steps_per_report * std::max(1, step / (growth * steps_per_report)))
    steps.push_back(step);
  steps.push_back(schedule.steps);
  return steps;
}

Positions TransformerRecipe::positions(int tokens) const {
  if (!task->on_grid) return Positions::consecutive(tokens);
  const int width = grid_width(tokens);
  return positions_on({(tokens + width - 1) / width, width}, spec.encodings()).first(tokens);
}

Tensor TransformerRecipe::logits(Tape& tape, const Transformer& model, const std::vector<int>& tokens,
                                 const Pass& pass) const {
  const Tensor all = model.forward(tape, tokens, pass);  // sequences x answers, if it is pooled
  if (!words) return all;
  constexpr float impossible = -1e4F;
  const size_t count = pass.positions.tokens();
  Matrix mask(all->value.rows(), all->value.cols());
  for (int row = 0; row < mask.rows(); ++row) {
    std::ranges::fill(mask.row(row), impossible);
    for (const int answer : words->candidates(std::span(tokens).subspan(row * count, count)))
      mask(row, answer) = 0;
  }
  return tape.add(all, tape.constant(std::move(mask)));
}

std::unique_ptr<Transformer> TransformerRecipe::model(std::span<const double> weights) const {
  auto made = std::make_unique<Transformer>(config, spec.encodings(), schedule.seed);
  if (!weights.empty()) made->weights().load(weights);
  return made;
}

}  // namespace poslab
