#include "api/run.h"
#include "apps/commands/checkpoint_flags.h"
#include "base/error.h"
#include "base/strings.h"
#include "formats/json_writer.h"
#include "labs/shared/runs.h"
#include "scene/common.h"

namespace poslab {
namespace {

api::RunRequest run_request(const Fields& fields, Context& context) {
  const CheckpointFlags flags = CheckpointFlags::read("run", fields, context);
  const Values& values = flags.values;
  if (values.text("generate").empty())
    refuse_without(values, {"temperature", "ignore_eos", "cache"}, "generate");
  if (!flags.input) fail("error.needs_operand", "text");
  return {.model = flags.model,
          .input = *flags.input,
          .operation = flags.operation,
          .generation = GenerationSettings::from(values),
          .rank_heads = values.flag("rank"),
          .tokens_only = values.flag("tokenize")};
}

void write_heads(JsonWriter& json, const std::vector<api::PositionalHead>& heads) {
  json.key("heads").begin_array();
  for (const api::PositionalHead& head : heads) {
    json.begin_object().member("layer", head.layer).member("head", head.head);
    json.member("offset", head.offset).member("weight", head.weight).end_object();
  }
  json.end_array();
}

std::string run_json(const api::RunRequest& request, const api::RunResult& result) {
  JsonWriter json;
  json.begin_object().key("ids").array(result.ids).key("tokens").array(result.tokens);
  if (request.tokens_only) return json.end_object().finish();
  json.key("positions").array(result.positions);
  json.key(result.is_embedding ? "embedding" : "logits").array(result.output);
  json.key(result.is_embedding ? "logits" : "embedding").null();
  json.key("top").begin_array();
  for (const api::LikelyOutput& output : result.top) {
    json.begin_object().member("index", output.index).member("name", output.name);
    json.member("probability", output.probability).end_object();
  }
  json.end_array();
  if (request.rank_heads) write_heads(json, result.heads);
  if (!result.generated.empty())
    json.key("generated")
        .array(result.generated)
        .member("text", result.text)
        .member("ended", result.has_ended);
  return json.end_object().finish();
}

std::string run_text(const api::RunResult& result, Lang lang) {
  if (!result.generated.empty()) return result.text + "\n";
  std::string out = msg("join.label", msg("models.tokens"), join(result.tokens, " ")).in(lang) + "\n";
  for (const api::LikelyOutput& output : result.top) {
    const Text line =
        msg("cli.run.output", output.name, percent(output.probability), result.output[output.index]);
    out += "  " + line.in(lang) + "\n";
  }
  if (result.is_embedding) out += msg("cli.run.embedding", result.output.size()).in(lang) + "\n";
  return out;
}

std::string run_model(const Fields& fields, Format format, Context& context, const Listener& listener) {
  const api::RunRequest request = run_request(fields, context);
  const api::RunResult result = api::run(request, context, listener);
  return format == Format::json ? run_json(request, result) : run_text(result, common::lang_of(fields));
}

}  // namespace

Command run_command() {
  std::vector<Parameter> own = {{.key = "rank", .kind = Kind::flag, .initial = "false"},
                                {.key = "tokenize", .kind = Kind::flag, .initial = "false"}};
  for (const Parameter& parameter : generation_parameters()) own.push_back(parameter);
  return {.name = "run",
          .operands = {"folder", "text"},
          .parameters = checkpoint_parameters(own),
          .formats = {Format::txt, Format::json},
          .run = run_model};
}

}  // namespace poslab
