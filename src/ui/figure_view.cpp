#include "ui/figure_view.h"

#include <imgui.h>

#include <algorithm>
#include <cmath>

#include "figure/diagram/drawing.h"
#include "plot/typeset.h"

namespace poslab {
namespace {

void keep_in_view(Zoom& zoom) {
  const float half = 0.5F / zoom.factor;
  zoom.centre = {std::clamp(zoom.centre.x, half, 1 - half), std::clamp(zoom.centre.y, half, 1 - half)};
}

// What lies under `at` stays there.
void zoom_by(Zoom& zoom, float factor, Rect plot, Point at) {
  const float next = std::clamp(zoom.factor * factor, 1.0F, most_zoom);
  const float shrink = 1 / zoom.factor - 1 / next;
  zoom.centre.x += (at.x - plot.centre().x) / plot.w * shrink;
  zoom.centre.y += (at.y - plot.centre().y) / plot.h * shrink;
  zoom.factor = next;
}

}  // namespace

void FigureView::pinch(Point at, float factor) {
  pinch_at_ = at;
  pinch_factor_ *= factor;
}

void FigureView::forget() {
  states_.clear();
  input_.forget();
}

void FigureView::forget_all_but_motion() {
  for (auto& [id, state] : states_) state = {.motion = std::move(state.motion)};
  input_.forget();
}

void FigureView::begin_frame(const Session& session) {
  input_.begin_frame(session.report());
  moving_ = false;
}

float FigureView::draw(const Session& session, const FigureList& figures, Rect box) {
  return arrange(figures, box,
                 [&](const Figure& figure, Rect cell) { return draw_one(session, figure, cell, false); });
}

Rect FigureView::draw_tabs(const Figure& figure, Rect box, Align align) {
  const Theme& theme = widgets_.theme();
  constexpr float gap = 4;
  float needed = -gap;
  for (const Action& view : figure.views)
    needed += button_width(widgets_.painter(), widgets_.say(view.label)) + gap;
  // Smaller, where that may save a line.
  const bool tight = needed > box.w;
  const Font font = tight ? Font{13} : fonts::label;
  if (!tight) box.x += std::floor(aligned_in(box.w, needed, align));
  Flow flow({box.x, box.y}, box.w, button_height, {gap, gap});
  Rect area{box.x, box.y};
  for (size_t i = 0; i < figure.views.size(); ++i) {
    const Action& view = figure.views[i];
    const std::string text = widgets_.say(view.label);
    area = flow.next(std::ceil(widgets_.painter().width(text, font)) + (tight ? 14.0F : 20.0F));
    if (widgets_.pill({"tab." + figure.id + "." + std::to_string(i), area, text},
                      view.selected ? theme.accent : theme.panel, view.selected ? theme.page : theme.ink,
                      font, view.selected))
      requests_.push_back(Request::to_do(view));
  }
  return area;
}

Fittings FigureView::fittings_of(const Figure& figure, State& state, bool bare) {
  return {.bare = bare,
          .tabs = [this, &figure](Rect box) { return draw_tabs(figure, box).bottom(); },
          .player =
              [this, &figure, &state](Rect box) {
                box.y = widgets_.anchor.hold(state.player_top, box.y, playback_.is_playing());
                return widgets_.anchor.hold(state.player_bottom, playback_.draw(figure, box),
                                            playback_.is_playing());
              }};
}

float FigureView::draw_one(const Session& session, const Figure& figure, Rect box, bool bare) {
  State& state = states_[figure.id];
  const bool zoomable = figure.body->kind_traits().zoomable;
  const std::string linked = with_zoom({}, figure.id, figure.zoom);
  if (std::exchange(state.linked, linked) != linked || !zoomable) state.zoom = figure.zoom;
  const Focus focus = input_.focus_in(figure);
  Canvas canvas = widgets_.canvas(focus);
  canvas.zoom = state.zoom;
  canvas.controls = [&](const std::vector<std::string>& keys, Rect area) {
    return controls_.draw_some(keys, area);
  };
  if (!widgets_.frame().still) {
    state.motion.begin_frame(widgets_.frame().now, playback_.pace());
    canvas.motion = &state.motion;
  }
  const Placed placed =
      draw_figure(canvas, figure, box, state.readout_height, fittings_of(figure, state, bare));
  moving_ = moving_ || state.motion.is_moving();

  const std::string id = twin_id(figure);
  // A summary reads every cell, so it waits for the end of a drag or a play.
  const bool changing = ImGui::IsMouseDown(0) || playback_.is_playing();
  if (!changing && std::exchange(state.revision, session.revision()) != session.revision()) {
    state.summary = widgets_.say(sentences({figure.body->in_words(), bare ? Text() : figure.caption}));
  }
  widgets_.anchor.place(id, placed.plot);
  Twin& twin =
      widgets_.twin({id, placed.plot, widgets_.say(figure.title)}, placed.locate ? "plot" : "figure");
  twin.hint = state.summary;
  twin.value = widgets_.say(figure.body->readout_at(focus));
  twin.on = zoomable;

  if (placed.locate) {
    const Focus stepped_to = input_.take_input(session.scene(), figure, placed, focus);
    if (placed.zoom_to && !stepped_to.empty()) state.zoom.centre = placed.zoom_to(stepped_to);
  }
  if (zoomable) {
    zoom_and_pan(state.zoom, placed.plot, id, {box.right(), box.y},
                 placed.zoom_to(input_.pinned(session.report())));
    if (!ImGui::IsMouseDown(0) && with_zoom({}, figure.id, state.zoom) != linked)
      link_zoom(figure.id, state.zoom);
  }
  input_.add_targets(session.scene(), figure, placed);
  return placed.bottom;
}

void FigureView::link_zoom(const std::string& figure, Zoom zoom) {
  const auto fields = [=](const Scene& present) {
    return changed(present, {{"zoom", with_zoom(present.text("zoom"), figure, zoom)}});
  };
  requests_.push_back({.fields = fields, .is_played = true});
}

void FigureView::zoom_and_pan(Zoom& zoom, Rect plot, const std::string& id, Point buttons_right,
                              Point pinned) {
  if (ImGui::IsItemActive() && ImGui::IsMousePosValid() && was_dragged()) {
    zoom.centre.x -= ImGui::GetIO().MouseDelta.x / plot.w / zoom.factor;
    zoom.centre.y -= ImGui::GetIO().MouseDelta.y / plot.h / zoom.factor;
  }
  if (ImGui::IsItemHovered() && zoom.factor > 1) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeAll);
  if (plot.contains(pinch_at_)) zoom_by(zoom, pinch_factor_, plot, pinch_at_);

  float right = buttons_right.x;
  const auto button = [&](const std::string& name, std::string_view sign) {
    const Rect area{std::exchange(right, right - 33) - 30, buttons_right.y - 3, 30, 28};
    draw_button(widgets_.canvas({}), area, "", false);
    label(widgets_.painter(), area.centre(), sign, fonts::label, widgets_.theme().muted, Align::centre);
    return widgets_.pressed({id + "." + name, area, widgets_.say(msg("ui." + name))});
  };
  if (button("zoom_in", "+")) {
    // Towards the pinned cell, unless the reader has moved away from it.
    const Point apart = pinned - zoom.centre;
    if (std::max(std::abs(apart.x), std::abs(apart.y)) <= 0.5F / zoom.factor) zoom.centre = pinned;
    zoom_by(zoom, 2, plot, plot.centre());
  }
  if (button("zoom_out", "−")) zoom_by(zoom, 0.5F, plot, plot.centre());
  if (zoom.factor > 1 && button("zoom_reset", "1×")) zoom = {};
  keep_in_view(zoom);
}

}  // namespace poslab
