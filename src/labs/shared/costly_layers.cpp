#include "labs/shared/costly_layers.h"

#include "base/error.h"
#include "base/limits.h"
#include "labs/shared/costly_codes.h"
#include "labs/shared/settings.h"

namespace poslab {

LayerSetup LayerSetup::of(const Scene& scene, const Words& words, int length) {
  if (const auto table = scene.spec().table()) check_steps(*table, {length, scene.count("dim")});
  const int heads = scene.count("heads");
  if (int64_t{heads} * length * length > limits::screen_cells) {
    fail("error.too_many_maps", heads, length, limits::screen_cells);
  }
  return {.words = words,
          .dim = scene.count("dim"),
          .seed = static_cast<uint64_t>(scene.whole("seed")),
          .heads = heads,
          .causal = scene.flag("causal")};
}

LayerOptions LayerSetup::options() const {
  LayerOptions all{.dim = dim,
                   .seed = seed,
                   .attention = {.heads = heads, .mask = {.causal = causal}, .every_stage = every_stage},
                   .whole_block = whole_block,
                   .keep_heads = traced_head.has_value()};
  if (masks_padding) {
    all.attention.mask.padding.assign(words.size(), false);
    all.attention.mask.padding.resize(words.size() + padding, true);
  }
  return all;
}

// Roughly, in nanoseconds of WebAssembly: a weight is drawn and then used for each token, and a score is
// kept.
bool LayerSetup::is_quick() const {
  constexpr double most = 10e6;
  const auto length = static_cast<double>(words.size() + padding);
  const double weights = (whole_block ? 12.0 : 3.0) * dim * dim;
  return weights * (45 + 0.1 * length) + length * length * (10.0 * heads + 0.2 * dim) <= most;
}

LayerPass layer_pass(const LayerSetup& setup, const Spec& spec, Assets& assets) {
  const Encoding& encoding = spec.encoding();  // a stack is refused here, and not later by the job
  // A bias that is not relative is worked out for every score.
  const auto bias = encoding.bias;
  const auto length = static_cast<int64_t>(setup.words.size()) + setup.padding;
  const int64_t steps = bias ? length * (bias->is_relative() ? 2 : length) * setup.heads * bias->cost() : 0;
  if (setup.is_quick() && steps <= limits::steps_at_once)
    return run_layer(setup.words, encoding, setup.options(), setup.padding);
  return finished(LayerRequest{spec.text(), setup}, assets);
}

// Inlined for the same reason as `with_costly_codes`.
[[clang::always_inline]] Report with_costly_layers(const Scene& scene, Assets& assets,
                                                   Report (*run)(const Scene&, const Spec&, Assets&)) {
  CostlyCodes codes(scene.spec(), assets);
  Report report;
  try {
    report = run(scene, codes.spec(), assets);
  } catch (const Unfinished&) {
    report = waiting_report();
  }
  if (!codes.end_run()) return waiting_report();
  return report;
}

}  // namespace poslab
