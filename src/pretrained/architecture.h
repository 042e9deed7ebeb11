// Each family of checkpoints as options of the one transformer, and the names of its tensors.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "model/transformer.h"
#include "pretrained/checkpoint.h"
#include "pretrained/config.h"

namespace poslab {

struct Architecture {
  TransformerConfig config;
  std::string spec;
  std::string layer_prefix;
  std::map<std::string, std::string> names;  // from those in model/transformer.cpp
  bool stores_inputs_first = false;          // GPT-2's layers are inputs x outputs, with Q, K and V in one
  bool unit_length = false;                  // of a sentence embedding
  std::vector<std::string> labels;           // of a classifier
  bool multi_label = false;                  // several of them may hold at once
  std::vector<int> end_tokens;               // of a decoder: each ends a text

  /// "3.query.weight" becomes "encoder.layer.3.attention.self.query.weight".
  std::string stored_name(const std::string& own) const;
};

/// Each is a file of architectures/, and a line of its list.inc.
struct ModelFamily {
  std::string_view model_type;
  std::vector<std::string_view> classes;  // the endings of the names of Transformers' classes that it can run
  Architecture (*read)(Config& config, Checkpoint& checkpoint);
};

/// Fails for a family that PosLab cannot run. It needs only the config.
void check_runnable(const Config& config);
Architecture read_architecture(Config& config, Checkpoint& checkpoint);

}  // namespace poslab
