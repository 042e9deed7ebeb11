#include "runtime/lab.h"

#include <algorithm>

#include "scene/common.h"

namespace poslab {

Text Preset::title(const std::string& lab) const {
  return is_myth ? msg("myth.title", msg("choice.myth." + id)) : msg("preset." + lab + "." + id);
}

bool Section::is_open(const Scene& scene) const {
  const std::vector<std::string> open = scene.chosen("open");
  return !scene.chosen("figures").empty() || std::ranges::count(open, id) > 0 ||
         std::ranges::count(open, "all") > 0;
}

Preset myth(const std::string& id, std::vector<std::pair<std::string, Text>> changes) {
  changes.emplace_back("myth", id);
  return {.id = id, .changes = std::move(changes), .reveals = "myth", .is_myth = true};
}

// Without a lab, so that the catalog takes the scene from the slide.
static std::optional<Fields> turned_to_slide(const Scene& scene, const Fields& change) {
  const auto names = [&](const char* key) {
    return std::ranges::count(change, key, &Fields::value_type::first) > 0;
  };
  const std::string tour = field(change, "tour", scene.text("tour"));
  if (tour.empty() || names("lab") || !(names("tour") || names("slide"))) return {};
  Fields fields = {{"lang", scene.text("lang")}, {"theme", scene.text("theme")}, {"tour", tour}};
  const bool is_same_tour = tour == scene.text("tour");
  if (is_same_tour || scene.text("size") == "large") fields.emplace_back("size", scene.text("size"));
  fields.insert(fields.end(), change.begin(), change.end());
  return fields;
}

Fields changed(const Scene& scene, const Fields& change) {
  if (auto fields = turned_to_slide(scene, change)) return *fields;
  const std::string lab = field(change, "lab", scene.lab());
  Fields fields = lab == scene.lab() ? scene.fields() : opening(scene, lab);
  for (const auto& [key, value] : change) {
    const Parameter* parameter = scene.find(key);
    const bool experiments = parameter && parameter->placement != Placement::hidden;
    std::erase_if(fields, [&](const auto& old) {
      const Parameter* other = scene.find(old.first);
      if (parameter && other && other->describes == key && !scene.text(key).empty()) return true;
      return old.first == key || (old.first == "myth" && experiments) ||
             (parameter && std::ranges::count(parameter->resets, old.first) > 0);
    });
  }
  fields.insert(fields.end(), change.begin(), change.end());
  return fields;
}

Fields opening(const Scene& scene, const std::string& lab, const Preset& preset) {
  Fields fields = {{"lab", lab}};
  for (const std::string_view key : common::readers_keys) fields.emplace_back(key, scene.text(key));
  if (lab == scene.lab()) {
    for (const char* key : {"figures", "controls", "open"}) fields.emplace_back(key, scene.text(key));
    for (const auto& item : scene.changed()) {
      if (scene.find(item.first)->outlasts_presets()) fields.push_back(item);
    }
  }
  for (const auto& [key, value] : preset.changes) fields.emplace_back(key, value.plain(scene.lang()));
  return fields;
}

}  // namespace poslab
