// The registry of encodings.
#pragma once

#include <concepts>
#include <memory>
#include <string>
#include <vector>

#include "base/parameter.h"
#include "encoding/encoding.h"

namespace poslab {

/// A kind of encoding. Its messages are scheme.NAME (a title) and scheme.NAME.about (a sentence).
struct Scheme {
  std::string name;
  std::vector<Parameter> options;
  Encoding (*make)(const Values& options);
  bool quoted = false;       // its first option is written as name("..."), with no key
  bool has_operand = false;  // its first option is written as name(4)
  bool in_menus = true;
  /// If set: whether an option has any effect, given the others.
  bool (*applies)(const Values& options, std::string_view key) = nullptr;
};

/// Builds a `Hook` from the options, or from nothing, and gives it to `encoding` as each hook that it is.
template <class Hook>
void add_hook(Encoding& encoding, const Values& options) {
  std::shared_ptr<const Hook> hook;
  if constexpr (std::constructible_from<Hook, Values>) {
    hook = std::make_shared<Hook>(options);
  } else {
    hook = std::make_shared<Hook>();
  }
  static_assert(std::derived_from<Hook, TableHook> || std::derived_from<Hook, RotationHook> ||
                    std::derived_from<Hook, BiasHook> || std::derived_from<Hook, OffsetHook>,
                "a scheme's class must derive publicly from a hook");
  if constexpr (std::derived_from<Hook, TableHook>) encoding.table = hook;
  if constexpr (std::derived_from<Hook, RotationHook>) encoding.rotation = hook;
  if constexpr (std::derived_from<Hook, BiasHook>) encoding.bias = hook;
  if constexpr (std::derived_from<Hook, OffsetHook>) encoding.offsets = hook;
}

/// The usual `Scheme::make`: `construct<Alibi>`, or with several hooks `construct<MyRotation, MyBias>`.
template <class... Hooks>
Encoding construct([[maybe_unused]] const Values& options) {
  Encoding encoding;
  (add_hook<Hooks>(encoding, options), ...);
  return encoding;
}

/// Those of schemes/list.inc.
const std::vector<Scheme>& schemes();

// Options that several schemes share.
Parameter base_option();
Parameter fraction_option();
Parameter seed_parameter(Placement placement = Placement::more, const std::string& label = {});

}  // namespace poslab
