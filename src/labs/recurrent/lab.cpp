// How did RNNs keep order, and why was attention added?
#include <algorithm>

#include "base/numbers.h"
#include "figure/kinds/heatmap.h"
#include "figure/kinds/lines.h"
#include "labs/recurrent/jobs.h"
#include "labs/recurrent/picture.h"
#include "labs/recurrent/race.h"
#include "labs/shared/axes.h"
#include "labs/shared/settings.h"
#include "runtime/lab.h"
#include "scene/common.h"
#include "training/seq2seq_run.h"

namespace poslab {
namespace {

const Memory& memory_of(const Memories& memories, std::string_view model) {
  return memories.by_model.at(std::ranges::find(measured_models, model) - measured_models.begin());
}

void add_unrolled(const Scene& scene, const Words& words, int read, Report& report) {
  constexpr int dim = unrolled_dim;
  const auto count = static_cast<int>(words.size());
  Tape tape;
  const Tensor embeddings = tape.constant(embed(words, dim, scene.whole("seed")));
  std::vector<Tensor> inputs;
  for (int t = 0; t < count; ++t) inputs.push_back(tape.rows(embeddings, t, 1));
  report.add({.id = "unrolled",
              .title = msg("recurrent.unrolled"),
              .body = Note{msg("recurrent.unrolled.note")},
              .controls = {"text", "read"}});
  for (const std::string_view name : cell_names) {
    Weights weights(scene.whole("seed"));
    std::vector<Tensor> states;
    for (const CellState& state :
         RecurrentCell(weights, "cell", cell_named(name), dim, dim).unroll(tape, inputs))
      states.push_back(state.hidden);
    const std::string cell(name);
    const MatrixPtr values = share(tape.stack(states)->value);
    report.add(
        {.id = "unrolled." + cell,
         .title = msg("choice.cell." + cell),
         .caption = msg("recurrent.cell." + cell),
         .span = 4,
         .body = Heatmap{values, Meaning::signed_value, 1, token_axis(msg("axis.token"), "token", words),
                         column_axis(), [read](int t, int /*column*/) { return t >= read; },
                         [=](int t, int c) {
                           return t < read ? msg("recurrent.state", words[t], c, (*values)(t, c))
                                           : msg("recurrent.unread");
                         }}});
  }
}

Text add_weaknesses(const Scene& scene, Assets& assets, Report& report) {
  const JobState<Memories>& measured =
      assets.job(MemoryRequest{.seed = static_cast<uint64_t>(scene.whole("seed"))});
  report.add({.id = "weaknesses",
              .title = msg("recurrent.weaknesses"),
              .body = Note{msg("recurrent.weaknesses.note")}});
  const std::pair<std::string, std::vector<double> Memory::*> measures[] = {
      {"influence", &Memory::influence}, {"gradient", &Memory::gradient}, {"depth", &Memory::depth}};
  for (const auto& [measure, curve] : measures) {
    const bool of_length = curve == &Memory::depth;
    Lines lines{
        {.title = msg(of_length ? "axis.length" : "axis.steps_back"), .link = of_length ? "tokens" : "back"},
        {.title = msg("axis." + measure), .logarithmic = !of_length}};
    for (const std::string_view model : measured_models) {
      const std::vector<double>& values = memory_of(measured.result, model).*curve;
      std::vector<double> y = values;
      // A change this small is lost in float rounding, so the curve ends there.
      if (curve == &Memory::influence)
        y.erase(std::ranges::find_if(y, [](double value) { return value < 1e-5; }), y.end());
      lines.series.push_back(
          {model == "attention" ? msg("recurrent.self_attention") : msg("choice.cell." + std::string(model)),
           counting(static_cast<int>(y.size()), of_length ? 1 : 0),
           {y.begin(), y.end()},
           static_cast<int>(lines.series.size())});
      if (measured.done) report.measures.emplace_back(std::string(model) + "_" + measure, values.back());
    }
    report.add({.id = "weaknesses." + measure,
                .title = msg("recurrent." + measure),
                .caption = msg("recurrent." + measure + ".caption"),
                .span = 4,
                .body = std::move(lines)});
  }
  if (!measured.done) return {};
  const auto kept = [&](const std::string& model) {
    const std::vector<double>& gradient = memory_of(measured.result, model).gradient;
    return format_number(gradient.back() / gradient[1], 2);
  };
  return msg("recurrent.finding.gradient", measured_length - 1, msg("choice.cell." + scene.text("cell")),
             kept(scene.text("cell")), kept("attention"));
}

// Until the reader chooses a part, it is the one that the scene's task was picked to show.
std::string part_in(const Scene& scene) {
  if (scene.text("part") != "by_task") return scene.text("part");
  if (scene.text("task") == "reverse") return "chain";
  return scene.text("task") == "copy" || scene.text("attention") == "none" ? "bottleneck" : "alignment";
}

Figure model_picture(const Scene& scene, Assets& assets, bool attends) {
  std::string attention = "none";
  if (attends) attention = scene.text("attention") == "none" ? "dot" : scene.text("attention");
  const Seq2SeqRequest request = Seq2SeqRequest::from(recipe_with(scene, attention));
  const Seq2SeqRecipe recipe = Seq2SeqRecipe::from(request);
  const JobState<TrainingResult>& run = assets.job(request);
  const Decoded decoded(recipe, run.result.weights.empty() ? run.result.weights_so_far : run.result.weights,
                        input_tokens(scene, *recipe.task));
  return attends ? alignment_picture(scene, decoded, run, recipe.config.attention)
                 : bottleneck_picture(scene, decoded, run);
}

void add_picture(const Scene& scene, Assets& assets, const Words& words, int read, Report& report) {
  const std::string part = part_in(scene);
  Figure picture =
      part == "chain" ? chain_picture(scene, words, read) : model_picture(scene, assets, part == "alignment");
  picture.id = picture_id;
  // The picture takes the field for what it reads, so that the page has it once.
  picture.controls = {part == "chain" ? "text" : "input"};
  for (Figure& figure : report.figures) std::erase(figure.controls, picture.controls[0]);
  picture.views = choice_actions(scene, "part");
  picture.views.erase(picture.views.begin());
  for (Action& view : picture.views) view.selected = view.change[0].second == part;
  report.add(std::move(picture));
}

Report run_recurrent(const Scene& scene, Assets& assets) {
  Report report;
  const Words words = tokenize(scene.text("text"), 64);
  const auto count = static_cast<int>(words.size());
  const int read = scene.text("read").empty() ? count : std::min(scene.count("read"), count);
  report.hints["read"] = {.placeholder = std::to_string(count), .stops = counting(count, 1)};
  report.hints["input"].placeholder = usual_input(scene);

  if (scene.wants("unrolled")) add_unrolled(scene, words, read, report);
  // The finding needs these jobs, so they start whether or not their sections are open.
  const Text weaknesses =
      scene.shows("figures", "weaknesses") ? add_weaknesses(scene, assets, report) : Text();
  const auto basics = std::ssize(report.figures);
  const bool trains = scene.shows("figures", "race") || scene.shows("figures", "decoding");
  const Text race = trains ? add_race(scene, assets, report) : Text();
  // Whoever picks another task has come for the training, so it then goes first.
  const bool training_first = scene.text("task") != "reverse";
  if (training_first) std::ranges::rotate(report.figures, report.figures.begin() + basics);
  report.finding = training_first ? race : sentences({weaknesses, race});
  if (report.finding.empty()) report.finding = msg("recurrent.unrolled.note");
  if (scene.wants(picture_id)) add_picture(scene, assets, words, read, report);
  return report;
}

}  // namespace

Lab recurrent_lab() {
  constexpr Placement figure = Placement::figure;
  std::vector<Parameter> parameters = Seq2SeqRecipe::parameters();
  std::erase_if(parameters, [](const Parameter& parameter) { return parameter.key == "test_lengths"; });
  std::ranges::find(parameters, "attention", &Parameter::key)->placement = figure;
  Parameter text = common::placed(figure, common::text("example.attention"));
  text.resets = {"read"};
  parameters.insert(
      parameters.end(),
      {text,
       {.key = "read", .kind = Kind::integer, .range = {1, 64}, .placement = figure},
       {.key = "input", .placement = figure, .label = "train.input", .resets = {"output_step", "moment"}},
       {.key = "output_step", .kind = Kind::integer, .range = {1, 64}, .placement = figure},
       common::pin("token", 0),
       common::pin("column", 0),
       part_parameter({"by_task", "chain", "bottleneck", "alignment"}),
       moment_parameter()});
  std::ranges::find(parameters, "task", &Parameter::key)->resets.emplace_back("moment");
  return {.id = "recurrent",
          .group = "experiment",
          .parameters = parameters,
          .presets = {{"translate", {{"task", "translate"}, {"cell", "gru"}}},
                      {"hate", {{"task", "translate"}, {"cell", "gru"}, {"input", "我 恨 你"}}},
                      {"copy", {{"task", "copy"}}},
                      {"gates", {{"task", "copy"}, {"cell", "lstm"}}},
                      {"bottleneck", {{"part", "bottleneck"}, {"input", first_letters(12)}}}},
          .figures = {"unrolled", "weaknesses", "race", "decoding", "picture"},
          .sections = {{"states", {"unrolled"}},
                       {"weaknesses", {"weaknesses"}},
                       {"race", {"race"}},
                       {"decoding", {"decoding"}}},
          .upfront = {"cell", "task"},
          .run = run_recurrent,
          .work = Work::training};
}

}  // namespace poslab
