// RoPE in a GGUF file's metadata, as llama.cpp reads it.
#include <algorithm>
#include <cmath>

#include "base/strings.h"
#include "pretrained/layer_builder.h"
#include "pretrained/rope_families.h"

namespace poslab {
namespace {

// By llama_model_rope_type, less the architectures whose models do not all use RoPE.
constexpr std::string_view adjacent_architectures =
    "llama llama4 llada deci internlm2 minicpm xverse command-r cohere2 olmo arctic deepseek deepseek2 plm "
    "chatglm granite granitemoe chameleon bailingmoe neo-bert smollm3 arcee ernie4_5 ernie4_5-moe mistral3 "
    "glm4";
constexpr std::string_view halves_architectures =
    "falcon falcon-h1 grok dbrx jina-bert-v3 modern-bert nomic-bert nomic-bert-moe stablelm bitnet qwen "
    "qwen2 "
    "dream qwen2moe qwen3 qwen3moe olmo2 olmoe phi2 phi3 phimoe plamo2 gemma gemma2 gemma3 gemma3n "
    "gemma-embedding starcoder2 openelm gptneox codeshell nemotron exaone exaone4 minicpm3 bailingmoe2 dots1 "
    "hunyuan-moe hunyuan-dense gpt-oss lfm2 lfm2moe seed_oss apertus minimax-m2 afmoe qwen3next glm4moe";
constexpr std::string_view block_architectures = "qwen2vl paddleocr glm4 glm4moe";
constexpr std::string_view interleaved_architectures = "qwen3vl qwen3vlmoe qwen35 qwen35moe";
constexpr std::string_view latent_architectures = "deepseek2 minicpm3 plm";
constexpr std::string_view two_base_architectures = "gemma3 gemma3n gemma-embedding modern-bert";
constexpr std::string_view bare_architectures = "mamba mamba2 jamba rwkv6 rwkv7 nemotron_h nemotron_h_moe";
constexpr double gguf_base = 10000;

class GgufLayers {
 public:
  GgufLayers(Config& config, LayerType type)
      : config_(config), sliding_(type == LayerType::sliding_attention), built_(type) {}

  bool is_known() const {
    return is(adjacent_architectures) || is(halves_architectures) || is(block_architectures) ||
           is(interleaved_architectures);
  }

  std::optional<LayerPositions> read() {
    const auto base = config_.number({key(sliding_ ? "rope.freq_base_swa" : "rope.freq_base")});
    if (!base && !is_known()) return {};
    built_.set("base", base.value_or(config_.assumed(gguf_base)));
    read_width();
    read_pairs();
    (void)built_.set_longest(config_, {key("context_length")}, 0);
    if (!read_scaling()) return {};
    return built_.finish();
  }

 private:
  bool is(std::string_view names) const { return is_among(config_.family(), names); }
  std::string key(const std::string& name) const { return config_.family() + "." + name; }

  // Some models have a number for each layer, which is 0 where there is no attention.
  std::optional<Sourced> count(const std::string& name) {
    const std::vector<Json>& each = config_.peek(key(name)).items;
    if (each.empty()) return config_.count({key(name)});
    const auto most = std::ranges::max_element(each, {}, &Json::number);
    return config_.count({key(name) + "." + std::to_string(most - each.begin())});
  }

  void read_width() {
    const auto heads = count("attention.head_count");
    auto width = count(sliding_ ? "attention.key_length_swa" : "attention.key_length_mla");
    if (!width) width = count("attention.key_length");
    if (!width) {
      const Sourced hidden = config_.count_or({key("embedding_length")}, 0);
      const Sourced among = heads ? *heads : config_.count_or({key("attention.head_count")}, 0);
      width = {std::floor(hidden.value / among.value), msg("source.ratio", hidden.source, among.source)};
    }
    built_.set_width(*width, heads ? static_cast<int>(heads->value) : 0);
    auto columns = sliding_ ? count("rope.dimension_count_swa") : std::nullopt;
    if (!columns) columns = count("rope.dimension_count");
    Sourced fraction = config_.assumed(1);
    if (columns)
      fraction = {columns->value / width->value, msg("source.ratio", columns->source, width->value)};
    if (is(latent_architectures)) {
      built_.set_trailing(fraction);
      fraction = config_.assumed(1);
    }
    built_.set("fraction", fraction);
  }

  void read_pairs() {
    Text source;
    std::vector<int> sections = read_sections(config_, {key("rope.dimension_sections")}, source);
    std::erase(sections, 0);
    if (is_known()) {
      // With several axes, llama.cpp always pairs halves.
      const bool adjacent = is(adjacent_architectures) && sections.empty();
      built_.choose("pairs", adjacent ? "adjacent" : "halves", "general.architecture");
      if (is("llama")) config_.note(msg("config.permuted"));
    } else {
      built_.assume_choice("pairs", "halves");
      built_.assume_choice("direction", "forward");
    }
    if (sections.empty()) return;
    AxisOrder order = is(block_architectures) ? AxisOrder::blocks : AxisOrder::unknown;
    if (is(interleaved_architectures)) order = AxisOrder::interleaved;
    built_.set_axes(std::move(sections), order, source, config_);
  }

  bool read_scaling() {
    const auto factor = config_.number({key("rope.scaling.factor"), key("rope.scale_linear")});
    const auto original = config_.count({key("rope.scaling.original_context_length")});
    std::string name = config_.word({key("rope.scaling.type")}, "linear");
    if (!is_among(name, "none linear yarn longrope")) {
      config_.note(msg("config.unknown_scaling", name));
      return false;
    }
    const bool is_unscaled = sliding_ && is(two_base_architectures);
    if (!factor || factor->value == 0 || name == "longrope" || is_unscaled) name = "none";
    const bool is_named = config_.peek(key("rope.scaling.type")) && !is_unscaled;
    built_.choose("scaling", name, is_named ? Text(key("rope.scaling.type")) : config_.assumed(0).source);
    for (const std::string tensor : {"rope_freqs.weight", "rope_factors_long.weight"}) {
      if (config_.take({tensor})) built_.doubt("scaling", msg("config.gguf_tensor", tensor));
    }
    if (config_.peek("split.count").number > 1) built_.doubt("scaling", msg("config.gguf_split"));
    if (!factor || name == "none") return true;
    // Whether sliding layers are scaled too is in each architecture's code.
    if (sliding_ || (is("olmo2") && config_.peek(key("attention.sliding_window"))))
      built_.doubt("scaling", msg("config.by_layer", key("attention.sliding_window"), "scaling"));
    built_.set("factor", *factor);
    if (name == "linear") {
      built_.set_linear_length(config_, factor->value);
      return true;
    }
    built_.set_original(original ? *original : config_.count_or({key("context_length")}, 0));
    for (const std::string option : {"beta_fast", "beta_slow"}) {
      if (const auto found = config_.number({key("rope.scaling.yarn_" + option)})) built_.set(option, *found);
    }
    built_.show_gain({});
    return true;
  }

  Config& config_;
  bool sliding_;
  LayerBuilder built_;
};

}  // namespace

std::vector<LayerPositions> read_gguf_layers(Config& config) {
  if (is_among(config.family(), bare_architectures)) return {without_encoding(config)};
  std::vector<LayerType> types = {LayerType::all};
  if (is_among(config.family(), two_base_architectures) ||
      config.peek(config.family() + ".rope.freq_base_swa"))
    types = {LayerType::full_attention, LayerType::sliding_attention};
  std::vector<LayerPositions> all;
  for (const LayerType type : types) {
    GgufLayers reader(config, type);
    auto layers = reader.read();
    if (!layers) return {};
    if (!reader.is_known()) config.note(msg("config.unknown_architecture", config.family()));
    all.push_back(std::move(*layers));
  }
  const std::vector<std::string> unused = config.unused();
  for (LayerPositions& layers : all) {
    if (!unused.empty()) layers.doubt("scaling", msg("config.may_change", listed(unused), "scaling"));
  }
  return all;
}

}  // namespace poslab
