#include "runtime/control_list.h"

#include <algorithm>
#include <cmath>

#include "base/numbers.h"
#include "base/strings.h"

namespace poslab {
namespace {

Control plain(const Scene& scene, const Parameter& parameter, const ControlHint& hint = {}) {
  const auto change = [key = parameter.key](const std::string& value) { return Fields{{key, value}}; };
  return {parameter.key, parameter, scene.text(parameter.key), hint, change};
}

// The whole value as text, for what the other controls cannot say.
void add_spelling(const Scene& scene, const Parameter& parameter, const char* label, const ControlHint& hint,
                  std::vector<Control>& controls) {
  if (!scene.chosen("controls").empty()) return;
  Control& control = controls.emplace_back(plain(scene, parameter, hint));
  control.id += ".spec";
  control.parameter = {.initial = parameter.initial, .placement = Placement::more, .label = label};
}

// Those of its terms. One that two terms have is left to the spelling, since its title would not say whose it
// is.
std::vector<std::pair<Parameter, std::string>> options_in_use(const Spec& spec) {
  const std::vector<Spec> terms = spec.terms();
  std::vector<std::pair<Parameter, std::string>> options;
  for (const Spec& term : terms) {
    for (const Parameter& option : term.scheme().options) {
      const auto has_it = [&](const Spec& other) { return other.options().find(option.key) != nullptr; };
      if (option.placement != Placement::hidden && term.uses(option.key) &&
          std::ranges::count_if(terms, has_it) == 1)
        options.emplace_back(option, term.options().text(option.key));
    }
  }
  return options;
}

// A menu of schemes, and the chosen scheme's options. A mix is in the menu while it is chosen.
void add_encoding(const Scene& scene, const Parameter& parameter, const ControlHint& hint,
                  const Report& report, std::vector<Control>& controls) {
  const std::string& text = scene.text(parameter.key).empty() ? hint.placeholder : scene.text(parameter.key);
  if (text.empty()) return;
  const Spec spec = Spec::parse(text);
  Control menu = plain(scene, parameter);
  menu.value = spec.name();
  for (const Scheme& scheme : schemes()) {
    if (parameter.choices.empty() && (scheme.in_menus || &scheme == &spec.scheme()))
      menu.parameter.choices.push_back(scheme.name);
  }
  if (parameter.choices.empty() && spec.is_mix()) menu.parameter.choices.push_back(menu.value);
  if (scene.shows("controls", parameter.key) && menu.parameter.choices.size() > 1) controls.push_back(menu);
  for (auto [option, present] : options_in_use(spec)) {
    if (!scene.shows("controls", option.key)) continue;
    if (!hint.upfront.empty())
      option.placement = std::ranges::count(hint.upfront, option.key) > 0 ? Placement::main : Placement::more;
    const auto change = [menu, spec, key = option.key](const std::string& value) {
      const auto with_it = [&](const Spec& term) {
        return term.options().find(key) ? term.with({{key, value}}) : term;
      };
      return menu.change(spec.with_terms(with_it).text());
    };
    const std::string id = parameter.key + "." + option.key;
    // The lab gives a hint where it has put its own value in the place of an open default.
    const auto own = report.hints.find(id);
    controls.push_back(
        {id, option, own == report.hints.end() ? present : own->second.placeholder, {}, change});
  }
  add_spelling(scene, parameter, "ui.spec", hint, controls);
}

// A row of chips, and a field for each formula among them.
void add_encodings(const Scene& scene, const Parameter& parameter, std::vector<Control>& controls) {
  if (parameter.choices.size() != 1) controls.push_back(plain(scene, parameter));
  const std::vector<Spec> specs = scene.specs(parameter.key);
  for (size_t i = 0; i < specs.size(); ++i) {
    if (!specs[i].scheme().quoted || !specs[i].scheme().in_menus) continue;
    const Parameter& option = specs[i].scheme().options[0];
    const auto change = [=](const std::string& value) {
      std::vector<Spec> edited = specs;
      edited[i] = specs[i].with({{option.key, value}});
      return Fields{{parameter.key, list_text(edited)}};
    };
    controls.push_back(
        {parameter.key + "." + std::to_string(i), option, specs[i].options().text(option.key), {}, change});
  }
  add_spelling(scene, parameter, "ui.specs", {}, controls);
}

// A slider for each number, with buttons to remove it and to add another.
void add_reals(const Scene& scene, const Parameter& parameter, std::vector<Control>& controls) {
  const std::vector<std::string_view> parts = split(scene.text(parameter.key), ',');
  const std::vector<std::string> items(parts.begin(), parts.end());
  Parameter one = parameter;
  one.kind = Kind::real;
  for (size_t i = 0; i < items.size(); ++i) {
    const auto change = [=](const std::string& value) {
      std::vector<std::string> edited = items;
      edited[i] = one.canonical(value);
      return Fields{{one.key, join(edited, ",")}};
    };
    Control& control =
        controls.emplace_back(Control{one.key + "." + std::to_string(i), one, items[i], {}, change});
    std::vector<std::string> others = items;
    others.erase(others.begin() + static_cast<ptrdiff_t>(i));
    if (!others.empty())
      control.buttons.push_back({msg("ui.remove", items[i]), {{one.key, join(others, ",")}}});
  }
  if (items.size() == most_reals) return;
  const std::string middle = format_number(std::sqrt(one.slider.low * one.slider.high));
  controls.back().buttons.push_back(
      {msg("ui.add_number", one.title()), {{one.key, join(items, ",") + "," + middle}}, true});
}

}  // namespace

std::vector<Control> controls_of(const Scene& scene, const Report& report) {
  std::vector<Control> controls;
  for (const Parameter& parameter : scene.parameters()) {
    const auto found = report.hints.find(parameter.key);
    const ControlHint hint = found == report.hints.end() ? ControlHint{} : found->second;
    if (parameter.placement == Placement::hidden || hint.unused) continue;
    if (parameter.kind == Kind::encoding) {
      add_encoding(scene, parameter, hint, report, controls);
    } else if (!scene.shows("controls", parameter.key)) {
      continue;
    } else if (parameter.kind == Kind::encodings) {
      add_encodings(scene, parameter, controls);
    } else if (parameter.kind == Kind::reals) {
      add_reals(scene, parameter, controls);
    } else {
      Control control = plain(scene, parameter, hint);
      // An empty number or an open default is the lab's own choice, which the hint gives once it is known.
      const bool is_open =
          parameter.has_open_default && !scene.gives(parameter.key) && !hint.placeholder.empty();
      if (is_open || (parameter.kind == Kind::integer && control.value.empty()))
        control.value = hint.placeholder;
      if (parameter.kind != Kind::integer || !control.value.empty()) controls.push_back(std::move(control));
    }
  }
  // Controls that an author asked for by name are never tucked away.
  if (!scene.chosen("controls").empty()) {
    for (Control& control : controls) {
      const auto holds_it = [&](const Figure& figure) {
        return std::ranges::count(figure.controls, control.id) > 0;
      };
      if (control.parameter.placement == Placement::more || std::ranges::none_of(report.figures, holds_it))
        control.parameter.placement = Placement::main;
    }
  }
  return controls;
}

void put_upfront(const std::vector<std::string>& ids, std::vector<Control>& controls) {
  for (Control& control : controls) {
    Placement& placement = control.parameter.placement;
    if (placement == Placement::main) placement = Placement::more;
    if (std::ranges::count(ids, control.id) > 0) placement = Placement::main;
  }
}

}  // namespace poslab
