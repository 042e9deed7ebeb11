// One recurrent encoder and decoder, trained on one task.
#pragma once

#include <memory>
#include <vector>

#include "base/parameter.h"
#include "training/pair_tasks.h"
#include "training/training.h"

namespace poslab {

struct Seq2SeqRecipe {
  const PairTask* task;
  Seq2SeqConfig config;
  Schedule schedule;
  std::vector<int> test_lengths;

  static Seq2SeqRecipe from(const Fields& fields);
  static const std::vector<Parameter>& parameters();
};

/// Adds to the state of a `Training`: `lengths` with `by_length`, and `sentences`, the share that is wholly
/// right. Decoding in tests is greedy. `by_length` counts tokens, or for a task whose outputs end, whole
/// sentences.
std::unique_ptr<Job> seq2seq_run(const Fields& request);

}  // namespace poslab
