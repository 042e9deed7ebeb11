#include "api/eval.h"

#include "apps/commands/checkpoint_flags.h"
#include "base/error.h"
#include "base/limits.h"
#include "formats/json_writer.h"
#include "scene/common.h"

namespace poslab {
namespace {

api::EvalRequest eval_request(const Fields& fields, Context& context) {
  const CheckpointFlags flags = CheckpointFlags::read("eval", fields, context);
  const Values& values = flags.values;
  api::EvalRequest request{
      .model = flags.model,
      .input = flags.input.value_or(msg("example.passage").plain(common::lang_of(fields))),
      .operation = flags.operation,
      .cache = CacheSettings::from(values)};
  if (!values.text("file").empty()) {
    if (flags.input) fail("error.file_and_text");
    request.input = read_passage(context.files, values.text("file"));
  }
  if (!values.text("length").empty()) request.length = values.count("length");
  if (values.text("prompt").empty()) {
    refuse_without(values, {"cache"}, "prompt");
  } else {
    request.prompt = values.count("prompt");
  }
  return request;
}

std::string eval_json(const api::EvalResult& result) {
  JsonWriter json;
  json.begin_object().key("ids").array(result.ids).key("tokens").array(result.tokens);
  json.key("positions").array(result.positions).key("loss").array(result.loss);
  json.member("mean_loss", mean_loss(result.loss)).member("perplexity", perplexity(result.loss));
  return json.end_object().finish();
}

std::string eval_text(const api::EvalResult& result, Lang lang) {
  std::string out = msg("cli.eval.losses").in(lang) + "\n";
  for (size_t i = 0; i < result.loss.size(); ++i)
    out += "  " + Text(significant(result.loss[i], 3)).in(lang) + "\t" + result.tokens[i + 1] + "\n";
  const Text summary = msg("cli.eval.summary", significant(perplexity(result.loss), 4),
                           significant(mean_loss(result.loss), 4), result.loss.size());
  return out + summary.in(lang) + "\n";
}

std::string run_eval(const Fields& fields, Format format, Context& context, const Listener& listener) {
  const api::EvalResult result = api::eval(eval_request(fields, context), context, listener.progress);
  return format == Format::json ? eval_json(result) : eval_text(result, common::lang_of(fields));
}

}  // namespace

Command eval_command() {
  std::vector<Parameter> own = {{.key = "file", .kind = Kind::file, .label = "param.passage_file"},
                                {.key = "length",
                                 .kind = Kind::integer,
                                 .range = {2, limits::text_tokens},
                                 .label = "param.first_tokens"},
                                {.key = "prompt",
                                 .kind = Kind::integer,
                                 .range = {1, limits::text_tokens},
                                 .label = "param.prompt_tokens"}};
  for (const Parameter& parameter : cache_parameters()) own.push_back(parameter);
  return {.name = "eval",
          .operands = {"folder", "text"},
          .parameters = checkpoint_parameters(own),
          .formats = {Format::txt, Format::json},
          .run = run_eval};
}

}  // namespace poslab
