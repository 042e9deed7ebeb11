#pragma once

#include <optional>
#include <string>
#include <vector>

#include "figure/body.h"
#include "figure/kinds/note.h"

namespace poslab {

/// Play, pause, scrub and step: it takes the scene's parameter `key` through `stops`.
struct Player {
  std::string key;
  std::vector<double> stops;  // rising
  double now = 0;             // need not be a stop
  Text label;                 // of `now`, such as "Step 4 of 6: scores become weights"
  float seconds = 0.9F;       // from one stop to the next
  bool glides = false;        // things move steadily all the while, and do not rest at each stop
};

/// The id of the figure that a lab opens on. Its caption is the lab's one sentence.
inline constexpr std::string_view picture_id = "picture";

struct Figure {
  std::string id;  // `figures=proof` chooses "proof" and all that start with "proof."
  Text title;
  Text caption;
  Text hint;      // what the reader can do here: it follows the caption, and exports leave it out
  int span = 12;  // twelfths of a wide page
  Body body = Note{};
  std::vector<Action> actions;
  std::vector<std::string> controls;  // keys of parameters that are set here
  bool always_shown = false;          // even if `figures=` leaves it out, since the others depend on it
  std::optional<Player> player;
  std::vector<Action> views;  // tabs above it, of which one is selected
  Fields on_click;            // what a click on it changes, beside its pins
  Zoom zoom;                  // the catalog sets it, from the scene

  /// The name by which `figures=` chooses it.
  std::string name() const { return id.substr(0, id.find('.')); }
};

}  // namespace poslab
