// What does position do inside a real model?
#include <algorithm>

#include "base/limits.h"
#include "base/numbers.h"
#include "base/strings.h"
#include "figure/kinds/token_row.h"
#include "labs/models/decoder_views.h"
#include "labs/models/picture.h"
#include "labs/models/view_settings.h"
#include "labs/models/views.h"
#include "labs/shared/axes.h"
#include "pretrained/generation.h"
#include "runtime/lab.h"
#include "scene/common.h"

namespace poslab {
namespace {

// What the reader is about to do, with the small download offered before the large one.
Report introduction(const Scene& scene, const Assets& assets) {
  Report report{.finding = msg("models.finding.experiment")};
  for (const std::string key : {"text", "second"}) {
    if (trim(scene.text(key)).empty()) continue;
    const Words words = tokenize(scene.text(key), limits::screen_tokens);
    report.add({.id = "tokens." + key,
                .title = scene.find(key)->title(),
                .span = 6,
                .body = TokenRow{.tokens = words, .axis = token_axis({}, key + "_word", words)}});
  }
  if (!assets.can_download) return report;
  Figure first = ModelSource({{"model", gpt2}, {"hub", scene.text("hub")}}).offer(assets, Wanted::table);
  first.actions[0].change = {{"view", "table"}, {"model", gpt2}};
  report.add({.id = "first",
              .title = msg("models.first"),
              .span = 6,
              .body = Note{sentences({msg("models.first.note"), first.body.as<Note>()->body})},
              .actions = first.actions});
  return report;
}

Figure other_tables(const Scene& scene) {
  Figure figure{.id = "others", .title = msg("models.others"), .body = Note{}};
  for (const auto& [name, model] :
       std::vector<std::pair<std::string, std::string>>{{"GPT-2", gpt2},
                                                        {"BERT", "google-bert/bert-base-uncased"},
                                                        {"RoBERTa", "FacebookAI/roberta-base"},
                                                        {"Whisper", "openai/whisper-tiny"},
                                                        {"ViT", "google/vit-base-patch16-224"},
                                                        {"T5", "google-t5/t5-small"}})
    figure.actions.push_back(
        {name, {{"model", model}}, scene.text("folder").empty() && model == scene.text("model")});
  return figure;
}

// For a Chinese reader.
Figure other_decoders(const Scene& scene) {
  Figure figure{.id = "others", .title = msg("models.decoders"), .body = Note{msg("models.decoders.note")}};
  for (const auto& [name, model] : {std::pair("SmolLM2", usual_decoder), {"Qwen2.5", chinese_decoder}})
    figure.actions.push_back(
        {name, {{"model", model}}, scene.text("folder").empty() && model == scene.text("model")});
  return figure;
}

// On a phone the controls push the offer off the first screen, so the picture gets a button too. Where
// `figures` are named, the offer follows the picture directly.
Figure picture_with_offer(const Scene& scene, const ModelSource& source, Wanted wanted, const Figure& offer) {
  Figure picture = experiment_picture(scene, source.name(), wanted);
  for (const Action& action : offer.actions) {
    const int64_t bytes = action.download.value_or(Download{}).bytes;
    if (bytes > 0 && scene.chosen("figures").empty()) picture.actions.push_back(action);
  }
  return picture;
}

Report offer_view(const Scene& scene, const ModelSource& source, const Assets& assets, Wanted wanted,
                  std::optional<DownloadSize> needs) {
  const std::string& view = scene.text("view");
  Report report =
      view == "run" ? introduction(scene, assets) : Report{.finding = msg("models.finding.nothing_yet")};
  if (decoder_view_of(scene))
    report.finding = sentences({msg("models.method." + view), msg("models.finding.consent")});
  report.add(source.offer(assets, wanted, needs));
  if (view == "run" && assets.can_download) report.figures.back().span = 6;
  if (scene.wants(picture_id)) report.add(picture_with_offer(scene, source, wanted, report.figures.back()));
  return report;
}

Report chosen_view(const Scene& scene, const ModelSource& source, Assets& assets, Wanted wanted) {
  if (scene.text("view") == "long" && scene.text("file").empty())
    return {.finding = sentences({msg("models.plan.no_file"), msg("models.method.long")}),
            .figures = {experiment_picture(scene, source.name(), wanted)}};
  const std::optional<AgreedCheckpoint> checkpoint = source.agreed(assets, wanted);
  if (!checkpoint) return offer_view(scene, source, assets, wanted, {});
  Loading loading;
  if (wanted == Wanted::table) {
    const JobState<ModelTable>& state =
        assets.file_job(ModelTableRequest{.checkpoint = *checkpoint, .analyse = true});
    loading = state.result.loading;
    if (state.done && !loading.needs) return table_view(scene, source, state.result);
  } else if (decoder_view_of(scene)) {
    const JobState<DecoderResults>& state = assets.file_job(decoder_request(scene, *checkpoint, assets));
    loading = state.result.loading;
    if (state.result.has_begun) return decoder_report(scene, state);
  } else {
    const ModelRunRequest request = run_request(scene, *checkpoint, assets);
    const JobState<ModelRun>& state = assets.file_job(request);
    loading = state.result.loading;
    if (state.done && !loading.needs) return run_view(scene, request, state.result, assets);
  }
  if (loading.needs) return offer_view(scene, source, assets, wanted, loading.needs);
  Report report = source.progress(loading);
  // A report without figures leaves the last picture on show.
  if (!report.figures.empty() && scene.wants(picture_id))
    report.add(experiment_picture(scene, source.name(), wanted));
  return report;
}

Report run_models(const Scene& given, Assets& assets) {
  const Scene scene = in_its_view(given);
  const ModelSource source(
      {{"folder", scene.text("folder")}, {"model", scene.text("model")}, {"hub", scene.text("hub")}});
  const Wanted wanted = scene.text("view") == "table" ? Wanted::table : Wanted::run;
  Report report = chosen_view(scene, source, assets, wanted);
  if (wanted == Wanted::table && !report.waiting && assets.can_download)
    report.figures.insert(report.figures.begin(), other_tables(scene));
  const bool offers_chinese = scene.lang() == Lang::zh || scene.text("model") == chinese_decoder;
  if (decoder_view_of(scene) && offers_chinese && !report.waiting && assets.can_download)
    report.figures.insert(report.figures.begin(), other_decoders(scene));
  fit_controls(scene, report);
  return report;
}

std::optional<Fields> take_folder_or_text(const Drop& drop, const Scene& present) {
  if (drop.is_folder) return Fields{{"folder", drop.names.at(0)}};
  if (present.lab() != "models" || (present.text("view") != "loss" && present.text("view") != "long"))
    return {};
  return Fields{{"file", drop.names.at(0)}};
}

std::vector<Parameter> decoder_view_parameters() {
  std::vector<Parameter> parameters = generation_parameters();
  std::ranges::find(parameters, "generate", &Parameter::key)->range.high = limits::screen_tokens;
  parameters.insert(parameters.end(), {{.key = "scaling",
                                        .kind = Kind::choice,
                                        .initial = "yarn",
                                        .choices = {"none", "linear", "ntk", "yarn", "llama3"}},
                                       {.key = "factor",
                                        .kind = Kind::real,
                                        .initial = 4,
                                        .range = {1, 128},
                                        .slider = {1, 32},
                                        .logarithmic = true},
                                       {.key = "sentence", .label = "param.repeated"},
                                       {.key = "file", .kind = Kind::file, .label = "param.passage_file"},
                                       {.key = "length",
                                        .kind = Kind::integer,
                                        .initial = limits::screen_tokens,
                                        .range = {2, limits::text_tokens},
                                        .logarithmic = true,
                                        .label = "param.first_tokens"}});
  return parameters;
}

std::vector<Preset> decoder_presets() {
  const Text interleaved = "rope(base=100000)";
  std::vector<Preset> presets = {
      {"write_pairing", {{"view", "generate"}, {"positions", "rope"}, {"encoding", interleaved}}}};
  for (const char* cache : {"zero", "restart", "window", "sinks"})
    presets.push_back({cache, {{"view", "generate"}, {"cache", cache}}});
  presets.insert(
      presets.end(),
      {{"gap", {{"view", "generate"}, {"gap", 16000}, {"generate", 20}}},
       {"loss", {{"view", "loss"}, {"positions", "rope"}, {"encoding", interleaved}, {"file", ""}}},
       {"distance", {{"view", "distance"}}},
       {"long", {{"view", "long"}, {"scaling", "yarn"}}}});
  return presets;
}

}  // namespace

Lab models_lab() {
  const std::vector<std::string> of_model = {"layer", "head", "encoding", "by"};
  std::vector<Parameter> parameters = {{.key = "view",
                                        .kind = Kind::choice,
                                        .initial = "run",
                                        .choices = {"run", "table", "generate", "loss", "distance", "long"}},
                                       {.key = "model", .initial = usual_classifier, .resets = of_model},
                                       {.key = "folder", .kind = Kind::folder, .resets = of_model},
                                       common::text("example.review"),
                                       {.key = "second", .initial = msg("example.review_swapped")}};
  parameters[1].resets.emplace_back("folder");
  for (const Parameter& parameter : operation_parameters()) parameters.push_back(parameter);
  for (const Parameter& parameter : decoder_view_parameters()) parameters.push_back(parameter);
  std::ranges::find(parameters, "positions", &Parameter::key)->initial = "none";
  for (const std::string_view key : keys_by_view)
    std::ranges::find(parameters, key, &Parameter::key)->has_open_default = true;
  const auto own_pin = [](const char* key) {
    return Parameter{.key = key, .kind = Kind::integer, .range = {0, 511}, .placement = Placement::hidden};
  };
  parameters.insert(parameters.end(),
                    {{.key = "hub", .initial = usual_hub, .placement = Placement::more, .is_lasting = true},
                     own_pin("layer"),
                     own_pin("head"),
                     common::pin("query", 4),
                     common::pin("key", 3),
                     common::pin("pos", 7),
                     common::pin("column", 4),
                     common::pin("other", 20),
                     common::pin("patch_row", 4),
                     common::pin("patch_column", 9)});
  for (const Parameter& parameter : viewpoint_parameters()) parameters.push_back(parameter);
  const auto continuing = [](const char* model, const char* operation) {
    return std::vector<std::pair<std::string, Text>>{
        {"model", model}, {"text", msg("example.days")}, {"second", ""}, {"positions", operation}};
  };
  Preset pairing{"pairing", continuing(usual_decoder, "rope")};
  pairing.changes.emplace_back("encoding", "rope(base=100000)");
  std::vector<Preset> presets = {
      {"table", {{"view", "table"}, {"model", gpt2}}},
      {"shuffle", continuing(small_gpt2, "shuffle")},
      pairing,
      {"embedding", {{"model", usual_embedder}, {"text", "dog bites man"}, {"second", "man bites dog"}}}};
  for (const Preset& preset : decoder_presets()) presets.push_back(preset);
  return {.id = "models",
          .group = "check",
          .parameters = parameters,
          .presets = presets,
          .figures = {"download", "first", "others", "table", "grid", "similarity", "components", "spectrum",
                      "prediction", "tokens", "heads", "attention", "losses", "curves", "picture"},
          // Each has figures of every view, so that no view has an empty one.
          .sections = {{"numbers", {"prediction", "tokens", "table", "losses"}},
                       {"analysis",
                        {"heads", "attention", "grid", "similarity", "components", "spectrum", "curves"}}},
          .upfront = {"view", "text", "positions"},
          .run = run_models,
          .work = Work::lasting,
          .take = take_folder_or_text};
}

}  // namespace poslab
