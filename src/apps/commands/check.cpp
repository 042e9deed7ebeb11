#include "api/check.h"
#include "apps/commands/command.h"
#include "formats/json_writer.h"
#include "scene/common.h"

namespace poslab {
namespace {

void write_verdict(JsonWriter& json, const Verdict& verdict, Lang lang) {
  json.begin_object().key("holds");
  if (verdict.holds) {
    json.value(*verdict.holds).member("value", verdict.value);
  } else {
    json.null().key("value").null();
  }
  json.key("witness").begin_object();
  for (const auto& [name, value] : verdict.witness) json.member(name, value);
  json.member("text", verdict.story.in(lang)).end_object().end_object();
}

std::string check_json(const api::CheckRequest& request, const api::CheckResult& result, Lang lang) {
  JsonWriter json;
  json.begin_object().member("encoding", request.encoding.text());
  json.member("length", request.length).member("dim", request.dim);
  if (!request.grid.empty()) json.key("grid").array(request.grid);
  json.key("properties").begin_object();
  for (const Property property : all_properties)
    write_verdict(json.key(id_of(property)), result.of(property), lang);
  return json.end_object().end_object().finish();
}

std::string check_text(const api::CheckResult& result, Lang lang) {
  constexpr size_t name_width = 15;
  std::string out;
  for (const Property property : all_properties) {
    std::string name = id_of(property);
    name.resize(name_width, ' ');
    out += result.of(property).mark() + " " + name + result.of(property).story.in(lang) + "\n";
  }
  return out;
}

std::string run_check(const Fields& fields, Format format, Context& context, const Listener& listener) {
  const Values values(find_command("check").parameters, fields);
  const api::CheckRequest request{.encoding = Spec::parse(values.text("encoding")),
                                  .length = static_cast<int>(length_or_cells(values, fields)),
                                  .dim = values.count("dim"),
                                  .causal = values.flag("causal"),
                                  .grid = parse_grid(values.text("grid"))};
  const api::CheckResult result = api::check(request, context, listener.progress);
  const Lang lang = common::lang_of(fields);
  return format == Format::json ? check_json(request, result, lang) : check_text(result, lang);
}

}  // namespace

Command check_command() {
  Parameter length = common::length(100, api::longest_check);
  length.range.low = api::shortest_check;
  return {.name = "check",
          .operands = {"encoding"},
          .parameters = {common::encoding("sinusoidal"),
                         length,
                         common::dim(64, api::widest_check),
                         common::causal(),
                         {.key = "grid"},
                         lang_parameter()},
          .formats = {Format::txt, Format::json},
          .run = run_check};
}

}  // namespace poslab
