#include <set>

#include "base/strings.h"
#include "figure/kinds/lines.h"
#include "figure/kinds/table.h"
#include "mixed_schemes.h"
#include "numeric/kernels.h"
#include "runtime/jobs.h"
#include "runtime/session.h"
#include "small_models.h"
#include "support.h"
#include "training/grammar.h"
#include "training/pair_tasks.h"
#include "training/seq2seq_run.h"
#include "training/transformer_run.h"

namespace poslab {
namespace {

// Nudges up to `most` entries of each matrix, and returns how far the worst slope is from its gradient.
double worst_slope(const SmallModel& model, size_t most) {
  const auto loss = [&] {
    Tape tape;
    const Matrix& result = model.loss(tape)->value;
    return dot(result.values(), Matrix(result.rows(), result.cols(), 1).values());
  };
  Tape tape;
  tape.backward(model.loss(tape));
  double worst = 0;
  for (auto& [name, node] : model.weights.all()) {
    const std::span<float> values = node.value.values();
    for (size_t i = 0; i < values.size(); i += 1 + values.size() / most) {
      constexpr float nudge = 2e-3F;
      const float original = std::exchange(values[i], values[i] + nudge);
      const double above = loss();
      values[i] = original - nudge;
      const double slope = (above - loss()) / (2 * nudge);
      values[i] = original;
      worst = std::max(worst, std::abs(slope - node.gradient().values()[i]) / (1 + std::abs(slope)));
    }
  }
  return worst;
}

template <class Request>
TrainingResult finished(const std::string& link) {
  Context context;
  Assets assets(context.tables);
  const Request request = Request::from(read_link(link));
  assets.job(request);
  assets.end_run();
  finish_jobs(assets, context);
  return assets.job(request).result;
}

template <class Request>
void check_seeded(const std::string& link) {
  const TrainingResult first = finished<Request>(link);
  REQUIRE_FALSE(first.weights.empty());
  CHECK((pack(first) == pack(finished<Request>(link))));
  CHECK(first.loss != finished<Request>(link + "&seed=1").loss);
}

}  // namespace

TEST_CASE("the sigmoid kernel agrees with its oracle") {
  Matrix x = Random(13).normal(1, 101, 20);
  Matrix expected = x;
  for (float& value : expected.values())
    value = static_cast<float>(1 / (1 + std::exp(-static_cast<double>(value))));
  sigmoid(x.values());
  CHECK(gap(x, expected) < 2e-7);
}

TEST_CASE("every operation's gradient agrees with finite differences") {
  using Operation = std::function<Tensor(Tape&, Tensor, Tensor)>;
  const Spec rope = Spec::parse("rope");
  const std::map<std::string, Operation> operations = {
      {"linear", [](Tape& t, Tensor a, Tensor b) { return t.linear(a, t.rows(b, 0, 4), t.rows(b, 5, 1)); }},
      {"add", [](Tape& t, Tensor a, Tensor b) { return t.add(t.scale(a, 3), b, -2); }},
      {"times", [](Tape& t, Tensor a, Tensor b) { return t.times(a, b); }},
      {"relu", [](Tape& t, Tensor a, Tensor) { return t.activate(a, Activation::relu); }},
      {"gelu", [](Tape& t, Tensor a, Tensor) { return t.activate(a, Activation::gelu); }},
      {"gelu_tanh", [](Tape& t, Tensor a, Tensor) { return t.activate(a, Activation::gelu_tanh); }},
      {"silu", [](Tape& t, Tensor a, Tensor) { return t.activate(a, Activation::silu); }},
      {"linear_transposed", [](Tape& t, Tensor a, Tensor b) { return t.linear_transposed(a, b); }},
      {"rms", [](Tape& t, Tensor a, Tensor b) { return t.normalize(a, t.rows(b, 0, 1), nullptr); }},
      {"grouped heads",
       [](Tape& t, Tensor a, Tensor b) {
         static const Spec rope = Spec::parse("rope(scaling=yarn, factor=4, original=8)");
         return attend(t, t.concat({a, b}), b, a, AttentionPositions::both(Positions::consecutive(6)),
                       rope.encoding(), {.heads = 2, .mask = {.causal = true}});
       }},
      {"tanh, sigmoid", [](Tape& t, Tensor a, Tensor b) { return t.concat({t.tanh(a), t.sigmoid(b)}); }},
      {"softmax", [](Tape& t, Tensor a, Tensor) { return t.softmax(a); }},
      {"normalize",
       [](Tape& t, Tensor a, Tensor b) { return t.normalize(a, t.rows(b, 0, 1), t.rows(b, 1, 1)); }},
      {"gather, mean_pool",
       [](Tape& t, Tensor a, Tensor b) { return t.stack({t.gather(a, {2, 2, 5}), t.mean_pool(b, 3)}); }},
      {"dot_scores", [](Tape& t, Tensor a, Tensor b) { return t.dot_scores(a, t.rows(b, 0, 2)); }},
      {"weighted_sum",
       [](Tape& t, Tensor a, Tensor b) { return t.weighted_sum(a, t.columns(t.rows(b, 0, 2), 1, 3)); }},
      {"cross_entropy", [](Tape& t, Tensor a, Tensor) { return t.cross_entropy(a, {0, 3, -1, 2, 2, 1}); }},
      {"attend", [&](Tape& t, Tensor a, Tensor b) {
         return attend(t, a, b, t.times(a, b), AttentionPositions::both(Positions::consecutive(3)),
                       rope.encoding(), {.heads = 2, .mask = {.causal = true, .lookahead = 1}});
       }}};
  for (const auto& item : operations) {
    Weights weights(2);
    const Tensor a = weights.embedding("a", 6, 4);
    const Tensor b = weights.embedding("b", 6, 4);
    const auto weighted = [&](Tape& tape) {
      const Tensor result = item.second(tape, a, b);
      return tape.times(result, tape.constant(Random(3).normal(result->value.rows(), result->value.cols())));
    };
    INFO(item.first);
    CHECK(worst_slope({weights, weighted}, 99) < 2e-3);
  }
}

TEST_CASE("every model's gradients agree with finite differences") {
  const Sequences tokens = {{1, 4, 0, 2}, {3, 3, 1, 0}};
  const std::vector<std::vector<Encoding>> stacks = {{encoding_of("learned")},
                                                     {encoding_of("alibi")},
                                                     {encoding_of("t5")},
                                                     {rope_with_t5(), encoding_of("t5")}};
  for (const std::vector<Encoding>& encodings : stacks) {
    TransformerConfig config = small_config(false);
    config.layers = 2;
    config.concatenate = config.scale_embeddings = true;
    CHECK(worst_slope(small_transformer(config, encodings, tokens, tokens), 3) < 3e-3);
  }
  TransformerConfig qwen3 = small_config(false);
  qwen3.head_norm = qwen3.rms_norm = qwen3.pre_norm = qwen3.gated = true;
  qwen3.activation = Activation::silu;
  qwen3.key_heads = 1;
  CHECK(worst_slope(small_transformer(qwen3, {encoding_of("rope")}, tokens, tokens), 5) < 3e-3);
  for (const std::string_view cell : cell_names) {
    for (const char* attention : {"none", "dot", "additive"})
      CHECK(worst_slope(small_seq2seq(std::string(cell), attention, tokens, tokens), 2) < 1e-3);
  }
}

TEST_CASE("the tasks ask what they say") {
  using Tokens = std::vector<int>;
  CHECK(find_task("order").answer({3, 9, 8}) == Tokens{1});
  CHECK(find_task("lookback").answer({5, 6, 7, 8}) == Tokens{-1, -1, 5, 6});
  CHECK(find_task("fill").answer({4, 10, 10, 2, 10}) == Tokens{-1, 4, 4, -1, 2});
  CHECK(find_task("first").answer({4, 1, 2}) == Tokens{-1, 4, 4});
  CHECK(find_task("next").answer({4, 1, 2}) == Tokens{1, 2, -1});
}

TEST_CASE("no held-out sentence is ever trained on, and an unknown word is named") {
  const PairTask& task = find_pair_task("translate");
  Random random(14);
  std::set<std::vector<int>> held_out;
  for (const int length : task.usual_tests) {
    for (const Pairs& pairs : task.exam(random, length))
      held_out.insert(pairs.sources.begin(), pairs.sources.end());
  }
  CHECK(held_out.contains(task.read("猫 坐在 帽子 上")));
  CHECK(held_out.contains(task.read("我恨你")));
  for (int batch = 0; batch < 50; ++batch) {
    CHECK(std::ranges::none_of(task.training_batch(random, 32).sources,
                               [&](const auto& source) { return held_out.contains(source); }));
  }
  CHECK(task.source_words.size() == 29);  // as the lab says
  CHECK(refusal([&] { task.read("我 恨 熊猫"); }) == Contains("“熊猫” is outside"));
  CHECK(refusal([&] { task.read("我喜欢你"); }) == Contains("“喜欢” is outside"));
}

// That the full recipes learn is tested in tests/cli, where the build is fast.
TEST_CASE("the same seed gives the same run") {
  check_seeded<TransformerRequest>("steps=10&test_lengths=8");
  check_seeded<Seq2SeqRequest>("steps=3&test_lengths=2");
}

TEST_CASE("a run that diverges is reported, and the others go on") {
  const Report report =
      report_of("lab=train&encoding=none&compare=formula(1e30*pos/32)&steps=10&length=4&dim=4");
  CHECK(has(report.finding.in(Lang::en), "1e30*pos/32 stopped: Training diverged at step 1."));
  CHECK(measure(report, "accuracy_0_4") == 0.5);
}

TEST_CASE("a trained table goes to other labs, and a link to it trains it again") {
  const std::string recipe = "lab=train&encoding=learned&compare=&steps=10&length=4&dim=4&seed=5";
  const Report trained = report_of(recipe);
  CHECK(largest(cells(trained, "learned.change")) > 0.01);
  const std::string link =
      catalog()
          .scene(changed(catalog().scene(read_link(recipe)), figure(trained, "learned").actions.at(0).change))
          .link();
  CHECK(cells(report_of(link), "table") == cells(trained, "learned.table"));
  CHECK(refusal([&] { report_of(link + "&dim=6"); }) == Contains("4 wide, not 6"));
  CHECK(refusal([] { report_of("encoding=table(mine)"); }) == Contains("no table “mine”"));
}

TEST_CASE("the numbers that a bias learns are shown, for each head") {
  const std::string race =
      "lab=train&task=fill&compare=alibi&steps=10&heads=2&encoding=bias(\"-a * abs(q - k) - 0 * c\", a=0.5, "
      "c=3)";
  const Table learned = *figure(report_of(race), "learned.numbers").body.as<Table>();
  // b is not in the formula, and c has no gradient. Ten steps of Adam at 0.01 move a by little more than 0.1.
  REQUIRE(learned.header.size() == 4);
  CHECK(learned.header[3].in(Lang::en) == "c");
  CHECK(learned.rows.size() == 2);
  for (const auto& row : learned.rows) {
    const double moved = std::abs(std::stod(row[2].text.in(Lang::en)) - 0.5);
    CHECK((moved > 0 && moved < 0.15));
    CHECK(row[3].text.in(Lang::en) == "3");
  }
}

TEST_CASE("recurrent: gradients fade, and the steps run one after another") {
  const Report report = report_of("lab=recurrent&figures=weaknesses");
  CHECK(measure(report, "rnn_gradient") < 1e-4 * measure(report, "attention_gradient"));
  CHECK(measure(report, "rnn_influence") < 1e-4 * measure(report, "attention_influence"));
  CHECK(measure(report, "lstm_gradient") > 10 * measure(report, "rnn_gradient"));
  const auto& depths = *figure(report, "weaknesses.depth").body.as<Lines>();
  CHECK(depths.series.front().y.back() == 30 * depths.series.front().y.front());
  CHECK(depths.series.back().y.back() == depths.series.back().y.front());
}

}  // namespace poslab
