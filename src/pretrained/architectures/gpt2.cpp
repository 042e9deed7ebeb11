// GPT-2 (Radford et al., 2019): a decoder with a learned table.
#include "base/error.h"
#include "pretrained/architectures/common.h"

namespace poslab {
namespace {

constexpr DefaultSizes gpt2_sizes = {
    .vocabulary = 50257, .dim = 768, .heads = 12, .layers = 12, .positions = 1024, .activation = "gelu_new"};

Architecture read_gpt2(Config& config, Checkpoint& checkpoint) {
  Architecture model{.config = read_sizes(config, gpt2_sizes),
                     .spec = "learned",
                     .layer_prefix = "h.",
                     .names = {{"embedding", "wte"},
                               {"positions", "wpe"},
                               {"query", "attn.c_attn"},
                               {"key", "attn.c_attn"},
                               {"value", "attn.c_attn"},
                               {"output", "attn.c_proj"},
                               {"norm1", "ln_1"},
                               {"norm2", "ln_2"},
                               {"up", "mlp.c_fc"},
                               {"down", "mlp.c_proj"},
                               {"final_norm", "ln_f"},
                               {"unembedding", "lm_head"}},
                     .stores_inputs_first = true};
  if (!config.flag({"scale_attn_weights"}, true)) fail("error.model_option", "scale_attn_weights", "false");
  if (config.flag({"scale_attn_by_inverse_layer_idx"}, false))
    fail("error.model_option", "scale_attn_by_inverse_layer_idx", "true");
  make_decoder(model, config, checkpoint, true);
  return model;
}

}  // namespace

ModelFamily gpt2_family() {
  return {.model_type = "gpt2", .classes = {"Model", "CausalLM"}, .read = read_gpt2};
}

}  // namespace poslab
