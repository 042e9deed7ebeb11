// RoPE's settings in a config. The defaults, and which key wins, follow Transformers.
#include <algorithm>
#include <cmath>
#include <span>

#include "base/enum_names.h"
#include "base/error.h"
#include "base/numbers.h"
#include "encoding/rope_options.h"
#include "encoding/rope_scaling.h"
#include "pretrained/positions.h"
#include "pretrained/rope_families.h"

namespace poslab {
namespace {

constexpr size_t most_overrides = 1024;  // of layers; each is looked up by a search of all
// Where a config is silent: the trained length of Phi-3 and gpt-oss, and the factor of the latter.
constexpr double usual_original = 4096;
constexpr double gpt_oss_factor = 32;
constexpr size_t most_pairs = widest_head / 2;

// Reads the layers of one type.
class RopeReader {
 public:
  RopeReader(Config& config, const RopeFamily& family, LayerType type)
      : config_(config),
        family_(family),
        sliding_(type == LayerType::sliding_attention),
        result_{.type = type} {
    if (config.peek("rope_scaling") && !(sliding_ && family.name.starts_with("gemma")))
      blocks_.emplace_back("rope_scaling");
    // An old block replaces a new one whole, unless the new one is by layer type.
    if (result_.type != LayerType::all) {
      blocks_.push_back("rope_parameters." + id_of(result_.type));
    } else if (config.peek("rope_scaling").items.empty()) {
      blocks_.emplace_back("rope_parameters");
    } else if (config.peek("rope_parameters")) {
      config.note(msg("config.two_blocks"));
    }
    for (const std::string& block : blocks_) {
      const Json& found = config.peek(block);
      if (found && !found.is(Json::Type::object))
        fail("error.config_type", block, msg("type.object"), found.shown());
    }
  }

  std::optional<LayerPositions> read() {
    if (!read_base()) return {};
    read_width();
    if (!read_scaling()) return {};
    result_.spec = shortest_text(Spec::parse("rope").with(options_));
    return result_;
  }

 private:
  bool is(std::string_view name) const { return family_.name == name; }
  bool lacks_block() const {
    return std::ranges::none_of(blocks_, [&](const std::string& block) { return bool{config_.peek(block)}; });
  }

  Keys within(const Keys& names, const Keys& outside = {}) const {
    Keys keys;
    for (const std::string& block : blocks_) {
      for (const std::string& name : names) keys.push_back(block + "." + name);
    }
    keys.insert(keys.end(), outside.begin(), outside.end());
    return keys;
  }

  Sourced assumed(double value, const std::string& what) {
    if (!family_.name.empty()) return config_.assumed(value);
    config_.note(
        msg("config.assumed", msg("param." + what), what == "pairs" ? msg("choice.pairs.halves") : value));
    return {value, msg("source.assumed")};
  }

  void show(const std::string& key, const Sourced& found) {
    result_.settings.push_back({msg("param." + key), exact_number(found.value), found.source});
  }

  void set(const std::string& option, const Sourced& found) {
    options_.emplace_back(option, exact_number(found.value));
    show(option, found);
  }

  void choose(const std::string& option, const std::string& value, const Text& source) {
    options_.emplace_back(option, value);
    result_.settings.push_back({msg("param." + option), msg("choice." + option + "." + value), source});
  }

  void set_or(const std::string& option, double otherwise) {
    const auto found = config_.number(within({option}));
    set(option, found && found->value != 0 ? *found : Sourced{otherwise, msg("source.usual")});
  }

  // Where configs held the base before there were blocks.
  std::string old_base_key() const {
    if (is("gpt_neox")) return "rotary_emb_base";
    if (is("modernbert")) return sliding_ ? "local_rope_theta" : "global_rope_theta";
    return sliding_ ? "rope_local_base_freq" : "rope_theta";
  }

  bool read_base() {
    const auto found = config_.number(is("gptj") ? Keys() : within({"rope_theta"}, {old_base_key()}));
    if (!found && family_.name.empty()) return false;
    Sourced base = found.value_or(config_.assumed(sliding_ ? family_.sliding_base : family_.base));
    if (const auto ratio = config_.number(is("chatglm") ? Keys{"rope_ratio"} : Keys()))
      base = {base.value * ratio->value, msg("formula.scaled", base.value, ratio->source)};
    set("base", base);
    return true;
  }

  Sourced head_width() {
    // Its keys are the numbers of layers. Without layer_types, they are taken to be those of full attention.
    const Json& overrides = config_.peek("per_layer_config");
    const std::vector<Json>& types = config_.peek("layer_types").items;
    for (const Json& layer :
         std::span(overrides.items).first(std::min<size_t>(overrides.items.size(), most_overrides))) {
      const double index = parse_number(layer.key).value_or(-1);
      const bool listed = index >= 0 && index < static_cast<double>(types.size());
      if (id_of(result_.type) != (listed ? types[static_cast<size_t>(index)].text : "full_attention"))
        continue;
      if (const auto own = config_.count({"per_layer_config." + layer.key + ".head_dim"})) return *own;
    }
    if (is("gemma4") && !sliding_ && !overrides) return config_.count_or({"global_head_dim"}, 512);
    if (const auto found = config_.count({"qk_rope_head_dim", "head_dim", "kv_channels"})) return *found;
    if (family_.head_dim > 0) return config_.assumed(family_.head_dim);
    const Sourced hidden = config_.count_or({"hidden_size", "n_embd"}, family_.hidden);
    const Sourced heads = config_.count_or({"num_attention_heads", "n_head"}, family_.heads);
    return {std::floor(hidden.value / heads.value), msg("source.ratio", hidden.source, heads.source)};
  }

  void read_width() {
    const Sourced width = head_width();
    if (width.value < 2 || width.value > widest_head)
      fail("error.not_whole", width.source, 2, widest_head, width.value);
    result_.dim = static_cast<int>(width.value);
    show("head_dim", width);

    auto fraction =
        config_.number(within({"partial_rotary_factor"}, {"partial_rotary_factor", "rotary_pct"}));
    auto columns = config_.count({"rotary_dim"});
    if (!columns && is("gptj")) columns = config_.assumed(64);
    if (columns && fraction && columns->value != fraction->value * width.value)
      config_.note(
          msg("config.conflict", fraction->source, fraction->value, columns->source, columns->value));
    if (columns && !fraction)
      fraction = {columns->value / width.value, msg("source.ratio", columns->source, width.value)};
    if (columns && is("minimax_m2")) config_.note(msg("config.minimax"));
    if (fraction && fraction->value != 1 && is("llama"))
      config_.note(msg("config.llama_fraction", fraction->source));
    set("fraction",
        fraction ? *fraction
                 : assumed(is("gemma4") && !sliding_ && lacks_block() ? 0.25 : family_.fraction, "fraction"));

    Text source;
    const Json& interleaved = config_.take(is("deepseek_v3") ? Keys{"rope_interleave"} : Keys(), &source);
    choose("pairs", interleaved.flag_or(family_.adjacent) ? "adjacent" : "halves",
           interleaved ? source : assumed(0, "pairs").source);
  }

  std::string scaling_name(Text& source) {
    source = lacks_block() ? config_.assumed(0).source : msg("source.usual");
    if (lacks_block()) {
      if (is("gpt_oss")) return "yarn";
      return is("gemma4") && !sliding_ ? "proportional" : "none";
    }
    const Keys keys = within({"rope_type", "type"});
    (void)config_.take(keys, &source);
    const std::string type = config_.word(keys, "default");
    if (is("phi3") && (type == "su" || type == "yarn")) {
      config_.note(msg("config.phi3", type));
      return "longrope";
    }
    return type == "default" ? "none" : type;
  }

  bool read_scaling() {
    Text source;
    const std::string name = scaling_name(source);
    // Transformers has no type "ntk": a config gives the raised base instead.
    if (name == "ntk" || std::ranges::count(scaling_names, name) == 0) {
      config_.note(msg("config.unknown_scaling", name));
      return false;
    }
    choose("scaling", name, source);
    const auto type = enum_named<ScalingType>(scaling_names, name);
    const Sourced longest =
        config_.count_or({"max_position_embeddings", "n_positions", "seq_length"}, family_.longest);
    show("longest", longest);
    result_.trained = result_.longest = static_cast<int64_t>(longest.value);
    if (type == ScalingType::none) return true;

    auto factor = config_.number(within({"factor"}));
    if (!factor && lacks_block() && type == ScalingType::yarn) factor = config_.assumed(gpt_oss_factor);
    Sourced original = longest;
    if (type == ScalingType::yarn || type == ScalingType::llama3 || type == ScalingType::longrope) {
      Keys keys = within({"original_max_position_embeddings"});
      if (result_.type == LayerType::all) keys.insert(keys.begin(), "original_max_position_embeddings");
      original = config_.count(keys).value_or(is("phi3") || lacks_block() ? config_.assumed(usual_original)
                                                                          : longest);
      if (!factor && type != ScalingType::llama3)
        factor = {longest.value / original.value, msg("source.ratio", longest.source, original.source)};
    }
    if (!factor && type != ScalingType::proportional) fail("error.config_lacks", blocks_.front() + ".factor");
    if (factor) set("factor", *factor);
    if (type != ScalingType::linear && type != ScalingType::proportional) set("original", original);
    result_.trained = static_cast<int64_t>(original.value);
    if (type == ScalingType::linear) {
      result_.trained =
          static_cast<int64_t>(std::clamp(longest.value / factor->value, 2.0, longest.value + 1));
      config_.note(msg("config.linear_length", result_.trained));
    }
    if (type == ScalingType::yarn && factor->value * original.value != longest.value)
      config_.note(msg("config.yarn_length", factor->value, original.value, longest.value));
    read_details(type, factor ? factor->value : 1);
    return true;
  }

  void read_details(ScalingType type, double factor) {
    if (type == ScalingType::llama3) {
      set_or("low_freq_factor", 1);
      set_or("high_freq_factor", 4);
    }
    if (type == ScalingType::longrope) {
      read_list("short_factor");
      read_list("long_factor");
    }
    if (type == ScalingType::yarn) read_yarn(factor);
    if (type != ScalingType::yarn && type != ScalingType::longrope) return;
    const auto given = config_.number(within({"attention_factor"}));
    if (given) options_.emplace_back("attention_factor", exact_number(given->value));
    const double gain = Spec::parse("rope").with(options_).rotation()->gain();
    result_.settings.push_back(
        {msg("setting.gain"), format_number(gain, 7), given ? given->source : msg("source.from_factor")});
  }

  void read_yarn(double factor) {
    set_or("beta_fast", 32);
    set_or("beta_slow", 1);
    Text source = msg("source.usual");
    const std::string truncate = config_.flag(within({"truncate"}), !lacks_block()) ? "true" : "false";
    (void)config_.take(within({"truncate"}), &source);
    options_.emplace_back("truncate", truncate);
    result_.settings.push_back({msg("param.truncate"), truncate, source});
    for (const std::string option : {"mscale", "mscale_all_dim"}) {
      const auto found = config_.number(within({option}));
      if (found) set(option, *found);
      if (found && found->value != 0 && option != "mscale" && family_.name.starts_with("deepseek"))
        config_.note(
            msg("config.deepseek", format_number(std::pow(yarn_magnitude(factor, found->value), 2), 7)));
    }
  }

  void read_list(const std::string& option) {
    Text source;
    std::vector<double> numbers;
    for (const Json& item : config_.take(within({option}), &source).items) numbers.push_back(item.number);
    if (numbers.empty()) fail("error.config_lacks", blocks_.front() + "." + option);
    if (numbers.size() > most_pairs) fail("error.too_many_items", option, most_pairs);
    options_.emplace_back(option, list_option(numbers));
    result_.settings.push_back(
        {option, msg("setting.list", numbers.size(), numbers.front(), numbers.back()), source});
  }

  Config& config_;
  const RopeFamily& family_;  // has no name if it is not known
  bool sliding_;
  Keys blocks_;
  Fields options_;
  LayerPositions result_;
};

void note_layers_without_rope(Config& config) {
  if (config.family() != "llama4" && config.family() != "smollm3") return;
  const std::vector<Json>& flags = config.take({"no_rope_layers"}).items;
  const Sourced interval = config.count_or({"no_rope_layer_interval"}, 4);
  config.note(flags.empty()
                  ? msg("config.bare_interval", interval.value)
                  : msg("config.bare_layers", std::ranges::count(flags, 0.0, &Json::number), flags.size()));
}

}  // namespace

std::vector<LayerPositions> read_rope(Config& config) {
  const RopeFamily family = find_rope_family(config.family());
  std::vector<LayerType> types = {LayerType::all};
  if (family.sliding_base > 0 || config.peek("rope_parameters.full_attention")) {
    types = {LayerType::full_attention};
    if (family.sliding_base > 0 || config.peek("rope_parameters.sliding_attention"))
      types.push_back(LayerType::sliding_attention);
  }
  std::vector<LayerPositions> all;
  for (const LayerType type : types) {
    auto layers = RopeReader(config, family, type).read();
    if (!layers) return {};
    all.push_back(std::move(*layers));
  }
  if (family.name.empty()) config.note(msg("config.unknown_family"));
  if (all.size() > 1) config.note(msg("config.sliding"));
  if (family.name == "modernbert" && config.peek("position_embedding_type"))
    config.note(msg("config.modernbert"));
  note_layers_without_rope(config);
  return all;
}

}  // namespace poslab
