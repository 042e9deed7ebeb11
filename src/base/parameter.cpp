#include "base/parameter.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "base/error.h"
#include "base/numbers.h"
#include "base/strings.h"
#include "base/unicode.h"

namespace poslab {
namespace {

// As people type them: 10,000 or 10 000, and 128k or 1M, which are powers of ten.
std::optional<double> typed_number(std::string_view typed) {
  std::string text = lowercase(trim(to_half_width(typed)));
  std::string exponent;
  for (const auto& [suffix, power] : {std::pair("k", "e3"), {"m", "e6"}, {"万", "e4"}}) {
    if (!exponent.empty() || !text.ends_with(suffix)) continue;
    text = trim(text.substr(0, text.rfind(suffix)));
    exponent = power;
  }
  std::ranges::replace_if(text, [](char c) { return c == ' ' || c == '_'; }, ',');
  const size_t point = std::min(text.find('.'), text.size());
  if (text.find(',', point) == std::string::npos &&
      is_in_thousands(std::string_view(text).substr(0, point), ','))
    std::erase(text, ',');
  return parse_number(text + exponent);
}

std::string canonical_number(const Parameter& parameter, std::string_view typed) {
  const auto value = typed_number(typed);
  const auto [low, high] = parameter.range;
  const bool whole = parameter.kind == Kind::integer;
  if (!value || *value < low || *value > high || (whole && *value != std::floor(*value))) {
    fail(whole ? "error.not_whole" : "error.not_number", parameter.key, exact_number(low), exact_number(high),
         excerpt(typed));
  }
  return exact_number(*value);
}

std::string canonical_numbers(const Parameter& parameter, std::string_view typed) {
  std::string plain = to_half_width(typed);
  std::ranges::replace(plain, ';', ',');
  std::vector<std::string> items;
  for (const std::string_view item : split(plain, ',')) items.push_back(canonical_number(parameter, item));
  if (items.size() > most_reals) fail("error.too_many_items", parameter.key, most_reals);
  return join(items, ",");
}

std::string canonical_flag(const Parameter& parameter, std::string_view typed) {
  const std::string word = lowercase(trim(typed));
  // An attribute without a value, as in <pos-lab causal>, is on.
  if (word.empty() || word == "true" || word == "1" || word == "yes" || word == "on") return "true";
  if (word == "false" || word == "0" || word == "no" || word == "off") return "false";
  fail("error.not_flag", parameter.key, excerpt(typed));
}

std::string canonical_choice(const Parameter& parameter, std::string_view typed) {
  std::string word = lowercase(trim(typed));
  if (std::ranges::count(parameter.choices, word) == 0) {
    fail("error.not_choice", parameter.key, excerpt(typed), suggestion(word, parameter.choices));
  }
  return word;
}

// A browser takes quadratic time to lay out the marks on one letter, even in a text field.
std::string canonical_text(const Parameter& parameter, std::string_view typed) {
  constexpr size_t longest_character = 1024;  // bytes
  for (std::string_view rest = typed; !rest.empty();) {
    if (take_character(rest).size() > longest_character) fail("error.too_many_marks", parameter.key);
  }
  return std::string(typed);
}

}  // namespace

std::string Parameter::canonical(std::string_view typed) const {
  if (kind == Kind::file || kind == Kind::folder) return local_path(typed);  // a name may be any bytes
  if (!is_utf8(typed)) fail("error.not_utf8", key);
  if (kind == Kind::integer && initial.empty() && trim(typed).empty()) return {};
  switch (kind) {
    case Kind::integer:
    case Kind::real: return canonical_number(*this, typed);
    case Kind::reals: return canonical_numbers(*this, typed);
    case Kind::flag: return canonical_flag(*this, typed);
    case Kind::choice: return canonical_choice(*this, typed);
    default: return canonical_text(*this, typed);
  }
}

Values::Values(const std::vector<Parameter>& parameters, const Fields& fields, Lang lang)
    : parameters_(&parameters) {
  std::vector<std::string> keys;
  for (const Parameter& parameter : parameters) {
    const std::string initial = parameter.initial.plain(lang);
    keys.push_back(parameter.key);
    values_.push_back(parameter.canonical(field(fields, parameter.key, initial)));
    const bool closes_default = parameter.has_open_default && !field(fields, parameter.key).empty();
    if (values_.back() != initial || closes_default) changed_.emplace_back(parameter.key, values_.back());
  }
  for (const auto& [key, value] : fields) {
    if (!find(key)) fail("error.unknown_key", excerpt(key), suggestion(key, keys));
  }
}

const Parameter* Values::find(std::string_view key) const {
  const auto found = std::ranges::find(*parameters_, key, &Parameter::key);
  return found == parameters_->end() ? nullptr : &*found;
}

const std::string& Values::text(std::string_view key) const {
  const Parameter* parameter = find(key);
  if (!parameter) throw std::logic_error("undeclared parameter " + std::string(key));
  return values_[parameter - parameters_->data()];
}

double Values::real(std::string_view key) const { return std::stod(text(key)); }

int Values::count(std::string_view key) const { return static_cast<int>(std::min(real(key), 0x1p30)); }

std::string local_path(std::string_view typed) {
  if (typed.find("://") != std::string_view::npos) fail("error.not_local", excerpt(typed));
  return std::string(typed);
}

std::string field(const Fields& fields, std::string_view key, std::string_view otherwise) {
  for (const auto& [name, value] : fields) {
    if (name == key) otherwise = value;
  }
  return std::string(otherwise);
}

std::vector<int> parse_indices(std::string_view key, std::string_view list, int count) {
  std::string plain = to_half_width(list);
  std::ranges::replace(plain, ' ', ',');
  std::vector<int> indices;
  for (const std::string_view item : split(plain, ',')) {
    if (item.empty()) continue;
    const auto index = parse_number(item);
    if (!index || *index < 0 || *index >= count || *index != std::floor(*index)) {
      fail("error.not_index", key, count - 1, excerpt(item));
    }
    indices.push_back(static_cast<int>(*index));
  }
  return indices;
}

}  // namespace poslab
