// The pictures of the models lab: before it has a model, of a run, and of a table.
#pragma once

#include <vector>

#include "labs/models/jobs.h"
#include "labs/shared/jobs.h"
#include "scene/scene.h"

namespace poslab {

/// What will be done with the model, with no numbers.
Figure experiment_picture(const Scene& scene, const Text& model, Wanted wanted);

/// One thing that a run says in the end.
struct ModelAnswer {
  Text question;
  Text answer;
  std::optional<double> probability;
};

struct WatchedHead {
  const ModelRun& run;  // with the head's attention
  int layer;
  int head;
  ByStage<std::vector<ModelAnswer>> answers;
};

/// Arcs over the sentence, as trained and after the operation.
Figure arcs_picture(const Scene& scene, const WatchedHead& watched);

/// `yaw` and `pitch`, in degrees: from where the table is seen.
std::vector<Parameter> viewpoint_parameters();
/// The table's rows as points, along its three leading components.
Figure helix_picture(const Scene& scene, const Text& model, const ModelTable& found);
/// For T5, which has no table: one head's bias at each offset, of which the middle one is 0.
Figure offsets_picture(const Text& model, const Matrix& by_offset, int head);

}  // namespace poslab
