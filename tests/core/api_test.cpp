// The functions of api/, called as a C++ program would call them.
#include <cstring>
#include <numeric>

#include "api/attend.h"
#include "api/attention.h"
#include "api/check.h"
#include "api/diagnose.h"
#include "api/inspect.h"
#include "api/run.h"
#include "api/show.h"
#include "api/table.h"
#include "api/train.h"
#include "numeric/random.h"
#include "support.h"

namespace poslab {
namespace {

struct ProgressLog {
  std::vector<double> shares;

  Progress listener() {
    return [this](double share) { shares.push_back(share); };
  }
  bool rises_to_one() const {
    return !shares.empty() && shares.front() >= 0 && std::ranges::is_sorted(shares) && shares.back() == 1;
  }
};

constexpr const char* tiny_llama_config = R"({"model_type": "llama", "vocab_size": 8, "hidden_size": 8,
  "intermediate_size": 8, "num_attention_heads": 2, "num_hidden_layers": 1, "rope_theta": 100,
  "tie_word_embeddings": true})";

// In the folder "tiny", with random weights and every size 8.
void hold_tiny_llama(Context& context) {
  Random random(1);
  std::string header;
  std::string data;
  const auto add_tensor = [&](const std::string& name, int rows) {
    const Matrix values = random.normal(rows, 8);
    const size_t start = data.size();
    data.append(reinterpret_cast<const char*>(values.values().data()), values.values().size_bytes());
    header += (header.empty() ? "{\"" : ",\"") + name + R"(.weight":{"dtype":"F32","shape":)" +
              (rows == 1 ? "[8]" : "[8,8]") + R"(,"data_offsets":[)" + std::to_string(start) + "," +
              std::to_string(data.size()) + "]}";
  };
  add_tensor("embed_tokens", 8);
  for (const std::string part : {"q", "k", "v", "o"}) add_tensor("layers.0.self_attn." + part + "_proj", 8);
  for (const std::string part : {"gate", "up", "down"}) add_tensor("layers.0.mlp." + part + "_proj", 8);
  for (const char* name : {"layers.0.input_layernorm", "layers.0.post_attention_layernorm", "norm"})
    add_tensor(name, 1);
  header += "}";
  const uint64_t size = header.size();
  std::string prefix(sizeof size, '\0');
  std::memcpy(prefix.data(), &size, sizeof size);
  context.files.hold("tiny/model.safetensors", prefix + header + data);
  context.files.hold("tiny/config.json", tiny_llama_config);
}

}  // namespace

TEST_CASE("api: table gives the paper's formula, and reads a named table from its own context") {
  Context context;
  const Matrix codes =
      api::table({.encoding = Spec::parse("sinusoidal"), .length = 3, .dim = 4, .start = 7}, context);
  CHECK(gap(codes.view().row_block(2, 1),
            row_of({std::sin(9.0F), std::cos(9.0F), std::sin(0.09F), std::cos(0.09F)})) < 1e-6);

  const api::TableRequest named{.encoding = Spec::parse("table(\"file=mine.csv\")"), .length = 2, .dim = 2};
  CHECK(refusal([&] { api::table(named, context); }) == Contains("mine.csv"));
  context.files.hold("mine.csv", "1,2\n3,4\n");
  CHECK(api::table(named, context) == Matrix(2, 2, {1, 2, 3, 4}));
}

TEST_CASE("api: attend follows a reordering unless it is given positions") {
  Context context;
  api::AttendRequest request{.tokens = {"a", "b", "c", "d"},
                             .encoding = Spec::parse("none"),
                             .order = Order{3, 0, 2, 1},
                             .dim = 8,
                             .heads = 2};
  const api::AttendResult plain = api::attend(request, context);
  CHECK(plain.equivariance_error < 1e-5);
  REQUIRE(plain.weights.size() == 2);
  CHECK(std::reduce(plain.weights[1].row(3).begin(), plain.weights[1].row(3).end()) == Approx(1));
  request.encoding = Spec::parse("sinusoidal");
  CHECK(api::attend(request, context).equivariance_error > 0.01);
}

TEST_CASE("api: attention with equal scores is the mean of the values that it may see") {
  const Matrix zeros(3, 1);
  const Matrix values(3, 1, {2, 4, 12});
  api::AttentionRequest request{
      .q = zeros, .k = zeros, .v = values, .encoding = Spec::parse("none"), .causal = true};
  CHECK(gap(api::attention(request), Matrix(3, 1, {2, 3, 6})) < 1e-6);
  request.padding = {false, true, false};
  CHECK(gap(api::attention(request), Matrix(3, 1, {2, 0, 7})) < 1e-6);
}

TEST_CASE("api: check finds that integers are one apart, and grow with the length") {
  Context context;
  ProgressLog log;
  const api::CheckResult result =
      api::check({.encoding = Spec::parse("integer"), .length = 11, .dim = 1}, context, log.listener());
  CHECK(result.of(Property::unique).value == Approx(1));
  CHECK(result.of(Property::bounded).holds == false);
  CHECK(result.of(Property::bounded).value == Approx(109.0 / 10));
  CHECK(log.rises_to_one());
}

TEST_CASE("api: inspect gives a config's frequencies, and diagnose holds numbers to them") {
  Context context;
  context.files.hold("config.json", tiny_llama_config);
  const api::InspectResult read = api::inspect({.config = "config.json"}, context);
  REQUIRE(read.rope.size() == 1);
  REQUIRE(read.rope[0].inverse_frequencies.size() == 2);
  CHECK(read.rope[0].inverse_frequencies[1] == Approx(0.1));  // 100^(-2/4)

  const auto series = [](double base, int pairs) {
    Array array{.shape = {pairs}};
    for (int i = 0; i < pairs; ++i)
      array.values.push_back(static_cast<float>(std::pow(base, -1.0 * i / pairs)));
    return array;
  };
  const auto found = [&](double base, int pairs) {
    return api::diagnose({.numbers = {series(base, pairs)}, .config = "config.json"}, context).diagnosis;
  };
  CHECK(found(100, 2).is_cleared);
  CHECK(found(10000, 2).verdict() == Conclusion::mistake);
  CHECK(found(100, 16).mistake == Mistake::other_width);
}

TEST_CASE("api: run gives a RoPE model the same logits at any start, but not in another order") {
  Context context;
  hold_tiny_llama(context);
  api::RunRequest request{.model = {.path = "tiny"}, .input = std::vector{1, 5, 2, 7}, .rank_heads = true};
  ProgressLog log;
  const api::RunResult kept = api::run(request, context, {.progress = log.listener()});
  CHECK(log.rises_to_one());
  CHECK(kept.top.at(0).index == std::ranges::max_element(kept.output) - kept.output.begin());
  CHECK(kept.heads.size() == 2);

  request.operation = {.kind = OperationKind::shift, .by = 50};
  const api::RunResult shifted = api::run(request, context);
  CHECK(shifted.positions == std::vector<double>{50, 51, 52, 53});
  CHECK(gap(row_of(shifted.output), row_of(kept.output)) < 1e-3);
  request.operation = {.kind = OperationKind::shuffle};
  CHECK(gap(row_of(api::run(request, context).output), row_of(kept.output)) > 0.01);

  request.input = std::vector{1, -1};
  CHECK(refusal([&] { api::run(request, context); }) == Contains("from 0 to 7"));
}

TEST_CASE("api: a cancelled training leaves no trace in the next") {
  const TransformerRequest request{.task = "order",
                                   .encoding = "sinusoidal",
                                   .length = 4,
                                   .dim = 4,
                                   .heads = 1,
                                   .steps = 12,
                                   .rate = 0.01,
                                   .test_lengths = {6, 4}};
  Context context;
  ProgressLog log;
  const TrainingResult first = api::train(request, context, log.listener());
  CHECK(log.rises_to_one());
  CHECK(first.lengths == std::vector<double>{4, 6});
  struct Cancelled {};
  CHECK_THROWS_AS(api::train(request, context, [](double /*share*/) { throw Cancelled(); }), Cancelled);
  CHECK(api::train(request, context).loss == first.loss);

  const Seq2SeqRequest recurrent{.task = "copy", .schedule = {.steps = 1}, .test_lengths = {3}};
  CHECK(api::train(recurrent, context).sentences.has_value());
}

TEST_CASE("api: show starts from the preset, lets settings change it, and follows its jobs") {
  Context context;
  ProgressLog log;
  CHECK(api::show({.preset = "whisper", .settings = {{"lab", "diagnose"}}}, context).scene.text("example") ==
        "whisper");
  const api::ShowResult changed =
      api::show({.preset = "whisper", .settings = {{"lab", "diagnose"}, {"example", "correct"}}}, context,
                log.listener());
  CHECK(changed.scene.text("example") == "correct");
  CHECK(measure(changed.report, "max_error") < 1e-6);
  CHECK(log.rises_to_one());
}

TEST_CASE("api: a bad request is refused by the name of its field") {
  Context context;
  const Spec none = Spec::parse("none");
  const Matrix two(2, 2);
  const Matrix three(3, 2);
  const Matrix infinite(2, 2, {0, 0, 0, HUGE_VALF});
  CHECK(refusal([&] { api::table({.encoding = none, .length = -1, .dim = 4}, context); }) ==
        Contains("length"));
  CHECK(refusal([&] { api::check({.encoding = none, .length = 3, .dim = 4}, context); }) ==
        Contains("from 4"));
  CHECK(refusal([&] { api::attend({.encoding = none, .dim = 4}, context); }) == Contains("tokens"));
  CHECK(refusal([&] {
          api::attend({.tokens = {"a", "b"}, .encoding = none, .order = Order{0, 2}, .dim = 4}, context);
        }) == Contains("from 0 to 1"));
  CHECK(refusal([&] { api::attention({.q = two, .k = three, .v = two, .encoding = none}); }) ==
        Contains("k must be 2 × 2"));
  CHECK(refusal([&] { api::attention({.q = two, .k = two, .v = infinite, .encoding = none}); }) ==
        Contains("entry 3"));
  CHECK(refusal([&] { api::diagnose({.numbers = {Array{.shape = {2, 2}, .values = {1}}}}, context); }) ==
        Contains("holds 1"));
  CHECK(refusal([&] { api::diagnose({.numbers = {Array()}}, context); }) == Contains("one axis"));
  CHECK(refusal([&] { api::train(TransformerRequest{.task = "odrer"}, context); }) == Contains("odrer"));
  CHECK(refusal([&] { api::train(Seq2SeqRequest{.task = "copy"}, context); }) == Contains("steps"));
}

}  // namespace poslab
