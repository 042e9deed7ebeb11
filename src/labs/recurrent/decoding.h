// A trained decoder at work on the reader's input, one output step at a time.
#pragma once

#include <span>

#include "figure/report.h"
#include "training/seq2seq_run.h"

namespace poslab {

/// `weights` is empty while the model is still training.
void add_decoding(const Scene& scene, const Seq2SeqRecipe& recipe, std::span<const double> weights,
                  Report& report);

}  // namespace poslab
