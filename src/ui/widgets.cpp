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

// A finger that lands on a slider may be starting to scroll, so it must move sideways or lift first.
bool slider_is_held(bool clicked) {
  if (!ImGui::IsMousePosValid()) return false;
  if (ImGui::GetIO().MouseSource != ImGuiMouseSource_TouchScreen)
    return ImGui::IsItemActive() && ImGui::IsMouseDown(0);
  const ImVec2 moved = ImGui::GetMouseDragDelta();
  return clicked || (ImGui::IsItemActive() && std::abs(moved.x) > std::abs(moved.y));
}

}  // namespace

bool hit_area(const std::string& id, Rect area) {
  ImGui::SetCursorScreenPos({area.x, area.y});
  return ImGui::InvisibleButton(id.c_str(), {std::max(area.w, 1.0F), std::max(area.h, 1.0F)},
                                ImGuiButtonFlags_EnableNav);
}

Point pointer() { return {ImGui::GetIO().MousePos.x, ImGui::GetIO().MousePos.y}; }

void Widgets::begin_frame(const Theme& theme, Lang lang, bool still) {
  still_ = still;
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

float Widgets::prose(const Slot& slot, Font font, Colour colour, const std::string& role) {
  const float height = paragraph(painter_, {slot.area.x, slot.area.y}, slot.area.w, slot.label, font, colour);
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
  return activation(slot.id) || clicked;
}

bool Widgets::button(const Slot& slot, bool selected) {
  draw_button(canvas({}), slot.area, slot.label, selected);
  return pressed(slot, selected);
}

bool Widgets::checkbox(const Slot& slot, bool checked) {
  const Rect track{slot.area.x + 2, slot.area.centre().y - 11, 40, 22};
  painter_.fill(track, checked ? theme_->accent : theme_->masked, 11);
  painter_.disc({checked ? track.right() - 11 : track.x + 11, track.centre().y}, 8, theme_->page);
  const bool toggled = pressed(slot, checked);
  twins_.back().role = "checkbox";
  return toggled;
}

std::optional<double> Widgets::slider(const Slot& slot, const Slider& slider, double value) {
  const Rect track{slot.area.x + 9, slot.area.centre().y - 2, slot.area.w - 18, 4};
  const double share = slider.share(value);
  const bool clicked = hit_area(slot.id, slot.area);
  double next = value;
  if (slider_is_held(clicked)) next = slider.value_at((pointer().x - track.x) / track.w);
  if (ImGui::IsItemFocused()) {
    for (const auto& [key, step] :
         {std::pair(ImGuiKey_LeftArrow, -0.02), std::pair(ImGuiKey_RightArrow, 0.02)}) {
      if (ImGui::Shortcut(key, ImGuiInputFlags_Repeat)) next = slider.step_towards(value, share + step);
    }
  }
  if (const auto target = parse_number(activation(slot.id).value_or("")))
    next = slider.step_towards(value, *target / 50);
  if (ImGui::IsItemHovered()) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);

  const float filled = track.w * static_cast<float>(slider.share(next));
  painter_.fill(track, theme_->rule, 2);
  painter_.fill({track.x, track.y, filled, track.h}, theme_->accent, 2);
  painter_.disc({track.x + filled, track.centre().y}, ImGui::IsItemActive() || ImGui::IsItemHovered() ? 9 : 8,
                theme_->accent);
  Twin& made = twin(slot, "slider");
  made.value = std::to_string(std::lround(share * 50));
  made.hint = exact_number(value);
  return next == value ? std::nullopt : std::optional(next);
}

void Widgets::draw_opener(Rect area, const std::string& text) {
  draw_button(canvas({}), area, "", false);
  label(painter_, {area.x + 11, area.centre().y}, fitted(painter_, text, fonts::label, area.w - 36),
        fonts::label, theme_->ink);
  const Point tip{area.right() - 15, area.centre().y + 2};
  painter_.line(std::array{Point{tip.x - 4, tip.y - 4}, tip, Point{tip.x + 4, tip.y - 4}}, theme_->muted,
                1.5F);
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
  return from_twin && *from_twin >= 0 ? std::min(static_cast<size_t>(*from_twin), options.size() - 1)
                                      : picked;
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
  box.y = std::max(0.0F, std::min(box.y, display.y - box.h));
  menu_bottom_ = box.bottom();
  ImGui::SetNextWindowPos({box.x, box.y});
  ImGui::SetNextWindowSize({box.w, box.h});
  if (!ImGui::BeginPopup(slot.id.c_str(), ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollbar)) return {};
  std::optional<size_t> picked;
  for (size_t i = 0; i < options.size(); ++i) {
    const Rect item{box.x + 4, box.y + 4 + row * static_cast<float>(i), box.w - 8, row};
    if (i == chosen) painter_.fill(item, theme_->tint, corner_radius);
    label(painter_, {item.x + 8, item.centre().y}, fitted(painter_, options[i], fonts::label, item.w - 12),
          fonts::label, i == chosen ? theme_->accent : theme_->ink);
    if (pressed({"menu." + std::to_string(i), item, options[i]}, i == chosen)) picked = i;
  }
  if (picked || activation("escape")) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
  return picked;
}

std::optional<std::string> Widgets::field(const Slot& slot, const Entry& entry) {
  if (!host_.draws_fields()) return own_field(slot, entry);
  // The host's input would cover an open menu, so for that moment a drawn copy stands in.
  const bool covered = still_ || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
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
