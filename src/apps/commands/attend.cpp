#include <array>
#include <cstdio>

#include "api/attend.h"
#include "apps/commands/command.h"
#include "base/limits.h"
#include "formats/json_writer.h"
#include "scene/common.h"

namespace poslab {
namespace {

api::AttendRequest attend_request(const Values& values) {
  api::AttendRequest request{.tokens = common::tokens(values, values.text("text"), limits::tokens),
                             .encoding = Spec::parse(values.text("encoding")),
                             .dim = values.count("dim"),
                             .heads = values.count("heads"),
                             .causal = values.flag("causal"),
                             .whole_block = values.flag("block"),
                             .seed = static_cast<uint64_t>(values.whole("seed")),
                             .grid = parse_grid(values.text("grid"))};
  if (!values.text("permute").empty())
    request.order = parse_order(values.text("permute"), static_cast<int>(request.tokens.size()));
  return request;
}

std::string attend_json(const Words& tokens, const api::AttendResult& result) {
  JsonWriter json;
  json.begin_object().key("tokens").array(tokens);
  json.key("permutation").array(result.order);
  json.key("weights");
  if (result.weights.empty()) {
    json.null();
  } else {
    json.begin_array();
    for (const Matrix& weights : result.weights) json.value(weights);
    json.end_array();
  }
  json.member("output", result.output).member("equivariance_error", result.equivariance_error);
  return json.end_object().finish();
}

std::string attend_text(const Words& tokens, const api::AttendResult& result, Lang lang) {
  std::string out;
  for (size_t h = 0; h < result.weights.size(); ++h) {
    out += msg("cli.attend.weights", h).in(lang) + "\n";
    for (int query = 0; query < std::ssize(tokens); ++query) {
      for (const float weight : result.weights[h].row(query)) {
        std::array<char, 16> cell{};
        std::snprintf(cell.data(), cell.size(), "%7.3f", weight);
        out += cell.data();
      }
      out += "  " + tokens[query] + "\n";
    }
    out += "\n";
  }
  if (result.weights.empty()) out += msg("cli.attend.no_weights", api::most_weights).in(lang) + "\n";
  out += msg("cli.attend.reordered", untokenize(reordered(tokens, result.order))).in(lang) + "\n";
  return out + msg("cli.attend.error", result.equivariance_error).in(lang) + "\n";
}

std::string run_attend(const Fields& fields, Format format, Context& context, const Listener& listener) {
  const api::AttendRequest request = attend_request({find_command("attend").parameters, fields});
  const api::AttendResult result = api::attend(request, context, listener.progress);
  if (format == Format::json) return attend_json(request.tokens, result);
  const Lang lang = common::lang_of(fields);
  const bool lacks_grid = request.grid.empty() && request.encoding.encoding().axes() > 1;
  return attend_text(request.tokens, result, lang) + (lacks_grid ? msg("story.no_grid").in(lang) + "\n" : "");
}

}  // namespace

Command attend_command() {
  return {.name = "attend",
          .operands = {"text"},
          .parameters =
              {{.key = "text"},
               common::encoding("none"),
               common::causal(),
               {.key = "permute"},
               {.key = "block", .kind = Kind::flag, .initial = "false", .label = "choice.through.block"},
               common::dim(16, api::widest_layer),
               common::heads(2),
               seed_parameter(),
               common::split(),
               {.key = "grid"},
               lang_parameter()},
          .formats = {Format::txt, Format::json},
          .run = run_attend};
}

}  // namespace poslab
