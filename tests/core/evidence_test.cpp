// Seeds, the task `recall`, and the probe for position.
#include "api/train.h"
#include "figure/report_forms.h"
#include "labs/train/standing.h"
#include "pictures.h"
#include "recordings.h"

namespace poslab {

TEST_CASE("evidence: of all ways to deal eight scores to two models, just two rank them") {
  int ranked = 0;
  int deals = 0;
  for (unsigned hand = 0; hand < 256; ++hand) {
    std::array<std::vector<double>, 2> scores;
    for (unsigned i = 0; i < 8; ++i) scores.at((hand >> i) & 1U).push_back(0.1 * i);
    if (scores[0].size() != 4) continue;
    ++deals;
    ranked += is_ahead(scores[0], scores[1]) || is_ahead(scores[1], scores[0]) ? 1 : 0;
  }
  CHECK(deals == 70);
  CHECK(ranked == 2);
  CHECK_FALSE(is_ahead({1, 1, 1}, {0, 0, 0}));
  CHECK_FALSE(is_ahead({1, 1, 1, 1}, {0, 0, 0}));  // one of its runs failed
  CHECK_FALSE(is_ahead({1, 1, 1, 1}, {0.995, 0.995, 0.995, 0.995}));
}

TEST_CASE("evidence: a finding ranks only what the seeds separate") {
  const auto said = [](const std::vector<SeedScores>& entries) {
    CHECK_NOTHROW(standing(entries, "Here").in(Lang::zh));
    return standing(entries, "Here").in(Lang::en);
  };
  const SeedScores high{"A", {0.9, 0.9, 0.9, 0.7}};
  const SeedScores close{"B", {0.8, 0.6, 0.6, 0.6}};
  const SeedScores low{"C", {0.5, 0.5, 0.5, 0.5}};
  CHECK(said({close, high}) == "Here, the seeds do not separate A (85%) from B (65%).");
  CHECK(said({low, close, high}) ==
        "Here, A (85%) is ahead of C (50%). The seeds do not separate it from B (65%).");
  CHECK(said({{"C", {0.1}}, {"A", {1.0}}}) == "Here, the scores are: C (10%), A (100%).");
  CHECK(has(ranking_rule(1).in(Lang::en), "One seed cannot tell"));
}

TEST_CASE("evidence: a race exports each seed's own run") {
  const Report report = report_of(
      "lab=train&figures=results,picture&task=fill&compare=&length=4&dim=4&heads=1&steps=1&seeds=2&seed="
      "4294967295");
  const std::string csv = figure_csv(figure(report, "results"), {}, Lang::en);
  CHECK(csv.starts_with("name,encoding,seed,length,accuracy\n"));
  CHECK(std::ranges::count(csv, '\n') == 1 + 2 * 3);

  Context context;
  const TrainingResult alone = api::train(TransformerRequest::from({{"task", "fill"},
                                                                    {"length", "4"},
                                                                    {"dim", "4"},
                                                                    {"heads", "1"},
                                                                    {"steps", "1"},
                                                                    {"test_lengths", "4"}}),
                                          context);
  CHECK(has(csv, "\"sinusoidal\",0,4," + exact_number(alone.by_length[0]) + "\n"));
  CHECK(has(csv, "\"sinusoidal\",4294967295,16,"));
  const std::vector<double>& bar = mark_in(report, "score.0.0").values;  // the mean, and then each seed
  CHECK(bar == std::vector{(bar.at(1) + bar.at(2)) / 2, bar[1], alone.by_length[0]});
}

TEST_CASE("evidence: recall asks for the digit that a letter had last") {
  const Task& task = find_task("recall");
  const auto token = [&](std::string_view symbol) { return static_cast<int>(task.symbols.find(symbol) / 2); };
  const std::vector<int> input = {token("a?"), token("c7"), token("a2"), token("c?"),
                                  token("c?"), token("c0"), token("c?"), token("a?")};
  CHECK(task.answer(input) == std::vector{-1, -1, -1, 7, 7, -1, 0, 2});
  CHECK(task.source(input, 7) == 2);
  Random random(1);
  for (const int length : {2, 5, 64})
    CHECK(std::ranges::count(task.answer(task.draw(random, length)), -1) == std::min(6, length / 2));
}

TEST_CASE("evidence: the probe is NumPy's least squares") {
  const Json recorded = read_json(*disk_files(), "tests/fixtures/position_probe.json", 1 << 20);
  const std::vector<float> values = floats_of(recorded["states"]);
  const auto dim = static_cast<int>(recorded["dim"].number);
  const ProbeScore score = probe_states({static_cast<int>(values.size()) / dim, dim, values},
                                        static_cast<int>(recorded["length"].number));
  CHECK(score.r2 == Approx(recorded["r2"].number).epsilon(1e-5));
  for (size_t i = 0; i < score.mean.size(); ++i) {
    CHECK(score.mean[i] == Approx(recorded["mean"].items.at(i).number).epsilon(1e-5));
    CHECK(score.deviation[i] == Approx(recorded["deviation"].items.at(i).number).epsilon(1e-5));
  }
}

TEST_CASE("sweep: evidence: with no encoding, only a causal mask lets a probe find position") {
  const Report report = report_of(
      "lab=train&task=lookback&encoding=none&compare=sinusoidal&length=8&steps=100&position_probe=true");
  for (const char* blind : {"r2_0_trained_0", "r2_0_untrained_0", "r2_0_unmasked_0", "r2_0_unmasked_1"})
    CHECK(std::abs(measure(report, blind)) < 0.05);
  CHECK(measure(report, "r2_0_untrained_1") > 0.1);
  CHECK(measure(report, "r2_0_trained_1") > measure(report, "r2_0_untrained_1"));
  CHECK(measure(report, "r2_1_trained_0") > 0.9);  // sinusoids are there from the start
  CHECK(has(report.finding.in(Lang::en), "The causal mask is the cause"));
  CHECK_NOTHROW(report.finding.in(Lang::zh));
  const Report by_blocks =
      report_of("lab=train&task=lookback&encoding=none|none&compare=&length=8&steps=40&position_probe=true");
  CHECK(has(by_blocks.finding.in(Lang::en), "The causal mask is the cause"));
}

}  // namespace poslab
