// The way back from a RoPE to a config: the keys under which Transformers computes it.
#pragma once

#include <cstdint>
#include <string>

#include "encoding/spec.h"
#include "pretrained/positions.h"

namespace poslab {

/// Members of a JSON object, and how to apply them. Or no members, and the reason.
struct ConfigBlock {
  std::string members;
  Text advice;
};

/// Another RoPE for one type of a model's layers.
struct RopeChange {
  size_t layers = 0;  // an index into the model's
  Spec rope;
  int dim = 0;
  int64_t trained = 0;
  int64_t target = 0;
};

/// The model's other layers keep their RoPE.
ConfigBlock config_block(const ModelPositions& model, const RopeChange& change);

}  // namespace poslab
