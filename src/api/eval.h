// The loss of each token of a text under a pretrained model, with something done to its positions.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "api/checkpoint.h"
#include "pretrained/evaluation.h"

namespace poslab::api {

struct EvalRequest {
  ModelFolder model;
  ModelInput input;
  std::optional<int> length;  // at most so many tokens, from the start
  OperationSettings operation;
  int prompt = 0;  // as in EvaluationSettings
  CacheSettings cache;
};

struct EvalResult {
  std::vector<int> ids;
  std::vector<std::string> tokens;
  std::vector<double> positions;  // that the model was told, if any
  std::vector<float> loss;        // in nats, of each token but the first
};

/// `progress` follows the reading of the weights, and then that of the text.
EvalResult eval(const EvalRequest& request, Context& context, const Progress& progress = {});

}  // namespace poslab::api
