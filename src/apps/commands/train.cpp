#include <algorithm>

#include "api/train.h"
#include "apps/commands/command.h"
#include "base/numbers.h"
#include "encoding/rope_options.h"
#include "formats/json_writer.h"
#include "labs/shared/runs.h"
#include "scene/common.h"

namespace poslab {
namespace {

api::TrainRequest train_request(Fields fields) {
  const Values all(find_command("train").parameters, fields);
  std::erase_if(fields, [](const auto& item) { return item.first == "seeds"; });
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

void write_shares(JsonWriter& json, const char* name, const std::vector<double>& keys,
                  const std::vector<double>& shares) {
  json.key(name).begin_object();
  for (size_t i = 0; i < keys.size(); ++i) json.member(std::to_string(static_cast<int>(keys[i])), shares[i]);
  json.end_object();
}

void write_run(JsonWriter& json, const TrainingResult& result) {
  write_shares(json, "accuracy", result.lengths, result.by_length);
  json.key("loss").array(result.loss);
  if (result.sentences) json.member("sentences", result.sentences->share());
  if (result.without_positions) json.member("without_positions", *result.without_positions);
  if (result.with_leak) json.member("with_leak", *result.with_leak);
  if (!result.distances.empty()) write_shares(json, "by_distance", result.distances, result.by_distance);
  if (result.position_probe.trained.empty()) return;
  json.key("position_probe").begin_object();
  for (const auto& [name, scores] : probed_models) {
    json.key(name).begin_array();
    for (const ProbeScore& score : result.position_probe.*scores) json.value(score.r2);
    json.end_array();
  }
  json.end_object();
}

// The first seed's results stand at the top, so that they do not depend on how many follow.
std::string train_json(const std::vector<api::SeedResult>& runs, const std::string& plain) {
  JsonWriter json;
  write_run(json.begin_object(), runs[0].result);
  if (!plain.empty()) json.member("trained_with", plain);
  json.key("runs").begin_array();
  for (const auto& [seed, result] : runs) {
    write_run(json.begin_object().member("seed", seed), result);
    json.end_object();
  }
  return json.end_array().end_object().finish();
}

std::string train_text(const TrainingResult& result, Lang lang) {
  std::string out = msg("cli.train.loss", result.steps.back(), result.loss.back()).in(lang) + "\n";
  if (const PositionProbe& probe = result.position_probe; !probe.trained.empty()) {
    const auto r2 = [](const ProbeScore& score) { return format_fixed(score.r2, 2); };
    out += msg("train.position.scores", r2(probe.trained.front()), r2(probe.trained.back()),
               r2(probe.untrained.back()), r2(probe.unmasked.back()))
               .in(lang) +
           "\n";
  }
  if (const auto& tally = result.held_out)
    return out + msg("words.accuracy", percent(tally->share()), tally->total).in(lang) + "\n";
  for (size_t i = 0; i < result.lengths.size(); ++i)
    out += msg("cli.train.accuracy", result.lengths[i], percent(result.by_length[i])).in(lang) + "\n";
  if (result.sentences) out += msg("cli.train.sentences", percent(result.sentences->share())).in(lang) + "\n";
  if (result.with_leak) out += msg("cli.train.with_leak", percent(*result.with_leak)).in(lang) + "\n";
  return out;
}

std::string seeds_text(const std::vector<api::SeedResult>& runs, Lang lang) {
  if (runs.size() == 1) return train_text(runs[0].result, lang);
  std::string out;
  for (const auto& [seed, result] : runs)
    out += msg("cli.train.seed", std::to_string(seed)).in(lang) + "\n" + train_text(result, lang) + "\n";
  out += msg("cli.train.seeds", runs.size()).in(lang) + "\n";
  const TrainingResult& first = runs[0].result;
  for (size_t i = 0; i < first.lengths.size(); ++i) {
    std::vector<double> scores;
    scores.reserve(runs.size());
    for (const api::SeedResult& run : runs) scores.push_back(run.result.by_length[i]);
    const Text spread = mean_and_range(scores);
    const Text line = first.held_out ? msg("words.accuracy", spread, first.held_out->total)
                                     : msg("cli.train.accuracy", first.lengths[i], spread);
    out += line.in(lang) + "\n";
  }
  return out;
}

std::string run_train(const Fields& fields, Format format, Context& context, const Listener& listener) {
  const api::TrainRequest request = train_request(fields);
  const int seeds = Values(find_command("train").parameters, fields).count("seeds");
  const std::vector<api::SeedResult> runs = api::train_seeds(request, seeds, context, listener.progress);
  const std::string plain = trained_with(request);
  if (format == Format::json) return train_json(runs, plain);
  const Lang lang = common::lang_of(fields);
  return seeds_text(runs, lang) + (plain.empty() ? "" : msg("train.picture.stretched").in(lang) + "\n");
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
  parameters.push_back({.key = "seeds", .kind = Kind::integer, .initial = 1, .range = {1, api::most_seeds}});
  parameters.push_back(lang_parameter());
  return {.name = "train",
          .operands = {"task"},
          .parameters = parameters,
          .formats = {Format::txt, Format::json},
          .run = run_train};
}

}  // namespace poslab
