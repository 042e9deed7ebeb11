#include "api/code.h"
#include "apps/commands/command.h"
#include "base/enum_names.h"
#include "formats/json_writer.h"
#include "scene/common.h"

namespace poslab {
namespace {

std::string run_code(const Fields& fields, Format format, Context& /*context*/,
                     const Listener& /*listener*/) {
  const Values values(find_command("code").parameters, fields);
  const api::CodeRequest request{.encoding = Spec::parse(values.text("encoding")),
                                 .target = enum_named<CodeTarget>(code_targets, values.text("target"))};
  std::string source = api::code(request);
  if (format != Format::json) return source;
  JsonWriter json;
  json.begin_object().member("encoding", request.encoding.text()).member("target", values.text("target"));
  json.member("source", source).key("weights").begin_object();
  for (const auto& [name, numbers] :
       api::code_weights(request.encoding, values.count("dim"), values.count("heads")))
    json.member(name, numbers);
  return json.end_object().end_object().finish();
}

}  // namespace

Command code_command() {
  const Parameter target{.key = "target",
                         .kind = Kind::choice,
                         .initial = "numpy",
                         .choices = {code_targets.begin(), code_targets.end()},
                         .label = "param.code_target"};
  return {.name = "code",
          .operands = {"encoding"},
          .parameters = {common::encoding("sinusoidal"), target, common::dim(64, 1024), common::heads(1),
                         lang_parameter()},
          .formats = {Format::py, Format::txt, Format::json},
          .run = run_code};
}

}  // namespace poslab
