#include "pretrained/positions.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "base/numbers.h"
#include "encoding/rope_options.h"
#include "encoding/spec.h"
#include "pretrained/rope_families.h"

namespace poslab {
namespace {

struct TableFamily {
  std::string_view name;
  int rows, dim;  // the defaults
  int first_row = 0;
  bool counts_skipped = false;  // RoBERTa counts the rows that it skips, and BART and OPT add them
};

constexpr TableFamily table_families[] = {
    {.name = "gpt2", .rows = 1024, .dim = 768},
    {.name = "bert", .rows = 512, .dim = 768},
    {.name = "distilbert", .rows = 512, .dim = 768},
    {.name = "roberta", .rows = 512, .dim = 768, .first_row = 2, .counts_skipped = true},
    {.name = "xlm-roberta", .rows = 512, .dim = 768, .first_row = 2, .counts_skipped = true},
    {.name = "esm", .rows = 1026, .dim = 768, .first_row = 2, .counts_skipped = true},
    {.name = "bart", .rows = 1024, .dim = 1024, .first_row = 2},
    {.name = "opt", .rows = 2048, .dim = 768, .first_row = 2}};

Setting setting(const char* name, const Sourced& found) {
  return {msg(name), exact_number(found.value), found.source};
}

LayerPositions table_layers(Config& config, const std::string& spec, const Sourced& length, int usual_dim) {
  const Sourced dim = config.count_or({"hidden_size", "d_model", "n_embd", "dim"}, usual_dim);
  const auto rows = static_cast<int64_t>(length.value);
  return {.spec = spec == "learned" ? "learned(rows=" + std::to_string(rows) + ")" : spec,
          .dim = static_cast<int>(dim.value),
          .trained = rows,
          .longest = rows,
          .settings = {setting("setting.positions", length), setting("param.dim", dim)}};
}

std::vector<LayerPositions> read_learned(Config& config, const TableFamily& family) {
  if (config.word({"position_embedding_type"}, "absolute") != "absolute") return {};
  Sourced length = config.count_or({"max_position_embeddings", "n_positions"}, family.rows);
  Sourced first = config.assumed(family.first_row);
  if (family.counts_skipped) {
    if (const auto padding = config.number({"pad_token_id"}))
      first = {padding->value + 1, msg("source.sum", padding->source, 1)};
    length = {std::clamp(length.value - first.value, 1.0, length.value),
              msg("source.difference", length.source, first.value)};
  }
  const bool waves = family.name == "distilbert" && config.flag({"sinusoidal_pos_embds"}, false);
  LayerPositions layers = table_layers(config, waves ? "sinusoidal" : "learned", length, family.dim);
  layers.settings.push_back(setting("setting.first_row", first));
  if (first.value > 0) config.note(msg("config.first_row", first.value));
  return {layers};
}

std::vector<LayerPositions> read_vit(Config& config) {
  const Sourced image = config.count_or({"image_size"}, 224);
  const Sourced patch = config.count_or({"patch_size"}, 16);
  const double side = std::floor(image.value / patch.value);
  config.note(msg("config.grid", side));
  return {table_layers(config, "learned", {side * side + 1, msg("source.grid", image.source, patch.source)},
                       768)};
}

std::vector<LayerPositions> read_whisper(Config& config) {
  std::vector both = {table_layers(config, "sinusoidal(layout=split, spacing=endpoint)",
                                   config.count_or({"max_source_positions"}, 1500), 384),
                      table_layers(config, "learned", config.count_or({"max_target_positions"}, 448), 384)};
  both[0].type = LayerType::encoder;
  both[1].type = LayerType::decoder;
  config.note(msg("config.whisper"));
  return both;
}

std::vector<LayerPositions> read_alibi(Config& config) {
  const std::string& family = config.family();
  int usual_heads = 71;  // Falcon's
  if (family == "bloom") usual_heads = 8;
  if (family == "mpt") usual_heads = 16;
  if (family == "bert") usual_heads = 12;
  const Sourced heads = config.count_or({"num_attention_heads", "n_head", "n_heads"}, usual_heads);
  LayerPositions layers{
      .spec = "alibi", .settings = {setting("param.heads", heads)}, .heads = static_cast<int>(heads.value)};
  if (const auto length = config.count({"max_position_embeddings", "max_seq_len", "seq_length"})) {
    layers.trained = layers.longest = static_cast<int64_t>(length->value);
    layers.settings.push_back(setting("param.trained", *length));
  }
  constexpr double usual_bias_max = 8;  // the 8 of the slopes 2^(-8h / heads)
  if (const auto top = config.number({"attn_config.alibi_bias_max"}); top && top->value != usual_bias_max)
    layers.assumed.push_back({"scale", msg("config.bias_max", top->value)});
  if (family == "falcon") {
    const double width = config.count_or({"hidden_size"}, 4544).value / heads.value;
    layers.spec = "alibi(scale=" + exact_number(1 / std::sqrt(width)) + ")";
  }
  config.note(msg(family == "falcon" ? "config.alibi_before" : "config.alibi_after"));
  return {layers};
}

std::vector<LayerPositions> read_t5(Config& config) {
  const Sourced buckets = config.count_or({"relative_attention_num_buckets"}, 32);
  const Sourced distance = config.count_or({"relative_attention_max_distance"}, 128);
  config.note(msg("config.t5"));
  return {{.spec = "t5(buckets=" + exact_number(buckets.value) +
                   ", max_distance=" + exact_number(distance.value) + ")",
           .settings = {setting("param.buckets", buckets), setting("param.max_distance", distance)}}};
}

bool is_switched_off(Config& config) {
  const RopeSwitch& only_if = config.rope_family().only_if;
  const std::string key(only_if.key);
  if (key.empty()) return false;
  // In OLMo Hybrid, it is a base of null that does so.
  if (only_if.on.empty()) return config.is_null(key);
  const Json& value = config.take({key});
  return value ? value.shown() != only_if.on : !only_if.is_on_by_default;
}

// For a family whose RoPE is switched off, and which has no table either.
std::vector<LayerPositions> read_switched_off(Config& config) {
  const RopeFamily& family = config.rope_family();
  const std::string key(family.only_if.key);
  if (!family.only_if.on.empty()) config.note(msg("config.switched_off", key, family.only_if.on));
  // The Conformers have relative schemes instead, by default too.
  if (family.turns_input && (config.peek(key) || !config.is_null(key))) return {LayerPositions()};
  return {without_encoding(config)};
}

std::vector<LayerPositions> read_layers(Config& config) {
  if (config.format() == ConfigFormat::params) return read_params(config);
  if (config.format() == ConfigFormat::gguf) return read_gguf_layers(config);
  const std::string& family = config.family();
  const RopeFamily& rope = config.rope_family();
  if (rope.absent) return {without_encoding(config)};
  if (family == "falcon" && config.flag({"alibi"}, false)) return read_alibi(config);
  if (rope.is_known() && !is_switched_off(config)) return read_rope(config);
  // Jina's second models, in their own code.
  if (family == "bert" && config.word({"position_embedding_type"}) == "alibi") return read_alibi(config);
  for (const TableFamily& known : table_families) {
    if (known.name == family) return read_learned(config, known);
  }
  const auto length = [&] { return config.count_or({"max_position_embeddings"}, 1024); };
  if (family == "marian") return {table_layers(config, "sinusoidal(layout=split)", length(), 1024)};
  if (family == "m2m_100")
    return {table_layers(config, "sinusoidal(layout=split, spacing=endpoint, offset=2)", length(), 1024)};
  if (family == "vit") return read_vit(config);
  if (family == "whisper") return read_whisper(config);
  if (family == "t5" || family == "mt5") return read_t5(config);
  if (family == "mpt")
    return config.flag({"attn_config.alibi"}, true) ? read_alibi(config) : std::vector<LayerPositions>();
  if (family == "bloom") return read_alibi(config);
  return rope.is_known() ? read_switched_off(config) : read_rope(config);
}

}  // namespace

std::string id_of(LayerType type) {
  constexpr std::array ids = {"all",     "full_attention", "sliding_attention",
                              "encoder", "decoder",        "indexed_attention",
                              "hybrid",  "hybrid_sliding", "main",
                              "compress"};
  return ids.at(static_cast<size_t>(type));
}

std::string id_of(AxisOrder order) {
  constexpr std::array ids = {"none", "blocks", "interleaved", "unknown", "axial"};
  return ids.at(static_cast<size_t>(order));
}

void LayerPositions::doubt(const std::string& option, const Text& note) {
  if (std::ranges::count(assumed, option, &Assumption::option) == 0) assumed.push_back({option, note});
}

LayerPositions without_encoding(Config& config) {
  config.note(msg("config.no_encoding"));
  return {.spec = "none"};
}

namespace {

// Empty if its order is not known, if `mrope` lacks one of its options, or if its sections do not add up.
std::string multimodal_spec(const Spec& text, const LayerPositions& layers) {
  if (layers.order != AxisOrder::blocks && layers.order != AxisOrder::interleaved) return {};
  const Values& options = text.options();
  if (options.text("scaling") != "none" || options.text("direction") != "forward") return {};
  const std::vector<double> sections(layers.sections.begin(), layers.sections.end());
  const size_t pairs = text.rotation()->pairs({layers.trained, layers.dim}).size();
  if (std::ssize(sections) != layers.axes ||
      std::reduce(sections.begin(), sections.end()) != static_cast<double>(pairs))
    return {};
  Fields own = {{"sections", list_option(sections)}, {"order", id_of(layers.order)}};
  for (const char* key : {"base", "pairs", "fraction"}) own.emplace_back(key, options.text(key));
  return Spec::parse("mrope").with(own).text();
}

}  // namespace

ModelPositions read_positions(Config& config) {
  ModelPositions model{.family = config.family(), .layers = read_layers(config), .format = config.format()};
  for (LayerPositions& layers : model.layers) {
    for (const Assumption& assumption : layers.assumed) config.note(assumption.note);
    if (layers.spec.empty()) {
      model.scheme = layers.order == AxisOrder::axial ? "rope2d" : "relative";
      continue;
    }
    const Spec spec = Spec::parse(layers.spec);
    if (const auto rope = spec.rotation()) {
      for (const int64_t length : {layers.trained, layers.trained + 1})
        (void)rope->pairs({length, layers.dim});  // fails on lists that do not fit
    }
    layers.spec = spec.text();
    if (is_scalable(spec)) layers.axes_spec = multimodal_spec(spec, layers);
    if (&layers == model.layers.data()) model.scheme = spec.scheme().name;
  }
  model.notes = config.notes(!model.layers.empty());
  if (model.layers.empty())
    model.notes.insert(model.notes.begin(),
                       model.family.empty() ? msg("config.no_type") : msg("config.unknown", model.family));
  return model;
}

}  // namespace poslab
