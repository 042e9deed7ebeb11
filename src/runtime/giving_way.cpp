#include "runtime/giving_way.h"

#include <algorithm>

#include "scene/common.h"

namespace poslab {

std::vector<std::vector<std::string>> keys_to_give_up(const Scene& present, const Fields& wanted) {
  if (field(wanted, "lab") != present.lab()) return {};
  const std::vector<Parameter> shown_by = common::presentation();
  std::vector<std::string> carried;
  for (const Placement placement : {Placement::hidden, Placement::more, Placement::figure, Placement::main}) {
    for (const auto& [key, value] : present.changed()) {
      const Parameter& parameter = *present.find(key);
      const bool stays =
          parameter.outlasts_presets() || std::ranges::count(shown_by, key, &Parameter::key) > 0;
      if (parameter.placement == placement && !stays && field(wanted, key, "\n") == value)
        carried.push_back(key);
    }
  }
  // Each alone, and then more and more of them together.
  std::vector<std::vector<std::string>> groups;
  for (const std::string& key : carried) groups.push_back({key});
  for (auto count = 2; count <= std::ssize(carried); ++count)
    groups.emplace_back(carried.begin(), carried.begin() + count);
  return groups;
}

}  // namespace poslab
