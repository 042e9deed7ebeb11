// Keeps a large untrained layer off the page's thread.
#pragma once

#include "model/layer.h"
#include "runtime/lab.h"

namespace poslab {

/// One pass through a layer, in a form that can go to a job.
struct LayerSetup {
  Words words;
  int padding = 0;
  bool masks_padding = false;
  int dim = 0;
  uint64_t seed = 0;
  int heads = 1;
  bool causal = false;
  bool whole_block = false;
  std::optional<int> traced_head;  // a job sends back no other
  bool every_stage = true;

  /// With the scene's `dim`, `heads`, `causal` and `seed`. Fails if the table or the heads of `length` tokens
  /// are too much for the page.
  static LayerSetup of(const Scene& scene, const Words& words, int length);
  LayerOptions options() const;
  /// Whether the page can afford a few of these between two frames.
  bool is_quick() const;
};

struct LayerRequest {
  static constexpr std::string_view name = "layer";
  using Result = LayerPass;

  std::string encoding;  // a spec
  LayerSetup setup;
};

/// Thrown while a job that a lab cannot go on without is unfinished.
struct Unfinished {};

/// The result of a job. Throws Unfinished until it is there.
template <JobRequest Request>
const Request::Result& finished(const Request& request, Assets& assets) {
  const auto& state = assets.job(request);
  state.throw_if_failed();
  if (!state.done) throw Unfinished();
  return state.result;
}

/// Here and now if it is quick, and otherwise from a job.
LayerPass layer_pass(const LayerSetup& setup, const Spec& spec, Assets& assets);

/// As `with_costly_codes`, for a lab that may also throw Unfinished.
Report with_costly_layers(const Scene& scene, Assets& assets,
                          Report (*run)(const Scene&, const Spec&, Assets&));

}  // namespace poslab
