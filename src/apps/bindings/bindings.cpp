// The headless module behind the JavaScript API (web/api). Every result is a copy.
#include <emscripten/bind.h>

#include "api/attention.h"
#include "apps/bindings/convert.h"
#include "apps/bindings/js_files.h"
#include "apps/commands/command.h"
#include "base/error.h"
#include "base/limits.h"
#include "scene/common.h"

namespace poslab {
namespace {

using emscripten::val;

// Returns { value } or { error }, since a C++ exception means nothing to JavaScript.
template <class Work>
val guarded(const val& entries, const Work& work) {
  val outcome = val::object();
  Fields fields;
  try {
    fields = fields_from(entries);
    outcome.set("value", work(fields));
  } catch (const std::exception& problem) {
    outcome.set("error", explain(problem).in(common::lang_of(fields)));
  }
  return outcome;
}

// Each method of `heard` returns false to cancel the work.
val run(Context& context, const std::string& command, const val& entries, const std::string& format,
        const val& heard) {
  const auto tell = [&](const char* method, const auto& news) {
    if (!heard.call<bool>(method, news)) throw Error(Text());
  };
  const Listener listener{.progress = [&](double share) { tell("progress", share); },
                          .text = [&](std::string_view text) { tell("text", std::string(text)); }};
  return guarded(entries, [&](const Fields& fields) {
    const Command& found = find_command(command);
    return found.run(fields, found.format_named(format), context, listener);
  });
}

val table(Context& context, const val& entries) {
  return guarded(entries, [&](const Fields& fields) { return to_js(table_of(fields, context)); });
}

Matrix operand(const val& arrays, const char* name, Shape shape) {
  const val array = arrays[name];
  const auto size = array["length"].as<double>();
  if (size != static_cast<double>(shape.length * shape.dim))
    fail("error.array_size", name, shape.length * shape.dim, size);
  return matrix_from(array, static_cast<int>(shape.length), shape.dim);
}

val attention_of_arrays(const val& entries, const val& arrays) {
  return guarded(entries, [&](const Fields& fields) {
    const std::vector<Parameter> parameters = {
        common::length(1, limits::tokens),
        common::dim(1, limits::table_cells),
        common::heads(1),
        common::encoding("none"),
        common::causal(),
        {.key = "grid"},
        {.key = "window", .kind = Kind::integer, .range = {1, limits::start}},
        lang_parameter()};
    const Values values(parameters, fields);
    const Shape shape{values.whole("length"), values.count("dim")};
    check_cells(shape, limits::table_cells);
    std::vector<bool> padding;
    if (!arrays["padding"].isUndefined()) {
      const Matrix flags = operand(arrays, "padding", {.length = shape.length, .dim = 1});
      api::require_finite("padding", flags);
      padding.assign(flags.values().begin(), flags.values().end());
    }
    std::optional<Positions> positions;
    if (!arrays["positions"].isUndefined())
      positions = api::positions_from(emscripten::convertJSArrayToNumberVector<double>(arrays["positions"]),
                                      values.count("length"));
    const Matrix q = operand(arrays, "q", shape);
    const Matrix k = operand(arrays, "k", shape);
    const Matrix v = operand(arrays, "v", shape);
    return to_js(api::attention(
        {.q = q,
         .k = k,
         .v = v,
         .encoding = Spec::parse(values.text("encoding")),
         .heads = values.count("heads"),
         .causal = values.flag("causal"),
         .window = values.text("window").empty() ? std::nullopt : std::optional(values.whole("window")),
         .padding = padding,
         .positions = positions,
         .grid = parse_grid(values.text("grid"))}));
  });
}

// For what web/api refuses before the core sees it.
std::string wrong_argument(const std::string& name, const std::string& wanted, const std::string& given,
                           const std::string& lang) {
  return msg("error.argument", excerpt(name), msg("argument." + wanted), excerpt(given))
      .in(common::lang_of({{"lang", lang}}));
}

std::string nested_call(const std::string& lang) {
  return msg("error.nested_call").in(common::lang_of({{"lang", lang}}));
}

}  // namespace

EMSCRIPTEN_BINDINGS(core) {
  emscripten::class_<Context>("Context")
      .constructor(&make_context)
      .function("run", run)
      .function("table", table);
  emscripten::function("attention", attention_of_arrays);
  emscripten::function("nestedCall", nested_call);
  emscripten::function("wrongArgument", wrong_argument);
}

}  // namespace poslab
