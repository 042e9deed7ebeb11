#include "model/seq2seq.h"

namespace poslab {

std::vector<int> tokens_at(const Sequences& sequences, int place) {
  std::vector<int> tokens;
  for (const std::vector<int>& sequence : sequences) tokens.push_back(sequence[place]);
  return tokens;
}

Seq2Seq::Seq2Seq(const Seq2SeqConfig& config, uint64_t seed)
    : config_(config),
      attends_(config.attention != "none"),
      weights_(seed),
      source_words_(weights_.embedding("source", config.sources, config.embedding)),
      target_words_(weights_.embedding("target", config.targets + 1, config.embedding)),
      forwards_(weights_, "forwards", config.cell, config.embedding, config.hidden / 2),
      backwards_(weights_, "backwards", config.cell, config.embedding, config.hidden / 2),
      decoder_(weights_, "decoder", config.cell, config.embedding + (attends_ ? config.hidden : 0),
               config.hidden),
      output_(weights_.uniform("output", (attends_ ? 2 : 1) * config.hidden, config.targets, config.hidden)) {
  const int hidden = config.hidden;
  if (attends_) first_state_ = weights_.add("start", Matrix(1, hidden));
  if (config.attention != "additive") return;
  additive_keys_ = weights_.uniform("keys", hidden, hidden, hidden);
  additive_query_ = weights_.uniform("query", hidden, hidden, hidden);
  additive_score_ = weights_.embedding("score", 1, hidden);
}

Seq2Seq::Encoded Seq2Seq::encode(Tape& tape, const Sequences& sources) const {
  std::vector<Tensor> words;
  for (int t = 0; t < std::ssize(sources[0]); ++t)
    words.push_back(tape.pick(source_words_, tokens_at(sources, t)));
  const std::vector<CellState> ahead = forwards_.unroll(tape, words);
  const std::vector<CellState> behind = backwards_.unroll(tape, {words.rbegin(), words.rend()});
  if (!attends_) {
    const auto& [hidden, memory] = ahead.back();
    return {.start = {tape.beside({hidden, behind.back().hidden}),
                      memory ? tape.beside({memory, behind.back().memory}) : nullptr}};
  }
  std::vector<Tensor> both;
  for (size_t t = 0; t < words.size(); ++t)
    both.push_back(tape.beside({ahead[t].hidden, behind[words.size() - 1 - t].hidden}));
  const Tensor states = tape.stack(both);
  // With attention the decoder gets nothing else from the encoder, so it has to look.
  return {states, additive_score_ ? additive_keys_(tape, states) : nullptr,
          decoder_.start(tape, tape.pick(first_state_, std::vector(sources.size(), 0)))};
}

Tensor Seq2Seq::scores(Tape& tape, const Encoded& encoded, Tensor query) const {
  if (!additive_score_) return tape.match(encoded.states, query);
  const int batch = query->value.rows();
  const Tensor queries =
      tape.stack(std::vector(encoded.keys->value.rows() / batch, additive_query_(tape, query)));
  return tape.match(tape.tanh(tape.add(encoded.keys, queries)),
                    tape.pick(additive_score_, std::vector(batch, 0)));
}

std::vector<DecoderStep> Seq2Seq::decode(Tape& tape, const Sequences& sources, int steps,
                                         const Sequences* teacher) const {
  const Encoded encoded = encode(tape, sources);
  CellState state = encoded.start;
  std::vector<int> previous(sources.size(), config_.targets);
  std::vector<DecoderStep> decoded(steps);
  for (int t = 0; DecoderStep& step : decoded) {
    const Tensor word = tape.pick(target_words_, previous);
    if (attends_) {
      step.scores = scores(tape, encoded, state.hidden);
      step.weights = tape.softmax(step.scores);
      step.context = tape.blend(encoded.states, step.weights);
    }
    const auto with_context = [&](Tensor x) { return attends_ ? tape.beside({x, step.context}) : x; };
    state = decoder_.step(tape, with_context(word), state);
    step.logits = output_(tape, with_context(state.hidden));
    step.chosen = best_columns(step.logits->value);
    previous = teacher ? tokens_at(*teacher, t++) : step.chosen;
  }
  return decoded;
}

}  // namespace poslab
