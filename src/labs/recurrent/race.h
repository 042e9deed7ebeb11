// Three encoder-decoders in training: without attention, and with each kind of it.
#pragma once

#include <string>

#include "figure/report.h"
#include "runtime/assets.h"
#include "scene/scene.h"

namespace poslab {

/// The scene's recipe with this `attention`. The picture asks for the same job as the race by it.
Fields recipe_with(const Scene& scene, const std::string& attention);

/// Orders the runs, adds the figures `race` and `decoding`, and returns the finding.
Text add_race(const Scene& scene, Assets& assets, Report& report);

}  // namespace poslab
