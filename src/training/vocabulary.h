// Finding a task's words. A token is an index into its vocabulary.
#pragma once

#include <string_view>

#include "model/tokens.h"

namespace poslab {

/// A word that is new to the vocabulary joins it.
int token_in(Words& vocabulary, std::string_view word);

/// The longest word that `run` starts with, or nothing. Chinese has no spaces to say where one ends.
std::string_view known_prefix(std::string_view run, const Words& vocabulary);
/// From the start of `run` up to the next word that is known.
std::string_view unknown_prefix(std::string_view run, const Words& vocabulary);

}  // namespace poslab
