// The labs as cards, grouped by what a visitor comes for, each with its picture in miniature.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "plot/miniature.h"
#include "runtime/session.h"
#include "ui/request.h"
#include "ui/widgets.h"

namespace poslab {

class Gallery {
 public:
  Gallery(Widgets& widgets, std::vector<Request>& requests) : widgets_(widgets), requests_(requests) {}

  /// The id of its heading's twin.
  static constexpr const char* heading_id = "gallery";

  /// Returns its bottom.
  float draw(const Session& session, Rect column);

  /// Has the next picture computed, if a card was in view without one. True if another frame is due.
  bool apply(Session& session);

 private:
  struct Drawn {
    std::unique_ptr<Miniature> miniature;
    Rect whole;
  };

  float draw_card(const Session& session, const Lab& lab, Rect card);
  void draw_thumbnail(const Session& session, const Lab& lab, Rect area);

  Widgets& widgets_;
  std::vector<Request>& requests_;
  std::map<std::string, Drawn> drawn_;  // by lab, for the look below
  std::pair<const Theme*, Lang> look_;
  bool lacks_picture_ = false;
};

}  // namespace poslab
