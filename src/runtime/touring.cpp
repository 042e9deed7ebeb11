#include "runtime/touring.h"

#include "base/error.h"
#include "scene/common.h"
#include "scene/link.h"

namespace poslab {

TourMode tour_mode(const Scene& scene) {
  if (scene.text("tour").empty()) return TourMode::none;
  const std::string& mode = scene.text("tour_mode");
  if (mode == "edit") return TourMode::edit;
  return mode == "explore" ? TourMode::explore : TourMode::present;
}

void check_slides(const Catalog& catalog, const Tour& tour, Lang lang) {
  for (int number = 1; number <= tour.count(); ++number) {
    try {
      Fields fields = tour.scene(number, lang);
      fields.emplace_back("lang", common::lang_code(lang));
      (void)catalog.scene(fields);
    } catch (const Error& error) {
      fail("tour.error.slide", number, error.text());
    }
  }
}

std::string shortest_link(const Catalog& catalog, const Scene& scene) {
  if (tour_mode(scene) == TourMode::none) return scene.link();
  Fields fields = {{"tour", scene.text("tour")}, {"slide", scene.text("slide")}};
  for (const auto& item : scene.fields()) {
    if (item.first == "tour_mode" || item.first == "theme" || item.first == "lang") fields.push_back(item);
  }
  if (catalog.scene(fields).text("size") != scene.text("size"))
    fields.emplace_back("size", scene.text("size"));
  return catalog.scene(fields).fields() == scene.fields() ? write_link(fields) : scene.link();
}

std::string slide_link(const Scene& scene) {
  Fields fields = scene.fields();
  std::erase_if(fields, [](const auto& item) { return common::is_readers_key(item.first); });
  return write_link(fields);
}

Fields to_slide(int number, const char* mode) {
  return {{"slide", std::to_string(number)}, {"tour_mode", mode}};
}

Fields to_full_lab() { return {{"tour_mode", "explore"}, {"figures", ""}, {"controls", ""}}; }

Fields out_of(const Tour& tour, const Scene& scene) {
  Fields change = {{"lab", scene.lab()},     {"tour", ""},    {"slide", "1"},
                   {"tour_mode", "present"}, {"figures", ""}, {"controls", ""}};
  if (!tour.head.text("size", scene.lang()).empty()) change.emplace_back("size", "normal");
  return change;
}

Fields to_editor(const Scene& scene, const Tour& tour, int slide) {
  return {{"lab", scene.lab()},
          {"tour", write_tour(tour)},
          {"slide", std::to_string(slide)},
          {"tour_mode", "edit"}};
}

}  // namespace poslab
