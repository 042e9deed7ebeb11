// How far the scene's jobs have come, with Pause and Cancel for those that last.
#pragma once

#include <cstdint>

#include "runtime/session.h"
#include "ui/widgets.h"

namespace poslab {

class JobBar {
 public:
  explicit JobBar(Widgets& widgets) : widgets_(widgets) {}

  /// As the next thing in `flow`, or as a thin line across `column` below that. Returns the bottom.
  float draw(const Session& session, Flow flow, Rect column);

  /// Does what the last frame asked for. True if it asked for anything.
  bool apply(Session& session);

 private:
  enum class Command : uint8_t { none, pause_or_start, clear, restart };

  void draw_buttons(const Session& session, Rect area);
  void draw_bar(double progress, Rect track);

  Widgets& widgets_;
  Command command_ = Command::none;
  double busy_since_ = -1;  // when the jobs that are running began
  bool job_lasts_ = false;
};

}  // namespace poslab
