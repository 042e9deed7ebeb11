#include "model/transformer.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"

namespace poslab {
namespace {

// Adam moves every weight at about one speed, and a bias must reach several units within a short run.
constexpr float bias_multiplier = 8;

int code_width(const TransformerConfig& config) { return config.concatenate ? config.dim / 2 : config.dim; }

int head_dim_of(const TransformerConfig& config) {
  return config.head_dim > 0 ? config.head_dim : head_width(config.dim, config.heads);
}

}  // namespace

BlockTail::BlockTail(Weights& weights, const std::string& prefix, const TransformerConfig& config)
    : output_(weights.linear(prefix + "output", config.heads * head_dim_of(config), config.dim,
                             config.attention_biases)),
      up_(weights.linear(prefix + "up", config.dim, config.hidden, config.hidden_biases)),
      down_(weights.linear(prefix + "down", config.hidden, config.dim, config.hidden_biases)),
      gate_(config.gated ? weights.linear(prefix + "gate", config.dim, config.hidden, config.hidden_biases)
                         : Linear()),
      first_norm_(weights.norm(prefix + "norm1", config.dim, config.rms_norm, config.epsilon)),
      second_norm_(weights.norm(prefix + "norm2", config.dim, config.rms_norm, config.epsilon)),
      activation_(config.activation),
      pre_norm_(config.pre_norm) {}

Tensor BlockTail::feed_forward(Tape& tape, Tensor x) const {
  const Tensor wide = up_(tape, x);
  return down_(tape, gate_.weight ? tape.times(tape.activate(gate_(tape, x), activation_), wide)
                                  : tape.activate(wide, activation_));
}

Tensor BlockTail::operator()(Tape& tape, Tensor input, Tensor attended) const {
  Tensor x = tape.add(input, output_(tape, attended));
  if (pre_norm_) return tape.add(x, feed_forward(tape, second_norm_(tape, x)));
  x = first_norm_(tape, x);
  return second_norm_(tape, tape.add(x, feed_forward(tape, x)));
}

Transformer::Transformer(const TransformerConfig& config, Spec spec, uint64_t seed)
    : config_(config), spec_(std::move(spec)), weights_(seed) {
  declare_weights();
}
Transformer::Transformer(const TransformerConfig& config, Spec spec)
    : config_(config), spec_(std::move(spec)) {
  declare_weights();
}

void Transformer::declare_weights() {
  const auto table = spec_.as<TableEncoding>();
  const auto biases = spec_.as<BiasEncoding>();
  config_.concatenate = config_.concatenate && table;
  const int dim = config_.dim;
  const auto norm = [&](const char* name) {
    return weights_.norm(name, dim, config_.rms_norm, config_.epsilon);
  };
  embedding_ = weights_.embedding("embedding", config_.vocabulary,
                                  config_.concatenate ? dim - code_width(config_) : dim);
  if (table && table->trainable()) {
    table_ = weights_.is_blank()
                 ? weights_.embedding("positions", config_.positions, dim)
                 : weights_.add("positions", table->table({config_.positions, code_width(config_)}));
  }
  if (biases && biases->buckets() > 0)
    buckets_ = weights_.add("buckets", Matrix(biases->buckets(), config_.heads));
  if (config_.token_types > 0) types_ = weights_.embedding("types", config_.token_types, dim);
  if (config_.embedding_norm) embedding_norm_ = norm("embedding_norm");
  for (int layer = 0; layer < config_.layers; ++layer) {
    const std::string prefix = std::to_string(layer) + ".";
    const auto projection = [&](const char* name, int heads) {
      return weights_.linear(prefix + name, dim, heads * head_dim_of(config_), config_.attention_biases);
    };
    const int key_heads = config_.key_heads > 0 ? config_.key_heads : config_.heads;
    blocks_.push_back({projection("query", config_.heads),
                       projection("key", key_heads),
                       projection("value", key_heads),
                       {weights_, prefix, config_}});
  }
  if (config_.pre_norm) final_norm_ = norm("final_norm");
  switch (config_.output_layer) {
    case OutputLayer::tanh_classifier:
    case OutputLayer::relu_classifier: pooler_ = weights_.linear("pooler", dim, dim); [[fallthrough]];
    case OutputLayer::linear: head_ = weights_.linear("head", dim, config_.outputs); break;
    case OutputLayer::vocabulary:
      unembedding_ = weights_.embedding("unembedding", config_.vocabulary, dim);
      break;
    case OutputLayer::tied: unembedding_ = embedding_; break;
    case OutputLayer::none: break;
  }
}

Tensor Transformer::with_positions(Tape& tape, Tensor words, const Pass& pass) const {
  if (pass.codes) return tape.add(words, tape.constant(*pass.codes));
  const int length = pass.length;
  const auto encoding = spec_.as<TableEncoding>();
  if (!encoding) return words;
  if (table_ && length > config_.positions)
    fail("error.past_table", length - 1, config_.positions, config_.positions - 1);
  std::vector<int> positions(words->value.rows());
  for (int r = 0; r < std::ssize(positions); ++r) positions[r] = r % length;
  const Tensor codes = tape.pick(
      table_ ? table_ : tape.constant(encoding->table({length, code_width(config_)})), std::move(positions));
  return config_.concatenate ? tape.beside({words, codes}) : tape.add(words, codes);
}

Tensor Transformer::learned_biases(Tape& tape, int length) const {
  if (!buckets_) return nullptr;
  const auto encoding = spec_.as<BiasEncoding>();
  std::vector<int> buckets;
  for (int offset = 1 - length; offset < length; ++offset)
    buckets.push_back(encoding->bucket(offset, config_.causal).value_or(0));
  return tape.scale(tape.pick(buckets_, std::move(buckets)), bias_multiplier);
}

Tensor Transformer::read_out(Tape& tape, Tensor x, int length) const {
  if (config_.readout == Readout::first || config_.readout == Readout::last) {
    std::vector<int> rows;
    for (int r = config_.readout == Readout::first ? 0 : length - 1; r < x->value.rows(); r += length)
      rows.push_back(r);
    x = tape.pick(x, std::move(rows));
  }
  if (config_.pre_norm) x = final_norm_(tape, x);
  if (config_.readout == Readout::mean) x = tape.pool(x, length);
  if (config_.output_layer == OutputLayer::tanh_classifier) x = tape.tanh(pooler_(tape, x));
  if (config_.output_layer == OutputLayer::relu_classifier)
    x = tape.activate(pooler_(tape, x), Activation::relu);
  return unembedding_ ? tape.against(x, unembedding_) : head_.weight ? head_(tape, x) : x;
}

Tensor Transformer::forward(Tape& tape, const std::vector<int>& tokens, const Pass& pass) const {
  Tensor x = tape.pick(embedding_, tokens);
  if (config_.scale_embeddings) x = tape.scale(x, std::sqrt(static_cast<float>(config_.dim)));
  if (types_) x = tape.add(x, tape.pick(types_, std::vector<int>(tokens.size())));
  x = with_positions(tape, x, pass);
  if (config_.embedding_norm) x = embedding_norm_(tape, x);
  const AttentionOptions options{.heads = config_.heads,
                                 .causal = config_.causal,
                                 .lookahead = pass.lookahead,
                                 .sequences = static_cast<int>(tokens.size()) / pass.length,
                                 .every_stage = false};
  const Encoding& encoding = pass.encoding ? *pass.encoding : spec_.encoding();
  for (int layer = 0; const Block& block : blocks_) {
    const Tensor input = block.tail.prepared(tape, x);
    const Tensor q = block.query(tape, input);
    const Tensor k = block.key(tape, input);
    const Tensor v = block.value(tape, input);
    std::vector<HeadTrace> heads;
    const Tensor attended = tape.attend(q, k, v, learned_biases(tape, pass.length), encoding, options,
                                        pass.watch ? &heads : nullptr);
    if (pass.watch) pass.watch(layer++, heads);
    x = tape.keep_only(block.tail(tape, x, attended));
  }
  return read_out(tape, x, pass.length);
}

}  // namespace poslab
