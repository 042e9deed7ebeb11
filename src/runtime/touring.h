// How a scene stands in a tour. Its keys `tour`, `slide` and `tour_mode` say all of that, so a reload loses
// nothing, and the browser's Back undoes an edit.
#pragma once

#include "runtime/catalog.h"
#include "runtime/tour.h"

namespace poslab {

enum class TourMode : uint8_t {
  none,
  present,  // a slide
  explore,  // the full lab, with a way back
  edit,     // the full lab, under the editor
};

TourMode tour_mode(const Scene& scene);

/// Fails, naming the slide, if any of its scenes would be refused.
void check_slides(const Catalog& catalog, const Tour& tour, Lang lang);

/// The scene's link. That of a slide which the reader has not changed names only the tour and the slide.
std::string shortest_link(const Catalog& catalog, const Scene& scene);

/// The scene as a slide keeps it.
std::string slide_link(const Scene& scene);

// Changes of scene.

Fields to_slide(int number, const char* mode = "present");
/// To the full lab, as it stands on the slide.
Fields to_full_lab();
/// Out of the tour, and out of the large type that it brought.
Fields out_of(const Tour& tour, const Scene& scene);
/// To the editor with this tour and this slide chosen. The lab stays as it is.
Fields to_editor(const Scene& scene, const Tour& tour, int slide);

}  // namespace poslab
