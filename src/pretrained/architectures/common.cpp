#include "pretrained/architectures/common.h"

#include <algorithm>

#include "base/error.h"

namespace poslab {
namespace {

// Each is several times that of any published model.
constexpr int widest_model = 1 << 16;
constexpr int most_heads = 512;
constexpr int most_layers = 256;
constexpr int most_positions = 1 << 26;

Activation activation_named(const std::string& name) {
  if (name == "relu") return Activation::relu;
  if (name == "gelu") return Activation::gelu;
  if (name == "gelu_new" || name == "gelu_pytorch_tanh" || name == "gelu_fast") return Activation::gelu_tanh;
  if (name == "silu" || name == "swish") return Activation::silu;
  fail("error.model_option", "hidden_act", name);
}

}  // namespace

int read_size(Config& config, const Keys& keys, int otherwise, int most) {
  const Sourced found = config.count_or(keys, otherwise);
  if (found.value > most) fail("error.not_whole", found.source, 1, most, found.value);
  return static_cast<int>(found.value);
}

TransformerConfig read_sizes(Config& config, const DefaultSizes& usual) {
  TransformerConfig sizes;
  sizes.vocabulary = read_size(config, {"vocab_size"}, usual.vocabulary);
  sizes.dim = read_size(config, {"hidden_size", "dim", "n_embd"}, usual.dim, widest_model);
  sizes.heads = read_size(config, {"num_attention_heads", "n_heads", "n_head"}, usual.heads, most_heads);
  sizes.hidden = read_size(config, {"intermediate_size", "hidden_dim", "n_inner"},
                           usual.hidden > 0 ? usual.hidden : 4 * sizes.dim);
  sizes.layers = read_size(config, {"num_hidden_layers", "n_layers", "n_layer"}, usual.layers, most_layers);
  sizes.positions =
      read_size(config, {"max_position_embeddings", "n_positions"}, usual.positions, most_positions);
  if (const auto epsilon = config.number({"layer_norm_eps", "layer_norm_epsilon", "rms_norm_eps"}))
    sizes.epsilon = static_cast<float>(std::clamp(epsilon->value, 0.0, 1.0));
  sizes.activation =
      activation_named(config.word({"hidden_act", "activation", "activation_function"}, usual.activation));
  return sizes;
}

std::string class_name(const Config& config) {
  const std::vector<Json>& names = config.peek("architectures").items;
  return names.empty() ? "" : excerpt(names[0].text);
}

void make_decoder(Architecture& model, Config& config, Checkpoint& checkpoint, bool tied) {
  if (!config.flag({"is_causal"}, true)) fail("error.model_option", "is_causal", "false");
  tied = config.flag({"tie_word_embeddings"}, tied);
  // As in Transformers: of two tied tensors either may stand for both, and if both are stored each is used.
  if (tied && checkpoint.find(model.stored_name("unembedding"))) {
    tied = !checkpoint.find(model.stored_name("embedding"));
    if (tied) model.names["embedding"] = model.names["unembedding"];
  }
  const Json& end = config.peek("eos_token_id");  // one, or a list
  for (const Json& id : end.is(Json::Type::array) ? std::span(end.items) : std::span(&end, 1)) {
    if (id.is(Json::Type::number) && id.number >= 0 && id.number < largest_size)
      model.end_tokens.push_back(static_cast<int>(id.number));
  }
  TransformerConfig& sizes = model.config;
  sizes.causal = sizes.pre_norm = true;
  sizes.readout = Readout::last;
  sizes.output_layer = tied ? OutputLayer::tied : OutputLayer::vocabulary;
}

}  // namespace poslab
