// Loads a checkpoint, and runs each sentence through it before and after an operation.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "labs/shared/model_source.h"
#include "model/tokens.h"

namespace poslab {

/// Index 0 is before the operation, and 1 after it.
template <class T>
using ByStage = std::array<T, 2>;

enum class OutputKind : uint8_t { embedding, next_token, class_label };

struct OutputName {
  int index = 0;
  std::string name;
};

struct Outcome {
  Words tokens;
  ByStage<std::vector<float>> outputs;
};

struct ModelRun {
  Loading loading;
  OutputKind kind = OutputKind::embedding;
  bool multi_label = false;
  std::string spec;  // the model's own encoding
  int layers = 0;
  int heads = 0;
  int most_positions = 0;
  std::vector<Outcome> sentences;
  std::vector<OutputName> names;  // of the likeliest outputs

  // Of the first sentence.
  std::vector<double> positions;  // after the operation
  ByStage<Matrix> offset_weights;
  ByStage<Matrix> attention;  // of the head that was asked for
};

struct ModelRunRequest {
  static constexpr std::string_view name = "model_run";
  using Result = ModelRun;

  AgreedCheckpoint checkpoint;
  int files_revision = 0;
  std::vector<std::string> sentences;
  Fields operation;         // values for `operation_parameters`
  std::optional<int> head;  // counted through all layers
};

}  // namespace poslab
