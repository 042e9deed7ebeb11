// The train lab's look inside a model: its answer to the reader's input.
#pragma once

#include "figure/report.h"
#include "labs/shared/runs.h"
#include "model/tokens.h"

namespace poslab {

/// Each token as its symbol of `width` characters, and "·" where nothing is asked.
Words spelled(const std::vector<int>& tokens, std::string_view symbols, size_t width = 1);

void add_probe(const Scene& scene, const std::vector<Contestant>& field, Report& report);

}  // namespace poslab
