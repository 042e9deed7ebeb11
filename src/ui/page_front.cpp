// The first screen: one question and one picture, and under them the ways on.
#include <algorithm>
#include <cmath>

#include "ui/page.h"
#include "ui/presets.h"

namespace poslab {

float Page::draw_front(const Session& session, Rect box) {
  constexpr float widest = 1098;  // as in a lab on a laptop
  const Theme& theme = widgets_.theme();
  const std::string lab = "lab." + session.scene().lab();
  const float width = std::min(box.w - 32, widest);
  const bool wide = width >= stacked_below;
  Rect column{box.x + std::floor((box.w - width) / 2), box.y + 12, width};
  const auto centred = [&](const char* id, const Text& text, Font font, Colour colour, const char* role) {
    return widgets_.prose({id, column, widgets_.say(text)}, font, colour, role, Align::centre);
  };

  column.y = navigation_.draw_front_bar(session, column) + (wide ? 14.0F : 6.0F);
  column.y = draw_panels(session, column);
  column.y += centred("question", msg(lab + ".question"), {wide ? 34.0F : 21.0F, true}, theme.ink, "heading");
  column.y += 10 + centred("intro", msg(lab + ".intro"), {wide ? 17.0F : 14.0F}, theme.muted, "text");

  // On a phone the tabs wait until the picture has made its point, and the tour has been offered.
  const Figure* picture = picture_of(session);
  if (picture && wide) column.y = figures_.draw_tabs(*picture, column, Align::centre).bottom() + 12;
  if (picture) column.y = figures_.draw_one(session, *picture, column, true);
  column.y = notices_.offer(column) + 6;
  const float said =
      centred("sentence", picture ? picture->caption : Text(), {wide ? 17.0F : 16.0F}, theme.ink, "status");
  room_.sentence_height = std::max(room_.sentence_height, said);
  column.y += room_.sentence_height + 14;
  if (tour_mode(session.scene()) == TourMode::none)
    column.y = navigation_.draw_tours(session, column) + (wide ? 36.0F : 20.0F);
  if (picture && !wide) column.y = figures_.draw_tabs(*picture, column, Align::centre).bottom() + 20;

  Flow row = row_of_buttons(column);
  (wide ? draw_preset_buttons : draw_preset_menu)(widgets_, session, row, requests_);
  column.y = job_bar_.draw(session, controls_.draw_tucked(row, column), column);
  column.y = draw_finding(session, {column.x, notices_.offer(column) + 14, column.w}) + 24;
  return gallery_.draw(session, column) + 24;
}

}  // namespace poslab
