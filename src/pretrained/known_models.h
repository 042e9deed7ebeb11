// The RoPE settings of well-known models.
#pragma once

#include <string>
#include <vector>

#include "pretrained/positions.h"

namespace poslab {

struct KnownModel {
  std::string id;  // titled by the message choice.model.ID
  std::string family;
  std::vector<LayerPositions> layers;
};
const std::vector<KnownModel>& known_models();

}  // namespace poslab
