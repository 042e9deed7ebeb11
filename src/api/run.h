// A pretrained model's prediction or continuation, with something done to its positions.
#pragma once

#include <string>
#include <vector>

#include "api/checkpoint.h"
#include "pretrained/generation.h"

namespace poslab::api {

struct RunRequest {
  ModelFolder model;
  ModelInput input;
  OperationSettings operation;
  GenerationSettings generation;  // of no tokens, for one pass
  bool rank_heads = false;
  bool tokens_only = false;  // stop before the weights are read
};

struct LikelyOutput {
  int index = 0;
  std::string name;  // a class's label, or a token
  float probability = 0;
};

struct PositionalHead {
  int layer = 0;
  int head = 0;
  int offset = 0;    // key - query, where it looks most
  float weight = 0;  // the mean that it gives there
};

struct RunResult {
  std::vector<int> ids;
  std::vector<std::string> tokens;
  std::vector<double> positions;  // that the model was told, if any
  std::vector<float> output;      // logits, or a sentence embedding
  bool is_embedding = false;
  std::vector<LikelyOutput> top;      // of logits, the likeliest first
  std::vector<PositionalHead> heads;  // the most positional first

  // After the prompt, which all the above is about.
  std::vector<int> generated;
  std::string text;        // without the token that ends it
  bool has_ended = false;  // by itself
};

/// Its progress follows the reading of the weights, and then the generation.
RunResult run(const RunRequest& request, Context& context, const Listener& listener = {});

}  // namespace poslab::api
