// A tour on screen: what stands above and below a slide's picture, and the ways of moving through it.
#pragma once

#include <optional>
#include <vector>

#include "runtime/session.h"
#include "ui/request.h"
#include "ui/widgets.h"

namespace poslab {

class TourView {
 public:
  TourView(Widgets& widgets, std::vector<Request>& requests) : widgets_(widgets), requests_(requests) {}

  void begin_frame(const Session& session);

  // These return their bottom.
  /// Back, Next, and a stop for each slide.
  float draw_steps(const Session& session, Rect column);
  /// The answer to the last question, then the slide's title, caption, and what to try or to ask.
  float draw_words(const Session& session, Rect column);
  /// The ways out: the full lab, full screen, and the end of the tour.
  float draw_foot(const Session& session, Rect column, bool embedded);
  /// Over the full lab, the way back.
  float draw_way_back(const Session& session, Rect column, bool embedded);

  /// Keys and swipes. It comes after all else is drawn, since a swipe must not start on a slider or a handle.
  void take_input(const Session& session);

 private:
  void step(const Session& session, int by);
  void draw_next(const Session& session, const std::string& id, Rect area);
  int swiped();

  Widgets& widgets_;
  std::vector<Request>& requests_;
  int asked_for_ = 0;  // the slide that is on its way or was refused, or 0
  std::optional<Point> swipe_from_;
};

}  // namespace poslab
