// Llama (Touvron et al., 2023): a decoder with RoPE, RMSNorm, a gated feed-forward layer and grouped queries.
#include "pretrained/architectures/llama.h"

#include <algorithm>

#include "base/error.h"
#include "encoding/spec.h"
#include "pretrained/positions.h"

namespace poslab {
namespace {

constexpr DefaultSizes llama_sizes = {.vocabulary = 32000,
                                      .dim = 4096,
                                      .heads = 32,
                                      .hidden = 11008,
                                      .layers = 32,
                                      .positions = 2048,
                                      .activation = "silu"};
constexpr float llama_epsilon = 1e-6F;

// Transformers' Llama ignores a partial rotation, and with most scalings fails on one.
Spec over_whole_head(const Spec& rope) {
  const Values& options = rope.options();
  if (options.real("fraction") == 1 || options.text("scaling") == "proportional") return rope;
  if (options.text("scaling") != "none")
    fail("error.model_option", "partial_rotary_factor", options.text("fraction"));
  return rope.with({{"fraction", "1"}});
}

Architecture read_llama(Config& config, Checkpoint& checkpoint) {
  Architecture model = read_llama_like(config, checkpoint, llama_sizes);
  model.config.attention_biases = config.flag({"attention_bias"}, false);
  model.config.hidden_biases = config.flag({"mlp_bias"}, false);
  return model;
}

}  // namespace

Architecture read_llama_like(Config& config, Checkpoint& checkpoint, const DefaultSizes& usual) {
  Architecture model{.config = read_sizes(config, usual),
                     .layer_prefix = "layers.",
                     .names = {{"embedding", "embed_tokens"},
                               {"query", "self_attn.q_proj"},
                               {"key", "self_attn.k_proj"},
                               {"value", "self_attn.v_proj"},
                               {"output", "self_attn.o_proj"},
                               {"norm1", "input_layernorm"},
                               {"norm2", "post_attention_layernorm"},
                               {"gate", "mlp.gate_proj"},
                               {"up", "mlp.up_proj"},
                               {"down", "mlp.down_proj"},
                               {"final_norm", "norm"},
                               {"unembedding", "lm_head"}}};
  TransformerConfig& sizes = model.config;
  if (!config.peek("rms_norm_eps")) sizes.epsilon = llama_epsilon;
  make_decoder(model, config, checkpoint, false);
  sizes.rms_norm = sizes.gated = true;
  sizes.attention_biases = sizes.hidden_biases = false;
  const bool ungrouped = usual.key_heads == 0 || config.is_null("num_key_value_heads");
  sizes.key_heads =
      read_size(config, {"num_key_value_heads"}, ungrouped ? sizes.heads : usual.key_heads, sizes.heads);
  if (sizes.heads % sizes.key_heads != 0) fail("error.model_option", "num_key_value_heads", sizes.key_heads);
  const int head_dim = usual.head_dim > 0 ? usual.head_dim : std::max(1, sizes.dim / sizes.heads);
  sizes.head_dim = read_size(config, {"head_dim"}, head_dim, widest_head);
  if (!config.peek("hidden_size") || !config.peek("num_attention_heads"))
    fail("error.config_lacks", "hidden_size");
  const ModelPositions positions = read_positions(config);
  if (positions.layers.empty()) throw Error(sentences(positions.notes));
  model.spec = over_whole_head(Spec::parse(positions.layers[0].spec)).text();
  return model;
}

ModelFamily llama_family() {
  return {.model_type = "llama", .classes = {"Model", "CausalLM"}, .read = read_llama};
}

}  // namespace poslab
