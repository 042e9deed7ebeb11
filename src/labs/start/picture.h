// The start lab's picture: two sentences, a trained model's answer to each, and one switch.
#pragma once

#include "figure/figure.h"
#include "labs/start/two_sentences.h"

namespace poslab {

Figure start_picture(const Scene& scene, const TwoSentences& both);

}  // namespace poslab
