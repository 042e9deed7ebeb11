#include "api/diagnose.h"
#include "apps/commands/command.h"
#include "formats/json_writer.h"
#include "labs/diagnose/evidence.h"
#include "scene/common.h"

namespace poslab {
namespace {

api::DiagnoseRequest diagnose_request(const Values& values) {
  api::DiagnoseRequest request{.numbers = {needed(values, "file")},
                               .config = values.text("config"),
                               .positions = parse_positions(values.text("positions")),
                               .axes = values.text("axes"),
                               .grid = parse_grid(values.text("grid"))};
  if (!values.text("after").empty()) request.numbers.emplace_back(values.text("after"));
  if (!values.text("start").empty()) request.start = values.whole("start");
  if (!values.text("expected").empty()) request.expected = Spec::parse(values.text("expected"));
  return request;
}

void write_findings(JsonWriter& json, const Diagnosis& found, Lang lang) {
  json.key("differences").begin_array();
  for (const Difference& one : found.differences) {
    json.begin_object().member("setting", one.key).member("found", one.found.plain(lang));
    json.member("expected", one.expected.plain(lang)).member("place", one.place.plain(lang)).end_object();
  }
  json.end_array().key("positions").begin_array();
  for (const std::optional<int64_t>& position : found.positions) {
    if (position) {
      json.value(*position);
    } else {
      json.null();
    }
  }
  for (size_t row = 0; !found.coordinates.empty() && row < found.coordinates[0].size(); ++row) {
    json.begin_array();
    for (const std::vector<int64_t>& along : found.coordinates) json.value(along[row]);
    json.end_array();
  }
  json.end_array().key("notes").begin_array();
  for (const Text& note : found.notes) json.value(note.in(lang));
  json.end_array().key("assumed").array(found.assumed);
}

std::string diagnose_json(const api::DiagnoseResult& result, Lang lang) {
  const Diagnosis& found = result.diagnosis;
  JsonWriter json;
  const auto member_if = [&](bool present, std::string_view key, const std::string& value) {
    if (present) {
      json.member(key, value);
    } else {
      json.key(key).null();
    }
  };
  json.begin_object().member("verdict", id_of(found.verdict())).member("subject", id_of(found.subject));
  member_if(found.verdict() == Conclusion::convention, "spec", found.spec);
  member_if(found.has_mistake(), "mistake", id_of(found.mistake));
  member_if(found.has_mistake() && !found.spec.empty(), "intended", found.spec);
  member_if(found.has_mistake(), "fix", found.has_mistake() ? fix_of(found.mistake).in(lang) : "");
  json.member("max_error", found.max_error()).member("explanation", found.explanation().in(lang));
  json.member("rows", found.given.rows()).member("cols", found.given.cols());
  json.key("fitted").begin_object();
  for (const auto& [key, value] : found.fitted) json.member(key, value.plain(lang));
  json.end_object().key("properties").begin_object();
  for (const auto& [name, verdict] : result.properties) {
    if (verdict.holds) {
      json.member(name, *verdict.holds);
    } else {
      json.key(name).null();
    }
  }
  json.end_object().member("cleared", found.is_cleared);
  member_if(!found.follows.empty() && found.follows != found.spec, "follows", found.follows);
  write_findings(json, found, lang);
  return json.end_object().finish();
}

std::string diagnose_text(const api::DiagnoseResult& result, Lang lang) {
  std::string out = result.diagnosis.explanation().in(lang) + "\n";
  for (const auto& [key, value] : result.diagnosis.fitted)
    out += "  " + msg("join.label", msg("param." + key), value).in(lang) + "\n";
  for (const auto& [name, verdict] : result.properties)
    out += "  " + verdict.mark() + " " + msg("join.label", name, verdict.story).in(lang) + "\n";
  for (const Text& note : result.diagnosis.notes) out += "- " + note.in(lang) + "\n";
  return out;
}

std::string run_diagnose(const Fields& fields, Format format, Context& context,
                         const Listener& /*listener*/) {
  const Values values(find_command("diagnose").parameters, fields);
  const api::DiagnoseResult result = api::diagnose(diagnose_request(values), context);
  const Lang lang = common::lang_of(fields);
  return format == Format::json ? diagnose_json(result, lang) : diagnose_text(result, lang);
}

}  // namespace

Command diagnose_command() {
  std::vector<Parameter> parameters = evidence_parameters();
  parameters.push_back(lang_parameter());
  return {.name = "diagnose",
          .operands = {"file", "after"},
          .parameters = parameters,
          .formats = {Format::txt, Format::json},
          .run = run_diagnose};
}

}  // namespace poslab
