#include "api/checkpoint.h"

#include <mutex>

namespace poslab::api {

int vocabulary_size(const ModelFolder& model, Context& context) {
  const std::scoped_lock lock(context.models.mutex());
  return context.models.open(model.path, model.revision)->transformer().config().vocabulary;
}

std::vector<int> input_ids(const ModelInput& input, PretrainedModel& model) {
  if (const auto* text = std::get_if<std::string>(&input)) return model.tokenize(*text);
  const auto& ids = std::get<std::vector<int>>(input);
  for (const int id : ids) require_within("ids", id, 0, model.transformer().config().vocabulary - 1);
  return ids;
}

std::string token_name(const PretrainedModel& model, int id, bool has_text) {
  return has_text ? model.token_text(id) : unnamed_token(id);
}

void read_weights(TensorReader& weights, const Progress& progress) {
  while (!weights.done()) {
    weights.read_piece();
    if (progress)
      progress(static_cast<double>(weights.bytes_read()) / static_cast<double>(weights.bytes_in_all()));
  }
}

}  // namespace poslab::api
