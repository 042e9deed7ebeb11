// A report's figures on screen, with their tabs, players, motion and zoom.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "figure/figure_layout.h"
#include "runtime/session.h"
#include "ui/controls.h"
#include "ui/figure_input.h"

namespace poslab {

class FigureView {
 public:
  FigureView(Widgets& widgets, Controls& controls, Playback& playback, std::vector<Request>& requests)
      : widgets_(widgets),
        controls_(controls),
        playback_(playback),
        requests_(requests),
        input_(widgets, playback, requests) {}

  /// For another lab, language or width.
  void forget();
  /// For another slide or lab. The marks that both have travel, and the others fade in.
  void forget_all_but_motion();
  void begin_frame(const Session& session);
  void end_frame() { pinch_factor_ = 1; }

  // These return their bottom.
  float draw(const Session& session, const FigureList& figures, Rect box);
  /// `bare` leaves its title, tabs and caption to the page.
  float draw_one(const Session& session, const Figure& figure, Rect box, bool bare);

  /// Returns the last, which has no width if there are none.
  Rect draw_tabs(const Figure& figure, Rect box, Align align = Align::left);

  /// Whether the last frame left a diagram on its way.
  bool is_moving() const { return moving_; }

  /// Zooms the heat map under `at` on the next frame.
  void pinch(Point at, float factor);

 private:
  struct State {
    Zoom zoom;           // while a drag lasts, it is ahead of the scene's
    std::string linked;  // the scene's, as it was last seen
    Motion motion;
    float readout_height = 0;
    float player_top = 0;  // these two for Anchor::hold
    float player_bottom = 0;
    int revision = -1;  // of `summary`
    std::string summary;
  };

  Fittings fittings_of(const Figure& figure, State& state, bool bare);
  void zoom_and_pan(Zoom& zoom, Rect plot, const std::string& id, Point buttons_right, Point pinned);
  void link_zoom(const std::string& figure, Zoom zoom);

  Widgets& widgets_;
  Controls& controls_;
  Playback& playback_;
  std::vector<Request>& requests_;
  FigureInput input_;
  std::map<std::string, State> states_;
  bool moving_ = false;
  Point pinch_at_;
  float pinch_factor_ = 1;
};

}  // namespace poslab
