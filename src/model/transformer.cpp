// The forward pass, from the top down. Sections are those of Vaswani et al. 2017.
// In the shapes, `rows` is sequences * tokens.
#include "model/transformer.h"

#include <algorithm>
#include <cmath>

#include "base/assert.h"

namespace poslab {

Tensor Transformer::forward(Tape& tape, const std::vector<int>& tokens, const Pass& pass) const {
  const int length = pass.positions.tokens();
  assert_that(length > 0 && tokens.size() % length == 0,
              "Transformer::forward: give the pass one position for each token of a sequence");
  const std::span<const Encoding> encodings = pass.encodings.empty() ? weights_.encodings : pass.encodings;
  const AttentionPositions positions = AttentionPositions::both(pass.positions);
  const AttentionOptions options{.heads = config_.heads,
                                 .mask = {.causal = config_.causal, .lookahead = pass.lookahead},
                                 .every_stage = false};

  Tensor x = embed(tape, tokens, pass.positions, encodings[0].table.get());  // rows x dim
  if (pass.watch_stream) pass.watch_stream(0, x->value);
  for (int layer = 0; layer < config_.layers; ++layer) {
    const Encoding& encoding = encodings[layer % encodings.size()];
    std::vector<HeadTrace> heads;
    x = transformer_block(tape, x, config_, weights_.blocks[layer], positions, encoding, options,
                          pass.watch ? &heads : nullptr);
    if (pass.watch) pass.watch(layer, heads);
    if (pass.watch_stream) pass.watch_stream(layer + 1, x->value);
    x = tape.keep_only(x);
  }
  return read_out(tape, x, length);
}

Tensor Transformer::embed(Tape& tape, const std::vector<int>& tokens, const Positions& positions,
                          const TableHook* table) const {
  // The embedding of each token (3.4).
  Tensor x = tape.gather(weights_.embedding, tokens);  // rows x dim
  if (config_.scale_embeddings) x = tape.scale(x, std::sqrt(static_cast<float>(config_.dim)));
  if (weights_.types) x = tape.add(x, tape.gather(weights_.types, std::vector<int>(tokens.size(), 0)));

  // The code of its position (3.5), which is the same in every sequence.
  if (table) {
    const int length = positions.tokens();
    const Tensor one_sequence = table->lookup(tape, positions, config_.code_dim());  // tokens x code_dim
    std::vector<int> token_of_row(tokens.size());
    for (int row = 0; row < std::ssize(tokens); ++row) token_of_row[row] = row % length;
    const Tensor codes = tape.gather(one_sequence, std::move(token_of_row));  // rows x code_dim
    x = config_.concatenate ? tape.concat({x, codes}) : tape.add(x, codes);
  }

  if (config_.embedding_norm) x = weights_.embedding_norm(tape, x);
  return x;
}

// Two sub-layers (3.1). The paper makes each norm(x + sublayer(x)), and with `pre_norm` it is
// x + sublayer(norm(x)).
Tensor transformer_block(Tape& tape, Tensor x, const TransformerConfig& config, const BlockWeights& weights,
                         const AttentionPositions& positions, const Encoding& encoding,
                         const AttentionOptions& options, std::vector<HeadTrace>* trace) {
  // Multi-head self-attention (3.2): the only step in which tokens meet.
  Tensor input = config.pre_norm ? weights.attention_norm(tape, x) : x;  // rows x dim
  Tensor q = weights.attention.query(tape, input);                       // rows x (heads * head_dim)
  Tensor k = weights.attention.key(tape, input);                         // rows x (key_heads * head_dim)
  const Tensor v = weights.attention.value(tape, input);                 // as k
  if (config.head_norm) {
    q = weights.query_norm(tape, q);
    k = weights.key_norm(tape, k);
  }
  const Tensor heads = attend(tape, q, k, v, positions, encoding, options, trace);  // as q
  x = tape.add(x, weights.output(tape, heads));                                     // rows x dim
  if (!config.pre_norm) x = weights.attention_norm(tape, x);

  // The feed-forward network (3.3), on each token alone.
  input = config.pre_norm ? weights.feed_forward_norm(tape, x) : x;
  Tensor hidden = weights.up(tape, input);  // rows x hidden
  if (config.gated) {
    hidden = tape.times(tape.activate(weights.gate(tape, input), config.activation), hidden);
  } else {
    hidden = tape.activate(hidden, config.activation);
  }
  x = tape.add(x, weights.down(tape, hidden));  // rows x dim
  if (!config.pre_norm) x = weights.feed_forward_norm(tape, x);
  return x;
}

Tensor Transformer::read_out(Tape& tape, Tensor x, int length) const {
  // Unless each token has an output, x becomes sequences x dim.
  if (config_.readout == Readout::first || config_.readout == Readout::last) {
    const int token = config_.readout == Readout::first ? 0 : length - 1;
    std::vector<int> rows;
    for (int row = token; row < x->value.rows(); row += length) rows.push_back(row);
    x = tape.gather(x, std::move(rows));
  }
  if (config_.pre_norm) x = weights_.final_norm(tape, x);
  if (config_.readout == Readout::mean) x = tape.mean_pool(x, length);

  // The logits (3.4): a column for each output, or for each word of the vocabulary.
  switch (config_.output_layer) {
    case OutputLayer::linear: return weights_.head(tape, x);
    case OutputLayer::tanh_classifier: return weights_.head(tape, tape.tanh(weights_.pooler(tape, x)));
    case OutputLayer::relu_classifier:
      return weights_.head(tape, tape.activate(weights_.pooler(tape, x), Activation::relu));
    case OutputLayer::vocabulary:
    case OutputLayer::tied: return tape.linear_transposed(x, weights_.unembedding);
    case OutputLayer::none: break;
  }
  return x;
}

// Making a model.

static TransformerConfig config_for(TransformerConfig config, const std::vector<Encoding>& encodings) {
  assert_that(!encodings.empty(), "Transformer: give at least one encoding; Encoding{} is none");
  assert_that(std::none_of(encodings.begin() + 1, encodings.end(),
                           [](const Encoding& encoding) { return encoding.table != nullptr; }),
              "Transformer: only the first block's encoding can add to the input");
  if (!encodings[0].table) config.concatenate = false;  // there are no codes to make room for
  return config;
}

Transformer::Transformer(const TransformerConfig& config, const std::vector<Encoding>& encodings,
                         uint64_t seed)
    : config_(config_for(config, encodings)),
      store_(seed),
      weights_(declare_transformer(store_, config_, encodings)) {}

Transformer::Transformer(const TransformerConfig& config, const std::vector<Encoding>& encodings)
    : config_(config_for(config, encodings)), weights_(declare_transformer(store_, config_, encodings)) {}

const Matrix* Transformer::learned_table() const {
  const auto& table = weights_.encodings[0].table;
  return table ? table->learned() : nullptr;
}

}  // namespace poslab
