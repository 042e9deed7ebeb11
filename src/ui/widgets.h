// PosLab's own controls. ImGui supplies the behaviour, and each leaves a twin for the host.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "figure/canvas.h"
#include "plot/typeset.h"
#include "scene/slider.h"
#include "ui/anchor.h"
#include "ui/host.h"

namespace poslab {

/// What every control is given: a name that lasts from frame to frame, a place, and its label.
struct Slot {
  std::string id;
  Rect area;
  std::string label;
};

struct Entry {
  std::string text;
  std::string placeholder;
  bool numeric = false;  // then it is reported when finished, not at every key
  bool refused = false;
};

struct FrameFacts {
  double now = 0;      // in seconds
  bool still = false;  // it is to be kept as a picture: text fields are drawn too, and nothing is on its way
  bool reduced_motion = false;
};

inline Flow row_of_buttons(Rect box) { return {{box.x, box.y}, box.w, button_height, {6, 6}}; }

class Widgets {
 public:
  Widgets(Host& host, Painter& painter) : host_(host), painter_(painter) {}

  void begin_frame(const Theme& theme, Lang lang, FrameFacts frame);
  const FrameFacts& frame() const { return frame_; }
  Host& host() const { return host_; }
  Painter& painter() const { return painter_; }
  const Theme& theme() const { return *theme_; }
  Lang lang() const { return lang_; }
  std::string say(const Text& text) const { return text.in(lang_); }
  Canvas canvas(const Focus& focus) const { return {painter_, *theme_, lang_, focus, true}; }

  bool button(const Slot& slot, bool selected = false);
  /// The same, as the next thing in `flow`.
  bool button_in(Flow& flow, const std::string& id, const Text& text, bool selected = false);
  /// A button without an outline.
  bool pill(const Slot& slot, Colour ground, Colour ink, Font font = fonts::label, bool selected = false);
  /// A button, and a whole row, that show and hide what follows them.
  bool opener(const Slot& slot, bool open);
  bool fold(const Slot& slot, bool open);
  bool checkbox(const Slot& slot, bool checked);
  std::optional<double> slider(const Slot& slot, const Slider& slider, double value);
  std::optional<size_t> select(const Slot& slot, const std::vector<std::string>& options, size_t chosen);
  /// A button that opens a list of things to do.
  std::optional<size_t> actions(const Slot& slot, const std::vector<std::string>& titles);
  std::optional<std::string> field(const Slot& slot, const Entry& entry);

  /// A button's behaviour and twin, for something that is already drawn.
  bool pressed(const Slot& slot, bool selected = false);

  /// A slider's look and its dragging. Returns the share of the track at which it is held.
  std::optional<double> track(const Slot& slot, double share);

  /// Text on a tinted panel, which it returns.
  Rect callout(const Slot& slot, Colour bar, const std::string& role);

  /// Wrapped text that a screen reader can find too. Returns its height.
  float prose(const Slot& slot, Font font, Colour colour, const std::string& role = "text",
              Align align = Align::left);

  /// Of the menu that is open, or 0.
  float menu_bottom() const { return menu_bottom_; }

  Twin& twin(const Slot& slot, const std::string& role);
  const std::vector<Twin>& twins() const { return twins_; }

  /// Input from a twin. The control takes it on the next frame.
  void activate(const std::string& id, const std::string& value) { activations_[id] = value; }
  std::optional<std::string> activation(const std::string& id);
  /// A key's name, such as "ArrowLeft Shift" or "Space": from the twin, or ImGui's if its last item has the
  /// keys.
  std::optional<std::string> key(const std::string& id);
  bool escaped() const;
  void end_frame() { activations_.clear(); }

  Anchor anchor;
  std::string revealed;  // the twin that the host should scroll into view after this frame

 private:
  void draw_opener(Rect area, const std::string& text, bool open = false);
  std::optional<std::string> host_field(const Slot& slot, const Entry& entry);
  std::optional<size_t> menu(const Slot& slot, const std::vector<std::string>& options, size_t chosen);
  std::optional<std::string> own_field(const Slot& slot, const Entry& entry);

  Host& host_;
  Painter& painter_;
  const Theme* theme_ = nullptr;
  Lang lang_ = Lang::en;
  FrameFacts frame_;
  float menu_bottom_ = 0;
  std::vector<Twin> twins_;
  std::map<std::string, std::string> activations_;
  std::string draft_;  // the number being typed
};

/// Makes `area` an ImGui item, which the IsItem... functions then describe. True when it is clicked.
bool hit_area(const std::string& id, Rect area);

Point pointer();
bool by_finger();
/// A finger may be starting to scroll the page, until it has moved more across than down.
bool may_be_scrolling();

}  // namespace poslab
