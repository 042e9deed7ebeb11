// The three parts of the lab's picture.
#pragma once

#include "figure/figure.h"
#include "labs/attention/steps.h"
#include "scene/scene.h"

namespace poslab {

/// One word, followed from its vector to what attention makes of it.
Figure word_picture(const Scene& scene, const TracedSentence& sentence);

/// The whole transformer as a stack of blocks, with the words' vectors after each stage.
Figure stack_picture(const Scene& scene, const TracedSentence& sentence, Assets& assets);

/// The sentence, token by token behind the causal mask. It has the mask whatever the scene's `causal` says.
Figure writing_picture(const Scene& scene, const TracedSentence& sentence, Assets& assets);

}  // namespace poslab
