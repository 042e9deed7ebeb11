#include "diagnosis/axis_lists.h"

#include <algorithm>
#include <numeric>

#include "diagnosis/subjects.h"
#include "encoding/axes.h"

namespace poslab {
namespace {

int sum_of(const std::vector<int>& counts) { return std::reduce(counts.begin(), counts.end()); }

// Such axes take turns along the ladder of the whole head.
bool is_staggered(const Spec& rope2d) { return rope2d.options().text("ladder") == "staggered"; }

// The columns of each axis of an axial RoPE. Empty for M-RoPE, or if no width is known.
std::vector<int> axis_widths(const Expectation& expected) {
  if (expected.spec.scheme().name != "rope2d") return {};
  if (expected.layers.dim == 0) return counts_by_axis(expected.spec.options(), "widths");
  std::vector<int> widths(expected.spec.encoding().axes());
  for (const Pair& pair : expected.spec.rotation()->pairs({0, expected.layers.dim})) widths[pair.axis] += 2;
  return widths;
}

}  // namespace

Expectation ladder_of(const Expectation& expected, int count) {
  const Values& options = expected.spec.options();
  Expectation ladder{.spec = Spec::parse("rope").with({{"base", options.text("base")}}),
                     .layers = expected.layers};
  if (expected.spec.scheme().name == "mrope") {
    // Without a config, the sections still say how many pairs there are.
    if (ladder.layers.dim > 0) ladder.spec = ladder.spec.with({{"fraction", options.text("fraction")}});
    if (ladder.layers.dim == 0) ladder.layers.dim = 2 * sum_of(counts_by_axis(options, "sections"));
    return ladder;
  }
  const std::vector<int> widths = axis_widths(expected);
  if (widths.empty()) return ladder;
  const int otherwise = is_staggered(expected.spec) ? sum_of(widths) : std::ranges::max(widths);
  ladder.layers.dim = std::ranges::count(widths, 2 * count) > 0 ? 2 * count : otherwise;
  ladder.layers.order = AxisOrder::axial;
  return ladder;
}

std::optional<Diagnosis> diagnose_joined_lists(std::span<const float> values, const Expectation& expected) {
  const std::vector<int> widths = axis_widths(expected);
  if (widths.size() < 2 || is_staggered(expected.spec) || std::ranges::min(widths) == 0 ||
      sum_of(widths) != 2 * std::ssize(values) || std::ranges::is_sorted(values, std::greater{}))
    return {};
  std::optional<Diagnosis> worst;
  for (int axis = 0; axis < std::ssize(widths); ++axis) {
    const int count = widths[axis] / 2;
    const Expectation ladder = ladder_of(expected, count);
    Diagnosis found = diagnose_frequencies(values.first(count), {}, &ladder);
    values = values.subspan(count);
    found.notes.push_back(msg("note.joined_lists", widths.size(), axis));
    if (!worst || (worst->verdict() == Conclusion::convention && !found.is_cleared)) worst = std::move(found);
  }
  return worst;
}

}  // namespace poslab
