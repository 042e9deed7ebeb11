// Every message in both languages, read from the files in base/messages.
#pragma once

#include <string_view>
#include <unordered_map>

namespace poslab {

struct Translations {
  std::string_view en;
  std::string_view zh;
};

const std::unordered_map<std::string_view, Translations>& catalog();

}  // namespace poslab
