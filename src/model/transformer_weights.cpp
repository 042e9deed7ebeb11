#include "model/transformer_weights.h"

#include "model/attention.h"

namespace poslab {
namespace {

int head_dim_of(const TransformerConfig& config) {
  return config.head_dim > 0 ? config.head_dim : head_width(config.dim, config.heads);
}

Norm declare_norm(Weights& store, const std::string& name, const TransformerConfig& config) {
  return store.norm(name, config.dim, config.rms_norm, config.epsilon);
}

}  // namespace

Tensor HeadNorm::operator()(Tape& tape, Tensor x) const {
  const int width = norm.gain->value.cols();
  std::vector<Tensor> heads;
  for (int first = 0; first < x->value.cols(); first += width)
    heads.push_back(norm(tape, tape.columns(x, first, width)));
  return tape.concat(heads);
}

Projections declare_projections(Weights& store, const std::string& prefix, const TransformerConfig& config) {
  const auto projection = [&](const char* name, int heads) {
    return store.linear(prefix + name, config.dim, heads * head_dim_of(config), config.attention_biases);
  };
  return {.query = projection("query", config.heads),
          .key = projection("key", config.key_head_count()),
          .value = projection("value", config.key_head_count())};
}

BlockWeights declare_block(Weights& store, const std::string& prefix, const TransformerConfig& config) {
  const int dim = config.dim;
  BlockWeights block;
  block.attention = declare_projections(store, prefix, config);
  block.output = store.linear(prefix + "output", config.heads * head_dim_of(config), dim,
                              config.attention_biases && config.output_bias);
  block.up = store.linear(prefix + "up", dim, config.hidden, config.hidden_biases);
  block.down = store.linear(prefix + "down", config.hidden, dim, config.hidden_biases);
  if (config.gated) block.gate = store.linear(prefix + "gate", dim, config.hidden, config.hidden_biases);
  block.attention_norm = declare_norm(store, prefix + "norm1", config);
  block.feed_forward_norm = declare_norm(store, prefix + "norm2", config);
  if (config.head_norm) {
    block.query_norm = {
        store.norm(prefix + "query_norm", head_dim_of(config), config.rms_norm, config.epsilon)};
    block.key_norm = {store.norm(prefix + "key_norm", head_dim_of(config), config.rms_norm, config.epsilon)};
  }
  return block;
}

TransformerWeights declare_transformer(Weights& store, const TransformerConfig& config,
                                       const std::vector<Encoding>& encodings) {
  const int dim = config.dim;
  TransformerWeights weights;
  weights.embedding =
      store.embedding("embedding", config.vocabulary, config.concatenate ? dim - config.code_dim() : dim);
  const Shape table{.length = config.positions, .dim = config.code_dim()};
  for (size_t i = 0; i < encodings.size(); ++i) {
    const std::string prefix = i == 0 ? "" : "encoding" + std::to_string(i) + ".";
    weights.encodings.push_back(
        encodings[i].with_weights(store, prefix, table, config.heads, head_dim_of(config)));
  }
  if (config.token_types > 0) weights.types = store.embedding("types", config.token_types, dim);
  if (config.embedding_norm) weights.embedding_norm = declare_norm(store, "embedding_norm", config);

  for (int layer = 0; layer < config.layers; ++layer)
    weights.blocks.push_back(declare_block(store, std::to_string(layer) + ".", config));

  if (config.pre_norm) weights.final_norm = declare_norm(store, "final_norm", config);
  switch (config.output_layer) {
    case OutputLayer::tanh_classifier:
    case OutputLayer::relu_classifier:
      weights.pooler = store.linear("pooler", dim, dim);
      weights.head = store.linear("head", dim, config.outputs);
      break;
    case OutputLayer::linear: weights.head = store.linear("head", dim, config.outputs); break;
    case OutputLayer::vocabulary:
      weights.unembedding = store.embedding("unembedding", config.vocabulary, dim);
      break;
    case OutputLayer::tied: weights.unembedding = weights.embedding; break;
    case OutputLayer::none: break;
  }
  return weights;
}

}  // namespace poslab
