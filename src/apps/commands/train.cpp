#include <algorithm>

#include "api/train.h"
#include "apps/commands/command.h"
#include "encoding/rope_options.h"
#include "formats/json_writer.h"
#include "labs/shared/runs.h"
#include "scene/common.h"

namespace poslab {
namespace {

api::TrainRequest train_request(Fields fields) {
  const Values all(find_command("train").parameters, fields);
  // The task decides the kind of model, and that kind's recipe refuses the other's options.
  if (std::ranges::count(Seq2SeqRecipe::parameters().front().choices, all.text("task")) == 0)
    return TransformerRequest::from(fields);
  std::erase_if(fields, [](const auto& item) { return item.first == "lang"; });
  return Seq2SeqRequest::from(fields);
}

// Empty unless the model is tested with another encoding than it is trained with.
std::string trained_with(const api::TrainRequest& request) {
  const auto* transformer = std::get_if<TransformerRequest>(&request);
  if (!transformer) return {};
  const Spec spec = Spec::parse(transformer->encoding);
  const std::string plain = unstretched(spec).text();
  return plain == spec.text() ? "" : plain;
}

std::string train_json(const TrainingResult& result, const std::string& plain) {
  JsonWriter json;
  json.begin_object().key("accuracy").begin_object();
  for (size_t i = 0; i < result.lengths.size(); ++i)
    json.member(std::to_string(static_cast<int>(result.lengths[i])), result.by_length[i]);
  json.end_object().key("loss").array(result.loss);
  if (result.sentences) json.member("sentences", result.sentences->share());
  if (result.without_positions) json.member("without_positions", *result.without_positions);
  if (result.with_leak) json.member("with_leak", *result.with_leak);
  if (!plain.empty()) json.member("trained_with", plain);
  return json.end_object().finish();
}

std::string train_text(const TrainingResult& result, Lang lang) {
  std::string out = msg("cli.train.loss", result.steps.back(), result.loss.back()).in(lang) + "\n";
  if (const auto& tally = result.held_out)
    return out + msg("words.accuracy", percent(tally->share()), tally->total).in(lang) + "\n";
  for (size_t i = 0; i < result.lengths.size(); ++i)
    out += msg("cli.train.accuracy", result.lengths[i], percent(result.by_length[i])).in(lang) + "\n";
  if (result.sentences) out += msg("cli.train.sentences", percent(result.sentences->share())).in(lang) + "\n";
  if (result.with_leak) out += msg("cli.train.with_leak", percent(*result.with_leak)).in(lang) + "\n";
  return out;
}

std::string run_train(const Fields& fields, Format format, Context& context) {
  const api::TrainRequest request = train_request(fields);
  const TrainingResult result = api::train(request, context);
  const std::string plain = trained_with(request);
  if (format == Format::json) return train_json(result, plain);
  const Lang lang = common::lang_of(fields);
  return train_text(result, lang) + (plain.empty() ? "" : msg("train.picture.stretched").in(lang) + "\n");
}

}  // namespace

Command train_command() {
  std::vector<Parameter> parameters = TransformerRecipe::parameters();
  for (const Parameter& parameter : Seq2SeqRecipe::parameters()) {
    const auto shared = std::ranges::find(parameters, parameter.key, &Parameter::key);
    if (shared == parameters.end()) {
      parameters.push_back(parameter);
    } else {
      shared->choices.insert(shared->choices.end(), parameter.choices.begin(), parameter.choices.end());
    }
  }
  parameters.push_back(lang_parameter());
  return {.name = "train",
          .operands = {"task"},
          .parameters = parameters,
          .formats = {Format::txt, Format::json},
          .run = run_train};
}

}  // namespace poslab
