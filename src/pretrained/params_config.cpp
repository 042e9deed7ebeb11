// Meta's and Mistral's params.json. Their own code pairs adjacent columns, and their weights are laid out so.
#include <algorithm>
#include <cmath>

#include "base/limits.h"
#include "pretrained/layer_builder.h"

namespace poslab {
namespace {

// What Meta's code has written into it. Llama 4 is told by its experts.
constexpr double llama3_factor = 8;
constexpr double llama4_factor = 16;
constexpr double meta_original = 8192;
constexpr int llama3_longest = 131072;  // of the models that were published with a scaling
constexpr double llama2_base = 10000;

void read_meta_scaling(Config& config, LayerBuilder& built) {
  const bool is_llama4 = bool{config.peek("moe_args")};
  const Text code = msg("source.own_code");
  built.choose("scaling", "llama3", "use_scaled_rope");
  auto factor = config.number({"rope_scaling_factor"});
  if (!factor) {
    factor = {is_llama4 ? llama4_factor : llama3_factor, msg("source.assumed")};
    built.doubt("factor", msg("config.no_factor", factor->value));
  }
  built.set("factor", *factor);
  built.set_original({meta_original, code});
  built.set("low_freq_factor", {1, code});
  built.set("high_freq_factor",
            config.number({"rope_high_freq_factor"}).value_or(Sourced{is_llama4 ? 1.0 : 4.0, code}));
}

Sourced yarn_original(Config& config) {
  return config.count_or({"yarn.original_max_position_embeddings"}, 0);
}

// The longest input where the file names none: what its scaling is meant to reach.
int usual_longest(Config& config, bool is_scaled) {
  if (!config.peek("yarn")) return is_scaled ? llama3_longest : length_if_unstated;
  const double factor = config.number({"yarn.factor"}).value_or(Sourced{1}).value;
  return static_cast<int>(
      std::min<double>(yarn_original(config).value * std::max(1.0, factor), limits::context));
}

void read_mistral_yarn(Config& config, LayerBuilder& built) {
  const auto set = [&](const std::string& option, const std::string& key, double otherwise) {
    const auto found = config.number({key});
    built.set(option, found ? *found : built.assume(option, otherwise, key));
  };
  built.choose("scaling", "yarn", "yarn");
  set("factor", "yarn.factor", 1);
  built.set_original(yarn_original(config));
  set("beta_fast", "yarn.beta", 32);
  set("beta_slow", "yarn.alpha", 1);
  if (!config.peek("yarn.apply_scale")) built.doubt("attention_factor", msg("config.no_gain"));
  built.show_gain(config.flag({"yarn.apply_scale"}, true) ? std::nullopt
                                                          : std::optional(Sourced{1, "yarn.apply_scale"}));
}

}  // namespace

std::vector<LayerPositions> read_params(Config& config) {
  LayerBuilder built(LayerType::all);
  const auto base = config.number({"rope_theta"});
  built.set("base", base ? *base : built.assume("base", llama2_base, "rope_theta"));
  const Sourced hidden = config.count_or({"dim"}, 0);
  const Sourced heads = config.count_or({"n_heads"}, 0);
  const Sourced share{std::floor(hidden.value / heads.value),
                      msg("source.ratio", hidden.source, heads.source)};
  const bool is_latent = bool{config.peek("qk_rope_head_dim")};
  built.set_width(config.count({is_latent ? "qk_rope_head_dim" : "head_dim"}).value_or(share),
                  static_cast<int>(heads.value));
  if (const auto plain = config.count({"qk_nope_head_dim"}); plain && is_latent)
    built.layers().plain_columns = static_cast<int>(plain->value);
  built.choose("pairs", "adjacent", msg("source.own_code"));

  const bool is_scaled = config.flag({"use_scaled_rope"}, false);
  (void)built.set_longest(config, {"max_seq_len", "max_position_embeddings"}, 0,
                          usual_longest(config, is_scaled));
  if (config.peek("yarn")) {
    read_mistral_yarn(config, built);
  } else if (is_scaled) {
    read_meta_scaling(config, built);
  } else {
    built.choose("scaling", "none", msg("source.usual"));
  }
  if (const auto interval = config.count({"nope_layer_interval"}))
    config.note(msg("config.bare_interval", interval->value));
  config.note(msg("config.permuted"));
  if (const auto unused = config.unused(); !unused.empty())
    built.doubt("scaling", msg("config.may_change", listed(unused), "scaling"));
  return {built.finish()};
}

}  // namespace poslab
