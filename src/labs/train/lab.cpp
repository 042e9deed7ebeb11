// Which encodings learn order, and which survive longer input?
#include <algorithm>

#include "base/error.h"
#include "encoding/rope_options.h"
#include "figure/kinds/lines.h"
#include "figure/kinds/table.h"
#include "labs/shared/encoding_figures.h"
#include "labs/shared/own_schemes.h"
#include "labs/shared/pictures.h"
#include "labs/shared/runs.h"
#include "labs/shared/settings.h"
#include "labs/train/hidden_positions.h"
#include "labs/train/learned.h"
#include "labs/train/picture.h"
#include "labs/train/probe.h"
#include "labs/train/results.h"
#include "labs/train/standing.h"
#include "labs/train/word_race.h"
#include "runtime/lab.h"
#include "scene/common.h"
#include "scene/spec_name.h"
#include "training/transformer_run.h"

namespace poslab {
namespace {

// A task on words is in the language of what is typed for it, or else of the page.
Fields recipe_with(const Scene& scene, const Fields& changes) {
  Fields recipe = recipe_in(scene, TransformerRecipe::parameters(), changes);
  if (find_task(scene.text("task")).on_words &&
      language_of(scene.text("text")).value_or(scene.lang()) == Lang::zh)
    recipe.emplace_back("lang", "zh");
  return recipe;
}

// Each encoding, and with `versus` each again with that option on.
std::vector<Contestant> enter(const Scene& scene, Assets& assets) {
  const std::string& versus = scene.text("versus");
  std::vector<Contestant> field;
  std::vector<TransformerRequest> requests;
  for (const Spec& spec : compared_specs(scene, 6)) {
    int colour = colour_of(spec);
    while (std::ranges::count(field, colour, &Contestant::colour) > 0) ++colour;
    for (const bool varied : {false, true}) {
      if (varied && versus == "none") break;
      Contestant& contestant =
          field.emplace_back(Contestant{short_name(spec), colour, varied ? Stroke::dashed : Stroke::solid});
      Fields changes = {{"encoding", spec.text()}};
      if (varied) {
        changes.emplace_back(versus, "true");
        contestant.name = msg("train.varied", contestant.name, msg("choice.versus." + versus));
      }
      contestant.recipe = recipe_with(scene, changes);
      requests.push_back(TransformerRequest::from(contestant.recipe));
    }
  }
  // Seed by seed, so that every contestant shows a first result early.
  for (int run = 0; run < scene.count("seeds"); ++run) {
    for (size_t i = 0; i < field.size(); ++i) {
      field[i].runs.push_back(&assets.job(requests[i]));
      requests[i].seed = next_seed(requests[i].seed);
    }
  }
  return field;
}

// Where `versus` asks for what makes no difference.
Text idle_variation(const std::string& versus, const TransformerRecipe& recipe) {
  if (versus == "leak" && !recipe.config.causal) return msg("train.finding.no_mask");
  if (versus == "causal" && recipe.config.causal) return msg("train.finding.has_mask");
  return {};
}

Figure examples(const TransformerRecipe& recipe) {
  const Task& task = *recipe.task;
  Random random = Random(recipe.schedule.seed).stream("examples");
  Table table{.header = {msg("train.input"), msg("train.wanted")}};
  const int longest = task.on_grid ? 16 : 8;  // a grid of 8 would be two wide, and read as `lookback`
  for (int i = 0; i < 3; ++i) {
    const std::vector<int> input = task.draw(random, std::min(recipe.length, longest));
    table.rows.push_back({{untokenize(spelled(input, task.symbols, task.symbol_width))},
                          {untokenize(spelled(task.answer(input), task.answers))}});
  }
  return {.id = "examples",
          .title = msg("train.task", msg("choice.task." + task.name)),
          .caption = msg("task." + task.name),
          .span = 5,
          .body = std::move(table)};
}

Cell score_cell(const Contestant& contestant, size_t index) {
  const std::vector<double> scores = contestant.results(&TrainingResult::by_length, index);
  if (scores.empty()) return {.text = contestant.done() ? msg("train.stopped") : "…", .tone = Tone::muted};
  return {.text = mean_and_range(scores), .tone = std::ranges::min(scores) > 0.95 ? Tone::good : Tone::plain};
}

Figure scores(const std::vector<Contestant>& field, const TransformerRecipe& recipe, Report& report) {
  Table table{.header = {msg("param.encoding")}};
  for (const int length : recipe.test_lengths)
    table.header.push_back(recipe.words ? msg("words.held_out") : msg("name.length", length));
  for (const Contestant& contestant : field) {
    std::vector<Cell>& row = table.rows.emplace_back(1, Cell{contestant.name});
    for (size_t i = 0; i < recipe.test_lengths.size(); ++i) {
      row.push_back(score_cell(contestant, i));
      const std::vector<double> results = contestant.results(&TrainingResult::by_length, i);
      if (results.empty()) continue;
      report.measures.emplace_back(
          "accuracy_" + std::to_string(table.rows.size() - 1) + "_" + std::to_string(recipe.test_lengths[i]),
          mean_of(results));
    }
  }
  return {.id = "scores",
          .title = msg(recipe.words ? "words.scores" : "train.scores"),
          .caption = recipe.words ? msg("words.scores.caption") : msg("train.scores.caption", recipe.length),
          .span = 7,
          .body = std::move(table)};
}

Landmark chance_mark(const TransformerRecipe& recipe) {
  return {.label = msg("runs.chance"), .y = 100.0 / static_cast<double>(recipe.task->answers.size())};
}

Figure longer(const std::vector<Contestant>& field, const TransformerRecipe& recipe) {
  const bool pooled = recipe.task->pooled;
  const double last = recipe.test_lengths.back();
  const Axis x{.title = msg(pooled ? "axis.length" : "axis.position"),
               .link = "tested",
               .range = Range{0, pooled ? last : last - 1}};
  Lines lines =
      race_lines(field, pooled ? &TrainingResult::lengths : &TrainingResult::positions,
                 pooled ? &TrainingResult::by_length : &TrainingResult::by_position, x, accuracy_axis(), 100);
  lines.shade = Range{0, recipe.length - (pooled ? 0 : 0.5)};
  lines.marks.push_back(chance_mark(recipe));
  return {
      .id = "longer", .title = msg("train.longer"), .caption = msg("runs.shaded"), .body = std::move(lines)};
}

Figure by_distance(const std::vector<Contestant>& field, const TransformerRecipe& recipe) {
  const int longest = recipe.test_lengths.back();
  const Axis x{.title = msg("train.distance.axis"), .link = "recalled", .range = Range{0, longest - 1.0}};
  Lines lines =
      race_lines(field, &TrainingResult::distances, &TrainingResult::by_distance, x, accuracy_axis(), 100);
  lines.shade = Range{0, recipe.length - 0.5};
  lines.marks.push_back(chance_mark(recipe));
  return {.id = "distance",
          .title = msg("train.distance"),
          .caption = sentences({msg("train.distance.caption", longest), msg("runs.shaded")}),
          .body = std::move(lines)};
}

Report run_train(const Scene& scene, Assets& assets) {
  const TransformerRecipe recipe = TransformerRecipe::from(TransformerRequest::from(recipe_with(scene, {})));
  const std::vector<Contestant> field = enter(scene, assets);
  Report report{.finding =
                    sentences({race_finding(field, recipe), idle_variation(scene.text("versus"), recipe)})};
  for (const auto& [key, own] : {std::pair("length", recipe.length),
                                 {"dim", recipe.config.dim},
                                 {"heads", recipe.config.heads},
                                 {"depth", recipe.config.layers},
                                 {"steps", recipe.schedule.steps}})
    report.hints[key].placeholder = std::to_string(own);
  if (lacks_original(scene.spec()))
    report.hints["encoding.original"].placeholder = std::to_string(recipe.length);
  keep_heads_dividing(scene, recipe.config.dim, recipe.config.heads, report);
  if (!recipe.task->pooled) report.unused({"causal"});
  if (recipe.words) report.unused({"length"});

  if (scene.wants("examples")) report.add(recipe.words ? word_examples(recipe) : examples(recipe));
  report.add(scores(field, recipe, report));
  if (scene.wants("curves")) {
    for (Figure& figure : learning_curves(field, recipe.schedule.steps)) report.add(std::move(figure));
  }
  if (scene.wants("longer") && !recipe.words) report.add(longer(field, recipe));
  if (scene.wants("probe")) add_probe(scene, field, report);
  if (scene.wants("learned")) {
    add_learned_table(field, report);
    add_learned_numbers(field, report);
  }
  if (scene.wants(picture_id)) report.add(race_picture(scene, field, recipe));
  if (scene.wants("results")) report.add(results_figure(field, recipe));
  if (scene.wants("distance") && recipe.task->by_distance) report.add(by_distance(field, recipe));
  add_position_probe(scene, field, recipe, report);
  return report;
}

// A local block and a global one, beside models of the same depth that are all local or all global.
Preset local_and_global(const std::string& id, const std::string& global) {
  return {id,
          {{"task", "first"},
           {"encoding", "rope + window(4) | " + global},
           {"compare", "rope + window(4); rope"},
           {"depth", 2}}};
}

}  // namespace

Lab train_lab() {
  std::vector<Parameter> parameters = TransformerRecipe::parameters();
  const std::vector<std::string> variations = {"none", "concatenate", "scale_embeddings", "causal", "leak"};
  std::erase_if(parameters, [&](const Parameter& p) {
    return p.key == "test_lengths" || (p.key != "causal" && std::ranges::count(variations, p.key) > 0);
  });
  parameters.insert(parameters.end(),
                    {common::compare("none; learned; rope; alibi"),
                     {.key = "seeds", .kind = Kind::integer, .initial = 1, .range = {1, most_seeds_in_race}},
                     {.key = "versus",
                      .kind = Kind::choice,
                      .initial = "none",
                      .choices = variations,
                      .placement = Placement::more},
                     {.key = "text", .placement = Placement::figure, .label = "train.input"},
                     common::placed(Placement::figure, common::head()),
                     {.key = "layer",
                      .kind = Kind::integer,
                      .initial = 0,
                      .range = {0, 15},
                      .placement = Placement::figure},
                     common::pin("inspect", 0),
                     common::pin("query", 5),
                     common::pin("key", 3),
                     common::pin("pos", 0),
                     common::pin("column", 0),
                     moment_parameter()});
  std::ranges::find(parameters, "task", &Parameter::key)->resets.emplace_back("moment");
  return {
      .id = "train",
      .group = "experiment",
      .parameters = parameters,
      .presets =
          {{"long", {{"task", "lookback"}, {"compare", "learned; rope; t5(buckets=16, max_distance=16)"}}},
           {"first", {{"task", "first"}, {"compare", "learned; rope; alibi"}}},
           {"stretch",
            {{"task", "lookback"},
             {"encoding", "rope"},
             {"compare",
              "rope(scaling=linear, factor=4); rope(scaling=ntk, factor=4); rope(scaling=dynamic, "
              "factor=4); rope(scaling=yarn, factor=4); rope(scaling=llama3, factor=4)"}}},
           {"concatenate", {{"task", "fill"}, {"compare", ""}, {"versus", "concatenate"}}},
           {"sine", {{"task", "fill"}, {"compare", "sinusoidal(waves=sine)"}}},
           {"scale", {{"task", "fill"}, {"compare", ""}, {"versus", "scale_embeddings"}}},
           {"causal", {{"encoding", "none"}, {"compare", ""}, {"versus", "causal"}}},
           {"leak", {{"task", "next"}, {"compare", ""}, {"versus", "leak"}}},
           {"roles", {{"task", "roles"}}},
           {"sentiment", {{"task", "sentiment"}}},
           local_and_global("gemma", "rope(base=1000000)"),
           local_and_global("llama", "none"),
           {"kerple",
            {{"task", "fill"},
             {"encoding", own_schemes::kerple_log},
             {"compare", own_schemes::kerple_power + std::string("; alibi")},
             {"seeds", "4"}},
            "results"},
           {"noise", {{"task", "recall"}, {"compare", "alibi; rope"}, {"seeds", "5"}}, "results"},
           {"recall",
            {{"task", "recall"}, {"encoding", "alibi(scale=4)"}, {"compare", "none; t5"}, {"seeds", "5"}},
            "distance"},
           {"hidden",
            {{"task", "lookback"},
             {"encoding", "none"},
             {"compare", ""},
             {"seeds", "5"},
             {"position_probe", "true"}},
            "position_probe"}},
      .figures = {"examples", "scores", "curves", "longer", "probe", "learned", "results", "distance",
                  "position_probe", "picture"},
      .sections = {{"scores", {"examples", "scores", "results"}},
                   {"curves", {"curves", "longer", "distance"}},
                   {"inside", {"probe", "learned"}},
                   {"position_probe", {"position_probe"}}},
      .upfront = {"task", "encoding", "seeds"},
      .run = run_train,
      .work = Work::training};
}

}  // namespace poslab
