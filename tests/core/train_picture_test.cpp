#include "figure/kinds/table.h"
#include "figure/kinds/token_row.h"
#include "model/tokens.h"
#include "pictures.h"
#include "training/transformer_run.h"

namespace poslab {
namespace {

std::string symbol_of(const Report& report, const std::string& id) {
  return mark_in(report, id).text.in(Lang::en);
}

}  // namespace

TEST_CASE("train picture: every answer stands in the input where its task says") {
  Random random(1);
  for (const Task& task : tasks()) {
    if (task.on_words) continue;
    const std::vector<int> input = task.draw(random, 24);
    const std::vector<int> answers = task.answer(input);
    for (int t = 0; t < std::ssize(answers); ++t) {
      if (answers[t] >= 0)
        CHECK(task.symbol(input.at(task.source(input, t))).back() == task.answers[answers[t]]);
    }
  }
}

TEST_CASE("train picture: a run keeps a snapshot at each of the player's stops") {
  const TransformerRequest request =
      TransformerRequest::from({{"length", "4"}, {"dim", "4"}, {"steps", "23"}, {"test_lengths", "4"}});
  const TableStore tables;
  const auto run = transformer_run(request, tables);
  JobState<TrainingResult> state;
  while (!state.done) run->step(state);
  std::vector<int> steps;
  for (const Snapshot& snapshot : state.result.snapshots) steps.push_back(snapshot.step);
  CHECK(steps == std::vector{0, 10, 20, 23});
  CHECK(steps == TransformerRecipe::from(request).snapshot_steps());
  CHECK(TransformerRecipe::from(TransformerRequest::from({{"steps", "20000"}})).snapshot_steps().size() < 30);
}

TEST_CASE("train picture: a lane has the model's own answers, truly marked, and its scores") {
  const std::string link = "lab=train&task=lookback&compare=&length=4&dim=4&heads=1&steps=10";
  const Report report = report_of(link);
  std::string input;
  for (int t = 0; t < 16; ++t) input += symbol_of(report, mark_id("input", t));
  const Report probed = report_of(link + "&moment=0&text=" + input);
  const Words& said = figure(probed, "probe.answer").body.as<TokenRow>()->tokens;
  int changed_by_training = 0;
  for (int t = 2; t < 16; ++t) {
    const std::string id = mark_id("answer.0", t);
    CHECK(symbol_of(report, id) == said[t]);
    CHECK((mark_in(report, id).values.at(0) == 1) == (said[t][0] == input[t - 2]));
    CHECK(mark_in(report, mark_id("copy", t)).from == mark_id("input", t - 2));
    changed_by_training += symbol_of(probed, id) == said[t] ? 0 : 1;
  }
  CHECK(changed_by_training > 0);
  CHECK(mark_in(report, "score.0.0").values.at(0) == measure(report, "accuracy_0_4"));
  CHECK(mark_in(report, "score.0.1").values.at(0) == measure(report, "accuracy_0_16"));
  CHECK_THROWS(mark_in(probed, "score.0.1"));  // nothing was tested yet at that moment
  CHECK(layout_faults(report, Lang::en) + layout_faults(probed, Lang::zh) == "");
}

TEST_CASE("train picture: a blind model gives twins one answer, and a failed run says so") {
  const Report report =
      report_of("lab=train&encoding=none&compare=formula(1e30*pos/32)&steps=10&length=4&dim=4");
  CHECK(symbol_of(report, "answer.0.0") == symbol_of(report, "answer.0.1"));
  CHECK(symbol_of(report, "wanted.0") != symbol_of(report, "wanted.1"));
  CHECK(std::ranges::count(marks_of(picture(report)), "train.stopped",
                           [](const MarkNode* node) { return node->text.id(); }) == 1);
  CHECK(layout_faults(report, Lang::en) + layout_faults(report, Lang::zh) == "");
}

TEST_CASE("train picture: only a symmetric bias without a mask is said to miss direction") {
  const auto says = [](const std::string& scene, const std::string& words) {
    const Report report =
        report_of("lab=train&figures=picture&compare=&length=4&dim=4&heads=1&steps=1&" + scene);
    return has(symbol_of(report, "remark"), words);
  };
  CHECK(says("encoding=alibi", "Guessing gets 50%. ALiBi sees distance but not direction"));
  CHECK(says("encoding=alibi&task=lookback", "Guessing gets 10%. The percentages"));
  CHECK_FALSE(says("encoding=t5", "direction"));
  CHECK_FALSE(says("encoding=alibi&causal=true", "direction"));
}

TEST_CASE("train: a variation that changes nothing says so, and a leak needs a mask") {
  const auto says = [](const std::string& scene, const std::string& words) {
    const Report report = report_of("lab=train&figures=picture&compare=&length=4&dim=4&steps=1&" + scene);
    return has(report.finding.in(Lang::en) + symbol_of(report, "remark"), words);
  };
  CHECK(says("task=next&versus=leak", "once the future is hidden"));
  CHECK_FALSE(says("versus=leak", "once the future is hidden"));
  CHECK_FALSE(says("versus=leak", "only in training"));
  CHECK(says("versus=leak", "nothing can leak"));
  CHECK(says("task=lookback&versus=causal", "causal mask already"));
  CHECK_FALSE(says("versus=causal", "causal mask already"));
}

TEST_CASE("train: the examples of a grid are as wide as the grid that is trained on") {
  const Report report = report_of("lab=train&task=above&compare=&dim=4&heads=1&steps=1&figures=examples");
  const std::vector<Cell>& row = figure(report, "examples").body.as<Table>()->rows.at(0);
  CHECK(row.at(1).text.in(Lang::en) == "· · · · " + row.at(0).text.in(Lang::en).substr(0, 23));
}

TEST_CASE("train picture: a model that has only the trained length is not said to be untested") {
  const Report report = report_of(
      "lab=train&compare=&steps=1&length=4&encoding=table(%22task%3Dorder%26length%3D4%26steps%3D1%22)");
  REQUIRE(has(report.finding.in(Lang::en), "it scores"));
  CHECK(has(figure(report, "picture").caption.in(Lang::en), "only at the length"));
}

TEST_CASE("train: a blank input is no input") {
  CHECK_NOTHROW(report_of("lab=train&task=lookback&compare=&length=4&dim=4&steps=1&figures=probe&text=+"));
}

TEST_CASE("train picture: it fits before any run has begun, for the largest fields and lengths") {
  const std::string crowd = "&compare=none;learned;rope;alibi;t5&versus=scale_embeddings&seeds=5";
  for (const std::string& scene :
       {std::string("task=order"), "length=64" + crowd, "length=8" + crowd, "task=next&length=64" + crowd,
        std::string("task=fill&length=5&compare=")}) {
    CAPTURE(scene);
    TableStore tables;
    Assets assets(tables);
    const Report report =
        catalog().run(catalog().scene(read_link("lab=train&figures=picture&" + scene)), assets);
    CHECK(layout_faults(report, Lang::en) + layout_faults(report, Lang::zh) == "");
  }
}

}  // namespace poslab
