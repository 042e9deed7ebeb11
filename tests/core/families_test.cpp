// The families of Transformers, the other kinds of config, and what is assumed where one is silent.
#include <bit>
#include <set>

#include "encoding/rope_options.h"
#include "formats/gguf.h"
#include "pretrained/positions.h"
#include "recordings.h"

namespace poslab {
namespace {

ModelPositions model_of_tree(Json root) {
  Config config(std::move(root));
  return read_positions(config);
}

ModelPositions model_written(const std::string& text) {
  return model_of_tree(parse_json(text, "config.json", JsonNumbers::python));
}

ModelPositions model_of_case(const std::string& name) {
  Config config = Config::read(*disk_files(), "tests/fixtures/cases/" + name);
  return read_positions(config);
}

// Each must be among the notes too.
std::string assumed_in(const ModelPositions& model) {
  std::set<std::string> options;
  for (const Assumption& one : model.layers.at(0).assumed) {
    options.insert(one.option);
    CHECK(sentences(model.notes).in(Lang::en).find(one.note.in(Lang::en)) != std::string::npos);
  }
  std::string all;
  for (const std::string& option : options) all += (all.empty() ? "" : " ") + option;
  return all;
}

// A header, as llama.cpp writes it on a little-endian machine.
class GgufBytes {
 public:
  explicit GgufBytes(const std::string& architecture) : prefix_(architecture + ".") {
    start("general.architecture", 8);
    body_ += text(architecture);
    count("context_length", 8192).count("embedding_length", 1024).count("attention.head_count", 8);
  }

  GgufBytes& count(const std::string& key, uint32_t value) { return start(prefix_ + key, 4, bits(value, 4)); }
  GgufBytes& real(const std::string& key, float value) {
    return start(prefix_ + key, 6, bits(std::bit_cast<uint32_t>(value), 4));
  }
  GgufBytes& word(const std::string& key, const std::string& value) {
    return start(prefix_ + key, 8, text(value));
  }
  GgufBytes& counts(const std::string& key, const std::vector<uint32_t>& values) {
    start(prefix_ + key, 9, bits(5, 4) + bits(values.size(), 8));
    for (const uint32_t value : values) body_ += bits(value, 4);
    return *this;
  }
  GgufBytes& tokens(int how_many) {
    start("tokenizer.ggml.tokens", 9, bits(8, 4) + bits(how_many, 8));
    const std::string token = text(std::string(1000, 'a'));
    for (int i = 0; i < how_many; ++i) body_ += token;
    return *this;
  }

  std::string bytes(const std::string& tensor = "output.weight") const {
    return "GGUF" + bits(3, 4) + bits(1, 8) + bits(keys_, 8) + body_ + text(tensor) + bits(1, 4) +
           bits(64, 8) + bits(0, 4) + bits(0, 8);
  }

 private:
  static std::string bits(uint64_t value, int size) {
    std::string out;
    for (int i = 0; i < size; ++i) out += static_cast<char>(value >> (8 * i));
    return out;
  }
  static std::string text(const std::string& value) { return bits(value.size(), 8) + value; }
  GgufBytes& start(const std::string& key, int type, const std::string& value = {}) {
    ++keys_;
    body_ += text(key) + bits(type, 4) + value;
    return *this;
  }

  std::string prefix_;
  std::string body_;
  int keys_ = 0;
};

ModelPositions model_in_gguf(const std::string& bytes) {
  HeldFiles files;
  files.hold("model.gguf", bytes);
  Config config = Config::read(files, "model.gguf");
  return read_positions(config);
}

// 40 GB of which only the header is not zeros. As in a browser, each range comes only when it is asked for
// again.
class SlowHugeFile final : public Files {
 public:
  explicit SlowHugeFile(std::string header) : header_(std::move(header)) {}
  std::optional<FileInfo> find(const std::string& path) override {
    return path == "huge" ? std::optional(FileInfo{int64_t{40} << 30}) : std::nullopt;
  }
  std::string read(const std::string& /*path*/, int64_t offset, int64_t count, int64_t /*until*/) override {
    if (asked.emplace(offset, count).second) throw NotYet();
    std::string bytes = header_.substr(offset, count);
    bytes.resize(count);
    return bytes;
  }
  std::set<std::pair<int64_t, int64_t>> asked;

 private:
  std::string header_;
};

}  // namespace

TEST_CASE("families: each that was recorded from Transformers has its frequencies and pairs") {
  const Json recorded = read_json(*disk_files(), "tests/fixtures/families.json", 1 << 20);
  REQUIRE(recorded["families"].items.size() > 160);
  for (const Json& family : recorded["families"].items) {
    INFO(family.key);
    const ModelPositions model = model_of_tree(family["config"]);
    const std::vector<Json>& wanted = family["rope"].items;
    CHECK(model.scheme != "unknown");
    REQUIRE(model.is_rope() == !wanted.empty());
    if (wanted.empty()) continue;
    REQUIRE(model.layers.size() == wanted.size());
    for (size_t i = 0; i < wanted.size(); ++i) {
      const LayerPositions& layers = model.layers[i];
      const Spec spec = Spec::parse(layers.spec);
      CHECK(id_of(layers.type) == wanted[i]["layers"].text);
      CHECK(spec.options().text("pairs") == wanted[i]["pairs"].text);
      CHECK(spec.rotation()->gain() == Approx(wanted[i]["attention_factor"].number));
      CHECK(std::ranges::equal(
          inverse_frequencies(spec, {layers.trained, layers.dim}), floats_of(wanted[i]["inv_freq"]),
          [](double ours, double theirs) { return std::abs(ours - theirs) <= 1e-5 * theirs; }));
    }
  }
}

TEST_CASE("families: configs from reported bugs") {
  const std::vector<std::array<std::string, 3>> cases = {
      {"11-internlm3-config.json",
       "rope(base=50000000, pairs=halves, scaling=dynamic, factor=6, original=32768)", ""},
      {"12-nanochat-config.json", "rope(pairs=halves, direction=backward)", ""},
      {"15-params.json", "rope(base=500000, scaling=llama3, factor=8, original=8192)", "factor"},
      {"24-bloom-config.json", "alibi", ""},
      {"27-granite-no-key-config.json", "none", ""},
      {"27-granite-nope-config.json", "none", ""},
      {"29-ernie4_5-config.json", "rope(base=500000)", ""},
      {"30-jina-v2-config.json", "alibi", ""},
      {"30-jina-v3-config.json", "rope(base=20000, pairs=halves)", ""},
      {"32-model.gguf", "rope(base=1000000)", ""},
      {"49-infinity-config.json", "none", ""}};
  for (const auto& item : cases) {
    INFO(item[0]);
    const ModelPositions model = model_of_case(item[0]);
    CHECK(model.layers.at(0).spec == item[1]);
    CHECK(assumed_in(model) == item[2]);
  }
  CHECK(model_of_case("24-bloom-config.json").layers.at(0).heads == 16);
  CHECK(model_of_case("18-gemma3-config.json").layers.at(1).spec == "rope(pairs=halves)");
  const Spec hunyuan = Spec::parse(model_of_case("26-hunyuan-config.json").layers.at(0).spec);
  CHECK(std::round(hunyuan.options().real("base")) == 11'158'840);
  CHECK(hunyuan.options().text("scaling") == "none");
}

TEST_CASE("families: several axes") {
  const auto has = [](const std::string& name, const std::vector<int>& sections, AxisOrder order) {
    const LayerPositions layers = model_of_case(name).layers.at(0);
    return layers.axes == 3 && layers.sections == sections && layers.order == order;
  };
  CHECK(has("28-omni-config.json", {16, 24, 24}, AxisOrder::blocks));
  CHECK(has("28-qwen2-vl-config.json", {16, 24, 24}, AxisOrder::blocks));
  CHECK(has("28-qwen3-vl-config.json", {24, 20, 20}, AxisOrder::interleaved));
  CHECK(has("34-flux-config.json", {16, 56, 56}, AxisOrder::axial));
  CHECK(model_of_case("34-flux-config.json").scheme == "rope2d");
  CHECK(model_written(R"({"model_type": "pixtral", "rope_theta": 10000})").scheme == "rope2d");
}

TEST_CASE("families: switches, and the part of a head that turns") {
  CHECK(model_written(R"({"model_type": "zamba2"})").scheme == "none");
  CHECK(model_written(R"({"model_type": "zamba2", "use_mem_rope": true})").layers.at(0).dim == 160);
  CHECK(model_written(R"({"model_type": "esm", "rope_theta": 1e4})").scheme == "learned");
  CHECK(model_written(R"({"model_type": "esm", "position_embedding_type": "rotary"})").is_rope());
  CHECK(model_written(R"({"model_type": "olmo_hybrid", "rope_parameters": {"rope_theta": null}})").scheme ==
        "none");
  CHECK(model_written(R"({"model_type": "deepseek_v3"})").layers.at(0).plain_columns == 128);
  const LayerPositions trailing = model_written(R"({"model_type": "deepseek_v4"})").layers.at(0);
  CHECK(trailing.plain_columns == 448);
  CHECK(trailing.dim == 64);
}

TEST_CASE("families: all that nothing settles is an assumption") {
  const std::vector<std::array<std::string, 2>> cases = {
      {R"("model_type": "llama")", ""},
      {R"("model_type": "llama", "partial_rotary_factor": 0.5)", "fraction"},
      {R"("model_type": "novel", "rope_theta": 9, "head_dim": 8)", "direction fraction pairs"},
      {R"("rope_theta": 9, "hidden_size": 8, "num_attention_heads": 2, "rotary_pct": 1, "rope_ratio": 2)",
       "base direction head_dim pairs scaling"},
      {R"("model_type": "mpt", "attn_config": {"alibi_bias_max": 16})", "scale"},
      {R"("model_type": "granite_swa", "layer_rope_theta": [10, 0, 20])", "base"},
      {R"("dim": 64, "n_heads": 2)", "base"}};
  for (const auto& item : cases) CHECK(assumed_in(model_written("{" + item[0] + "}")) == item[1]);
}

TEST_CASE("families: Mistral's params.json") {
  const ModelPositions model =
      model_written(R"({"dim": 5120, "n_heads": 32, "head_dim": 128, "rope_theta": 1e6,
      "yarn": {"factor": 16, "original_max_position_embeddings": 16384, "beta": 16, "alpha": 2, "apply_scale": false}})");
  CHECK(model.layers.at(0).spec ==
        "rope(base=1000000, scaling=yarn, factor=16, original=16384, beta_fast=16, "
        "beta_slow=2, attention_factor=1)");
  CHECK(model.layers.at(0).dim == 128);
  CHECK(model.layers.at(0).longest == 16 * 16384);
  CHECK(assumed_in(model).empty());
}

TEST_CASE("families: GGUF metadata") {
  GgufBytes qwen("qwen2");
  qwen.real("rope.freq_base", 1e6).word("rope.scaling.type", "yarn").real("rope.scaling.factor", 4);
  CHECK(model_in_gguf(qwen.count("rope.scaling.original_context_length", 2048).bytes()).layers.at(0).spec ==
        "rope(base=1000000, pairs=halves, scaling=yarn, factor=4, original=2048)");
  const ModelPositions gemma =
      model_in_gguf(GgufBytes("gemma3").real("rope.freq_base", 1e6).real("rope.scaling.factor", 8).bytes());
  CHECK(gemma.layers.at(0).spec == "rope(base=1000000, pairs=halves, scaling=linear, factor=8)");
  CHECK(gemma.layers.at(1).spec == "rope(pairs=halves)");
  CHECK(model_in_gguf(GgufBytes("deepseek2").count("rope.dimension_count", 32).bytes())
            .layers.at(0)
            .plain_columns == 96);
  CHECK(model_in_gguf(GgufBytes("qwen2vl").counts("rope.dimension_sections", {16, 24, 24, 0}).bytes())
            .layers.at(0)
            .axes == 3);
  CHECK(assumed_in(model_in_gguf(GgufBytes("llama").bytes("rope_freqs.weight"))) == "scaling");
  CHECK(assumed_in(model_in_gguf(GgufBytes("novel").real("rope.freq_base", 9).bytes())) == "direction pairs");
  CHECK(model_in_gguf(GgufBytes("novel").bytes()).scheme == "unknown");

  const std::string whole = GgufBytes("llama").bytes();
  for (size_t size = gguf_magic.size(); size < whole.size(); size += 7)
    CHECK(refusal([&] { model_in_gguf(whole.substr(0, size)); }) == Contains("cut short"));
  CHECK(refusal([&] { model_in_gguf("GGUF\x01" + whole.substr(5)); }) == Contains("version 1"));
}

TEST_CASE("families: a huge GGUF file opens in a few reads") {
  SlowHugeFile files(GgufBytes("llama").tokens(5000).real("rope.freq_base", 5e5).bytes());
  std::optional<Config> config;
  for (int attempt = 0; !config && attempt < 9; ++attempt) {
    try {
      config = Config::read(files, "huge");
    } catch (const NotYet&) {
      continue;
    }
  }
  REQUIRE(config);
  CHECK(read_positions(*config).layers.at(0).spec == "rope(base=500000)");
  CHECK(files.asked.size() == 3);
}

TEST_CASE("families: JSON as Python writes it") {
  const Json list = parse_json(R"([NaN, null, "NaN \" Infinity", /* NaN */ Infinity, -Infinity])", "file",
                               JsonNumbers::python);
  REQUIRE(list.items.size() == 5);
  CHECK(std::isnan(list.items[0].number));
  CHECK_FALSE(list.items[1]);
  CHECK(list.items[2].text == "NaN \" Infinity");
  CHECK(list.items[3].number == HUGE_VAL);
  CHECK(list.items[4].number == -HUGE_VAL);
  CHECK(refusal([] { parse_json("[NaN,NaN,NaN,\nx\n]", "file", JsonNumbers::python); }) ==
        Contains("line 2"));
  CHECK(refusal([] { model_written(R"({"model_type": "llama", "rope_theta": NaN})"); }) ==
        Contains("finite"));
}

}  // namespace poslab
