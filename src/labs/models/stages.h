// The model as trained, and with the fault that the scene gives it.
#pragma once

#include "figure/report.h"
#include "scene/scene.h"

namespace poslab {

/// What the scene does to the model: its operation, its cache and its gap. Empty if nothing.
Text fault_name(const Scene& scene);
/// "As trained" for stage 0, and the fault for stage 1.
Text stage_name(const Scene& scene, int stage);
/// Fits the operation's controls to a model whose own encoding is `spec`.
void hint_operation(const std::string& spec, Report& report);

}  // namespace poslab
