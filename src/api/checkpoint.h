// What the functions that run a checkpoint share.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "api/common.h"
#include "pretrained/pretrained_model.h"

namespace poslab::api {

struct ModelFolder {
  std::string path;
  std::string revision;  // stays the same while its files do, so that the Context can keep the model
};

/// A text, or token ids.
using ModelInput = std::variant<std::string, std::vector<int>>;

/// Token ids are below this. It reads no weights.
int vocabulary_size(const ModelFolder& model, Context& context);

/// Their number is not checked yet.
std::vector<int> input_ids(const ModelInput& input, PretrainedModel& model);
/// As a result shows it. Unless the call itself reads or writes text, that is "#ID", whatever earlier calls
/// have read.
std::string token_name(const PretrainedModel& model, int id, bool has_text);
void read_weights(TensorReader& weights, const Progress& progress);

}  // namespace poslab::api
