#include "ui/figure_input.h"

#include <imgui.h>

#include <algorithm>
#include <utility>

#include "base/numbers.h"
#include "figure/diagram/drawing.h"

namespace poslab {
namespace {

double mark_in(const Focus& focus) { return focused(focus, mark_link).value_or(0); }

// A button is no use if all that it does is to reveal a figure that the link leaves out.
bool is_of_use(const Scene& scene, const Action& action) {
  return action.reveal.empty() || !action.change.empty() || scene.shows("figures", action.reveal);
}

const Target* target_at(const Scene& scene, const Placed& placed, Point point) {
  const Target* best = nullptr;
  for (const Target& target : placed.targets) {
    const Rect& area = target.area;
    if (!area.contains(point) || !is_of_use(scene, target.action)) continue;
    if (!best || area.w * area.h <= best->area.w * best->area.h) best = &target;
  }
  return best;
}

}  // namespace

void FigureInput::begin_frame(const Report& report) {
  hovered_ = std::exchange(next_hovered_, {});
  if (widgets_.escaped() || ImGui::IsMouseClicked(0)) marked_ = {};
  // `insert` keeps what is there, so the first of these wins.
  shared_.clear();
  for (const Focus* source :
       {&std::as_const(marked_.focus), &std::as_const(hovered_.focus), &std::as_const(pins_), &report.pins})
    shared_.insert(source->begin(), source->end());
  shared_.erase(std::string(mark_link));
}

void FigureInput::forget() {
  pins_.clear();
  next_hovered_ = marked_ = {};
}

Focus FigureInput::pinned(const Report& report) const {
  Focus all = pins_;
  all.insert(report.pins.begin(), report.pins.end());
  return all;
}

Focus FigureInput::focus_in(const Figure& figure) const {
  Focus focus = shared_;
  const Pick& pick = marked_.figure == figure.id ? marked_ : hovered_;
  if (pick.figure == figure.id && mark_in(pick.focus) != 0)
    focus[std::string(mark_link)] = mark_in(pick.focus);
  return focus;
}

Focus FigureInput::take_input(const Scene& scene, const Figure& figure, const Placed& placed,
                              const Focus& focus) {
  const std::string id = twin_id(figure);
  const bool clicked = hit_area(id, placed.plot) && !was_dragged();
  if (ImGui::IsItemActivated()) widgets_.anchor.take(id, placed.plot);
  const bool dragging = drag_.follow(scene, placed, id, clicked);
  if (ImGui::IsItemHovered() && placed.plot.contains(pointer()) && !dragging) {
    next_hovered_ = {figure.id, placed.locate(pointer())};
    // The mouse takes over from the keys once it moves.
    const ImVec2 moved = ImGui::GetIO().MouseDelta;
    if (!by_finger() && (moved.x != 0 || moved.y != 0)) marked_ = {};
    if (clicked) click(scene, figure, placed);
  }
  const auto key = widgets_.key(id);
  if (!key) return {};
  widgets_.anchor.take(id, placed.plot);
  return take_key(scene, figure, placed, focus, *key);
}

void FigureInput::click(const Scene& scene, const Figure& figure, const Placed& placed) {
  const Target* target = target_at(scene, placed, pointer());
  // A finger cannot hover, so a note stays once it has lifted, unless it would cover what the tap has done.
  if (by_finger() && !target) marked_ = {figure.id, {{std::string(mark_link), mark_in(next_hovered_.focus)}}};
  pin(scene, next_hovered_.focus);
  if (!figure.on_click.empty()) requests_.push_back(Request::to_change(figure.on_click));
  if (target) requests_.push_back(Request::to_do(target->action));
}

Focus FigureInput::take_key(const Scene& scene, const Figure& figure, const Placed& placed, Focus focus,
                            const std::string& key) {
  if (key == "Space") playback_.toggle(figure);
  if (key == "Enter" && marked_.figure == figure.id) pin(scene, marked_.focus);
  const auto is = [&](std::string_view name) { return key.starts_with(name) ? 1 : 0; };
  const Step step{.right = is("ArrowRight") - is("ArrowLeft"), .down = is("ArrowDown") - is("ArrowUp")};
  if (step.right == 0 && step.down == 0) return {};

  // Shift carries a token along, or takes long strides.
  const bool shift = key.ends_with("Shift");
  if (const auto& sortable = placed.sortable; sortable && shift) {
    const int from = sortable->focused.value_or(0);
    const int to = std::clamp(from + step.right + step.down, 0, static_cast<int>(sortable->areas.size()) - 1);
    requests_.push_back(Request::to_change(sortable->move(from, to)));
    // Its links named the place that it is leaving.
    marked_.focus = {{std::string(mark_link), mark_in(marked_.focus)}};
    return {};
  }
  const int stride = shift ? 10 : 1;
  focus = figure.body->step_from(focus, {.right = stride * step.right, .down = stride * step.down});
  // Reading through a diagram must not change it, so there only Enter pins.
  if (focus.contains(mark_link)) {
    marked_ = {figure.id, focus};
  } else {
    marked_ = {};
    pin(scene, focus);
  }
  return focus;
}

void FigureInput::pin(const Scene& scene, const Focus& focus) {
  Fields change;
  for (const auto& [link, value] : focus) {
    if (scene.find(link)) {
      change.emplace_back(link, exact_number(value));
    } else if (link != mark_link) {
      pins_[link] = value;
    }
  }
  if (!change.empty()) requests_.push_back(Request::to_change(change));
}

void FigureInput::add_targets(const Scene& scene, const Figure& figure, const Placed& placed) {
  const std::string id = twin_id(figure);
  for (size_t i = 0; i < placed.targets.size(); ++i) {
    const Target& target = placed.targets[i];
    if (!is_of_use(scene, target.action)) continue;
    const std::string name = target.label.empty() ? widgets_.say(msg("ui.numbers")) : target.label;
    if (!widgets_.pressed({id + "." + std::to_string(i), target.area, name}, target.action.selected))
      continue;
    requests_.push_back(Request::to_do(target.action));
    // A mark may travel, and the page must not go with it.
    widgets_.anchor.take(id, placed.plot);
  }
  drag_.add_twins(placed, id);
}

}  // namespace poslab
