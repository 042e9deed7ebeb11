// The headless module behind the JavaScript API (web/api). Every result is a copy.
#include <emscripten/bind.h>

#include "apps/bindings/convert.h"
#include "apps/bindings/js_files.h"
#include "apps/commands/attention.h"
#include "apps/commands/command.h"
#include "base/error.h"
#include "numeric/panels.h"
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

class JsArrays final : public AttentionArrays {
 public:
  explicit JsArrays(val arrays) : arrays_(std::move(arrays)) {}

  std::optional<int64_t> size(const std::string& name) const override {
    if (arrays_[name].isUndefined()) return {};
    return static_cast<int64_t>(arrays_[name]["length"].as<double>());
  }
  void copy(const std::string& name, std::span<float> to) const override {
    view_of(to).call<void>("set", arrays_[name]);
  }
  std::vector<double> positions() const override {
    return emscripten::convertJSArrayToNumberVector<double>(arrays_["positions"]);
  }

 private:
  val arrays_;
};

val attention_of_arrays(const val& entries, const val& arrays) {
  return guarded(entries,
                 [&](const Fields& fields) { return to_js(attention_of(fields, JsArrays(arrays))); });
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
  emscripten::function("weightsProductSlot", weights_product_slot);
  emscripten::function("wrongArgument", wrong_argument);
}

}  // namespace poslab
