// One transformer, trained on one task, and tested at longer lengths or on sentences that it never saw.
#pragma once

#include <memory>
#include <vector>

#include "encoding/table_store.h"
#include "model/transformer.h"
#include "training/tasks.h"
#include "training/training.h"
#include "training/word_tasks.h"

namespace poslab {

inline constexpr int tested_longer_by = 4;

/// What is left empty is the task's own.
struct TransformerRequest {
  static constexpr std::string_view name = "transformer";
  using Result = TrainingResult;

  std::string task;
  std::string encoding;  // a spec
  uint64_t seed = 0;
  std::optional<int> length;
  std::optional<int> dim;
  std::optional<int> heads;
  std::optional<int> depth;  // the number of blocks: by default one for each that the spec names
  std::optional<int> steps;
  double rate = 0;
  bool causal = false;
  bool concatenate = false;
  bool scale_embeddings = false;
  bool leak = false;
  bool position_probe = false;
  std::vector<int> test_lengths;
  Lang lang = Lang::en;  // of a task on words

  /// From the fields of `TransformerRecipe::parameters`, and `lang`.
  static TransformerRequest from(Fields fields);
};

/// A request, with all that it leaves open settled.
struct TransformerRecipe {
  const Task* task;
  const WordTask* words;  // null unless the task is on words
  Spec spec;
  TransformerConfig config;
  Schedule schedule;
  int length;
  bool leak;  // in training, the causal mask lets each token see the next
  bool position_probe;
  std::vector<int> test_lengths;

  static TransformerRecipe from(const TransformerRequest& request);
  static const std::vector<Parameter>& parameters();

  /// What every run of the task is asked while it learns. It is one sequence of the longest length, or for a
  /// pooled task a pair of twins at the trained length and another at the longest. A task on words has two
  /// pairs that are held out.
  std::vector<Batch> shown_examples() const;
  /// When it is asked: from 0 to the last step, and more often early on, when most changes.
  std::vector<int> snapshot_steps() const;

  /// Of a sequence of `tokens`. On a grid, a scheme with several axes gets their rows and columns.
  Positions positions(int tokens) const;

  /// A model's logits for sequences of one length, with those of impossible answers masked.
  Tensor logits(Tape& tape, const Transformer& model, const std::vector<int>& tokens, const Pass& pass) const;

  /// With the trained weights of a finished run, if they are given.
  std::unique_ptr<Transformer> model(std::span<const double> weights = {}) const;
};

std::unique_ptr<Training> transformer_run(const TransformerRequest& request, const TableStore& tables);

}  // namespace poslab
