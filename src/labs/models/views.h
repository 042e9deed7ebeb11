// The views `table` and `run`. The others are in decoder_views.h.
#pragma once

#include "labs/models/jobs.h"
#include "labs/shared/jobs.h"
#include "scene/scene.h"

namespace poslab {

/// A checkpoint's position table, beside the sinusoid.
Report table_view(const Scene& scene, const ModelSource& source, const ModelTable& found);

/// For the job that runs the scene's sentences.
ModelRunRequest run_request(const Scene& scene, const AgreedCheckpoint& checkpoint, const Assets& assets);
/// Predictions and attention, before and after the scene's operation.
Report run_view(const Scene& scene, ModelRunRequest request, const ModelRun& run, Assets& assets);

}  // namespace poslab
