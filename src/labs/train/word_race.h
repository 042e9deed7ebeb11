// The train lab's figures for a task on words.
#pragma once

#include "figure/kinds/diagram.h"
#include "figure/report.h"
#include "labs/train/lane.h"

namespace poslab {

/// Each model's answers to two pairs of twins that it never saw.
Diagram word_race(const std::vector<Lane>& lanes, const TransformerRecipe& recipe);

/// One pair of twins of each pattern.
Figure word_examples(const TransformerRecipe& recipe);

}  // namespace poslab
