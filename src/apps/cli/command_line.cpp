// Flags are the keys of the parameter tables, which do the validating.
#include "apps/cli/command_line.h"

#include <algorithm>
#include <array>
#include <cstdio>

#include "apps/cli/console.h"
#include "apps/cli/help.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/strings.h"
#include "labs/catalog.h"
#include "scene/common.h"

namespace poslab {
namespace {

struct Arguments {
  std::vector<std::string> words;  // those without a flag: the command, then its operand
  Fields fields;
  std::string output;
  bool json = false;
  bool progress = false;
  bool help = false;
  bool version = false;
};

// Whether any command or lab declares `key` as a switch, or with `is_switch` false as anything else.
bool is_declared(const std::string& key, bool is_switch) {
  const auto matches = [&](const Parameter& p) {
    return p.key == key && (p.kind == Kind::flag) == is_switch;
  };
  const auto declares = [&](const auto& owner) { return std::ranges::any_of(owner.parameters, matches); };
  return std::ranges::any_of(commands(), declares) || std::ranges::any_of(catalog().labs(), declares);
}

// Reads "--key value", "--key=value" or "--switch" from the front of `rest`.
std::pair<std::string, std::string> take_flag(std::span<const std::string>& rest) {
  const std::string& flag = rest.front();
  rest = rest.subspan(1);
  const size_t equals = flag.find('=');
  std::string key = flag == "-o" ? "output" : flag.substr(2, equals - 2);
  std::ranges::replace(key, '-', '_');
  if (equals != std::string::npos) return {key, flag.substr(equals + 1)};
  const std::string next = rest.empty() ? "" : rest.front();
  const bool has_value = !rest.empty() && !next.starts_with("--");
  // One lab's switch may be another's setting, which then takes the next word.
  const bool takes_next = has_value && (next == "true" || next == "false" || is_declared(key, false));
  if (is_declared(key, true) && !takes_next) return {key, "true"};
  if (!has_value) fail("error.flag_needs_value", excerpt(flag));
  rest = rest.subspan(1);
  return {key, next};
}

void read_arguments(std::span<const std::string> rest, Arguments& arguments) {
  while (!rest.empty()) {
    const std::string& word = rest.front();
    if (word == "--") {
      arguments.words.insert(arguments.words.end(), rest.begin() + 1, rest.end());
      return;
    }
    if (word == "--json") {
      arguments.json = true;
    } else if (word == "--progress") {
      arguments.progress = true;
    } else if (word == "--help" || word == "-h") {
      arguments.help = true;
    } else if (word == "--version") {
      arguments.version = true;
    } else if (word == "-o" || word.starts_with("--")) {
      auto flag = take_flag(rest);
      if (flag.first == "output") {
        arguments.output = flag.second;
      } else {
        arguments.fields.push_back(std::move(flag));
      }
      continue;
    } else {
      arguments.words.push_back(word);
    }
    rest = rest.subspan(1);
  }
}

Format format_of(const Command& command, const Arguments& arguments) {
  if (arguments.output.empty()) return arguments.json ? Format::json : command.formats.front();
  std::vector<std::string> endings;
  for (const Format format : command.formats) {
    endings.push_back("." + extension_of(format));
    if (lowercase(arguments.output).ends_with(endings.back())) return format;
  }
  fail("error.output_format", excerpt(arguments.output), listed(endings));
}

// One byte past the limit is enough for a reader to refuse it.
std::string standard_input() {
  std::string bytes;
  std::array<char, 1 << 16> buffer{};
  while (std::ssize(bytes) <= limits::array_bytes && !std::feof(stdin) && !std::ferror(stdin))
    bytes.append(buffer.data(), std::fread(buffer.data(), 1, buffer.size(), stdin));
  return bytes;
}

std::string respond(Arguments& arguments, Context& context, Console& console, const WriteFile& write) {
  const Lang lang = common::lang_of(arguments.fields);
  std::vector<std::string>& words = arguments.words;
  if (arguments.version) return "poslab " POSLAB_VERSION "\n";
  if (words.empty() || words[0] == "help") return general_help(lang);
  const Command& command = find_command(words[0]);
  if (arguments.help) return command_help(command, words.size() > 1 ? words[1] : "", lang);
  if (words.size() > command.operands.size() + 1)
    fail("error.extra_argument", excerpt(words[command.operands.size() + 1]), command.name);
  for (size_t i = 1; i < words.size(); ++i) arguments.fields.emplace_back(command.operands[i - 1], words[i]);
  if (field(arguments.fields, "file") == "-" || field(arguments.fields, "config") == "-")
    context.files.hold("-", standard_input());

  const Format format = format_of(command, arguments);
  Listener listener{.progress = [&](double share) { console.show_progress(share, arguments.progress); }};
  if (format == Format::txt && arguments.output.empty())
    listener.text = [&](std::string_view text) { console.stream(text); };
  std::string result = command.run(arguments.fields, format, context, listener);
  if (format == Format::json) result += '\n';
  if (arguments.output.empty()) return result;
  write(arguments.output, result);
  return {};
}

}  // namespace

int run_command_line(std::span<const std::string> words, std::unique_ptr<Files> files,
                     const WriteFile& write) {
  Arguments arguments;
  try {
    read_arguments(words, arguments);
    Context context(std::move(files));
    Console console;
    console.finish(respond(arguments, context, console, write));
    return 0;
  } catch (const std::exception& problem) {
    std::fprintf(stderr, "poslab: %s\n", explain(problem).in(common::lang_of(arguments.fields)).c_str());
    return 2;
  }
}

}  // namespace poslab
