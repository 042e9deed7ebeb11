// Qwen2 and Qwen2.5: Llama with biases on the queries, keys and values.
// Qwen3: Llama with a norm on each head's queries and keys.
#include "base/error.h"
#include "pretrained/architectures/llama.h"

namespace poslab {
namespace {

constexpr DefaultSizes qwen_sizes(int head_dim) {
  return {.vocabulary = 151936,
          .dim = 4096,
          .heads = 32,
          .hidden = 22016,
          .layers = 32,
          .positions = 32768,
          .activation = "silu",
          .key_heads = 32,
          .head_dim = head_dim};
}
constexpr int qwen3_head_dim = 128;
constexpr int qwen_full_layers = 28;  // that come before the first with a window

// Transformers' window counts tokens and ours positions, so most operations would make the two differ.
void check_no_window(Config& config, int layers) {
  const std::vector<Json>& types = config.peek("layer_types").items;
  for (const Json& type : types) {
    if (type.text != "full_attention") fail("error.model_option", "layer_types", type.shown());
  }
  if (!types.empty() || !config.flag({"use_sliding_window"}, false) || config.is_null("sliding_window"))
    return;
  const auto full_layers = config.number({"max_window_layers"});
  if ((full_layers ? full_layers->value : qwen_full_layers) < layers)
    fail("error.model_option", "use_sliding_window", "true");
}

Architecture read_qwen2(Config& config, Checkpoint& checkpoint) {
  Architecture model = read_llama_like(config, checkpoint, qwen_sizes(0));
  check_no_window(config, model.config.layers);
  model.config.attention_biases = true;  // whatever the config says
  model.config.output_bias = false;
  return model;
}

Architecture read_qwen3(Config& config, Checkpoint& checkpoint) {
  Architecture model = read_llama_like(config, checkpoint, qwen_sizes(qwen3_head_dim));
  check_no_window(config, model.config.layers);
  model.config.attention_biases = config.flag({"attention_bias"}, false);
  model.config.head_norm = true;
  model.names["query_norm"] = "self_attn.q_norm";
  model.names["key_norm"] = "self_attn.k_norm";
  return model;
}

}  // namespace

// The classes are named in full, since the names of reward and vision models end in "Model" too.
ModelFamily qwen2_family() {
  return {.model_type = "qwen2", .classes = {"Qwen2Model", "Qwen2ForCausalLM"}, .read = read_qwen2};
}

ModelFamily qwen3_family() {
  return {.model_type = "qwen3", .classes = {"Qwen3Model", "Qwen3ForCausalLM"}, .read = read_qwen3};
}

}  // namespace poslab
