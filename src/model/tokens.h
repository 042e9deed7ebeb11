// Text as a reader would divide it, and the untrained embeddings of the pieces.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "numeric/matrix.h"

namespace poslab {

using Words = std::vector<std::string>;

enum class Split : uint8_t {
  automatic,  // words and signs; Chinese by character, unless the writer has spaced its words
  spaces,
  characters,
};

/// Fails if there are no tokens, or more than `most`.
Words tokenize(std::string_view text, int most, Split split = Split::automatic);

/// The tokens as a sentence again, for display.
std::string untokenize(const Words& tokens);

/// Capitals do not count, so that "Dog bites man" is a reordering of "Man bites dog".
bool same_word(std::string_view a, std::string_view b);

/// tokens x dim, N(0, 1). A row depends on the word and the seed alone.
Matrix embed(const Words& tokens, int dim, uint64_t seed);

}  // namespace poslab
