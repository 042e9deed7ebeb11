#include "pretrained/architectures/encoder.h"

#include <algorithm>

#include "base/error.h"
#include "base/limits.h"
#include "base/strings.h"

namespace poslab {
namespace {

void add_classifier(Architecture& model, const Config& config, Checkpoint& checkpoint,
                    OutputLayer classifier) {
  constexpr int most_classes = 1 << 16;
  const std::vector<int64_t>& shape = checkpoint.get("classifier.weight").shape;
  model.config.outputs = static_cast<int>(std::clamp<int64_t>(shape.empty() ? 1 : shape[0], 1, most_classes));
  model.config.readout = Readout::first;
  model.config.output_layer = classifier;
  const std::string& problem = config.peek("problem_type").text;
  if (problem == "regression") fail("error.model_option", "problem_type", problem);
  model.multi_label = problem == "multi_label_classification";
  for (int i = 0; i < model.config.outputs; ++i) {
    const Json& label = config.peek("id2label")[std::to_string(i)];
    model.labels.push_back(label.text.empty() ? "LABEL_" + std::to_string(i) : excerpt(label.text));
  }
}

// One word, a list of them, or in older files a flag for each.
std::vector<std::string> pooling_modes(const Json& pooling) {
  constexpr std::string_view prefix = "pooling_mode_";
  const Json& named = pooling["pooling_mode"];
  if (named.is(Json::Type::text)) return {named.text};
  std::vector<std::string> modes;
  for (const Json& mode : named.items) modes.push_back(mode.text);
  for (const Json& flag : pooling.items) {
    if (!named && flag.key.starts_with(prefix) && flag.flag_or(false))
      modes.push_back(flag.key.substr(prefix.size()));
  }
  if (modes.empty() && pooling["pooling_mode_mean_tokens"].flag_or(true)) return {"mean"};
  return modes;
}

void add_pooling(Architecture& model, Files& files, const std::string& folder) {
  const auto optional_json = [&](const char* name) {
    return files.find(folder + name) ? read_json(files, folder + name, limits::config_bytes) : Json();
  };
  const Json modules = optional_json("/modules.json");
  const Json pooling = modules ? optional_json("/1_Pooling/config.json") : Json();
  const std::string mode = join(pooling_modes(pooling), " + ");
  const bool first = mode == "cls" || mode == "cls_token";
  if (!first && mode != "mean" && mode != "mean_tokens")
    fail("error.model_option", "pooling_mode", excerpt(mode));
  for (const Json& module : modules.items) {
    const std::string_view kind = split(module["type"].text, '.').back();
    if (kind != "Transformer" && kind != "Pooling" && kind != "Normalize")
      fail("error.model_option", excerpt(kind), "modules.json");
    model.unit_length = model.unit_length || kind == "Normalize";
  }
  model.config.readout = first ? Readout::first : Readout::mean;
  model.config.output_layer = OutputLayer::none;
}

}  // namespace

DefaultSizes bert_sizes(int layers) {
  return {.vocabulary = 30522,
          .dim = 768,
          .heads = 12,
          .hidden = 3072,
          .layers = layers,
          .positions = 512,
          .activation = "gelu"};
}

std::vector<std::string_view> encoder_classes() {
  return {"Model", "SequenceClassification", "MaskedLM", "PreTraining"};
}

void check_plain_encoder(Config& config) {
  if (config.flag({"is_decoder"}, false)) fail("error.model_option", "is_decoder", "true");
  if (config.flag({"is_causal"}, false)) fail("error.model_option", "is_causal", "true");
  if (const std::string type = config.word({"position_embedding_type"}, "absolute"); type != "absolute")
    fail("error.model_option", "position_embedding_type", type);
}

void add_encoder_head(Architecture& model, const Config& config, Checkpoint& checkpoint,
                      OutputLayer classifier) {
  const std::string name = class_name(config);
  if (name.ends_with("SequenceClassification") || (name.empty() && checkpoint.find("classifier.weight"))) {
    add_classifier(model, config, checkpoint, classifier);
  } else {
    add_pooling(model, checkpoint.files(), checkpoint.folder());
  }
}

}  // namespace poslab
