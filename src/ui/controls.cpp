#include "ui/controls.h"

#include <algorithm>
#include <cmath>

#include "base/numbers.h"
#include "formats/files.h"
#include "plot/typeset.h"
#include "scene/spec_name.h"

namespace poslab {
namespace {

constexpr float remove_width = 30;
constexpr float control_gap = 14;
constexpr float shortest_field = 150;
constexpr float most_slider_gain = 100;

float number_width(const Parameter& parameter) {
  return parameter.slider.high >= 1e7 ? 104 : parameter.slider.high >= 1e5 ? 90 : 76;
}

bool is_typed(const Control& control) {
  return control.parameter.kind == Kind::text && control.parameter.choices.empty();
}

bool is_slid(const Control& control) {
  return control.parameter.kind == Kind::integer || control.parameter.kind == Kind::real;
}

// Of a scheme, or of a mix, which may be too long for a menu.
Text menu_title(const std::string& choice) {
  constexpr size_t longest = 24;
  if (choice.find(' ') == std::string::npos) return msg("scheme." + choice);
  if (choice.size() <= longest) return choice;
  return msg(choice.find(" | ") == std::string::npos ? "scheme.sum" : "scheme.stack");
}

bool is_removable(const Control& control) { return !control.buttons.empty() && !control.buttons[0].selected; }

}  // namespace

std::vector<std::string> Controls::option_titles(const Parameter& parameter) const {
  std::vector<std::string> titles;
  for (const std::string& choice : parameter.choices) {
    titles.push_back(
        widgets_.say(parameter.kind == Kind::encoding ? menu_title(choice) : parameter.title_of(choice)));
  }
  return titles;
}

float Controls::natural_width(const Control& control) const {
  Painter& painter = widgets_.painter();
  switch (control.parameter.kind) {
    case Kind::flag: return 44;
    case Kind::file:
    case Kind::folder:
      return widgets_.host().has_file_dialog() ? (control.parameter.kind == Kind::file ? 190 : 130) : 320;
    case Kind::integer:
    case Kind::real: return 92 + number_width(control.parameter) + (is_removable(control) ? remove_width : 0);
    case Kind::choice:
    case Kind::encoding: {
      float width = 0;
      for (const std::string& title : option_titles(control.parameter))
        width = std::max(width, button_width(painter, title));
      return width + 16;
    }
    default:
      return std::max(300.0F,
                      std::ceil(painter.width(widgets_.say(control.parameter.initial), fonts::body)) + 80);
  }
}

void Controls::ask(const Control& control, const std::string& value, const std::string& field_id) {
  const auto fields = [change = control.change, value](const Scene& present) {
    return changed(present, change(value));
  };
  Request& request = requests_.emplace_back(Request{fields});
  if (!field_id.empty()) request.typing = {field_id, value, control.id, control.value};
}

void Controls::draw_one(const Control& control, Rect area) {
  const Parameter& parameter = control.parameter;
  const Slot slot{"control." + control.id, area, widgets_.say(parameter.title())};
  const auto text_field = [&](const Slot& where, bool numeric) {
    const auto refused = std::ranges::find(refused_, where.id, &Typing::field_id);
    const bool is_refused = refused != refused_.end();
    const Entry entry{is_refused ? refused->typed : control.value, control.hint.placeholder, numeric,
                      is_refused};
    if (const auto typed = widgets_.field(where, entry)) ask(control, *typed, where.id);
  };

  if (parameter.kind == Kind::flag) {
    if (widgets_.checkbox(slot, control.value == "true"))
      ask(control, control.value == "true" ? "false" : "true");
  } else if (parameter.kind == Kind::file || parameter.kind == Kind::folder) {
    draw_source(control, slot);
  } else if (!parameter.choices.empty()) {
    const size_t chosen = std::ranges::find(parameter.choices, control.value) - parameter.choices.begin();
    const auto picked = widgets_.select(slot, option_titles(parameter), chosen);
    if (picked && *picked != chosen) ask(control, parameter.choices[*picked]);
  } else if (parameter.kind == Kind::integer || parameter.kind == Kind::real) {
    if (is_removable(control)) area.w -= remove_width;
    const Slot track{slot.id, {area.x, area.y, area.w - number_width(parameter) - 4, area.h}, slot.label};
    if (const auto value = widgets_.slider(track, {parameter, control.hint.stops}, std::stod(control.value)))
      ask(control, exact_number(*value));
    text_field({slot.id + ".typed",
                {area.right() - number_width(parameter), area.y, number_width(parameter), area.h},
                widgets_.say(msg("ui.typed", slot.label))},
               true);
    if (!is_removable(control)) return;
    const Slot remove{slot.id + ".remove",
                      {area.right(), area.y, remove_width, area.h},
                      widgets_.say(control.buttons[0].label)};
    label(widgets_.painter(), remove.area.centre(), "×", fonts::body, widgets_.theme().muted, Align::centre);
    if (widgets_.pressed(remove)) requests_.push_back(Request::to_change(control.buttons[0].change));
  } else {
    text_field(slot, false);
  }
}

// A name with a cross. True when it is pressed, to remove it.
bool Controls::draw_chip(const Slot& slot, const std::string& name) {
  Painter& painter = widgets_.painter();
  const Rect& chip = slot.area;
  painter.fill(chip, widgets_.theme().panel, 8);
  label(painter, {chip.x + 10, chip.centre().y}, fitted(painter, name, fonts::label, chip.w - 34),
        fonts::label, widgets_.theme().ink);
  label(painter, {chip.right() - 13, chip.centre().y}, "×", fonts::label, widgets_.theme().muted,
        Align::centre);
  return widgets_.pressed({slot.id, chip, widgets_.say(msg("ui.remove", name))});
}

void Controls::draw_source(const Control& control, const Slot& slot) {
  if (!control.value.empty()) {
    if (draw_chip({slot.id + ".remove", slot.area}, file_name(control.value))) ask(control, "");
    return;
  }
  Host& host = widgets_.host();
  const auto button = [&](const std::string& id, const char* message, Rect area, Picking how) {
    const std::string text = widgets_.say(msg(message));
    draw_button(widgets_.canvas({}), area, text, false);
    if (!widgets_.pressed({id, area, widgets_.say(msg("join.label", slot.label, text))})) return;
    if (const std::string name = host.pick(control.parameter.key, how); !name.empty()) ask(control, name);
  };
  const bool is_file = control.parameter.kind == Kind::file;
  const float paste_width = is_file ? 84 : 0;
  const Rect first{slot.area.x, slot.area.y, slot.area.w - paste_width, slot.area.h};
  if (host.has_file_dialog()) {
    button(slot.id, "ui.choose", first, is_file ? Picking::file : Picking::folder);
  } else if (const auto path =
                 widgets_.field({slot.id, first, slot.label},
                                {.placeholder = widgets_.say(msg("ui.path")), .numeric = true})) {
    ask(control, *path);
  }
  if (is_file)
    button(slot.id + ".paste", "ui.paste", {first.right() + 6, first.y, paste_width - 6, first.h},
           Picking::paste);
}

void Controls::draw_chips(const Control& control, Flow& flow) {
  Painter& painter = widgets_.painter();
  const std::string title = widgets_.say(control.parameter.title());
  const Rect row = flow.next(std::numeric_limits<float>::max());
  Flow chips = row_of_buttons(row);
  label(painter, {chips.next(painter.width(title, fonts::label) + 2).x, row.centre().y}, title, fonts::label,
        widgets_.theme().muted);

  const std::vector<Spec> specs = Spec::parse_list(control.value);
  for (size_t i = 0; i < specs.size(); ++i) {
    const std::string name = widgets_.say(short_name(specs[i]));
    const Rect chip = chips.next(button_width(painter, name) + 14);
    if (!draw_chip({"control." + control.id + ".remove" + std::to_string(i), chip}, name)) continue;
    std::vector<Spec> others = specs;
    others.erase(others.begin() + static_cast<ptrdiff_t>(i));
    ask(control, list_text(others));
  }
  const std::string add = widgets_.say(msg("ui.add"));
  std::vector<std::string> menu;
  std::vector<std::string> names;
  for (const Scheme& scheme : schemes()) {
    if (scheme.in_menus) menu.push_back(widgets_.say(msg("scheme." + names.emplace_back(scheme.name))));
  }
  const Slot opener{"control." + control.id, chips.next(button_width(painter, add) + 16), add};
  if (const auto picked = widgets_.actions(opener, menu)) ask(control, control.value + ";" + names[*picked]);
  flow.go_on_after(opener.area);
}

float Controls::title_width(const Control& control) const {
  return std::ceil(widgets_.painter().width(widgets_.say(control.parameter.title()), fonts::label)) + 8;
}

Controls::Fit Controls::fit_in_line(const std::vector<Control>& group, float room) const {
  float spare = room + control_gap;
  float fields = 0;
  float sliders = 0;
  for (const Control& control : group) {
    spare -= title_width(control) + natural_width(control) + control_gap;
    fields += is_typed(control) ? 1 : 0;
    sliders += is_slid(control) ? 1 : 0;
  }
  if (spare >= 0) return {.slider = std::min(std::floor(spare / std::max(sliders, 1.0F)), most_slider_gain)};
  const float loss = std::floor(spare / std::max(fields, 1.0F));
  const auto can_give = [&](const Control& control) {
    return !is_typed(control) || natural_width(control) + loss >= shortest_field;
  };
  return {.field = std::ranges::all_of(group, can_give) ? loss : 0};
}

Flow Controls::draw_group(const std::vector<Control>& group, Rect box, std::optional<Rect> tabs) {
  Painter& painter = widgets_.painter();
  const bool stacked = box.w < stacked_below;
  Flow flow({box.x, box.y}, box.w, button_height, {control_gap, stacked ? 6.0F : 10.0F});
  float room = box.w;
  if (tabs && tabs->w > 0) {
    flow.skip(tabs->y - box.y);
    room -= flow.next(tabs->right() + 6 - box.x).w + control_gap;
  }
  const Fit fit = tabs ? fit_in_line(group, room) : Fit();
  const auto title_of = [&](const Control& control) { return widgets_.say(control.parameter.title()); };
  float column = 0;
  for (const Control& control : group) {
    if (control.parameter.kind != Kind::encodings) column = std::max(column, title_width(control));
  }
  for (const Control& control : group) {
    if (stacked && &control != group.data())
      flow.skip(notices_.offer({box.x, flow.bottom(), box.w}) - flow.bottom());
    if (control.parameter.kind == Kind::encodings) {
      draw_chips(control, flow);
      continue;
    }
    float title = stacked ? std::min(column, box.w * 0.45F) : title_width(control);
    // A text that would be cut short beside its label goes under it.
    const bool under =
        stacked && control.parameter.kind == Kind::text &&
        painter.width(widgets_.say(control.parameter.initial), fonts::body) + 20 > box.w - title;
    const float gain = (is_typed(control) ? fit.field : 0) + (is_slid(control) ? fit.slider : 0);
    Rect row = flow.next(stacked ? box.w : title + natural_width(control) + gain);
    label(painter, {row.x, under ? row.y + 11 : row.centre().y},
          fitted(painter, title_of(control), fonts::label, under ? row.w : title - 4), fonts::label,
          widgets_.theme().muted);
    if (under) {
      flow.skip(24);
      row.y += 24;
      title = 0;
    }
    draw_one(control,
             {row.x + title, row.y, control.parameter.kind == Kind::flag ? 44 : row.w - title, row.h});
    if (control.buttons.empty() || !control.buttons.back().selected) continue;
    if (widgets_.button_in(flow, "control." + control.parameter.key + ".add", control.buttons.back().label))
      requests_.push_back(Request::to_change(control.buttons.back().change));
  }
  return flow;
}

void Controls::hear(const Request& request, const Text& error) {
  if (request.is_afresh) forget_refused();
  if (!request.typing) return;
  std::erase_if(refused_, [&](const Typing& old) { return old.field_id == request.typing->field_id; });
  if (!error.empty()) refused_.emplace_back(*request.typing).error = error;
}

void Controls::begin_frame(const Session& session, bool beside_picture) {
  if (std::exchange(revision_, session.revision()) == session.revision()) return;
  all_ = controls_of(session.scene(), session.report());
  const std::vector<std::string>& own = session.report().upfront;
  if (beside_picture && session.scene().chosen("controls").empty())
    put_upfront(own.empty() ? session.lab().upfront : own, all_);
  std::erase_if(refused_, [&](const Typing& old) {
    return std::ranges::none_of(all_, [&](const Control& control) {
      return (control.id == old.control_id || control.id + ".again" == old.control_id) &&
             control.value == old.value;
    });
  });
  main_.clear();
  tucked_.clear();
  for (const Control& control : all_) {
    if (control.parameter.placement == Placement::main) main_.push_back(control);
    if (control.parameter.placement == Placement::more) tucked_.push_back(control);
  }
}

Flow Controls::draw_main(Rect box, std::optional<Rect> tabs) { return draw_group(main_, box, tabs); }

Flow Controls::draw_tucked(Flow& flow, Rect column) {
  if (tucked_.empty()) return flow;
  const std::string text = widgets_.say(msg("ui.more"));
  if (widgets_.opener({"more", flow.next(button_width(widgets_.painter(), text) + 16), text}, expanded_))
    expanded_ = !expanded_;
  return expanded_ ? draw_group(tucked_, {column.x, flow.bottom() + 10, column.w}) : flow;
}

float Controls::draw_some(const std::vector<std::string>& keys, Rect box) {
  std::vector<Control> group;
  for (const Control& control : all_) {
    if (std::ranges::count(keys, control.id) == 0) continue;
    group.push_back(control);
    // One that also stands elsewhere on the page needs a name of its own here.
    if (control.parameter.placement != Placement::figure) group.back().id += ".again";
  }
  return notices_.offer({box.x, draw_group(group, box).bottom(), box.w});
}

}  // namespace poslab
