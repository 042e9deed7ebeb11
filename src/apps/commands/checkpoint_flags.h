// The flags that `run` and `eval` share.
#pragma once

#include <optional>

#include "api/checkpoint.h"
#include "apps/commands/command.h"
#include "pretrained/operation.h"

namespace poslab {

struct CheckpointFlags {
  Values values;  // of all the command's flags
  api::ModelFolder model;
  std::optional<api::ModelInput> input;
  OperationSettings operation;

  static CheckpointFlags read(std::string_view command, Fields fields, Context& context);
};

/// `folder`, `text` and `ids`, then `own`, then those of the operation.
std::vector<Parameter> checkpoint_parameters(const std::vector<Parameter>& own);

/// Fails if one of `keys` was changed, since it has no effect without `needed`.
void refuse_without(const Values& values, std::initializer_list<std::string_view> keys,
                    std::string_view needed);

}  // namespace poslab
