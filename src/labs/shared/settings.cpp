#include "labs/shared/settings.h"
#include <algorithm>
#include "base/error.h"
#include "base/limits.h"

namespace poslab {

void check_steps(const TableHook& encoding, Shape shape) {
  if (shape.length * shape.dim * encoding.cost() > limits::screen_steps) {
    fail("error.too_many_steps", encoding.cost(), shape.length, shape.dim, limits::screen_steps);
  }
}

int chosen_head(const Scene& scene, int heads, Report& report) {
  const int last = heads - 1;
  report.hints["head"] = {.unused = last == 0, .stops = counting(last + 1)};
  return std::min(scene.count("head"), last);
}

void keep_heads_dividing(const Scene& scene, int dim, int heads, Report& report) {
  for (int count = 1; count <= std::min(dim, 16); ++count) {
    if (dim % count == 0) report.hints["heads"].stops.push_back(count);
  }
  for (int width = 2 * heads; width <= scene.find("dim")->range.high; width += 2 * heads) {
    report.hints["dim"].stops.push_back(width);
  }
}

std::vector<double> even_widths(int most) {
  std::vector<double> widths;
  for (int width = 2; width <= most; width += width < 32 ? 2 : width < 128 ? 8 : 32) widths.push_back(width);
  return widths;
}

int64_t chosen_or(const Scene& scene, const std::string& key, int64_t own, Report& report) {
  report.hints[key].placeholder = std::to_string(own);
  return scene.text(key).empty() ? own : scene.whole(key);
}

std::vector<Spec> compared_specs(const Scene& scene, size_t most) {
  std::vector<Spec> all = {scene.spec()};
  for (const Spec& spec : scene.specs()) {
    if (std::ranges::count(all, spec.text(), &Spec::text) == 0) all.push_back(spec);
  }
  if (all.size() > most) fail("error.too_many_items", "compare", most - 1);
  return all;
}

Text no_grid_remark(const Scene& scene) {
  for (const Encoding& encoding : scene.spec().encodings()) {
    if (encoding.axes() > 1) return msg("story.no_grid");
  }
  return {};
}

std::vector<Action> choice_actions(const Scene& scene, const std::string& key) {
  const Parameter& parameter = *scene.find(key);
  std::vector<Action> actions;
  for (const std::string& choice : parameter.choices)
    actions.push_back({parameter.title_of(choice), {{key, choice}}, choice == scene.text(key)});
  return actions;
}

}  // namespace poslab
