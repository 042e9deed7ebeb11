// Reading configs, and the RoPE that they describe.
#include <map>
#include <set>

#include "analysis/context_reach.h"
#include "encoding/rope_options.h"
#include "numeric/random.h"
#include "pretrained/known_models.h"
#include "recordings.h"

namespace poslab {
namespace {

ModelPositions positions_in(const std::string& text) {
  Config config(parse_json(text, "config.json"));
  return read_positions(config);
}

ModelPositions positions_of(const std::string& family, const std::string& members = {}) {
  return positions_in(R"({"model_type": ")" + family + (members.empty() ? "\"" : "\", ") + members + "}");
}

doctest::String notes_of(const ModelPositions& model) { return sentences(model.notes).in(Lang::en).c_str(); }

std::string source_of(const ModelPositions& model, const std::string& key) {
  for (const Setting& setting : model.layers.at(0).settings) {
    if (setting.name.id() == "param." + key) return setting.source.in(Lang::en);
  }
  return "(not shown)";
}

double relative_gap(const std::vector<double>& made, const auto& expected) {
  if (made.size() != expected.size()) return HUGE_VAL;
  double worst = 0;
  for (size_t i = 0; i < made.size(); ++i) {
    const double apart = made[i] == expected[i] ? 0 : std::abs(made[i] / expected[i] - 1);
    worst = std::isnan(apart) ? HUGE_VAL : std::max(worst, apart);
  }
  return worst;
}

// At the trained length, unless another is given.
void check_rope(const std::vector<LayerPositions>& layers, const Json& expected, int64_t length = 0) {
  REQUIRE(layers.size() == expected.items.size());
  for (size_t i = 0; i < layers.size(); ++i) {
    const Json& entry = expected.items[i];
    const Spec spec = Spec::parse(layers[i].spec);
    const Shape head{length > 0 ? length : layers[i].trained, layers[i].dim};
    CHECK(id_of(layers[i].type) == entry["layers"].text);
    CHECK(relative_gap(inverse_frequencies(spec, head), floats_of(entry["inv_freq"])) < 1e-5);
    CHECK(std::abs(spec.rotation()->gain() / entry["attention_factor"].number - 1) < 1e-5);
  }
}

const Json& published_rope() {
  static const Json all = read_json(*disk_files(), "tests/fixtures/rope.json", 1 << 20);
  return all["configs"];
}

std::vector<Pair> head_pairs(const std::string& spec, int64_t length = 0) {
  return Spec::parse(spec).rotation()->pairs({length, 128});
}

}  // namespace

TEST_CASE("the frequencies of published models, from the keys that decide them") {
  // The list was found by search, so only the recording can give it.
  std::vector<double> phi;
  for (const float frequency : floats_of(published_rope()["phi-3.5-mini"].items.at(0)["inv_freq"]))
    phi.push_back(std::round(100 * std::pow(1e4, static_cast<double>(phi.size()) / -48) / frequency) / 100);
  const std::string qwen = R"("hidden_size": 3584, "num_attention_heads": 28, "rope_theta": 1e6)";
  const std::map<std::string, std::pair<std::string, std::string>> configs = {
      {"deepseek-v3",
       {"deepseek_v3", R"("qk_rope_head_dim": 64, "rope_scaling": {"type": "yarn", "factor": 40,
          "mscale": 1, "mscale_all_dim": 1, "original_max_position_embeddings": 4096})"}},
      {"gemma-2-2b-it", {"gemma2", R"("head_dim": 256, "hidden_size": 2304, "num_attention_heads": 8)"}},
      {"gemma-3-12b", {"gemma3", R"("text_config": {"rope_scaling": {"rope_type": "linear", "factor": 8}})"}},
      {"gemma-4-26b-a4b", {"gemma4", R"("text_config": {"global_head_dim": 512, "rope_parameters": {
          "full_attention": {"rope_type": "proportional", "partial_rotary_factor": 0.25, "rope_theta": 1e6},
          "sliding_attention": {"rope_theta": 1e4}}})"}},
      {"gpt-oss-20b", {"gpt_oss", R"("rope_scaling": {"rope_type": "yarn", "factor": 32, "truncate": false,
          "original_max_position_embeddings": 4096})"}},
      {"llama-2-7b", {"llama", R"("rope_scaling": null)"}},
      {"llama-3-8b", {"llama", R"("rope_theta": 5e5)"}},
      {"llama-3.1-8b", {"llama", R"("rope_theta": 5e5, "rope_scaling": {"rope_type": "llama3", "factor": 8,
          "low_freq_factor": 1, "high_freq_factor": 4, "original_max_position_embeddings": 8192})"}},
      {"mistral-7b", {"mistral", ""}},
      {"modernbert-base", {"modernbert", R"("position_embedding_type": "absolute")"}},
      {"phi-2", {"phi", R"("hidden_size": 2560, "partial_rotary_factor": 0.4)"}},
      {"phi-3.5-mini",
       {"phi3", R"("rope_scaling": {"type": "longrope", "short_factor": )" + list_option(phi) +
                    R"(, "long_factor": )" + list_option(std::vector(48, 9.0)) + "}"}},
      {"qwen2.5-7b-instruct", {"qwen2", qwen}},
      {"qwen2.5-7b-yarn-added", {"qwen2", qwen + R"(, "rope_scaling": {"type": "yarn", "factor": 4})"}},
      {"qwen3-0.6b", {"qwen3", R"("hidden_size": 1024, "num_attention_heads": 16, "rope_theta": 1e6)"}},
      {"smollm2-135m", {"llama", R"("head_dim": 64, "rope_parameters": {"rope_theta": 1e5})"}}};
  REQUIRE(published_rope().items.size() == configs.size());
  for (const Json& expected : published_rope().items) {
    INFO(expected.key);
    const auto& config = configs.at(expected.key);
    check_rope(positions_of(config.first, config.second).layers, expected);
  }
}

TEST_CASE("Transformers' scalings at several lengths, its precedence, and each family's defaults") {
  const Json& cases = recorded_positions()["configs"];
  REQUIRE(cases.items.size() == 50);
  for (const Json& item : cases.items) {
    INFO(item["config"].text, " at ", item["length"].number);
    const ModelPositions model = positions_in(item["config"].text);
    check_rope(model.layers, item["rope"], static_cast<int64_t>(item["length"].number));
    CHECK(model.layers.at(0).longest == item["longest"].number);
  }
}

TEST_CASE("the presets are the published models") {
  const std::map<std::string, std::string> files = {
      {"llama-2", "llama-2-7b"},     {"llama-3", "llama-3-8b"},
      {"llama-3.1", "llama-3.1-8b"}, {"deepseek-v3", "deepseek-v3"},
      {"gemma-3", "gemma-3-12b"},    {"gemma-4", "gemma-4-26b-a4b"},
      {"gpt-oss", "gpt-oss-20b"},    {"phi-2", "phi-2"},
      {"smollm2", "smollm2-135m"},   {"qwen-yarn", "qwen2.5-7b-yarn-added"}};
  for (const KnownModel& model : known_models()) {
    INFO(model.id);
    check_rope(model.layers, published_rope()[files.at(model.id)]);
  }
}

TEST_CASE("each family has its scheme") {
  const std::vector<std::array<std::string, 3>> cases = {
      {"gpt2", R"("n_positions": 77)", "learned(rows=77)"},
      {"roberta", R"("max_position_embeddings": 130, "pad_token_id": 1)", "learned(rows=128)"},
      {"vit", R"("image_size": 64, "patch_size": 16)", "learned(rows=17)"},
      {"marian", "", "sinusoidal(layout=split)"},
      {"whisper", "", "sinusoidal(layout=split, spacing=endpoint)"},
      {"bloom", "", "alibi"},
      {"mpt", R"("attn_config": {"alibi": true})", "alibi"},
      {"falcon", R"("alibi": true)", "alibi(scale=0.125)"},
      {"t5", R"("relative_attention_num_buckets": 16)", "t5(buckets=16)"},
      {"gptj", "", "rope(fraction=0.25)"},
      {"chatglm", R"("rope_ratio": 50)", "rope(base=500000, fraction=0.5)"},
      {"minimax_m2", R"("rotary_dim": 64)", "rope(base=5000000, pairs=halves, fraction=0.5)"},
      {"deepseek_v2", "", "rope"},
      {"deepseek_v3", R"("rope_interleave": false)", "rope(pairs=halves)"},
      {"llama4", "", "rope(base=500000)"}};
  for (const auto& [family, members, spec] : cases)
    CHECK(positions_of(family, members).layers.at(0).spec == spec);
}

TEST_CASE("each setting says where it came from") {
  const ModelPositions model =
      positions_of("llava", R"("text_config": {"model_type": "mixtral", "hidden_size": 64,
      "num_attention_heads": 4, "rope_scaling": {"type": "yarn", "factor": 2}})");
  CHECK(source_of(model, "base") == "default for mixtral");
  CHECK(source_of(model, "head_dim") == "text_config.hidden_size / text_config.num_attention_heads");
  CHECK(source_of(model, "scaling") == "text_config.rope_scaling.type");
  CHECK(source_of(model, "beta_fast") == "default");
}

TEST_CASE("keys that conflict or have no effect are noted") {
  CHECK(positions_of("llama", R"("rope_theta": 5, "rope_parameters": {"rope_theta": 5})").notes.empty());
  const std::vector<std::array<std::string, 3>> cases = {
      {"llama", R"("rope_theta": 5, "rope_parameters": {"rope_theta": 7})",
       "rope_parameters.rope_theta is 7, but rope_theta is 5"},
      {"llama", R"("rope_theta": 5, "rope_theta": 7)", "rope_theta is given more than once"},
      {"llama", R"("rope_scaling": {"type": "linear", "factor": 2}, "rope_parameters": {})", "are both set"},
      {"llama", R"("rope_scaling": {"type": "linear", "factor": 2, "beta_fast": 8})",
       "Ignored: rope_scaling.beta_fast"},
      {"llama", R"("rope_interleaved": true)", "Ignored: rope_interleaved"},
      {"llama4", R"("no_rope_layers": [1, 1, 0])", "1 of 3 layers have no RoPE"},
      {"deepseek_v3", R"("rope_scaling": {"type": "yarn", "factor": 40, "mscale_all_dim": 1})", "1.873854"}};
  for (const auto& item : cases) CHECK(notes_of(positions_of(item[0], item[1])) == Contains(item[2].c_str()));
}

TEST_CASE("what is not known is not guessed") {
  for (const ModelPositions& model : {positions_of("deberta-v2"), positions_in("{}"),
                                      positions_of("bert", R"("position_embedding_type": "relative_key")"),
                                      positions_of("llama", R"("rope_scaling": {"type": "mystery"})")}) {
    CHECK(model.scheme == "unknown");
    CHECK(model.layers.empty());
  }
  CHECK(notes_of(positions_of("llama", R"("rope_scaling": {"type": "mystery"})")) ==
        Contains("type “mystery”"));
  const ModelPositions novel =
      positions_of("novel", R"("rope_theta": 500, "head_dim": 8, "max_position_embeddings": 9)");
  CHECK(source_of(novel, "pairs") == "assumed");
  CHECK(notes_of(novel) == Contains("does not know this model_type"));
}

TEST_CASE("a faulty config is refused, with its key") {
  const std::vector<std::array<std::string, 2>> cases = {
      {R"("rope_theta": "1e4")", "rope_theta must be a number"},
      {R"("head_dim": 0)", "head_dim"},
      {R"("rope_scaling": 2)", "rope_scaling must be an object"},
      {R"("rope_scaling": {"type": "linear"})", "rope_scaling.factor"},
      {R"("rope_scaling": {"type": "linear", "factor": 0})", "factor"},
      {R"("rope_scaling": {"type": "longrope", "short_factor": [1], "long_factor": [2]})", "short_factor"}};
  for (const auto& item : cases)
    CHECK(refusal([&] { positions_of("llama", item[0]); }) == Contains(item[1].c_str()));
  CHECK(refusal([] { positions_in("[]"); }) == Contains("not a model’s config"));
}

TEST_CASE("undoing a scaled rotation is its transpose, as a gradient needs") {
  for (const char* text : {"rope(scaling=yarn, factor=8, original=4, fraction=0.5)",
                           "rope(scaling=longrope, factor=4, original=4, pairs=halves)",
                           "rope(scaling=dynamic, factor=2, original=4)"}) {
    const Spec spec = Spec::parse(text);
    const Matrix x = Random(1).normal(9, 8);
    const Matrix y = Random(2).normal(9, 8);
    Matrix turned = x;
    Matrix undone = y;
    spec.encoding().rotate(turned, Positions::consecutive(9));
    spec.encoding().rotate(undone, Positions::consecutive(9), {.inverse = true});
    CHECK(dot(turned.values(), y.values()) == Approx(dot(x.values(), undone.values())));
    CHECK(turned(0, 0) == Approx(x(0, 0) * spec.rotation()->gain()));
  }
}

TEST_CASE("the reach of a base") {
  CHECK(first_negative(head_pairs("rope"), 1, 30000) == 1707);
  CHECK(first_negative(head_pairs("rope(base=5e5)"), 1, 30000) == 18438);
  CHECK(first_negative(head_pairs("rope(base=1e6)"), 1, 30000) == 27115);
  CHECK_FALSE(first_negative(head_pairs("rope"), 1, 1706));
  CHECK(mean_cosine(head_pairs("rope"), 0) == 1);
  CHECK(mean_cosine(head_pairs("rope"), 1707) < 0);
  CHECK(spread_to(50, 2) == std::vector<double>{1, 3, 10, 32, 50});
}

TEST_CASE("slow pairs reach unseen angles, unless they are stretched") {
  const std::vector<Pair> plain = head_pairs("rope");
  const std::vector<int> unseen = unseen_pairs(plain, 4096, plain, 16384);
  REQUIRE(unseen.size() == 18);
  CHECK(unseen[0] == 46);  // the first whose wavelength is over 4096
  CHECK(unseen_pairs(plain, 4096, plain, 4096).empty());
  CHECK(unseen_pairs(plain, 4096, head_pairs("rope(scaling=linear, factor=4)"), 16384).empty());
  CHECK(unseen_pairs(plain, 4096, head_pairs("rope(scaling=yarn, factor=4)"), 16384).empty());
}

TEST_CASE("what 16 bits do to positions and frequencies") {
  const std::vector<Pair> pairs = head_pairs("rope");
  CHECK(distinct_positions(bf16, 8192) == 897);
  CHECK(first_collision(bf16, 8192) == 257);
  CHECK(first_collision(fp16, 8192) == 2049);
  CHECK(frequency_drift(bf16, pairs, 4096) == Approx(5.01).epsilon(1e-3));
  for (const Precision* type : precisions) {
    std::set<double> seen;
    double worst = 0;
    for (int length = 1; length < 66000; ++length) {
      const double held = type->round(length - 1);
      if (std::isfinite(held)) seen.insert(seen.end(), held);
      worst = std::max(worst, std::abs(held - (length - 1)));
      if (distinct_positions(*type, length) != std::ssize(seen) ||
          position_drift(*type, {pairs[0]}, length) != worst)
        FAIL(std::string(type->name), " differs from counting at length ", length);
    }
  }
}

}  // namespace poslab
