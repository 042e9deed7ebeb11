// The picture of the context lab: the arc that each hand covered in training, and what a longer text adds.
#pragma once

#include "figure/figure.h"
#include "labs/context/stretch.h"
#include "pretrained/positions.h"
#include "scene/scene.h"

namespace poslab {

/// `remedy`, the scaling that the picture tries. One that does not apply gives way to the first that does.
Parameter remedy_parameter();

Figure dials_picture(const Scene& scene, const Stretch& own);

/// What becomes of a scheme other than RoPE past its length. Empty if there is nothing to say.
Text beyond_sentence(const ModelPositions& model);

/// For a model whose scheme has no angles to follow, or is unknown.
Figure no_dials_picture(const ModelPositions& model);

}  // namespace poslab
