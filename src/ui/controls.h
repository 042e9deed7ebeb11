// A lab's controls, generated from its parameters.
#pragma once

#include <functional>
#include <vector>

#include "plot/typeset.h"
#include "ui/control_list.h"
#include "ui/request.h"
#include "ui/widgets.h"

namespace poslab {

class Controls {
 public:
  Controls(Widgets& widgets, std::vector<Request>& requests) : widgets_(widgets), requests_(requests) {}

  /// Returns the flow, so that more can follow. `refused` is the last request, if it failed.
  Flow draw(const Scene& scene, const Report& report, const Request& refused, Rect box);

  /// Within a figure, those with these keys. Returns their bottom. Call `draw` first in each frame.
  float draw_some(const std::vector<std::string>& keys, Rect box);

  /// Whether the refused text is in a field within a figure, which then shows the reason itself.
  bool refused_in_figure() const;

 private:
  std::vector<std::string> option_titles(const Parameter& parameter) const;
  float natural_width(const Control& control) const;
  void ask(const Control& control, const std::string& value, const std::string& field_id = {});
  void draw_one(const Control& control, Rect area);
  void draw_source(const Control& control, const Slot& slot);
  bool draw_chip(const Slot& slot, const std::string& name);
  void draw_chips(const Control& control, Flow& flow);
  Flow draw_group(const std::function<bool(const Control&)>& belongs, Rect box);

  Widgets& widgets_;
  std::vector<Request>& requests_;
  std::vector<Control> controls_;
  Request refused_;
  bool expanded_ = false;
};

}  // namespace poslab
