#include "labs/recurrent/race.h"

#include <algorithm>
#include <array>

#include "labs/recurrent/decoding.h"
#include "labs/shared/runs.h"
#include "training/seq2seq_run.h"

namespace poslab {
namespace {

Text race_finding(const std::vector<Contestant>& field, const PairTask& task, Report& report) {
  if (!std::ranges::all_of(field, &Contestant::done)) return msg("runs.training");
  if (!failures_of(field).empty()) return failures_of(field);
  std::vector<Text> scores;
  for (const Contestant& contestant : field) {
    const TrainingResult& run = contestant.runs[0]->result;
    const std::vector<double>& lengths = run.lengths;
    const double score = task.end
                             ? run.sentences->share()
                             : run.by_length.at(std::ranges::find(lengths, task.longest) - lengths.begin());
    report.measures.emplace_back("accuracy_" + poslab::field(contestant.recipe, "attention", "dot"), score);
    scores.push_back(percent(score));
  }
  const Text what = task.end ? msg("recurrent.finding.held_out", field[0].runs[0]->result.sentences->total)
                             : msg("recurrent.finding.tokens", task.longest);
  return sentences(
      {msg("recurrent.finding.race", what, scores[0], scores[1], scores[2]), msg("runs.this_task")});
}

void add_race_figures(const Scene& scene, const std::vector<Contestant>& field, const Seq2SeqRecipe& recipe,
                      Report& report) {
  const PairTask& task = *recipe.task;
  report.add({.id = "race",
              .title = msg("recurrent.race"),
              .body = Note{sentences({msg("task." + scene.text("task")), msg("recurrent.race.note")})}});
  Figure loss = learning_curves(field, recipe.schedule.steps).front();
  loss.id = "race.loss";
  report.add(std::move(loss));
  const Axis lengths{.title = msg("axis.length"),
                     .link = "tested",
                     .range = Range{1.0 * task.usual_tests.front(), 1.0 * task.usual_tests.back()}};
  Lines accuracy =
      race_lines(field, &TrainingResult::lengths, &TrainingResult::by_length, lengths, accuracy_axis(), 100);
  accuracy.shade = Range{0, 1.0 * task.longest};
  report.add({.id = "race.lengths",
              .title = msg(task.end ? "recurrent.sentences" : "recurrent.tokens"),
              .caption = msg("runs.shaded"),
              .span = 6,
              .body = std::move(accuracy)});
}

}  // namespace

Fields recipe_with(const Scene& scene, const std::string& attention) {
  return recipe_in(scene, Seq2SeqRecipe::parameters(), {{"attention", attention}});
}

Text add_race(const Scene& scene, Assets& assets, Report& report) {
  const Seq2SeqRecipe recipe =
      Seq2SeqRecipe::from(Seq2SeqRequest::from(recipe_in(scene, Seq2SeqRecipe::parameters(), {})));
  const PairTask& task = *recipe.task;
  report.hints["steps"].placeholder = std::to_string(recipe.schedule.steps);
  std::vector<Contestant> field;
  const JobState<TrainingResult>* chosen = nullptr;
  for (const std::string& attention : scene.find("attention")->choices) {
    const Fields fields = recipe_with(scene, attention);
    field.push_back({msg("choice.attention." + attention),
                     std::array{7, 4, 6}.at(field.size()),
                     field.size() == 2 ? Stroke::dashed : Stroke::solid,
                     fields,
                     {&assets.job(Seq2SeqRequest::from(fields))}});
    if (attention == scene.text("attention")) chosen = field.back().runs[0];
  }

  if (scene.wants("race")) add_race_figures(scene, field, recipe, report);
  if (scene.wants("decoding")) add_decoding(scene, recipe, chosen->result.weights, report);
  return race_finding(field, task, report);
}

}  // namespace poslab
