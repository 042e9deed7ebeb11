// The registry of encodings.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/parameter.h"
#include "encoding/encoding.h"

namespace poslab {

using EncodingPtr = std::shared_ptr<const Encoding>;

/// A kind of encoding. Its messages are scheme.NAME (a title) and scheme.NAME.about (a sentence).
struct Scheme {
  std::string name;
  std::vector<Parameter> options;
  EncodingPtr (*make)(const Values& options);
  bool quoted = false;  // its one option is written as name("..."), with no key
  bool in_menus = true;
  /// If set: whether an option has any effect, given the others.
  bool (*applies)(const Values& options, std::string_view key) = nullptr;
};

/// The usual `Scheme::make`: a class built from its options, or from nothing.
template <class Made>
EncodingPtr construct(const Values& options) {
  if constexpr (std::constructible_from<Made, Values>) {
    return std::make_shared<Made>(options);
  } else {
    return std::make_shared<Made>();
  }
}

const std::vector<Scheme>& schemes();

// Options that several schemes share.
Parameter base_option();
Parameter seed_parameter(Placement placement = Placement::more, const std::string& label = {});

}  // namespace poslab
