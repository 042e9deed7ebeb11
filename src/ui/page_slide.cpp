// A slide of a tour: its words, and under them its scene with nothing else of the lab.
#include <algorithm>
#include <cmath>

#include "ui/page.h"

namespace poslab {

float Page::draw_slide(const Session& session, Rect box, bool embedded) {
  constexpr float widest = 1180;
  const Scene& scene = session.scene();
  const float width = std::min(box.w - 32, widest);
  Rect column{box.x + std::floor((box.w - width) / 2), box.y + 10, width};
  column.y = tour_view_.draw_steps(session, column) + 8;
  column.y = notices_.offer(column);
  column.y = tour_view_.draw_words(session, column) + 6;

  const Figure* picture = picture_of(session);
  if (const float bottom = controls_.draw_main(column).bottom(); bottom > column.y) column.y = bottom + 10;
  column.y = notices_.offer(column);
  if (picture) column.y = figures_.draw_one(session, *picture, column, true) + 2;
  column.y = notices_.offer(column);

  // The picture's own sentence has its numbers, and would give away the answer to a question.
  const bool asks = !session.tour().slide(scene.count("slide")).text("question", scene.lang()).empty();
  if (picture && !asks) {
    const Slot sentence{"sentence", column, widgets_.say(picture->caption)};
    room_.sentence_height =
        std::max(room_.sentence_height, widgets_.prose(sentence, fonts::label, widgets_.theme().muted));
    column.y += room_.sentence_height + 10;
  }
  if (!scene.chosen("figures").empty()) column.y = draw_finding(session, column);
  column.y = draw_figures(session, other_figures(session), column);
  column.y = job_bar_.draw(session, row_of_buttons(column), column) + 10;
  column.y = tour_view_.draw_foot(session, column, embedded);
  tour_view_.take_input(session);
  return notices_.offer(column) + 16;
}

}  // namespace poslab
