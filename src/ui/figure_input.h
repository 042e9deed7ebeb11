// What the reader picks out in the figures, by pointer, finger or key, and the buttons within them.
#pragma once

#include <string>
#include <vector>

#include "figure/figure.h"
#include "ui/figure_drag.h"
#include "ui/playback.h"

namespace poslab {

class FigureInput {
 public:
  FigureInput(Widgets& widgets, Playback& playback, std::vector<Request>& requests)
      : widgets_(widgets), playback_(playback), requests_(requests), drag_(widgets, requests) {}

  void begin_frame(const Report& report);
  void forget();

  /// Without what is merely pointed at.
  Focus pinned(const Report& report) const;
  /// The links that all figures share, and the mark of this one.
  Focus focus_in(const Figure& figure) const;

  /// Makes the plot ImGui's last item, and takes its input. Returns the focus that a key has moved to, if
  /// any.
  Focus take_input(const Scene& scene, const Figure& figure, const Placed& placed, const Focus& focus);

  /// Gives the targets their twins and their tab stops. The pointer reaches those in a plot through the plot.
  void add_targets(const Scene& scene, const Figure& figure, const Placed& placed);

 private:
  struct Pick {
    std::string figure;
    Focus focus;
  };

  void click(const Scene& scene, const Figure& figure, const Placed& placed);
  Focus take_key(const Scene& scene, const Figure& figure, const Placed& placed, Focus focus,
                 const std::string& key);
  void pin(const Scene& scene, const Focus& focus);

  Widgets& widgets_;
  Playback& playback_;
  std::vector<Request>& requests_;
  FigureDrag drag_;
  Focus shared_;
  Focus pins_;  // those that are no parameter of the scene
  Pick hovered_;
  Pick next_hovered_;
  Pick marked_;  // a diagram's mark that a tap or the keys chose
};

/// Of a figure's twin, and the start of those of its parts.
inline std::string twin_id(const Figure& figure) { return "figure." + figure.id; }

}  // namespace poslab
