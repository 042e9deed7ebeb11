// What the command line, JavaScript and Python all offer: flags become a request of api/, and its
// result becomes text.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/parameter.h"
#include "numeric/matrix.h"
#include "runtime/context.h"
#include "runtime/progress.h"

namespace poslab {

enum class Format : uint8_t { txt, json, csv, npy, svg, py };
/// As a file's name ends, without the dot.
std::string extension_of(Format format);

/// Its messages are command.NAME (what it does) and command.NAME.examples (separated by " | ").
struct Command {
  std::string name;
  std::vector<std::string> operands;  // the keys of the arguments that have no flag
  std::vector<Parameter> parameters;
  std::vector<Format> formats;  // the first is what it prints
  /// The text that `listener` hears is how the result starts, in the format `txt`.
  std::string (*run)(const Fields& fields, Format format, Context& context, const Listener& listener);

  std::vector<std::string> extensions() const;
  /// Fails unless it is one of `formats`.
  Format format_named(std::string_view extension) const;
};

const std::vector<Command>& commands();
const Command& find_command(std::string_view name);

Command table_command();
Command attend_command();
Command check_command();
Command train_command();
Command show_command();
Command inspect_command();
Command diagnose_command();
Command run_command();
Command eval_command();
Command code_command();

/// The numbers of `table`, for a caller that wants them unformatted.
Matrix table_of(const Fields& fields, Context& context);
/// One run of `show`, in each of `formats`.
std::vector<std::string> shown_as(const std::vector<Format>& formats, const Fields& given, Context& context,
                                  const Progress& progress);

/// The value of `key`. Fails if it was not given.
const std::string& needed(const Values& values, const std::string& key);
/// `length`, or the cells of `grid` if only that was given.
int64_t length_or_cells(const Values& values, const Fields& given);
/// `lang`, which every command takes.
Parameter lang_parameter();

}  // namespace poslab
