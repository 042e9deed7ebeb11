#include "ui/navigation.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "plot/typeset.h"
#include "scene/common.h"
#include "ui/gallery.h"
#include "ui/tour_editor.h"

namespace poslab {

float Navigation::draw_sidebar(const Session& session, Rect box) {
  Painter& painter = widgets_.painter();
  const Theme& theme = widgets_.theme();
  label(painter, {box.x + 12, box.y + 17}, "PosLab", brand_font, theme.accent);
  box.y += 40;
  box.h = 34;
  std::string_view group;
  for (const Lab& lab : session.catalog().labs()) {
    if (std::exchange(group, lab.group) != lab.group) {
      painter.fill({box.x + 12, box.y + 7, box.w - 24, 1}, theme.rule, 0);
      label(painter, {box.x + 12, box.y + 28}, widgets_.say(msg("group." + lab.group)), {15, true},
            theme.muted);
      box.y += 44;
    }
    const bool current = lab.id == session.scene().lab();
    const std::string name = widgets_.say(msg("lab." + lab.id));
    if (current) painter.fill(box, theme.tint, 8);
    label(painter, {box.x + 24, box.centre().y}, name, {16, current}, current ? theme.accent : theme.ink);
    if (widgets_.pressed({"lab." + lab.id, box, name}, current) && !current)
      requests_.push_back(Request::to_open(lab.id));
    box.y += box.h;
  }
  box.y += 18;
  const std::string tour = session.catalog().tour_names().at(0);
  if (widgets_.button({"tours." + tour, box, widgets_.say(msg("tour.take." + tour))})) start_tour(tour);
  if (!widgets_.host().has_guide()) return box.bottom();
  box.y += box.h + 6;
  if (widgets_.button({"guide", box, widgets_.say(msg("ui.guide"))})) widgets_.host().open_guide("index");
  return box.bottom();
}

float Navigation::draw_menu_bar(const Session& session, Rect box) {
  const std::vector<Lab>& labs = session.catalog().labs();
  std::vector<std::string> names;
  for (const Lab& lab : labs) names.push_back(widgets_.say(msg("lab." + lab.id)));
  const float tools = draw_tools(session, {box.right(), box.y}, false);
  float left = box.x;
  if (tools - left > 230) {
    label(widgets_.painter(), {left, box.y + button_height / 2}, "PosLab", brand_font,
          widgets_.theme().accent);
    left += 90;
  }
  const Slot menu{
      "labs", {left, box.y, std::min(tools - left - 8, 220.0F), button_height}, widgets_.say(msg("ui.labs"))};
  if (const auto picked = widgets_.select(menu, names, &session.lab() - labs.data())) {
    if (&labs[*picked] != &session.lab()) requests_.push_back(Request::to_open(labs[*picked].id));
  }
  return menu.area.bottom();
}

float Navigation::draw_front_bar(const Session& session, Rect box) {
  Painter& painter = widgets_.painter();
  label(painter, {box.x, box.y + button_height / 2}, "PosLab", brand_font, widgets_.theme().accent);
  float right = draw_tools(session, {box.right(), box.y}, false);
  const auto link = [&](const char* id, const char* message) {
    const std::string text = widgets_.say(msg(message));
    const float width = button_width(painter, text);
    right -= width + 6;
    return widgets_.button({id, {right, box.y, width, button_height}, text});
  };
  if (box.w >= 560 && widgets_.host().has_guide() && link("guide", "ui.guide")) open_chapter(session);
  if (link("labs", "ui.all_labs")) widgets_.revealed = Gallery::heading_id;
  return box.y + button_height;
}

float Navigation::draw_tours(const Session& session, Rect column) {
  constexpr float width = 280;
  constexpr float height = 44;
  const Theme& theme = widgets_.theme();
  const std::vector<std::string> names = session.catalog().tour_names();
  const float all = static_cast<float>(names.size()) * (width + 10) - 10;
  const float room = all <= column.w ? all : width;
  Flow flow({column.centre().x - room / 2, column.y}, room + 1, height, {10, 8});
  for (const std::string& name : names) {
    const bool is_first = &name == names.data();
    const Slot slot{"tours." + name, flow.next(width), widgets_.say(msg("tour.take." + name))};
    if (widgets_.pill(slot, is_first ? theme.accent : theme.panel, is_first ? theme.page : theme.ink,
                      fonts::title))
      start_tour(name);
  }
  return flow.bottom();
}

float Navigation::draw_onward(const Session& session, Rect column) {
  Flow flow({column.x, column.y}, column.w, button_height, {8, 8});
  if (widgets_.host().has_guide() && widgets_.button_in(flow, "chapter", msg("ui.chapter")))
    open_chapter(session);
  const Lab* next = session.catalog().lab_after(session.lab());
  if (!next) return flow.bottom();
  const std::string text = widgets_.say(msg("ui.next_question", msg("lab." + next->id + ".question")));
  const Rect start = flow.next(std::ceil(widgets_.painter().width(text, fonts::title)) + 26);
  const Slot slot{"next",
                  widgets_.painter().width(text, fonts::title) + 24 <= start.w
                      ? start
                      : Rect{start.x, start.y, start.w, 58},
                  text};
  widgets_.painter().fill(slot.area, widgets_.theme().tint, 8);
  paragraph(widgets_.painter(), {start.x + 12, start.y + 5}, start.w - 24, text, fonts::title,
            widgets_.theme().accent);
  if (widgets_.pressed(slot)) requests_.push_back(Request::to_open(next->id));
  return slot.area.bottom();
}

// The guide opens on the first screen's chapter.
void Navigation::open_chapter(const Session& session) {
  const std::string& lab = session.scene().lab();
  widgets_.host().open_guide(lab == session.catalog().front_lab() ? "index" : lab);
}

void Navigation::start_tour(const std::string& tour) {
  requests_.push_back(Request::to_change({{"tour", tour}}));
}

struct Navigation::Tool {
  std::string id;
  Text title;
  std::function<void()> use;
};

std::vector<Navigation::Tool> Navigation::tools_of(const Session& session) {
  const Scene& scene = session.scene();
  const auto changing = [&](const std::string& id, const Text& title, const Fields& change) {
    return Tool{"tool." + id, title, [=, this] { requests_.push_back(Request::to_change(change)); }};
  };
  const std::string other_theme = &widgets_.theme() == &theme(true) ? "light" : "dark";
  const std::string other_size = scene.text("size") == "large" ? "normal" : "large";
  std::vector<Tool> tools = {
      changing("lang", msg("ui.other_language"), {{"lang", common::other_lang_code(scene.lang())}}),
      {"tool.share", msg("share.title"), [&] { notices_.news = widgets_.host().share(); }},
      {"tool.export", msg("export.title"), [&] { exporting = !exporting; }},
      {"tool.code", msg("code.title"), [&] { shows_code = !shows_code; }},
      changing("theme", msg("choice.theme." + other_theme), {{"theme", other_theme}}),
      changing("size", msg("choice.size." + other_size), {{"size", other_size}})};
  if (widgets_.host().has_guide())
    tools.push_back({"tool.guide", msg("ui.chapter"), [&] { open_chapter(session); }});

  for (const std::string& name : session.catalog().tour_names())
    tools.push_back({"tool." + name, msg("tour.take." + name), [=, this] { start_tour(name); }});
  tools.push_back({"tool.new_tour", msg("editor.new"),
                   [&] { requests_.push_back(Request::to_change(to_new_tour(scene))); }});
  if (const std::string& own = session.own_tour(); !own.empty()) {
    const std::string slide = own == scene.text("tour") ? scene.text("slide") : "1";
    tools.push_back(changing("own_tour", msg("editor.resume"),
                             {{"lab", scene.lab()}, {"tour", own}, {"slide", slide}, {"tour_mode", "edit"}}));
  }
  if (widgets_.host().has_file_dialog())
    tools.push_back(
        {"tool.open_tour", msg("editor.open"), [&] { widgets_.host().pick("tour", Picking::file); }});
  return tools;
}

float Navigation::draw_tools(const Session& session, Point top_right, bool wide) {
  const std::vector<Tool> tools = tools_of(session);
  const size_t buttons = wide ? 4 : 1;
  const std::string menu_title = widgets_.say(msg("ui.menu"));
  std::vector<std::string> menu;
  for (size_t i = buttons; i < tools.size(); ++i) menu.push_back(widgets_.say(tools[i].title));
  const auto width_of = [&](size_t i) {
    return button_width(widgets_.painter(), widgets_.say(tools[i].title));
  };
  const float menu_width = button_width(widgets_.painter(), menu_title) + 14;
  float width = menu_width;
  for (size_t i = 0; i < buttons; ++i) width += width_of(i) + 6;

  Flow flow({top_right.x - width, top_right.y}, width, button_height, {6, 6});
  for (size_t i = 0; i < buttons; ++i) {
    if (widgets_.button(
            {tools[i].id, flow.next(width_of(i)), widgets_.say(tools[i].title)},
            (exporting && tools[i].id == "tool.export") || (shows_code && tools[i].id == "tool.code")))
      tools[i].use();
  }
  if (const auto picked = widgets_.actions({"tools", flow.next(menu_width), menu_title}, menu))
    tools[buttons + *picked].use();
  return top_right.x - width;
}

}  // namespace poslab
