// Where a lecturer makes a tour: a panel over the full lab, whose scene can be added to it.
#pragma once

#include <functional>
#include <vector>

#include "runtime/session.h"
#include "ui/notices.h"
#include "ui/request.h"

namespace poslab {

/// The change that starts a tour, with this scene as its first slide.
Fields to_new_tour(const Scene& scene);

class TourEditor {
 public:
  TourEditor(Widgets& widgets, Notices& notices, std::vector<Request>& requests)
      : widgets_(widgets), notices_(notices), requests_(requests) {}

  /// Returns its bottom.
  float draw(const Session& session, Rect column);

 private:
  /// Changes a tour, and the number of its chosen slide.
  using Edit = std::function<void(Tour& tour, int& chosen, const Scene& present)>;

  void ask(const Edit& edit);
  // These return their bottom.
  float draw_tour(const Session& session, Rect box);
  float draw_slides(const Session& session, Rect box);
  float draw_words(const Session& session, Rect box);

  Widgets& widgets_;
  Notices& notices_;
  std::vector<Request>& requests_;
  const Catalog* catalog_ = nullptr;
};

}  // namespace poslab
