// A checkpoint continues a prompt, token by token.
#pragma once

#include <vector>

#include "numeric/random.h"
#include "pretrained/decoder.h"

namespace poslab {

struct GenerationSettings {
  int tokens = 0;           // at most
  double temperature = 0;   // 0 is greedy. The draws follow the operation's `seed`.
  bool ignore_eos = false;  // go on after the token that ends a text
  CacheSettings cache;

  /// From the values of `generation_parameters`.
  static GenerationSettings from(const Values& values);
};

/// `generate`, `temperature`, `ignore_eos`, and those of the cache.
std::vector<Parameter> generation_parameters();

class Generation {
 public:
  /// Fails as a Decoder does, so it can be made before the weights are read.
  Generation(const PretrainedModel& model, const std::vector<int>& prompt, const OperationSettings& operation,
             const GenerationSettings& settings);

  bool done() const { return has_ended_ || std::ssize(generated_) == settings_.tokens; }
  /// A fraction of a second, which adds a token at most.
  void step();
  double progress() const { return done() ? 1 : decoder_.progress(); }

  const std::vector<int>& generated() const { return generated_; }
  /// Whether it stopped at a token that ends a text. That is the last of `generated`.
  bool has_ended() const { return has_ended_; }
  /// Those from which the first token was chosen.
  const std::vector<float>& first_logits() const { return first_logits_; }
  const Decoder& decoder() const { return decoder_; }

 private:
  int choose(std::span<float> logits);

  GenerationSettings settings_;
  std::vector<int> end_tokens_;
  Decoder decoder_;
  Random random_;
  std::vector<int> generated_;
  std::vector<float> first_logits_;
  bool has_ended_ = false;
};

}  // namespace poslab
