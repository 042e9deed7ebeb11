// A bidirectional recurrent encoder and a recurrent decoder, with or without attention between them.
#pragma once

#include <string>
#include <vector>

#include "model/recurrent.h"

namespace poslab {

/// All of one length.
using Sequences = std::vector<std::vector<int>>;

struct Seq2SeqConfig {
  int sources = 0;  // the sizes of the vocabularies
  int targets = 0;
  std::string cell;
  std::string attention;  // none, dot or additive
  int embedding = 16;
  int hidden = 32;  // of the decoder; each direction of the encoder has half
};

/// One output step. Without attention it has only `logits` and `chosen`.
struct DecoderStep {
  Tensor scores = nullptr;   // e: batch x source length
  Tensor weights = nullptr;  // alpha
  Tensor context = nullptr;  // c: batch x hidden
  Tensor logits = nullptr;
  std::vector<int> chosen;
};

class Seq2Seq {
 public:
  Seq2Seq(const Seq2SeqConfig& config, uint64_t seed);

  /// Each step is fed the token before it from `teacher`, or without one, the decoder's own choice.
  std::vector<DecoderStep> decode(Tape& tape, const Sequences& sources, int steps,
                                  const Sequences* teacher = nullptr) const;

  Weights& weights() { return weights_; }

 private:
  struct Encoded {
    Tensor states = nullptr;  // (length * batch) x hidden
    Tensor keys = nullptr;    // what additive attention makes of them
    CellState start;
  };

  Encoded encode(Tape& tape, const Sequences& sources) const;
  Tensor scores(Tape& tape, const Encoded& encoded, Tensor query) const;

  Seq2SeqConfig config_;
  bool attends_;
  Weights weights_;
  Tensor source_words_;
  Tensor target_words_;  // its last row starts a sentence
  RecurrentCell forwards_, backwards_, decoder_;
  Linear output_;
  Tensor first_state_ = nullptr;
  Linear additive_keys_, additive_query_;
  Tensor additive_score_ = nullptr;
};

/// The tokens at `place`, one for each sequence.
std::vector<int> tokens_at(const Sequences& sequences, int place);

}  // namespace poslab
