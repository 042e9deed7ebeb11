#include "ui/tour_view.h"

#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "plot/typeset.h"
#include "runtime/touring.h"
#include "scene/common.h"
#include "ui/controls.h"
#include "ui/gallery.h"

namespace poslab {
namespace {

constexpr float next_width = 96;
// From this width on, since on a projector the foot of a slide is often off the screen.
constexpr float full_screen_on_top = 760;

int slide_in(const Session& session) { return session.scene().count("slide"); }

}  // namespace

void TourView::begin_frame(const Session& session) {
  if (session.error().empty() && session.awaited().empty()) asked_for_ = 0;
}

// A slide that fails stays behind its message, and the next step goes past it.
void TourView::step(const Session& session, int by) {
  const int present = slide_in(session);
  const bool is_stuck = !session.error().empty() && asked_for_ != 0 && (asked_for_ - present) * by > 0;
  const int wanted = (is_stuck ? asked_for_ : present) + by;
  if (wanted < 1 || wanted > session.tour().count()) return;
  asked_for_ = wanted;
  requests_.push_back(Request::to_change(to_slide(wanted)));
}

void TourView::draw_next(const Session& session, const std::string& id, Rect area) {
  const bool is_last = slide_in(session) == session.tour().count();
  const Slot slot{id, area, widgets_.say(msg("tour.next"))};
  const Theme& theme = widgets_.theme();
  if (widgets_.pill(slot, is_last ? theme.panel : theme.accent, is_last ? theme.masked : theme.page,
                    fonts::title))
    step(session, 1);
}

float TourView::draw_steps(const Session& session, Rect column) {
  Painter& painter = widgets_.painter();
  const Theme& theme = widgets_.theme();
  const Tour& tour = session.tour();
  const int present = slide_in(session);
  const Slot back{"tour.back", {column.x, column.y, 72, button_height}, widgets_.say(msg("tour.back"))};
  if (widgets_.pill(back, theme.panel, present == 1 ? theme.masked : theme.ink)) step(session, -1);
  const Rect next{column.right() - next_width, column.y, next_width, button_height};
  draw_next(session, "tour.next", next);

  float right = next.x;
  if (column.w >= full_screen_on_top && widgets_.host().has_full_screen()) {
    const std::string text = widgets_.say(msg("tour.full_screen"));
    const float width = button_width(painter, text);
    right -= width + 6;
    if (widgets_.pill({"tour.full_screen", {right, column.y, width, button_height}, text}, theme.panel,
                      theme.ink))
      widgets_.host().toggle_full_screen();
  }

  const Rect place{right - 66, column.y, 58, button_height};
  label(painter, {place.right(), place.centre().y}, widgets_.say(msg("tour.count", present, tour.count())),
        fonts::label, theme.muted, Align::right);
  widgets_.twin({"tour.place", place, widgets_.say(msg("tour.place", present, tour.count()))}, "status");

  const Rect track{back.area.right() + 12, column.y, place.x - back.area.right() - 16, button_height};
  const float pitch = track.w / static_cast<float>(tour.count());
  constexpr float pressable = 18;
  for (int number = 1; number <= tour.count(); ++number) {
    const Rect stop{track.x + pitch * static_cast<float>(number - 1), track.y, pitch, track.h};
    painter.fill({stop.x, stop.centre().y - 2, pitch < pressable ? pitch : pitch - 3, 4},
                 number <= present ? theme.accent : theme.rule, 0);
    if (pitch < pressable) continue;
    const Text name = msg("join.label", number, tour.slide(number).text("title", widgets_.lang()));
    if (widgets_.pressed({"tour.slide." + std::to_string(number), stop, widgets_.say(name)},
                         number == present))
      requests_.push_back(Request::to_change(to_slide(number)));
  }
  return next.bottom();
}

float TourView::draw_words(const Session& session, Rect column) {
  const Theme& theme = widgets_.theme();
  const bool is_large = session.scene().text("size") == "large";
  const bool is_narrow = column.w < stacked_below;
  const Font body{(is_narrow ? 16.0F : 17.0F) + (is_large ? (is_narrow ? 2.0F : 5.0F) : 0.0F)};
  const auto write = [&](const Slot& slot, Font font, Colour colour, const char* role) {
    column.y += 3 + widgets_.prose(slot, font, colour, role);
  };
  for (const auto& [key, text] : session.tour().words_on(slide_in(session), widgets_.lang())) {
    Slot slot{"tour." + key, column, text};
    if (key == "title") {
      write(slot, {body.size + (is_narrow ? 4.0F : 9.0F), true}, theme.ink, "heading");
    } else if (key == "caption") {
      write(slot, body, theme.ink, "status");
    } else {
      slot.label = widgets_.say(msg("join.label", msg("tour.word." + key), text));
      write(slot, {body.size, true}, key == "answer" ? theme.good : theme.accent, "text");
    }
  }
  return column.y;
}

float TourView::draw_foot(const Session& session, Rect column, bool embedded) {
  const Scene& scene = session.scene();
  const Theme& theme = widgets_.theme();
  const bool is_last = slide_in(session) == session.tour().count();
  const Rect large{column.x, column.y, std::min(column.w, 360.0F), 44};
  if (is_last && !embedded) {
    Fields change = out_of(session.tour(), scene);
    change.emplace_back("lab", session.catalog().front_lab());
    if (widgets_.pill({"tour.finish", large, widgets_.say(msg("tour.finish"))}, theme.accent, theme.page,
                      fonts::title))
      requests_.push_back(Request::to_do({.change = change, .reveal = Gallery::heading_id}));
    column.y = large.bottom() + 12;
  } else if (!is_last && column.w < stacked_below) {
    // On a phone the button at the top is far away by now.
    draw_next(session, "tour.next.again", large);
    column.y = large.bottom() + 12;
  }
  Flow flow = row_of_buttons(column);
  const auto button = [&](const std::string& id) { return widgets_.button_in(flow, id, msg(id)); };
  if (button("tour.full_lab")) requests_.push_back(Request::to_change(to_full_lab()));
  if (column.w < full_screen_on_top && widgets_.host().has_full_screen() && button("tour.full_screen"))
    widgets_.host().toggle_full_screen();
  if (embedded) return flow.bottom();

  if (widgets_.button_in(flow, "tool.lang", msg("ui.other_language"))) {
    requests_.push_back(Request::to_change(
        {{"lang", common::other_lang_code(scene.lang())}, {"slide", scene.text("slide")}}));
  }
  const bool is_built_in = session.catalog().is_built_in(scene.text("tour"));
  if (button(is_built_in ? "tour.edit_copy" : "tour.edit")) {
    const Tour& tour = session.tour();
    Fields change = to_editor(scene, is_built_in ? tour.only_in(scene.lang()) : tour, slide_in(session));
    change.insert(change.end(), {{"size", "normal"}, {"figures", ""}, {"controls", ""}});
    requests_.push_back(Request::to_change(change));
  }
  if (button("tour.leave")) requests_.push_back(Request::to_change(out_of(session.tour(), scene)));
  return flow.bottom();
}

float TourView::draw_way_back(const Session& session, Rect column, bool embedded) {
  const Theme& theme = widgets_.theme();
  Flow flow = row_of_buttons(column);
  const std::string text = widgets_.say(msg("tour.return", slide_in(session), session.tour().count()));
  if (widgets_.pill({"tour.return", flow.next(button_width(widgets_.painter(), text)), text}, theme.accent,
                    theme.page))
    requests_.push_back(Request::to_change(to_slide(slide_in(session))));
  if (!embedded && widgets_.button_in(flow, "tour.leave", msg("tour.leave")))
    requests_.push_back(Request::to_change(out_of(session.tour(), session.scene())));
  return flow.bottom() + 10;
}

// 1 for a swipe to the left, and -1 for one to the right.
int TourView::swiped() {
  constexpr float shortest = 60;
  if (ImGui::IsMouseClicked(0)) {
    const auto takes_drags = [](const Twin& twin) {
      const bool slides = twin.role == "slider" || twin.role == "scrubber" || twin.role == "handle";
      return (slides || (twin.role == "plot" && twin.on)) && twin.area.grown(4).contains(pointer());
    };
    const bool is_free = by_finger() && std::ranges::none_of(widgets_.twins(), takes_drags);
    swipe_from_ = is_free ? std::optional(pointer()) : std::nullopt;
  }
  if (!ImGui::IsMouseReleased(0)) return 0;
  const std::optional<Point> from = std::exchange(swipe_from_, {});
  if (!from || !ImGui::IsMousePosValid()) return 0;
  const Point moved = pointer() - *from;
  if (std::abs(moved.x) < std::max(shortest, 2 * std::abs(moved.y))) return 0;
  return moved.x < 0 ? 1 : -1;
}

void TourView::take_input(const Session& session) {
  int by = swiped();
  // From web/page/slide-keys.ts, since in a browser ImGui gets no keys.
  if (const auto key = widgets_.activation("tour.key")) by = *key == "next" ? 1 : -1;
  const ImGuiIO& io = ImGui::GetIO();
  const auto pressed = [&](ImGuiKeyChord keys) { return ImGui::Shortcut(keys, ImGuiInputFlags_RouteGlobal); };
  if (pressed(ImGuiKey_PageDown)) by = 1;
  if (pressed(ImGuiKey_PageUp)) by = -1;
  if (!io.WantTextInput && !io.NavVisible) {
    if (pressed(ImGuiKey_Space) || pressed(ImGuiKey_RightArrow)) by = 1;
    if (pressed(ImGuiKey_Space | ImGuiMod_Shift) || pressed(ImGuiKey_LeftArrow)) by = -1;
  }
  if (by != 0) step(session, by);
}

}  // namespace poslab
