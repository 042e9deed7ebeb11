#include "labs/models/stages.h"

#include "pretrained/operation.h"

namespace poslab {

Text fault_name(const Scene& scene) {
  const std::string& view = scene.text("view");
  Text name;
  const auto add = [&](const Text& part) { name = name.empty() ? part : msg("models.and", name, part); };
  if (scene.text("positions") != "keep") add(msg("stage." + scene.text("positions")));
  if (view == "generate" && scene.text("cache") != "keep")
    add(msg("stage.cache." + scene.text("cache"), scene.whole("window")));
  if (view != "run" && scene.whole("gap") != 0) add(msg("stage.gap", scene.whole("gap")));
  return name;
}

Text stage_name(const Scene& scene, int stage) {
  return stage == 0 || fault_name(scene).empty() ? msg("models.before") : fault_name(scene);
}

void hint_operation(const std::string& spec, Report& report) {
  const bool is_rope = spec != "learned";
  report.hints["by"].placeholder = std::to_string(usual_shift(is_rope));
  if (is_rope)
    report.hints["encoding"] = {.placeholder = spec, .upfront = {"base", "pairs", "scaling", "factor"}};
}

}  // namespace poslab
