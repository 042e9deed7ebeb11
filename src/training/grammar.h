// A toy grammar of Chinese and English, in which the two order their words differently.
#pragma once

#include <vector>

#include "model/tokens.h"

namespace poslab {

struct SentencePair {
  Words chinese;
  Words english;
  bool held_out = false;  // never trained on
};

/// Every sentence of the grammar, by pattern. Within a pattern, all have the same two lengths.
const std::vector<std::vector<SentencePair>>& toy_sentences();

}  // namespace poslab
