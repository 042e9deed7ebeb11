// A lab's controls, generated from its parameters.
#pragma once

#include <functional>
#include <vector>

#include "plot/typeset.h"
#include "runtime/control_list.h"
#include "runtime/session.h"
#include "ui/notices.h"
#include "ui/request.h"

namespace poslab {

/// On a narrower page each control has a row of its own.
inline constexpr float stacked_below = 560;

class Controls {
 public:
  Controls(Widgets& widgets, Notices& notices, std::vector<Request>& requests)
      : widgets_(widgets), notices_(notices), requests_(requests) {}

  /// Beside a picture, only the lab's `upfront` controls are main ones.
  void begin_frame(const Session& session, bool beside_picture);

  /// Takes note of how a request ended. `error` is empty if it worked.
  void hear(const Request& request, const Text& error);
  void forget_refused() { refused_.clear(); }
  /// Why the text in a field is not what the scene has. Empty if none differs.
  Text refusal() const { return refused_.empty() ? Text() : refused_.back().error; }

  // These two return their flow, so that more can follow.
  /// With `tabs`, which may have no width, they fill the rest of its line.
  Flow draw_main(Rect box, std::optional<Rect> tabs = {});
  /// The opener as the next thing in `flow`, and below it the others if it is open.
  Flow draw_tucked(Flow& flow, Rect column);

  /// Within a figure, those with these keys. Returns their bottom.
  float draw_some(const std::vector<std::string>& keys, Rect box);

 private:
  /// What each text field and each slider gains, or gives up, so that a group makes one line.
  struct Fit {
    float field = 0;
    float slider = 0;
  };

  std::vector<std::string> option_titles(const Parameter& parameter) const;
  float natural_width(const Control& control) const;
  void ask(const Control& control, const std::string& value, const std::string& field_id = {});
  void draw_one(const Control& control, Rect area);
  void draw_source(const Control& control, const Slot& slot);
  bool draw_chip(const Slot& slot, const std::string& name);
  void draw_chips(const Control& control, Flow& flow);
  float title_width(const Control& control) const;
  Fit fit_in_line(const std::vector<Control>& group, float room) const;
  Flow draw_group(const std::vector<Control>& group, Rect box, std::optional<Rect> tabs = {});

  Widgets& widgets_;
  Notices& notices_;
  std::vector<Request>& requests_;
  int revision_ = -1;  // of the report that the lists are for
  std::vector<Control> main_;
  std::vector<Control> tucked_;
  std::vector<Control> all_;
  std::vector<Typing> refused_;
  bool expanded_ = false;
};

}  // namespace poslab
