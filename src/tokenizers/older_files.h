// A tokenizer that has no tokenizer.json: vocab.txt, or vocab.json with merges.txt, and the files of their
// settings.
#pragma once

#include <string>
#include <vector>

#include "formats/json.h"

namespace poslab {

/// The paths of those that are there, the vocabulary first. Empty if they make no tokenizer.
std::vector<std::string> older_files_in(Files& files, const std::string& folder);
/// The tokenizer.json that Transformers would make of them.
Json from_older_files(Files& files, const std::vector<std::string>& paths);

}  // namespace poslab
