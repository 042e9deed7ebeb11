// Scenes at the ends of what the declarations accept. A new lab, parameter or scheme joins by itself.
#pragma once

#include <set>

#include "base/error.h"
#include "base/numbers.h"
#include "base/strings.h"
#include "base/unicode.h"
#include "labs/catalog.h"

namespace poslab::extremes {

inline std::string repeated(const std::string& item, int count, const char* between) {
  return join(std::vector(count, item), between);
}

/// All different.
inline std::string ideographs(int count) {
  std::string text;
  for (int i = 0; i < count; ++i) append_utf8(text, U'一' + i);
  return text;
}

inline std::string sines(int count) { return "formula(\"" + repeated("sin(pos+i)", count, "+") + "\")"; }

inline bool is_number(const Parameter& parameter) {
  return parameter.kind == Kind::integer || parameter.kind == Kind::real || parameter.kind == Kind::reals;
}

/// All but the specs. A number also takes the values at which an `int` ends.
inline std::vector<std::string> values_of(const Parameter& parameter) {
  if (parameter.kind == Kind::flag) return {"true", "false"};
  if (parameter.kind == Kind::choice) return parameter.choices;
  if (parameter.key == "expression")
    return {"0", "1e-21", "1e-45", "1e30", "-1e30*(pos%2)", "exp(-pos/8)", "1/pos"};
  if (parameter.kind == Kind::text)
    return {"", "a", "0", "2147483648", ideographs(64), ideographs(512), "a" + repeated("\u0301", 500, "")};
  if (!is_number(parameter)) return {};
  const auto [low, high] = parameter.range;
  std::vector<std::string> values = {exact_number(low), exact_number(high)};
  if (parameter.kind == Kind::reals) values.push_back(repeated(values[1], most_reals, ","));
  for (const double edge : {0.0, 0x1p31 - 1, 0x1p31}) {
    if (edge > low && edge < high && parameter.kind == Kind::integer) values.push_back(exact_number(edge));
  }
  return values;
}

/// Each option of each scheme at its extremes, under every choice that gives it an effect.
inline std::vector<std::string> specs() {
  std::set<std::string> all;
  const auto add = [&](const Spec& spec, const Parameter& option) {
    for (const std::string& value : values_of(option)) {
      try {
        all.insert(spec.with({{option.key, value}}).text());
      } catch (const Error&) {  // NOLINT(bugprone-empty-catch): no lab ever sees this spec
      }
    }
  };
  for (const Scheme& scheme : schemes()) {
    if (!scheme.in_menus) continue;
    const Spec plain = Spec::parse(scheme.name);
    all.insert(plain.text());
    for (const Parameter& option : scheme.options) {
      if (plain.uses(option.key)) add(plain, option);
    }
    const Parameter* scaling = plain.options().find("scaling");
    for (const std::string& choice : scaling ? scaling->choices : std::vector<std::string>()) {
      // One factor for each pair of a head of width 8.
      const std::string factors = choice == "longrope" ? "[1,1,1,1]" : "";
      const Spec scaled = plain.with(
          {{"scaling", choice}, {"factor", "4"}, {"short_factor", factors}, {"long_factor", factors}});
      for (const Parameter& option : scheme.options) {
        if (!plain.uses(option.key) && scaled.uses(option.key)) add(scaled, option);
      }
    }
  }
  return {all.begin(), all.end()};
}

/// Every number of the lab at one end, and then only those that point at something.
inline std::vector<Fields> corners(const Lab& lab) {
  Fields least;
  Fields pointed;
  for (const Parameter& parameter : lab.parameters) {
    if (!is_number(parameter)) continue;
    least.emplace_back(parameter.key, exact_number(parameter.range.low));
    if (parameter.placement == Placement::hidden || parameter.placement == Placement::figure)
      pointed.emplace_back(parameter.key, exact_number(parameter.range.high));
  }
  Fields both = least;
  both.insert(both.end(), pointed.begin(), pointed.end());
  return {least, pointed, both};
}

/// One parameter at a time, and the corners under each preset, choice and scheme, which reach other figures.
inline std::vector<Fields> scenes(const Lab& lab, const std::vector<std::string>& all_specs) {
  std::vector<Fields> all;
  std::vector<Fields> views = {{}};
  for (const Preset& preset : lab.presets) views.push_back(opening(catalog().scene({}), lab.id, preset));
  for (const Parameter& parameter : lab.parameters) {
    const bool is_spec = parameter.kind == Kind::encoding || parameter.kind == Kind::encodings;
    for (const std::string& value : is_spec ? all_specs : values_of(parameter)) {
      Fields fields = {{parameter.key, value}};
      // Only the specs in question are trained or measured.
      if (is_spec) fields.emplace(fields.begin(), "compare", "");
      all.push_back(fields);
      const bool is_scheme = parameter.kind == Kind::encoding && value.find('(') == std::string::npos;
      const bool is_choice = parameter.kind == Kind::choice && value != parameter.initial.plain(Lang::en);
      if (is_scheme || (is_choice && parameter.key != "myth")) views.push_back(fields);
    }
  }
  for (const Fields& view : views) {
    for (const Fields& corner : corners(lab)) {
      Fields& fields = all.emplace_back(view);
      fields.insert(fields.end(), corner.begin(), corner.end());
    }
  }
  for (Fields& fields : all) fields.emplace(fields.begin(), "lab", lab.id);
  return all;
}

}  // namespace poslab::extremes
