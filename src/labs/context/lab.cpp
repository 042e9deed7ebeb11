// What happens past the trained length?
#include <algorithm>

#include "analysis/context_reach.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/strings.h"
#include "encoding/rope_options.h"
#include "figure/kinds/table.h"
#include "formats/files.h"
#include "labs/context/figures.h"
#include "labs/context/jobs.h"
#include "labs/context/picture.h"
#include "labs/shared/config_reading.h"
#include "labs/shared/dropped.h"
#include "labs/shared/pictures.h"
#include "labs/shared/settings.h"
#include "pretrained/known_models.h"
#include "runtime/lab.h"
#include "scene/common.h"
#include "scene/spec_name.h"

namespace poslab {
namespace {

std::vector<std::string> overlays() { return {"none", "linear", "ntk", "dynamic", "yarn", "llama3"}; }

// The model's own RoPE, with whatever the reader has changed.
Stretch chosen_stretch(const Scene& scene, const Text& name, const LayerPositions& own, Report& report) {
  const bool edited = !scene.text("encoding").empty();
  Spec spec = Spec::parse(edited ? scene.text("encoding") : own.spec);
  report.hints["encoding"] = {.placeholder = own.spec, .upfront = {"scaling", "factor"}};
  const bool has_original = edited && is_scalable(spec) && spec.uses("original") && !lacks_original(spec);
  const int64_t trained =
      chosen_or(scene, "trained", has_original ? spec.options().whole("original") : own.trained, report);
  if (edited && lacks_original(spec)) {
    spec = with_original_or(spec, trained);
    report.hints["encoding.original"].placeholder = std::to_string(trained);
  }
  const int64_t length =
      chosen_or(scene, "length",
                std::min(limits::context, own.longest > own.trained ? own.longest : 4 * own.trained), report);
  report.hints["dim"].stops = even_widths(512);
  return {edited ? short_name(spec) : name, spec, static_cast<int>(chosen_or(scene, "dim", own.dim, report)),
          trained, length};
}

// It is taken as written, so its scaling may start from another length than the trained one.
Text compared_name(const Spec& spec, int64_t trained) {
  const bool differs =
      is_scalable(spec) && spec.uses("original") && spec.options().whole("original") != trained;
  return differs ? msg("context.scaled_from", short_name(spec), spec.options().whole("original"))
                 : short_name(spec);
}

// Each overlaid scaling stretches the trained length to the target.
void add_overlays(const Scene& scene, std::vector<Stretch>& all) {
  const Stretch first = all[0];
  for (const std::string& scaling : scene.chosen("scalings")) {
    if (std::ranges::count(overlays(), scaling) == 0)
      fail("error.not_choice", "scalings", excerpt(scaling), suggestion(scaling, overlays()));
    if (!first.takes_scalings()) break;
    const Spec spec = first.scaled_to_target(scaling);
    if (spec.text() != first.spec.text())
      all.push_back(first.with(scaling == "none" ? msg("context.unscaled") : short_name(spec), spec));
  }
  for (const Spec& spec : scene.specs()) all.push_back(first.with(compared_name(spec, first.trained), spec));
  if (all.size() > 8) fail("error.too_many_items", "compare", 7);
}

std::vector<Action> overlay_actions(const Scene& scene) {
  std::vector<Action> actions;
  for (const std::string& scaling : overlays()) {
    std::vector<std::string> chosen = scene.chosen("scalings");
    const bool selected = std::erase(chosen, scaling) > 0;
    if (!selected) chosen.push_back(scaling);
    actions.push_back({msg(scaling == "none" ? "context.unscaled" : "choice.scaling." + scaling),
                       {{"scalings", join(chosen, ",")}},
                       selected});
  }
  return actions;
}

Text unseen_text(const Stretch& stretch) {
  return stretch.unseen.empty() ? Text(0)
                                : msg("context.unseen_pairs", stretch.unseen.size(), stretch.unseen.front(),
                                      stretch.unseen.back());
}

Figure summary_table(const std::vector<Stretch>& all, Assets& assets, Report& report) {
  Table table{
      .header = {msg("param.scaling"), msg("context.unseen"), msg("context.negative"), msg("setting.gain")}};
  for (const Stretch& stretch : all) {
    const JobState<FirstNegative>& search = assets.job(
        FirstNegativeRequest{.encoding = stretch.spec.text(), .dim = stretch.dim, .length = stretch.length});
    const std::optional<double> at = search.result.distance;
    if (at) report.measures.emplace_back("first_negative_" + std::to_string(table.rows.size()), *at);
    table.rows.push_back({{stretch.name},
                          {unseen_text(stretch), {}, stretch.unseen.empty() ? Tone::good : Tone::bad},
                          {!search.done            ? "…"
                           : !search.error.empty() ? search.error
                           : !at                   ? msg("context.never")
                                                   : Text(*at)},
                          {stretch.spec.rotation()->gain()}});
  }
  return {.id = "summary",
          .title = msg("context.summary", all[0].length),
          .caption = msg("context.summary.caption"),
          .span = 6,
          .body = std::move(table)};
}

Text reach_finding(const Stretch& stretch) {
  const auto partial = std::ranges::count_if(
      stretch.before, [&](const Pair& pair) { return rotations_over(pair, stretch.trained) < 1; });
  const Stretch plain = stretch.with({}, unstretched(stretch.spec));
  return sentences({msg("context.finding.partial", stretch.trained, partial, stretch.before.size()),
                    msg(stretch.unseen.empty() ? "context.finding.within" : "context.finding.unseen",
                        stretch.length, stretch.unseen.size(), stretch.overshoot()),
                    plain.overshoot() == stretch.overshoot()
                        ? Text()
                        : msg("context.finding.unscaled", plain.unseen.size(), plain.overshoot()),
                    msg("context.finding.caveat")});
}

// Its indents are kept from the wrapping of lines, and its long lists are cut short.
std::string shown_block(const std::string& members) {
  std::vector<std::string> lines;
  for (const std::string_view line : split(members, '\n')) {
    std::string& shown = lines.emplace_back();
    for (size_t i = trim(line).size(); i < line.size(); ++i) shown += "\u00A0\u00A0";
    shown += line.size() > 60 ? excerpt(trim(line)) : std::string(trim(line));
  }
  return join(lines, "\n");
}

// For one of `curves`, which are all RoPEs for the same layers of `model`.
Figure block_figure(const Scene& scene, const ModelPositions& model, int layers,
                    const std::vector<Stretch>& curves, Assets& assets) {
  const size_t index = std::min<size_t>(scene.whole("curve"), curves.size() - 1);
  const Stretch& curve = curves[index];
  const JobState<ConfigBlock>& job = assets.job(ConfigBlockRequest{.model = model,
                                                                   .layers = layers,
                                                                   .encoding = curve.spec.text(),
                                                                   .dim = curve.dim,
                                                                   .trained = curve.trained,
                                                                   .target = curve.length});
  const auto& [members, advice] = job.result;
  Figure figure{.id = "block", .title = msg("join.label", msg("context.block"), curve.name), .span = 6};
  if (members.empty()) {
    figure.body = Note{job.done ? sentences({job.error, advice}) : "…"};
  } else {
    figure.caption = advice;
    figure.body = Note{shown_block(members)};
    figure.actions = {{.label = msg("share.copy"), .copy = members}};
  }
  for (size_t i = 0; i < curves.size() && curves.size() > 1; ++i)
    figure.actions.push_back({curves[i].name, {{"curve", std::to_string(i)}}, i == index});
  return figure;
}

void add_pin(const Scene& scene, const std::string& key, int64_t last, Report& report) {
  if (!scene.text(key).empty()) report.pins[key] = static_cast<double>(std::min(scene.whole(key), last));
}

// A scheme other than RoPE has no angles to follow.
void describe_other(const ModelPositions& model, Report& report) {
  report.unused({"encoding", "compare", "length", "trained", "dim", "second"});
  const Text beyond = beyond_sentence(model);
  if (beyond.empty()) return;
  const LayerPositions& layers = model.layers[0];
  report.finding = sentences({report.finding, beyond});
  Fields open = {{"lab", "encodings"}, {"encoding", layers.spec}};
  if (layers.dim > 0)
    open.insert(open.end(), {{"dim", std::to_string(std::min(layers.dim, 2048))},
                             {"length", std::to_string(std::min<int64_t>(layers.longest, 100))}});
  report.figures[0].actions.push_back({msg("train.send", msg("lab.encodings")), open});
}

std::vector<Action> layer_actions(const ModelPositions& model, const LayerPositions& shown) {
  std::vector<Action> actions;
  for (size_t i = 0; i < model.layers.size() && model.layers.size() > 1; ++i) {
    const LayerType type = model.layers[i].type;
    actions.push_back({msg("layers." + id_of(type)), {{"layers", std::to_string(i)}}, type == shown.type});
  }
  return actions;
}

Report run_context(const Scene& scene, Assets& assets) {
  const std::string& path = scene.text("config");
  const std::string& second_path = scene.text("second");
  const KnownModel& known = *std::ranges::find(known_models(), scene.text("model"), &KnownModel::id);
  const ModelPositions preset{.family = known.family, .scheme = "rope", .layers = known.layers};
  const auto model = path.empty() ? preset : positions_in(path, assets);
  const auto second = second_path.empty() ? ModelPositions() : positions_in(second_path, assets);
  if (!model || !second) return waiting_report();

  Report report;
  if (!path.empty())
    report = {.finding = scheme_sentence(*model),
              .figures = config_figures(*model, path, "settings"),
              .hints = {{"model", {.unused = true}}}};
  if (!second_path.empty())
    std::ranges::move(config_figures(*second, second_path, "settings.second"),
                      std::back_inserter(report.figures));
  if (!model->is_rope()) {
    describe_other(*model, report);
    if (scene.wants(picture_id)) report.add(no_dials_picture(*model));
    return report;
  }
  const auto index_in = [&](const ModelPositions& one) {
    return static_cast<int>(std::min<int64_t>(scene.whole("layers"), std::ssize(one.layers) - 1));
  };
  const auto layers_of = [&](const ModelPositions& one) { return one.layers[index_in(one)]; };
  std::vector all = {
      chosen_stretch(scene, path.empty() ? msg("choice.model." + scene.text("model")) : file_name(path),
                     layers_of(*model), report)};
  if (second->is_rope()) {
    const LayerPositions other = layers_of(*second);
    all.emplace_back(file_name(second_path), Spec::parse(other.spec), other.dim, other.trained,
                     all[0].length);
  }
  add_overlays(scene, all);
  for (const Stretch& curve : all) report.specs.push_back(curve.spec.text());
  report.finding = sentences({report.finding, reach_finding(all[0])});
  report.measures = {{"unseen_pairs", all[0].unseen.size()}, {"overshoot", all[0].overshoot()}};
  add_pin(scene, "pair", std::ssize(all[0].after) - 1, report);
  add_pin(scene, "distance", all[0].length - 1, report);

  const std::vector<Action> layer_types = layer_actions(*model, layers_of(*model));
  report.add(
      {.id = "overlay", .title = msg("context.overlay"), .body = Note{}, .actions = overlay_actions(scene)});
  if (scene.wants("wavelengths")) {
    report.add(wavelength_figure(all));
    report.figures.back().actions = layer_types;
  }
  if (scene.wants("reach")) report.add(reach_figure(all));
  if (scene.wants("scores")) report.add(score_figure(all));
  // Its searches give measures too, so they run even while its section is closed.
  if (scene.shows("figures", "summary")) report.add(summary_table(all, assets, report));
  if (scene.wants("precision")) {
    report.add(precision_table(all[0]));
    report.add(drift_figure(all[0]));
  }
  if (scene.wants("block")) {
    std::vector<Stretch> curves = all;
    if (second->is_rope()) curves.erase(curves.begin() + 1);  // it is another model's
    report.add(block_figure(scene, *model, index_in(*model), curves, assets));
  }
  if (scene.wants(picture_id)) {
    Figure picture = dials_picture(scene, all[0]);
    picture.actions.insert(picture.actions.begin(), layer_types.begin(), layer_types.end());
    report.add(std::move(picture));
  }
  return report;
}

Parameter own_length(const std::string& key, Placement placement, const std::string& label) {
  return {.key = key,
          .kind = Kind::integer,
          .range = {2, limits::context},
          .slider = {512, limits::context},
          .logarithmic = true,
          .placement = placement,
          .label = label,
          .resets = {"moment"}};
}

// Empty until something is clicked.
Parameter optional_pin(const std::string& key, const std::string& label) {
  Parameter pin = common::pin(key, 0);
  pin.initial = {};
  pin.label = label;
  return pin;
}

// A model's folder goes to the models lab, unless it is dropped here.
std::optional<Fields> take_configs(const Drop& drop, const Scene& present) {
  const auto [configs, arrays] = sort_drop(drop, present);
  if (!arrays[0].empty() || (drop.is_folder && present.lab() != "context")) return {};
  return Fields{{"config", configs[0]}, {"second", configs[1]}};
}

}  // namespace

Lab context_lab() {
  const std::vector<std::string> edits = {"encoding", "dim", "trained", "length", "moment", "remedy"};
  Parameter model{.key = "model", .kind = Kind::choice, .initial = "llama-3.1", .resets = edits};
  for (const KnownModel& known : known_models()) model.choices.push_back(known.id);
  Parameter config = common::file("config");
  Parameter layers = common::pin("layers", 0);
  config.resets = edits;
  // The target is the reader's own, and outlasts a config that is chosen again.
  std::erase(config.resets, "length");
  layers.resets = config.resets;
  return {.id = "context",
          .group = "check",
          .parameters = {model,
                         config,
                         own_length("length", Placement::main, "param.target"),
                         {.key = "encoding", .kind = Kind::encoding, .choices = {"rope"}},
                         own_length("trained", Placement::more, {}),
                         {.key = "dim",
                          .kind = Kind::integer,
                          .range = {2, 2048},
                          .slider = {2, 512},
                          .logarithmic = true,
                          .placement = Placement::more,
                          .label = "param.head_dim"},
                         {.key = "second",
                          .kind = Kind::file,
                          .placement = Placement::more,
                          .label = "param.second_config"},
                         {.key = "compare", .kind = Kind::encodings, .choices = {"rope"}},
                         {.key = "scalings", .initial = "none", .placement = Placement::hidden},
                         layers,
                         remedy_parameter(),
                         moment_parameter(),
                         common::pin("curve", 0),
                         optional_pin("pair", "axis.pair"),
                         optional_pin("distance", "axis.apart")},
          .presets = {{"scalings", {{"model", "llama-2"}, {"scalings", "linear,ntk,yarn"}}, "overlay"},
                      {"million", {{"model", "qwen-yarn"}, {"length", 1 << 20}}},
                      {"precision", {{"model", "llama-2"}, {"length", 8192}, {"scalings", ""}}, "precision"},
                      {"gemma", {{"model", "gemma-3"}, {"config", ""}}}},
          .figures = {"settings", "overlay", "wavelengths", "reach", "scores", "summary", "precision",
                      "block", "picture"},
          .sections = {{"pairs", {"overlay", "wavelengths", "reach"}},
                       {"scores", {"scores", "summary"}},
                       {"precision", {"precision"}},
                       {"config", {"settings", "block"}}},
          .upfront = {"model", "length", "config"},
          .run = run_context,
          .take = take_configs};
}

}  // namespace poslab
