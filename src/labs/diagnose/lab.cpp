// Is my table right?
#include <algorithm>

#include "diagnosis/examples.h"
#include "figure/kinds/heatmap.h"
#include "figure/kinds/lines.h"
#include "figure/kinds/listing.h"
#include "figure/kinds/table.h"
#include "labs/diagnose/jobs.h"
#include "labs/diagnose/picture.h"
#include "labs/diagnose/probes.h"
#include "labs/shared/axes.h"
#include "labs/shared/dropped.h"
#include "labs/shared/named_tables.h"
#include "labs/shared/pictures.h"
#include "runtime/lab.h"
#include "scene/common.h"

namespace poslab {
namespace {

void add_maps(const DiagnosisResult& result, const Text& reference_title, bool matches, Report& report) {
  const MatrixPtr given = share(result.found.given);
  const MatrixPtr reference = share(result.found.reference);
  const float limit = std::max(largest(*given), largest(*reference));
  const auto map = [](const MatrixPtr& values, float top) {
    return Heatmap{
        .values = values, .limit = top, .rows = position_axis(), .cols = column_axis(), .zoomable = true};
  };
  const Text cut = given->rows() < result.rows ? msg("caption.first_positions", given->rows()) : Text();
  const Text order = result.found.subject == Subject::cache ? msg("diagnose.cache") : Text();
  report.add({.id = "given",
              .title = msg("diagnose.given"),
              .caption = sentences({order, cut}),
              .span = 4,
              .body = map(given, limit)});
  report.add({.id = "reference", .title = reference_title, .span = 4, .body = map(reference, limit)});
  Heatmap errors = map(share(difference(*given, *reference)), matches ? limit : 0);
  errors.holds_errors = true;
  report.add({.id = "difference", .title = msg("diagnose.difference"), .span = 4, .body = std::move(errors)});
}

void add_curves(const DiagnosisResult& result, const Text& reference_title, bool matches, Report& report) {
  const bool slopes = result.found.subject == Subject::slopes;
  const Matrix& given = result.found.given;
  const Matrix& reference = result.found.reference;
  const Axis x{.title = msg(slopes ? "param.head" : "axis.pair"), .link = "column"};
  const bool positive = std::ranges::all_of(given.values(), [](float value) { return value > 0; });
  const auto series = [&](const Text& name, const Matrix& row, int colour, Stroke stroke) {
    return Series{name, counting(row.cols()), {row.values().begin(), row.values().end()}, colour, stroke};
  };
  report.add({.id = "given",
              .title = msg("diagnose.given"),
              .span = 6,
              .body = Lines{x,
                            {.title = msg("axis.value"), .logarithmic = positive},
                            {series(msg("diagnose.given"), given, 0, Stroke::dots),
                             series(reference_title, reference, 1, Stroke::dashed)}}});
  Matrix relative(1, given.cols());
  for (int c = 0; c < given.cols(); ++c)
    relative(0, c) = (given(0, c) - reference(0, c)) /
                     std::max({std::abs(given(0, c)), std::abs(reference(0, c)), 1e-30F});
  report.add({.id = "difference",
              .title = msg("diagnose.difference"),
              .caption = msg("diagnose.relative"),
              .span = 6,
              .body = Heatmap{.values = share(std::move(relative)),
                              .limit = matches ? 1.0F : 0,
                              .rows = {.title = msg("axis.value"), .link = "pos", .labels = {"Δ"}},
                              .cols = x}});
}

void add_tables(const DiagnosisResult& result, const std::vector<Action>& actions, Report& report) {
  Table fitted{.header = {msg("config.setting"), msg("config.value")}};
  for (const auto& [key, value] : result.found.fitted)
    fitted.rows.push_back({{msg("param." + key)}, {value}});
  if (!result.found.spec.empty()) {
    fitted.rows.push_back(
        {{msg(result.found.verdict() == Conclusion::mistake ? "diagnose.meant" : "ui.spec")},
         {result.found.spec}});
    report.add({.id = "fit",
                .title = msg("diagnose.fit"),
                .span = 6,
                .body = std::move(fitted),
                .actions = actions});
  }
  Table measured{.header = {msg("param.property"), msg("diagnose.measured")}};
  for (const auto& [name, verdict] : result.properties) {
    const Text title = sentences({verdict.mark(), msg("choice.property." + name)});
    measured.rows.push_back(
        {{title, {}, verdict.holds.value_or(false) ? Tone::good : Tone::bad}, {verdict.story}});
  }
  if (!measured.rows.empty())
    report.add(
        {.id = "fit", .title = msg("diagnose.properties"), .body = std::move(measured), .actions = actions});
}

void add_findings(const Diagnosis& found, Report& report) {
  Table table{.header = {msg("config.setting"), msg("diagnose.found"), msg("diagnose.expected"),
                         msg("diagnose.place")}};
  for (const Difference& one : found.differences)
    table.rows.push_back({{one.title}, {one.found, {}, Tone::bad}, {one.expected}, {one.place}});
  if (!table.rows.empty())
    report.add({.id = "findings", .title = msg("diagnose.differences"), .span = 6, .body = std::move(table)});
  if (!found.notes.empty())
    report.add(
        {.id = "findings.notes", .title = msg("diagnose.notes"), .body = Note{sentences(found.notes)}});
}

Figure probe_figure(const Scene& scene, const std::vector<std::string>& probes) {
  const auto chosen = std::ranges::find(probe_languages, scene.text("probe"));
  const std::string& code = probes[chosen - probe_languages.begin()];
  return {.id = "probe",
          .title = msg("diagnose.probe"),
          .caption = msg("diagnose.probe.caption"),
          .body = Listing{code},
          .actions = {{.label = msg("share.copy"), .copy = code}},
          .controls = {"probe"}};
}

Report run_diagnose(const Scene& scene, Assets& assets) {
  const std::string& file = scene.text("file");
  const JobState<DiagnosisResult>& state =
      assets.file_job(file.empty() ? DiagnosisRequest{.example = scene.text("example"),
                                                      .source = {.config = scene.text("config")}}
                                   : DiagnosisRequest{.source = EvidenceSource::from(scene)});
  if (!state.done) return waiting_report();

  const DiagnosisResult& result = state.result;
  const Conclusion verdict = result.found.verdict();
  const Subject subject = result.found.subject;
  const bool awaits_numbers = file.empty() && !scene.text("config").empty();
  Report report{.finding = sentences({awaits_numbers ? msg("diagnose.config_first") : Text(),
                                      file.empty() ? msg("diagnose.example") : Text(), result.explanation}),
                .measures = {{"max_error", result.max_error}}};
  report.unused(file.empty() ? std::vector<std::string>{"after", "config", "expected", "start", "positions",
                                                        "axes", "grid"}
                             : std::vector<std::string>{"example"});
  if (awaits_numbers) report.hints["config"].unused = false;
  const bool wants_numbers = scene.wants("given") || scene.wants("reference") || scene.wants("difference");
  if (wants_numbers && is_encoding(subject)) {
    const auto add_numbers = result.comparison.form == Comparison::Form::list ? add_curves : add_maps;
    add_numbers(result, result.comparison.expected_title, verdict == Conclusion::convention, report);
  }

  std::vector<Action> actions;
  if (!file.empty() && subject == Subject::table)
    actions = table_actions({{"file", file}}, result.rows, result.cols);
  if (verdict != Conclusion::unknown)
    actions.push_back({.label = msg("diagnose.copy"), .copy = result.found.spec});
  add_tables(result, actions, report);
  if (scene.wants(picture_id)) report.add(comparison_picture(scene, result.comparison));
  add_findings(result.found, report);
  if (!result.found.spec.empty()) report.specs = {result.found.spec};
  report.add(probe_figure(scene, result.probes));
  return report;
}

// A config alone is taken only if this lab is open.
std::optional<Fields> take_evidence(const Drop& drop, const Scene& present) {
  const auto [configs, arrays] = sort_drop(drop, present);
  if (drop.is_folder || (arrays[0].empty() && present.lab() != "diagnose")) return {};
  Fields change;
  if (!arrays[0].empty()) change = {{"file", arrays[0]}, {"after", arrays[1]}};
  if (!configs[0].empty()) change.emplace_back("config", configs[0]);
  return change;
}

// An example is seen only while there are no files of the reader's own.
Preset showing(const char* id, const char* example) {
  return {id, {{"example", example}, {"file", ""}, {"after", ""}, {"config", ""}}};
}

}  // namespace

Lab diagnose_lab() {
  std::vector<Parameter> parameters = evidence_parameters();
  parameters.insert(
      parameters.begin() + 1,
      {.key = "example", .kind = Kind::choice, .initial = "column_exponent", .choices = example_names});
  // New evidence opens on its own place.
  for (Parameter& parameter : parameters) parameter.resets.emplace_back("moment");
  parameters.insert(parameters.end(), {common::pin("pos", 7),
                                       common::pin("column", 3),
                                       moment_parameter(),
                                       {.key = "probe",
                                        .kind = Kind::choice,
                                        .initial = "torch",
                                        .choices = probe_languages,
                                        .placement = Placement::figure}});
  return {.id = "diagnose",
          .group = "check",
          .parameters = parameters,
          .presets = {showing("whisper", "whisper"), showing("bf16", "narrow_positions"),
                      showing("pairing", "other_pairing"), showing("llama", "missing_scaling")},
          .figures = {"given", "reference", "difference", "fit", "findings", "probe", "picture"},
          .sections = {{"probe", {"probe"}},
                       {"fit", {"findings", "fit"}},
                       {"numbers", {"given", "reference", "difference"}}},
          .upfront = {"file", "example", "config"},
          .run = run_diagnose,
          .take = take_evidence,
          .reads_tensors = true};
}

}  // namespace poslab
