// What Llama and its descendants share.
#pragma once

#include "pretrained/architectures/common.h"

namespace poslab {

/// Llama's block, with no biases.
Architecture read_llama_like(Config& config, Checkpoint& checkpoint, const DefaultSizes& usual);

}  // namespace poslab
