#include "encoding/spec.h"

#include "base/error.h"
#include "base/strings.h"
#include "base/unicode.h"
#include "encoding/spec_paths.h"

namespace poslab {
namespace {

const Scheme& find_scheme(const std::string& name) {
  std::vector<std::string> names;
  for (const Scheme& scheme : schemes()) {
    if (scheme.name == name) return scheme;
    names.push_back(scheme.name);
  }
  fail("error.unknown_encoding", excerpt(name), suggestion(name, names));
}

std::string without_spaces(std::string_view text) {
  std::string packed(text);
  std::erase(packed, ' ');
  return packed;
}

std::string_view unquoted(std::string_view text) {
  text = trim(text);
  const bool quoted =
      text.size() >= 2 && text.front() == text.back() && (text.front() == '"' || text.front() == '\'');
  return quoted ? text.substr(1, text.size() - 2) : text;
}

// At the commas that stand outside [lists].
std::vector<std::string> option_items(std::string_view inside) {
  std::vector<std::string> items(1);
  bool in_list = false;
  for (const char c : inside) {
    if (c == '[' || c == ']') in_list = c == '[';
    if (c == ',' && !in_list) {
      items.emplace_back();
    } else {
      items.back() += c;
    }
  }
  return items;
}

Fields parse_options(const Scheme& scheme, std::string_view inside) {
  if (scheme.quoted) return {{scheme.options[0].key, std::string(trim(unquoted(inside)))}};
  Fields options;
  for (const std::string& item : option_items(inside)) {
    if (trim(item).empty()) continue;
    if (scheme.options.empty()) fail("error.no_options", scheme.name);
    const std::string packed = without_spaces(item);
    const size_t equals = packed.find('=');
    if (equals == std::string::npos) {
      const Parameter& example = scheme.options.front();
      fail("error.option_needs_name", excerpt(trim(item)), scheme.name, example.key, example.initial);
    }
    std::string key = packed.substr(0, equals);
    if (!field(options, key).empty()) fail("error.option_twice", excerpt(key));
    options.emplace_back(std::move(key), packed.substr(equals + 1));
  }
  return options;
}

// An option without effect is a mistake, unless it only repeats its default.
Values used_options(const Scheme& scheme, Fields options) {
  Values all(scheme.options, options);
  const size_t given = options.size();
  for (const auto& [key, value] : all.changed()) {
    if (!scheme.applies || scheme.applies(all, key)) continue;
    if (value != all.find(key)->initial.plain(Lang::en)) fail("error.option_unused", key);
    std::erase_if(options, [&](const auto& option) { return option.first == key; });
  }
  if (options.size() == given) return all;
  return {scheme.options, options};
}

}  // namespace

Spec::Spec(const Scheme& scheme, const Fields& options)
    : scheme_(&scheme), options_(used_options(scheme, options)), encoding_(scheme.make(options_)) {}

Spec Spec::parse(std::string_view typed) {
  std::string plain(trim(to_half_width(with_paths_escaped(typed))));
  const size_t open = plain.find('(');
  const Scheme& scheme = find_scheme(lowercase(without_spaces(plain.substr(0, open))));
  if (scheme.name != "table") plain = lowercase(plain);  // a table's id may be a path
  if (open == std::string::npos) return {scheme, {}};
  if (!plain.ends_with(')')) fail("error.unclosed_spec", excerpt(typed));
  return {scheme, parse_options(scheme, std::string_view(plain).substr(open + 1, plain.size() - open - 2))};
}

std::vector<Spec> Spec::parse_list(std::string_view typed) {
  const std::string plain = to_half_width(with_paths_escaped(typed));
  std::vector<Spec> specs;
  for (const std::string_view item : split(plain, ';')) {
    if (!trim(item).empty()) specs.push_back(parse(item));
  }
  return specs;
}

std::string Spec::text() const {
  if (scheme_->quoted && !options_.changed().empty())
    return scheme_->name + "(\"" + options_.changed()[0].second + "\")";
  std::vector<std::string> items;
  for (const auto& [key, value] : options_.changed()) items.push_back(join({key, value}, "="));
  return items.empty() ? scheme_->name : scheme_->name + "(" + join(items, ", ") + ")";
}

Spec Spec::with(const Fields& options) const {
  Fields all = options_.changed();
  for (const auto& [key, value] : options) all.emplace_back(key, lowercase(trim(to_half_width(value))));
  const Values next(scheme_->options, all);
  std::erase_if(all,
                [&](const auto& item) { return scheme_->applies && !scheme_->applies(next, item.first); });
  return {*scheme_, all};
}

Spec Spec::backed_by(Encoding encoding) const {
  Spec backed = *this;
  backed.encoding_ = std::move(encoding);
  return backed;
}

std::string list_text(const std::vector<Spec>& specs) {
  std::vector<std::string> texts;
  for (const Spec& spec : specs) texts.push_back(spec.text());
  return join(texts, "; ");
}

}  // namespace poslab
