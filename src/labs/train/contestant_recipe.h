#pragma once

#include "labs/shared/runs.h"
#include "training/transformer_run.h"

namespace poslab {

/// That of its first seed. It may differ from the scene's in its encoding, its depth and the `versus` option.
inline TransformerRecipe recipe_of(const Contestant& contestant) {
  return TransformerRecipe::from(TransformerRequest::from(contestant.recipe));
}

}  // namespace poslab
