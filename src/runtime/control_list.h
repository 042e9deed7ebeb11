// Which controls a scene has, worked out from its parameters.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "figure/report.h"
#include "scene/scene.h"

namespace poslab {

struct Control {
  std::string id;
  Parameter parameter;  // of one value, or a list of encodings; a list of numbers is a control for each
  std::string value;
  ControlHint hint;
  std::function<Fields(const std::string& value)> change;
  std::vector<Action> buttons;  // after it: one that removes it, or if `selected` one that adds another
};

std::vector<Control> controls_of(const Scene& scene, const Report& report);

/// Makes the controls with these ids the main ones, and tucks the other main ones away.
void put_upfront(const std::vector<std::string>& ids, std::vector<Control>& controls);

}  // namespace poslab
