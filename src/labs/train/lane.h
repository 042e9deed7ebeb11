#pragma once

#include <array>

#include "base/numbers.h"
#include "labs/shared/runs.h"
#include "training/transformer_run.h"

namespace poslab {

/// Where a contestant stood at some step of training.
struct Lane {
  const Contestant* contestant;
  const Snapshot* snapshot = nullptr;  // its first seed's latest, if it has begun
  bool tested = false;
  std::array<std::vector<double>, 2> scores;  // at the trained length and the longest, for each seed

  Lane(const Contestant& its_contestant, const TransformerRecipe& recipe, int step)
      : contestant(&its_contestant) {
    for (const Snapshot& taken : contestant->runs[0]->result.snapshots) {
      if (taken.step <= step) snapshot = &taken;
    }
    if (step == recipe.schedule.steps) {
      scores = {contestant->results(&TrainingResult::by_length, 0),
                contestant->results(&TrainingResult::by_length, recipe.test_lengths.size() - 1)};
    }
    tested = !scores[0].empty();
    if (!tested && reached() > 0)
      scores[0] = contestant->results(&TrainingResult::accuracy, (reached() - 1) / steps_per_report);
  }

  int reached() const { return snapshot ? snapshot->step : 0; }

  /// It has no bar for its training batches, and will get none.
  bool is_settled() const { return tested || (scores[0].empty() && !contestant->error().empty()); }

  Text status() const {
    if (!contestant->error().empty()) return msg("train.stopped");
    return snapshot ? msg("train.picture.step", format_fixed(reached())) : msg("train.picture.waiting");
  }
};

}  // namespace poslab
