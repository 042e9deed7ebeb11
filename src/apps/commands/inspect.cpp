#include "api/inspect.h"
#include "apps/commands/command.h"
#include "base/limits.h"
#include "formats/json_writer.h"
#include "labs/shared/config_reading.h"
#include "scene/common.h"

namespace poslab {
namespace {

void write_layers(JsonWriter& json, const LayerPositions& layers, Lang lang) {
  json.begin_object().member("layers", id_of(layers.type)).member("spec", layers.spec);
  json.member("dim", layers.dim).member("trained", layers.trained).member("longest", layers.longest);
  json.member("heads", layers.heads)
      .member("plain_columns", layers.plain_columns)
      .member("axes", layers.axes);
  json.key("sections").begin_array();
  for (const int count : layers.sections) json.value(count);
  json.end_array().member("order", id_of(layers.order)).key("assumed").begin_array();
  for (const Assumption& assumption : layers.assumed) json.value(assumption.option);
  json.end_array().key("settings").begin_array();
  for (const Setting& setting : layers.settings) {
    json.begin_object().member("name", setting.name.in(lang)).member("value", setting.value.plain(lang));
    json.member("source", setting.source.plain(lang)).end_object();
  }
  json.end_array().member("axes_spec", layers.axes_spec).end_object();
}

std::string inspect_json(const api::InspectResult& result, Lang lang) {
  const ModelPositions& model = result.model;
  JsonWriter json;
  json.begin_object().member("scheme", model.scheme).member("family", model.family);
  json.key("notes").begin_array();
  for (const Text& note : model.notes) json.value(note.in(lang));
  for (const Text& note : result.stack.notes) json.value(note.in(lang));
  json.end_array().key("layers").begin_array();
  for (const LayerPositions& layers : model.layers) write_layers(json, layers, lang);
  json.end_array().key("rope").begin_array();
  for (const api::RopeFrequencies& rope : result.rope) {
    json.begin_object().member("layers", id_of(rope.type)).key("inv_freq").array(rope.inverse_frequencies);
    json.member("attention_factor", rope.attention_factor).end_object();
  }
  json.end_array().key("stack");
  if (result.stack.spec) {
    json.value(*result.stack.spec);
  } else {
    json.null();
  }
  return json.end_object().finish();
}

std::string inspect_text(const api::InspectResult& result, Lang lang) {
  const ModelPositions& model = result.model;
  std::string out = scheme_sentence(model).in(lang) + "\n";
  for (const LayerPositions& layers : model.layers) {
    const Text scheme = layers.spec.empty() ? msg("scheme." + model.scheme) : Text(layers.spec);
    out += "\n" + msg("join.label", msg("layers." + id_of(layers.type)), scheme).in(lang) + "\n";
    if (!layers.axes_spec.empty()) out += "  " + msg("cli.axes_spec", layers.axes_spec).in(lang) + "\n";
    for (const Setting& setting : layers.settings)
      out += "  " + msg("cli.setting", setting.name, setting.value, setting.source).in(lang) + "\n";
  }
  if (!model.notes.empty()) out += "\n";
  for (const Text& note : model.notes) out += note.in(lang) + "\n";
  out += result.stack.spec || !result.stack.notes.empty() ? "\n" : "";
  if (result.stack.spec) out += msg("stack.line", *result.stack.spec).in(lang) + "\n";
  for (const Text& note : result.stack.notes) out += note.in(lang) + "\n";
  return out;
}

std::string run_inspect(const Fields& fields, Format format, Context& context, const Listener& /*listener*/) {
  const Values values(find_command("inspect").parameters, fields);
  api::InspectRequest request{.config = needed(values, "config")};
  if (!values.text("length").empty()) request.length = values.whole("length");
  const api::InspectResult result = api::inspect(request, context);
  const Lang lang = common::lang_of(fields);
  return format == Format::json ? inspect_json(result, lang) : inspect_text(result, lang);
}

}  // namespace

Command inspect_command() {
  return {.name = "inspect",
          .operands = {"config"},
          .parameters = {common::file("config"),
                         {.key = "length", .kind = Kind::integer, .range = {1, limits::start}},
                         lang_parameter()},
          .formats = {Format::txt, Format::json},
          .run = run_inspect};
}

}  // namespace poslab
