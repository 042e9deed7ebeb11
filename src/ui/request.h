#pragma once

#include <functional>
#include <string>

#include "runtime/lab.h"

namespace poslab {

/// What was typed into a control's field. If it is refused it stays there, with its message, until that
/// control changes.
struct Typing {
  std::string field_id;
  std::string typed;
  std::string control_id;
  std::string value;  // that the control had
  Text error;
};

/// A scene that the user has asked for. It is opened after the frame, so nothing changes while it is drawn.
struct Request {
  std::function<Fields(const Scene& present)> fields;
  std::optional<Typing> typing;  // if it came from a text field
  Action action;                 // for what a button does beyond changing the scene
  bool is_played = false;        // it is a player's own step, and any other request stops the player
  bool is_afresh = false;        // it opens a lab or a preset

  static Request to_change(Fields change) {
    return {[change = std::move(change)](const Scene& present) { return changed(present, change); }};
  }
  static Request to_do(const Action& action) {
    Request request = to_change(action.change);
    request.action = action;
    return request;
  }
  static Request to_open(std::string lab, Preset preset = {}) {
    const Action action{.reveal = preset.reveals};
    return {.fields = [lab = std::move(lab), preset = std::move(preset)](
                          const Scene& present) { return opening(present, lab, preset); },
            .action = action,
            .is_afresh = true};
  }
};

}  // namespace poslab
