#include "apps/cli/help.h"

#include <algorithm>

#include "base/numbers.h"
#include "base/strings.h"
#include "labs/catalog.h"

namespace poslab {
namespace {

std::string row(std::string name, const Text& meaning, Lang lang) {
  name.resize(std::max<size_t>(name.size() + 2, 18), ' ');
  return "  " + name + meaning.in(lang) + "\n";
}

std::string heading(const Text& text, Lang lang) { return "\n" + text.in(lang) + "\n"; }

std::string flag_rows(const std::vector<Parameter>& parameters, Lang lang) {
  std::string out;
  for (const Parameter& parameter : parameters) {
    Text meaning = parameter.title();
    if (parameter.kind == Kind::integer || parameter.kind == Kind::real) {
      meaning =
          msg("help.range", meaning, exact_number(parameter.range.low), exact_number(parameter.range.high));
    } else if (parameter.kind == Kind::choice) {
      meaning = msg("help.choices", meaning, join(parameter.choices, "|"));
    }
    std::string flag = "--" + parameter.key;
    std::ranges::replace(flag, '_', '-');
    out +=
        row(flag,
            parameter.initial.empty() ? meaning : msg("help.default", meaning, parameter.initial.plain(lang)),
            lang);
  }
  return out;
}

std::string examples(const Command& command, Lang lang) {
  const std::string all = msg("command." + command.name + ".examples").in(lang);
  std::string out;
  for (const std::string_view example : split(all, '|'))
    out.append("  poslab ").append(trim(example)).push_back('\n');
  return out;
}

std::string encoding_rows(Lang lang) {
  std::string out = heading(msg("help.encodings"), lang);
  for (const Scheme& scheme : schemes()) {
    std::vector<std::string> options;
    for (const Parameter& option : scheme.options) {
      const bool is_operand = options.empty() && (scheme.quoted || scheme.has_operand);
      options.push_back((is_operand ? "" : option.key + "=") +
                        (option.choices.empty() ? option.initial.plain(lang) : join(option.choices, "|")));
    }
    out += "  " + scheme.name + (options.empty() ? "" : "(" + join(options, ", ") + ")") + "\n";
  }
  return out + "  " + msg("help.sum").in(lang) + "\n  " + msg("help.stack").in(lang) + "\n";
}

std::string lab_rows(const std::string& id, Lang lang) {
  if (id.empty()) {
    std::string out = heading(msg("help.labs"), lang);
    for (const Lab& lab : catalog().labs()) out += row(lab.id, msg("lab." + lab.id + ".question"), lang);
    return out;
  }
  const Lab& lab = catalog().find(id);
  std::string out = heading(msg("lab." + lab.id + ".question"), lang) + flag_rows(lab.parameters, lang);
  out += heading(msg("help.presets"), lang);
  for (const Preset& preset : lab.presets) out += row(preset.id, preset.title(lab.id), lang);
  return out + heading(msg("help.figures", listed(lab.figures)), lang);
}

}  // namespace

std::string general_help(Lang lang) {
  std::string out = msg("help.about").in(lang) + "\n" + heading(msg("help.commands"), lang);
  for (const Command& command : commands()) out += row(command.name, msg("command." + command.name), lang);
  out += encoding_rows(lang) + heading(msg("help.examples"), lang);
  for (const Command& command : commands()) out += examples(command, lang);
  return out;
}

std::string command_help(const Command& command, const std::string& lab, Lang lang) {
  std::string out = msg("help.usage", command.name, join(command.operands, "> <")).in(lang) + "\n" +
                    msg("command." + command.name).in(lang) + "\n";
  out += heading(msg("help.options"), lang) + flag_rows(command.parameters, lang) +
         row("--json", msg("help.json"), lang) + row("--progress", msg("help.progress"), lang) +
         row("-o FILE", msg("help.output", listed(command.extensions())), lang);
  if (command.name == "show") out += lab_rows(lab, lang);
  if (std::ranges::count(command.parameters, Kind::encoding, &Parameter::kind) > 0)
    out += encoding_rows(lang);
  return out + heading(msg("help.examples"), lang) + examples(command, lang);
}

}  // namespace poslab
