// Saving one figure as a picture, or its numbers.
#pragma once

#include <optional>
#include <string>

#include "runtime/session.h"
#include "ui/request.h"
#include "ui/widgets.h"

namespace poslab {

struct Export {
  Figure figure;
  std::string format;  // svg, png, csv, json or npy
};

class ExportPanel {
 public:
  ExportPanel(Widgets& widgets, std::vector<Request>& requests) : widgets_(widgets), requests_(requests) {}

  /// Returns the bottom.
  float draw(const Session& session, Rect box);

  /// What the last frame asked to have saved.
  std::optional<Export> take() { return std::exchange(asked_, {}); }

 private:
  Widgets& widgets_;
  std::vector<Request>& requests_;
  std::string chosen_;  // a figure's id, or the id of a section for its first figure
  bool chosen_is_section_ = false;
  std::optional<Export> asked_;
};

}  // namespace poslab
