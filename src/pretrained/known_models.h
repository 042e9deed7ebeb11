// The RoPE settings of well-known models, and the way back from a spec to a config.
#pragma once

#include <string>
#include <vector>

#include "encoding/spec.h"
#include "pretrained/positions.h"

namespace poslab {

struct KnownModel {
  std::string id;  // titled by the message choice.model.ID
  std::vector<LayerPositions> layers;
};
const std::vector<KnownModel>& known_models();

/// The keys to put in a config.json, in the form that Transformers 4 and 5 both read.
std::string config_block(const Spec& rope, int head_dim, int64_t longest);

}  // namespace poslab
