#include "apps/commands/command.h"

#include <array>

#include "base/error.h"
#include "scene/common.h"

namespace poslab {

std::string extension_of(Format format) {
  constexpr std::array extensions = {"txt", "json", "csv", "npy", "svg", "py"};
  return extensions.at(static_cast<size_t>(format));
}

std::vector<std::string> Command::extensions() const {
  std::vector<std::string> all;
  for (const Format format : formats) all.push_back(extension_of(format));
  return all;
}

Format Command::format_named(std::string_view extension) const {
  for (const Format format : formats) {
    if (extension_of(format) == extension) return format;
  }
  fail("error.not_choice", "format", excerpt(extension), suggestion(extension, extensions()));
}

const std::vector<Command>& commands() {
  static const std::vector<Command> all = {
      table_command(),   attend_command(),   check_command(), train_command(), show_command(),
      inspect_command(), diagnose_command(), run_command(),   eval_command(),  code_command()};
  return all;
}

const Command& find_command(std::string_view name) {
  std::vector<std::string> names;
  for (const Command& command : commands()) {
    if (command.name == name) return command;
    names.push_back(command.name);
  }
  fail("error.unknown_command", excerpt(name), suggestion(name, names));
}

const std::string& needed(const Values& values, const std::string& key) {
  if (values.text(key).empty()) fail("error.needs_operand", key);
  return values.text(key);
}

int64_t length_or_cells(const Values& values, const Fields& given) {
  const GridSizes grid = parse_grid(values.text("grid"));
  return grid.empty() || !field(given, "length").empty() ? values.whole("length") : cells_of(grid);
}

Parameter lang_parameter() { return common::presentation().front(); }

}  // namespace poslab
