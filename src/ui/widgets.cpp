#include "ui/widgets.h"

#include <imgui.h>
#include <misc/cpp/imgui_stdlib.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/numbers.h"
#include "plot/typeset.h"
#include "ui/screen_painter.h"

namespace poslab {
namespace {

constexpr float corner_radius = 8;

// A finger that lands on a slider must move sideways or lift first.
bool slider_is_held(bool clicked) {
  if (!ImGui::IsMousePosValid()) return false;
  return (clicked && by_finger()) || (ImGui::IsItemActive() && ImGui::IsMouseDown(0) && !may_be_scrolling());
}

// A "v" whose tip points along `way`.
void draw_chevron(Painter& painter, Point centre, Point way, Colour colour) {
  const Point side{way.y, way.x};
  painter.line(std::array{centre - way * 2 - side * 4, centre + way * 2, centre - way * 2 + side * 4}, colour,
               1.5F);
}

}  // namespace

bool hit_area(const std::string& id, Rect area) {
  ImGui::SetCursorScreenPos({area.x, area.y});
  return ImGui::InvisibleButton(id.c_str(), {std::max(area.w, 1.0F), std::max(area.h, 1.0F)},
                                ImGuiButtonFlags_EnableNav);
}

Point pointer() { return {ImGui::GetIO().MousePos.x, ImGui::GetIO().MousePos.y}; }

bool by_finger() { return ImGui::GetIO().MouseSource == ImGuiMouseSource_TouchScreen; }

bool may_be_scrolling() {
  const ImVec2 moved = ImGui::GetMouseDragDelta();
  return by_finger() && std::abs(moved.x) <= std::abs(moved.y);
}

void Widgets::begin_frame(const Theme& theme, Lang lang, FrameFacts frame) {
  frame_ = frame;
  revealed.clear();
  menu_bottom_ = 0;
  theme_ = &theme;
  lang_ = lang;
  twins_.clear();
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowPadding = style.ItemSpacing = {0, 0};
  style.WindowBorderSize = 0;
  style.FrameBorderSize = style.PopupBorderSize = 1;
  style.FrameRounding = style.PopupRounding = corner_radius;
  style.FramePadding = {10, (button_height - fonts::label.size) / 2};
  const auto set = [&](Colour colour, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(packed(colour));
  };
  set(theme.page, {ImGuiCol_WindowBg, ImGuiCol_PopupBg, ImGuiCol_FrameBg, ImGuiCol_ScrollbarBg});
  set(theme.ink, {ImGuiCol_Text, ImGuiCol_InputTextCursor});
  set(theme.muted, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive});
  set(theme.rule, {ImGuiCol_Border, ImGuiCol_ScrollbarGrab});
  set(theme.accent, {ImGuiCol_NavCursor});
  set(theme.accent.faded(0.3F), {ImGuiCol_TextSelectedBg});
}

Twin& Widgets::twin(const Slot& slot, const std::string& role) {
  return twins_.emplace_back(Twin{.id = slot.id, .role = role, .area = slot.area, .label = slot.label});
}

std::optional<std::string> Widgets::activation(const std::string& id) {
  auto found = activations_.extract(id);
  return found ? std::optional(std::move(found.mapped())) : std::nullopt;
}

std::optional<std::string> Widgets::key(const std::string& id) {
  constexpr std::array keys = {
      std::pair(ImGuiKey_LeftArrow, "ArrowLeft"), std::pair(ImGuiKey_RightArrow, "ArrowRight"),
      std::pair(ImGuiKey_UpArrow, "ArrowUp"),     std::pair(ImGuiKey_DownArrow, "ArrowDown"),
      std::pair(ImGuiKey_Space, "Space"),         std::pair(ImGuiKey_Enter, "Enter")};
  if (!ImGui::IsItemFocused()) return activation(id);
  const bool shift = ImGui::GetIO().KeyShift;
  std::optional<std::string> found = activation(id);
  for (const auto& [code, name] : keys) {
    const bool repeats = code != ImGuiKey_Space && code != ImGuiKey_Enter;
    if (ImGui::Shortcut(code | (shift ? ImGuiMod_Shift : 0), repeats ? ImGuiInputFlags_Repeat : 0))
      found = std::string(name) + (shift && repeats ? " Shift" : "");
  }
  return found;
}

bool Widgets::escaped() const {
  return activations_.contains("escape") || ImGui::IsKeyPressed(ImGuiKey_Escape);
}

Rect Widgets::callout(const Slot& slot, Colour bar, const std::string& role) {
  return twin(slot, role).area = draw_callout(canvas({}), slot.area, slot.label, bar);
}

float Widgets::prose(const Slot& slot, Font font, Colour colour, const std::string& role, Align align) {
  const float height =
      paragraph(painter_, {slot.area.x, slot.area.y}, slot.area.w, slot.label, font, colour, align);
  twin(slot, role).area.h = height;
  return std::ceil(height);
}

bool Widgets::pressed(const Slot& slot, bool selected) {
  const bool clicked = hit_area(slot.id, slot.area);
  if (ImGui::IsItemHovered()) {
    painter_.fill(slot.area, theme_->accent.faded(0.08F), corner_radius);
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  }
  twin(slot, "button").on = selected;
  anchor.place(slot.id, slot.area);
  if (!activation(slot.id) && !clicked) return false;
  anchor.take(slot.id, slot.area);
  return true;
}

bool Widgets::button(const Slot& slot, bool selected) {
  draw_button(canvas({}), slot.area, slot.label, selected);
  return pressed(slot, selected);
}

bool Widgets::button_in(Flow& flow, const std::string& id, const Text& text, bool selected) {
  const std::string words = say(text);
  return button({id, flow.next(button_width(painter_, words)), words}, selected);
}

bool Widgets::pill(const Slot& slot, Colour ground, Colour ink, Font font, bool selected) {
  painter_.fill(slot.area, ground, corner_radius);
  label(painter_, slot.area.centre(), fitted(painter_, slot.label, font, slot.area.w - 8), font, ink,
        Align::centre);
  return pressed(slot, selected);
}

bool Widgets::opener(const Slot& slot, bool open) {
  draw_opener(slot.area, slot.label, open);
  const bool toggled = pressed(slot, open);
  twins_.back().role = "opener";
  return toggled;
}

bool Widgets::fold(const Slot& slot, bool open) {
  const Rect& row = slot.area;
  painter_.fill({row.x, row.y, row.w, 1}, theme_->rule, 0);
  draw_chevron(painter_, {row.x + 12, row.centre().y}, open ? Point{0, 1} : Point{1, 0}, theme_->accent);
  label(painter_, {row.x + 28, row.centre().y}, fitted(painter_, slot.label, fonts::title, row.w - 30),
        fonts::title, open ? theme_->accent : theme_->ink);
  const bool toggled = pressed(slot, open);
  twins_.back().role = "opener";
  return toggled;
}

bool Widgets::checkbox(const Slot& slot, bool checked) {
  const Rect track{slot.area.x + 2, slot.area.centre().y - 11, 40, 22};
  painter_.fill(track, checked ? theme_->accent : theme_->masked, 11);
  painter_.disc({checked ? track.right() - 11 : track.x + 11, track.centre().y}, 8, theme_->page);
  const bool toggled = pressed(slot, checked);
  twins_.back().role = "checkbox";
  return toggled;
}

std::optional<double> Widgets::track(const Slot& slot, double share) {
  const Rect track{slot.area.x + 9, slot.area.centre().y - 2, slot.area.w - 18, 4};
  const bool held = slider_is_held(hit_area(slot.id, slot.area));
  if (ImGui::IsItemHovered()) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  const float filled = track.w * static_cast<float>(share);
  painter_.fill(track, theme_->rule, 2);
  painter_.fill({track.x, track.y, filled, track.h}, theme_->accent, 2);
  painter_.disc({track.x + filled, track.centre().y}, ImGui::IsItemActive() || ImGui::IsItemHovered() ? 9 : 8,
                theme_->accent);
  anchor.place(slot.id, slot.area);
  if (!held) return {};
  anchor.take(slot.id, slot.area, true);
  return std::clamp((pointer().x - track.x) / track.w, 0.0F, 1.0F);
}

std::optional<double> Widgets::slider(const Slot& slot, const Slider& slider, double value) {
  constexpr int steps = 50;
  const double share = slider.share(value);
  double next = value;
  if (const auto held = track(slot, share)) next = slider.value_at(*held);
  const std::string input = key(slot.id).value_or("");
  if (input.starts_with("Arrow")) {
    const int way = input.starts_with("ArrowRight") || input.starts_with("ArrowUp") ? 1 : -1;
    for (int taken = 0; taken < (input.ends_with("Shift") ? 10 : 1); ++taken) next = slider.next(next, way);
  }
  if (const auto target = parse_number(input)) next = slider.step_towards(value, *target / steps);
  Twin& made = twin(slot, "slider");
  made.value = std::to_string(std::lround(share * steps));
  made.steps = steps;
  made.hint = exact_number(value);
  if (next == value) return {};
  anchor.take(slot.id, slot.area, true);
  return next;
}

void Widgets::draw_opener(Rect area, const std::string& text, bool open) {
  draw_button(canvas({}), area, "", open);
  label(painter_, {area.x + 11, area.centre().y}, fitted(painter_, text, fonts::label, area.w - 36),
        fonts::label, open ? theme_->accent : theme_->ink);
  draw_chevron(painter_, {area.right() - 15, area.centre().y}, {0, open ? -1.0F : 1.0F}, theme_->muted);
}

std::optional<size_t> Widgets::actions(const Slot& slot, const std::vector<std::string>& titles) {
  draw_opener(slot.area, slot.label);
  if (pressed(slot, ImGui::IsPopupOpen(slot.id.c_str()))) ImGui::OpenPopup(slot.id.c_str());
  return menu(slot, titles, titles.size());
}

std::optional<size_t> Widgets::select(const Slot& slot, const std::vector<std::string>& options,
                                      size_t chosen) {
  draw_opener(slot.area, options[chosen]);
  const auto from_twin = parse_number(activation(slot.id).value_or(""));
  if (pressed(slot)) ImGui::OpenPopup(slot.id.c_str());
  Twin& made = twins_.back();
  made.role = "select";
  made.options = options;
  made.value = std::to_string(chosen);
  const auto picked = menu(slot, options, chosen);
  if (!from_twin || *from_twin < 0) return picked;
  anchor.take(slot.id, slot.area);
  return std::min(static_cast<size_t>(*from_twin), options.size() - 1);
}

std::optional<size_t> Widgets::menu(const Slot& slot, const std::vector<std::string>& options,
                                    size_t chosen) {
  if (!ImGui::IsPopupOpen(slot.id.c_str())) return {};
  constexpr float row = 36;
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  Rect box{slot.area.x, slot.area.bottom() + 4, slot.area.w, row * static_cast<float>(options.size()) + 8};
  for (const std::string& option : options) box.w = std::max(box.w, button_width(painter_, option) + 8);
  box.w = std::min(box.w, display.x - 8);
  box.x = std::min(box.x, display.x - box.w - 4);
  // A browser's page grows to hold it, and scrolls. In a window it keeps within the edges, and scrolls
  // itself.
  if (!host_.draws_fields()) {
    box.h = std::min(box.h, display.y);
    box.y = std::max(0.0F, std::min(box.y, display.y - box.h));
  }
  menu_bottom_ = box.bottom();
  ImGui::SetNextWindowPos({box.x, box.y});
  ImGui::SetNextWindowSize({box.w, box.h});
  if (!ImGui::BeginPopup(slot.id.c_str(), ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollbar)) return {};
  twin({"menu", box}, "handle");
  if (ImGui::IsWindowAppearing()) revealed = "menu";
  std::optional<size_t> picked;
  for (size_t i = 0; i < options.size(); ++i) {
    const Rect item{box.x + 4, box.y + 4 - ImGui::GetScrollY() + row * static_cast<float>(i), box.w - 8, row};
    if (i == chosen) painter_.fill(item, theme_->tint, corner_radius);
    label(painter_, {item.x + 8, item.centre().y}, fitted(painter_, options[i], fonts::label, item.w - 12),
          fonts::label, i == chosen ? theme_->accent : theme_->ink);
    if (pressed({"menu." + std::to_string(i), item, options[i]}, i == chosen)) picked = i;
  }
  if (picked) anchor.take(slot.id, slot.area);
  if (picked || escaped()) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
  return picked;
}

std::optional<std::string> Widgets::field(const Slot& slot, const Entry& entry) {
  anchor.place(slot.id, slot.area);
  auto typed = host_.draws_fields() ? host_field(slot, entry) : own_field(slot, entry);
  if (typed) anchor.take(slot.id, slot.area, true);
  return typed;
}

std::optional<std::string> Widgets::host_field(const Slot& slot, const Entry& entry) {
  // The host's input would cover an open menu, so for that moment a drawn copy stands in.
  const bool covered = frame_.still || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
  if (covered) {
    draw_button(canvas({}), slot.area, "", false);
    const std::string text =
        fitted(painter_, entry.text.empty() ? entry.placeholder : entry.text, fonts::body, slot.area.w - 18);
    label(painter_, {slot.area.x + 9, slot.area.centre().y}, text, fonts::body,
          entry.text.empty() ? theme_->muted : theme_->ink);
    return activation(slot.id);
  }
  Twin& made = twin(slot, entry.numeric ? "number" : "field");
  made.value = entry.text;
  made.hint = entry.placeholder;
  made.on = entry.refused;
  return activation(slot.id);
}

std::optional<std::string> Widgets::own_field(const Slot& slot, const Entry& entry) {
  std::string text = entry.text;
  ImGui::SetCursorScreenPos({slot.area.x, slot.area.y});
  ImGui::SetNextItemWidth(slot.area.w);
  ImGui::PushStyleColor(ImGuiCol_Border, packed(entry.refused ? theme_->bad : theme_->rule));
  const ImGuiInputTextFlags flags = entry.numeric ? ImGuiInputTextFlags_AutoSelectAll : 0;
  const bool edited =
      ImGui::InputTextWithHint(("##" + slot.id).c_str(), entry.placeholder.c_str(), &text, flags);
  ImGui::PopStyleColor();
  if (!entry.numeric) return edited ? std::optional(text) : std::nullopt;
  if (edited) draft_ = text;
  return ImGui::IsItemDeactivatedAfterEdit() ? std::optional(draft_) : std::nullopt;
}

}  // namespace poslab
