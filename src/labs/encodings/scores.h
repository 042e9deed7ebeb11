// The figures of the hooks that act on the scores: a bias, and a window.
#pragma once

#include <memory>

#include "encoding/bias_hook.h"
#include "figure/report.h"
#include "scene/scene.h"

namespace poslab {

Report show_biases(const Scene& scene, const std::shared_ptr<const BiasHook>& encoding);
Report show_window(const Scene& scene, int64_t window);

}  // namespace poslab
