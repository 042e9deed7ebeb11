// RoPE in a config.json: which types of layers there are, and what holds for all of them.
#include <algorithm>
#include <array>

#include "base/numbers.h"
#include "encoding/rope_options.h"
#include "pretrained/rope_reader.h"

namespace poslab {
namespace {

constexpr std::array rope_layer_types = {LayerType::full_attention,    LayerType::indexed_attention,
                                         LayerType::sliding_attention, LayerType::hybrid,
                                         LayerType::hybrid_sliding,    LayerType::main,
                                         LayerType::compress};

// Those with a RoPE of their own, or `all`.
std::vector<LayerType> types_with_rope(Config& config, const Json& usual) {
  const std::vector<Json>& listed = config.peek("layer_types").items;
  const auto is_listed = [&](LayerType type) {
    return std::ranges::count(listed, id_of(type), &Json::text) > 0;
  };
  std::vector<LayerType> types;
  bool has_bare_layers = false;
  for (const LayerType type : rope_layer_types) {
    const std::string key = "rope_parameters." + id_of(type);
    const bool is_usually_bare = usual[id_of(type)].is(Json::Type::flag);
    if (config.is_null(key) || (is_usually_bare && !config.peek(key))) {
      has_bare_layers = true;
    } else if (config.peek(key) || usual[id_of(type)]) {
      types.push_back(type);
    }
  }
  if (types.empty()) return {LayerType::all};
  if (has_bare_layers) config.note(msg("config.other_layers"));
  if (std::ranges::any_of(types, is_listed)) {
    std::erase_if(types, [&](LayerType type) { return !is_listed(type); });
  } else if (config.rope_family().one_type) {
    types.resize(1);
  }
  return types;
}

void note_layers_without_rope(Config& config) {
  const RopeFamily& family = config.rope_family();
  if (family.sliding_only) config.note(msg("config.sliding_only"));
  if (family.base_key == "layer_rope_theta") {
    const std::vector<Json>& bases = config.peek("layer_rope_theta").items;
    if (const auto bare = std::ranges::count(bases, 0.0, &Json::number); bare > 0)
      config.note(msg("config.zero_bases", bare, bases.size()));
  }
  if (!family.skips_layers) return;
  const std::vector<Json>& flags = config.take({"no_rope_layers"}).items;
  const Sourced interval = config.count_or({"no_rope_layer_interval"}, 4);
  config.note(flags.empty()
                  ? msg("config.bare_interval", interval.value)
                  : msg("config.bare_layers", std::ranges::count(flags, 0.0, &Json::number), flags.size()));
}

// Empty if its widths are not whole pairs that fill a head.
std::string axial_spec(const LayerPositions& layers, double base, bool adjacent) {
  const std::vector<double> widths(layers.sections.begin(), layers.sections.end());
  try {
    const Spec spec = Spec::parse("rope2d").with({{"widths", list_option(widths)},
                                                  {"base", exact_number(base)},
                                                  {"pairs", adjacent ? "adjacent" : "halves"}});
    if (layers.dim > 0) (void)spec.rotation()->pairs({0, layers.dim});
    return spec.text();
  } catch (const Error&) {
    return {};
  }
}

// Each axis has its own columns and its own frequencies, so no spec of one axis describes it.
LayerPositions read_axial(Config& config) {
  const RopeFamily& family = config.rope_family();
  LayerBuilder built(LayerType::all);
  Text source = family.is_known() ? config.assumed(0).source : msg("source.usual");
  (void)config.take({"rope_parameters.rope_type"});
  auto base = config.number({"rope_parameters.rope_theta", "rope_theta"});
  std::vector<int> widths = read_sections(config, {"axes_dims_rope"}, source);
  if (family.sections[0] > 0) {
    if (widths.empty()) widths.assign(family.sections.begin(), family.sections.end());
    if (!base) base = config.assumed(family.base);
    built.choose("pairs", family.adjacent ? "adjacent" : "halves", config.assumed(0).source);
  }
  if (base) built.show("base", *base);
  if (const auto width = config.count({"attention_head_dim", "head_dim"}))
    built.set_width(*width,
                    static_cast<int>(config.count({"num_attention_heads"}).value_or(Sourced()).value));
  built.layers().axes = std::max(family.axes, 2);
  built.set_axes(std::move(widths), AxisOrder::axial, source, config);
  LayerPositions layers = built.finish();
  // Only of the families with default widths is it known how their code pairs and orders the columns.
  if (family.sections[0] > 0 && base) layers.axes_spec = axial_spec(layers, base->value, family.adjacent);
  return layers;
}

// A key that had no effect may be the one that the model's own code reads.
void doubt_by_unused_keys(const Config& config, LayerPositions& layers) {
  std::vector<std::string> unused = config.unused();
  const bool is_known = config.rope_family().is_known();
  if (is_known) {
    if (layers.settings.front().source.id() != "source.default") return;
    std::erase_if(unused, [](const std::string& key) {
      return key != "rotary_emb_base" && key != "attn_config.rope_theta";
    });
  }
  if (unused.empty()) return;
  for (const std::string option : {"base", "scaling"}) {
    if (option == "base" || !is_known) layers.doubt(option, msg("config.may_change", listed(unused), option));
  }
}

}  // namespace

std::vector<LayerPositions> read_rope(Config& config) {
  const RopeFamily& family = config.rope_family();
  if (family.order == AxisOrder::axial || config.peek("rope_parameters.rope_type").text == "axial" ||
      config.peek("axes_dims_rope"))
    return {read_axial(config)};
  const Json usual = family.block.empty() ? Json() : parse_json(family.block, "block");
  std::vector<LayerPositions> all;
  for (const LayerType type : types_with_rope(config, usual)) {
    auto layers = RopeReader(config, usual, type).read();
    if (!layers) return {};
    all.push_back(std::move(*layers));
  }
  if (!family.is_known()) config.note(msg("config.unknown_family"));
  if (all.size() > 1 && all.back().type == LayerType::sliding_attention) config.note(msg("config.sliding"));
  if (config.family() == "modernbert" && config.peek("position_embedding_type"))
    config.note(msg("config.modernbert"));
  note_layers_without_rope(config);
  for (LayerPositions& layers : all) doubt_by_unused_keys(config, layers);
  return all;
}

}  // namespace poslab
