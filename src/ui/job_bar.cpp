#include "ui/job_bar.h"

#include <imgui.h>

#include <algorithm>
#include <utility>

namespace poslab {

float JobBar::draw(const Session& session, Flow flow, Rect column) {
  // A brief job gets only a thin bar, so that the figures hold still while a slider restarts it.
  const double progress = session.progress().value_or(1);
  const double now = widgets_.frame().now;
  if (progress == 1 || busy_since_ < 0) busy_since_ = progress == 1 ? -1 : now;
  const bool lasts = session.paused() || (now - busy_since_ > 0.9 && !ImGui::IsMouseDown(0));
  job_lasts_ = progress < 1 && (job_lasts_ || lasts);
  if (job_lasts_ || (session.progress() && session.lab().work != Work::brief)) {
    draw_buttons(session, flow.next(340));
  } else if (progress < 1) {
    draw_bar(progress, {column.x, flow.bottom() + 3, column.w, 3});
  }
  return flow.bottom();
}

void JobBar::draw_buttons(const Session& session, Rect area) {
  Painter& painter = widgets_.painter();
  const double progress = session.progress().value_or(1);
  const auto button = [&](const char* id, const char* message, Command command) {
    const std::string text = widgets_.say(msg(message));
    const float width = std::max(68.0F, button_width(painter, text));
    if (widgets_.button({id, {area.x, area.y, width, area.h}, text})) command_ = command;
    area = {area.x + width + 6, area.y, area.w - width - 6, area.h};
  };
  if (progress == 1) {
    if (session.lab().work == Work::training && session.scene().chosen("controls").empty())
      button("jobs.clear", "ui.start_over", Command::restart);
    return;
  }
  button("jobs.pause", session.paused() ? "ui.start" : "ui.pause", Command::pause_or_start);
  button("jobs.clear", "ui.cancel", Command::clear);
  draw_bar(progress, {area.x + 4, area.centre().y - 3, area.w - 52, 6});
  label(painter, {area.right(), area.centre().y}, std::to_string(static_cast<int>(100 * progress)) + "%",
        fonts::label, widgets_.theme().muted, Align::right);
}

void JobBar::draw_bar(double progress, Rect track) {
  widgets_.painter().fill(track, widgets_.theme().rule, track.h / 2);
  widgets_.painter().fill({track.x, track.y, track.w * static_cast<float>(progress), track.h},
                          widgets_.theme().accent, track.h / 2);
  widgets_.twin({"progress", track, widgets_.say(msg("ui.progress"))}, "progress").value =
      std::to_string(static_cast<int>(100 * progress));
}

bool JobBar::apply(Session& session) {
  const Command command = std::exchange(command_, Command::none);
  if (command == Command::pause_or_start) session.pause(!session.paused());
  if (command == Command::clear || command == Command::restart) session.clear_jobs();
  if (command == Command::restart) session.pause(false);
  return command != Command::none;
}

}  // namespace poslab
