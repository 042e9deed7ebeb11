#include "labs/train/hidden_positions.h"

#include <algorithm>

#include "base/numbers.h"
#include "figure/kinds/table.h"
#include "labs/train/contestant_recipe.h"

namespace poslab {
namespace {

using ProbeScores = std::vector<ProbeScore> PositionProbe::*;

// For each seed that has been probed.
std::vector<double> r2_of(const Contestant& contestant, ProbeScores scores, int blocks) {
  std::vector<double> all;
  for (const JobState<TrainingResult>* run : contestant.runs) {
    const std::vector<ProbeScore>& probed = run->result.position_probe.*scores;
    if (blocks < std::ssize(probed)) all.push_back(probed[blocks].r2);
  }
  return all;
}

Text mean_r2(const std::vector<double>& r2) { return format_fixed(mean_of(r2), 2); }

Text r2_with_range(const std::vector<double>& r2) {
  constexpr double worth_showing = 0.02;
  const auto [low, high] = std::ranges::minmax(r2);
  if (high - low < worth_showing) return mean_r2(r2);
  return msg("train.position.spread", mean_r2(r2), format_fixed(low, 2), format_fixed(high, 2));
}

Text depth_name(int blocks) {
  return blocks == 0 ? msg("train.position.input") : msg("train.position.block", blocks);
}

bool has_no_positions(const Contestant& contestant) {
  return std::ranges::all_of(recipe_of(contestant).spec.encodings(),
                             [](const Encoding& block) { return block.hooks() == 0 && block.window == 0; });
}

Text probe_finding(const Contestant& contestant, int layers) {
  constexpr double clear = 0.05;  // where there is nothing to find, R² stays within about 0.02 of 0
  const auto input = r2_of(contestant, &PositionProbe::trained, 0);
  const auto trained = r2_of(contestant, &PositionProbe::trained, layers);
  const auto untrained = r2_of(contestant, &PositionProbe::untrained, layers);
  const auto unmasked = r2_of(contestant, &PositionProbe::unmasked, layers);
  const char* verdict = "train.position.not_found";
  if (std::ranges::min(trained) > clear)
    verdict = has_no_positions(contestant) ? "train.position.by_mask" : "train.position.found";
  return sentences(
      {msg(verdict, contestant.name), msg("train.position.scores", mean_r2(input), mean_r2(trained),
                                          mean_r2(untrained), mean_r2(unmasked))});
}

// The mean prediction for each position, moved by so many standard deviations.
Series predictions(const ProbeScore& score, Series series, double deviations = 0) {
  for (size_t i = 0; i < score.mean.size(); ++i) {
    series.x.push_back(static_cast<double>(i));
    series.y.push_back(static_cast<float>(score.mean[i] + deviations * score.deviation[i]));
  }
  return series;
}

Figure predicted_positions(const PositionProbe& probe, int length) {
  Lines lines{{.title = msg("train.position.true"), .link = "probed"},
              {.title = msg("train.position.predicted")}};
  const int layers = static_cast<int>(probe.trained.size()) - 1;
  constexpr int first_block_colour = 2;
  constexpr int grey = 7;
  for (int blocks = 0; blocks <= layers; ++blocks) {
    lines.series.push_back(predictions(
        probe.trained[blocks],
        {.name = depth_name(blocks), .colour = blocks == 0 ? 0 : first_block_colour + blocks - 1}));
  }
  lines.series.push_back(
      predictions(probe.untrained.back(),
                  {.name = msg("train.position.untrained"), .colour = 1, .stroke = Stroke::dashed}));
  lines.series.push_back(
      predictions(probe.unmasked.back(),
                  {.name = msg("train.position.unmasked"), .colour = grey, .stroke = Stroke::dashed}));
  Series perfect{.name = msg("train.position.perfect"), .colour = grey, .stroke = Stroke::dots};
  for (int position = 0; position < length; ++position) {
    perfect.x.push_back(position);
    perfect.y.push_back(static_cast<float>(position));
  }
  lines.series.push_back(std::move(perfect));
  for (const double side : {-1.0, 1.0})
    lines.series.push_back(predictions(
        probe.trained.back(), {.colour = first_block_colour + layers - 1, .stroke = Stroke::faint}, side));
  return {.id = "position_probe.predicted",
          .title = msg("train.position.figure"),
          .caption = msg("train.position.figure.caption"),
          .span = 6,
          .body = std::move(lines)};
}

Figure probe_table(const Contestant& contestant, int layers) {
  Table table{.header = {Text("R²")}};
  for (const ProbedModel& model : probed_models)
    table.header.push_back(msg(std::string("train.position.") + model.name));
  for (int blocks = 0; blocks <= layers; ++blocks) {
    std::vector<Cell>& row = table.rows.emplace_back(1, Cell{depth_name(blocks)});
    for (const ProbedModel& model : probed_models)
      row.push_back({r2_with_range(r2_of(contestant, model.scores, blocks))});
  }
  return {.id = "position_probe.scores",
          .title = msg("train.position.table"),
          .caption = msg("train.position.table.caption"),
          .span = 6,
          .body = std::move(table)};
}

void add_probe_measures(const std::vector<Contestant>& field, Report& report) {
  for (size_t i = 0; i < field.size(); ++i) {
    for (const auto& [name, scores] : probed_models) {
      for (int blocks = 0;; ++blocks) {
        const std::vector<double> r2 = r2_of(field[i], scores, blocks);
        if (r2.empty()) break;
        report.measures.emplace_back("r2_" + std::to_string(i) + "_" + name + "_" + std::to_string(blocks),
                                     mean_of(r2));
      }
    }
  }
}

}  // namespace

void add_position_probe(const Scene& scene, const std::vector<Contestant>& field,
                        const TransformerRecipe& recipe, Report& report) {
  Figure note{
      .id = "position_probe", .title = msg("train.position"), .body = Note{msg("train.position.note")}};
  if (!recipe.position_probe) {
    note.actions = {{msg("train.position.run"), {{"position_probe", "true"}}}};
    report.add(std::move(note));
    return;
  }
  const size_t index = std::min<size_t>(scene.count("inspect"), field.size() - 1);
  const Contestant& chosen = field[index];
  const auto probed = std::ranges::find_if(
      chosen.runs, [](const auto* run) { return !run->result.position_probe.trained.empty(); });
  if (probed == chosen.runs.end())
    note.body =
        Note{sentences({msg("train.position.note"), chosen.done() ? chosen.error() : msg("runs.wait")})};
  for (size_t i = 0; field.size() > 1 && i < field.size(); ++i)
    note.actions.push_back({field[i].name, {{"inspect", std::to_string(i)}}, i == index});
  report.add(std::move(note));

  add_probe_measures(field, report);
  if (probed == chosen.runs.end()) return;
  const PositionProbe& probe = (*probed)->result.position_probe;
  const int depth = static_cast<int>(probe.trained.size()) - 1;
  if (chosen.done()) report.finding = sentences({probe_finding(chosen, depth), report.finding});
  if (!scene.wants("position_probe")) return;
  report.add(predicted_positions(probe, recipe.length));
  report.add(probe_table(chosen, depth));
}

}  // namespace poslab
