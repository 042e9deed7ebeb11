#include "diagnosis/rope_description.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/numbers.h"
#include "diagnosis/locating.h"
#include "diagnosis/partners.h"
#include "diagnosis/steady_run.h"

namespace poslab {
namespace {

// One number, printed in two ways, differs by less than the last digit.
bool is_copied(const Slice& slice, int column) {
  const Noise printing{.decimals = slice.noise.decimals, .digits = slice.noise.digits};
  for (int r = 0; r < slice.rows(); ++r) {
    const double gap = std::abs(slice.before(r, column) - slice.after(r, column));
    if (gap > (printing.is_finely_printed() ? 1.5 * printing.at(slice.after(r, column)) : 0)) return false;
  }
  return true;
}

// Slow pairs may look untouched, so the usual fractions are tried beside the narrowest that covers every
// change.
std::vector<Spec> layouts_for(const Slice& slice) {
  if (!slice.is_rotation()) return {Spec::parse("rope")};
  const int cols = slice.cols();
  int changed = cols;
  while (changed > 0 && is_copied(slice, changed - 1)) --changed;
  std::set<int, std::greater<>> widths = {cols, cols / 2, cols / 4, cols * 3 / 4, changed + 1};
  if (const auto pairs = find_partners(slice, {}); !pairs.empty()) widths.insert(2 * pairs[0].second);
  std::set<int> even;
  std::vector<Spec> all;
  for (const int width : widths) {
    if (width < 2 || width > cols || !even.insert(width / 2).second) continue;
    const std::string fraction = exact_number(std::max(0.001, static_cast<double>(width - width % 2) / cols));
    for (const std::string pairing : {"adjacent", "halves"})
      all.push_back(Spec::parse("rope").with({{"pairs", pairing}, {"fraction", fraction}}));
  }
  return all;
}

// Whether a spec gives a steady run, and from which start.
struct RunTest {
  SteadyRun run;
  Subject subject;
  double gain;
  double gain_error;
  Arithmetic held;

  std::optional<int64_t> start_of(const Spec& spec) const {
    const Shape head{.length = run.rows.rows(), .dim = run.rows.cols()};
    Recipe recipe = recipe_for(spec, subject, head.dim, head);
    for (size_t i = 0; i < std::min(recipe.pairs.size(), run.speeds.size()); ++i) {
      PairRule& rule = recipe.pairs[i];
      const double frequency = held.frequency(rule.frequency);
      const Speed& speed = run.speeds[i];
      const double miss = std::max(speed.range.low - frequency, frequency - speed.range.high);
      if (speed.is_resolved && miss > rule.drift) return {};
      rule.scale = gain;
      rule.scale_error = gain_error;
    }
    recipe.held = held;
    Replay replay(recipe, head.dim);
    if (!run.is_anchored) return find_start(run.rows, replay, 0);
    return replay.fits(run.rows, run.positions) ? std::optional(run.positions[0]) : std::nullopt;
  }
};

std::optional<RopeDescription> search_run(const RunTest& test, const Spec& layout) {
  constexpr double motionless = 1e-12;
  const SpecTest fits = [test](const Spec& spec) { return test.start_of(spec).has_value(); };
  const Speed& fastest = test.run.speeds[0];
  for (const double sign : {1, -1}) {
    if (fastest.is_resolved && sign * fastest.estimate <= 0) continue;
    FrequencyEstimates measured;
    for (const Speed& speed : test.run.speeds) {
      const double value = std::abs(speed.estimate) < motionless ? 0 : sign * speed.estimate;
      Overlap range = sign > 0 ? speed.range : Overlap{-speed.range.high, -speed.range.low};
      if (!speed.is_resolved) range = {};
      if (const Precision* type = test.held.frequencies) {
        measured.add(value, range, type->spacing(1));
      } else {
        measured.add(value, range);
      }
    }
    std::vector<RopeFit> specs =
        search_rope(measured, layout.with({{"direction", sign < 0 ? "backward" : "forward"}}), fits);
    // Some setting fits any one angle. Each further angle vouches for three digits.
    const double angles = 1.0 * test.run.rows.rows() * static_cast<double>(measured.values.size());
    std::erase_if(specs, [&](const RopeFit& fit) { return fit.cost > 3 * angles - 3; });
    if (!specs.empty())
      return RopeDescription{specs, test.gain, test.start_of(specs[0].spec).value_or(0), fits};
  }
  return {};
}

std::optional<RopeDescription> search_layout(const Slice& slice, Subject subject, const Spec& layout,
                                             std::span<const int64_t> given, const Arithmetic& held) {
  const std::vector<PairRule> pairs = recipe_for(layout, subject, slice.cols(), {0, slice.cols()}).pairs;
  const std::vector<int> rows = sampled_rows(slice.rows());
  Overlap gains{.low = 0};
  for (const PairRule& pair : pairs) {
    const Overlap own = scale_range(slice, rows, pair);
    gains = {std::max(gains.low, own.low), std::min(gains.high, own.high)};
    if (gains.is_empty()) return {};
  }
  const auto run = steady_run(slice, pairs, given);
  if (!run || gains.holds(0) || std::isinf(gains.high)) return {};
  RunTest test{.run = *run,
               .subject = subject,
               .gain = gains.holds(1) ? 1 : gains.middle(),
               .gain_error = gains.holds(1) ? 0 : gains.high - gains.low,
               .held = held};
  std::optional<RopeDescription> found = search_run(test, layout);
  // A base that is not round needs the sharper frequencies that a start gives.
  if (const auto sharp = found ? std::nullopt : anchored(*run, pairs)) {
    test.run = sharp->as_series();
    found = search_run(test, layout);
  }
  return found;
}

}  // namespace

std::optional<RopeDescription> describe_rope(const Slice& slice, Subject subject,
                                             std::span<const int64_t> given) {
  std::optional<RopeDescription> best;
  if (slice.cols() < 2) return best;
  const std::vector<Spec> layouts = layouts_for(slice);
  for (const Precision* frequencies : {static_cast<const Precision*>(nullptr), &bf16, &fp16}) {
    for (const Spec& layout : layouts) {
      const auto found = search_layout(slice, subject, layout, given, {.frequencies = frequencies});
      if (!found) continue;
      if (!best || found->specs[0].cost < best->specs[0].cost) {
        best = found;
      } else {
        best->specs.push_back(found->specs[0]);
      }
    }
    if (best) break;
  }
  return best;
}

}  // namespace poslab
