// How well a checkpoint predicts each token of a text from those before it.
#pragma once

#include <span>
#include <vector>

#include "pretrained/decoder.h"

namespace poslab {

struct EvaluationSettings {
  /// If not 0, the tokens after so many are read as if they were generated, through `cache`.
  int prompt = 0;
  CacheSettings cache;
  /// The first token whose loss is wanted. Leaving out the earlier ones saves their logits.
  int first = 1;
};

class Evaluation {
 public:
  /// Fails as a Decoder does, and for a single token. It can be made before the weights are read.
  Evaluation(const PretrainedModel& model, std::vector<int> ids, const OperationSettings& operation,
             const EvaluationSettings& settings = {});

  bool done() const { return next_ == std::ssize(ids_); }
  /// A fraction of a second.
  void step();
  double progress() const { return done() ? 1 : decoder_.progress(); }

  /// In nats, so far. Entry i is that of token `first` + i.
  const std::vector<float>& losses() const { return losses_; }
  const Decoder& decoder() const { return decoder_; }

 private:
  std::vector<int> ids_;
  Decoder decoder_;
  int next_;       // the token whose loss comes next
  Matrix states_;  // the final states of the last chunk
  std::vector<float> losses_;
};

/// The text of a file, with its lines ended by "\n" alone.
std::string read_passage(Files& files, const std::string& path);

double mean_loss(std::span<const float> losses);
/// e to the mean loss: as unsure as a choice among so many tokens.
double perplexity(std::span<const float> losses);

}  // namespace poslab
