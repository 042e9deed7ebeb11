// Keeps the making of a costly table, such as a long formula's, off the page's thread.
#pragma once

#include <functional>

#include "runtime/lab.h"

namespace poslab {

/// Calls `use` with a twin of `spec` whose codes, past `limits::steps_at_once`, come from jobs. False if some
/// have yet to arrive: zeros stood in for them, so what `use` made of them is not to be shown.
bool use_costly_codes(const Spec& spec, Assets& assets, const std::function<void(const Spec&)>& use);

/// The report that `run` makes of the scene's `encoding` in that way, or else one that waits.
Report with_costly_codes(const Scene& scene, Assets& assets, Report (*run)(const Scene&, const Spec&));

}  // namespace poslab
