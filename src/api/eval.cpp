#include "api/eval.h"

#include <mutex>

#include "base/error.h"
#include "base/limits.h"

namespace poslab::api {

EvalResult eval(const EvalRequest& request, Context& context, const Progress& progress) {
  const std::scoped_lock lock(context.models.mutex());
  const auto model = context.models.open(request.model.path, request.model.revision);
  EvalResult result{.ids = input_ids(request.input, *model)};
  if (request.length && std::ssize(result.ids) > *request.length) result.ids.resize(*request.length);
  if (const int most = model->most_tokens(limits::text_tokens); std::ssize(result.ids) > most)
    fail("error.passage_too_long", result.ids.size(), most);
  model->check_ids(result.ids, limits::text_tokens);
  Evaluation evaluation(*model, result.ids, request.operation,
                        {.prompt = request.prompt, .cache = request.cache});

  read_weights(model->weights(), progress);
  while (!evaluation.done()) {
    evaluation.step();
    if (progress) progress(evaluation.progress());
  }
  const bool has_text = std::holds_alternative<std::string>(request.input);
  for (const int id : result.ids) result.tokens.push_back(token_name(*model, id, has_text));
  result.positions = evaluation.decoder().positions();
  result.loss = evaluation.losses();
  return result;
}

}  // namespace poslab::api
