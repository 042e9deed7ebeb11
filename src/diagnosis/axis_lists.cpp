#include "diagnosis/axis_lists.h"

#include <algorithm>
#include <numeric>

#include "base/numbers.h"
#include "diagnosis/recipe.h"
#include "diagnosis/subjects.h"
#include "encoding/axes.h"

namespace poslab {
namespace {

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
  if (options.find("fraction")) ladder.spec = ladder.spec.with({{"fraction", options.text("fraction")}});
  const std::vector<int> widths = axis_widths(expected);
  if (widths.empty()) return ladder;
  const bool has_own = std::ranges::count(widths, 2 * count) > 0;
  // Staggered axes take turns along the ladder of the whole head.
  const int otherwise = options.text("ladder") == "staggered" ? std::reduce(widths.begin(), widths.end())
                                                              : std::ranges::max(widths);
  ladder.layers.dim = has_own ? 2 * count : otherwise;
  return ladder;
}

std::optional<Diagnosis> diagnose_joined_lists(std::span<const float> values, const Expectation& expected) {
  const std::vector<int> widths = axis_widths(expected);
  if (widths.size() < 2 || std::ranges::min(widths) == 0 ||
      std::reduce(widths.begin(), widths.end()) != 2 * std::ssize(values) ||
      std::ranges::is_sorted(values, std::greater{}))
    return {};
  const Recipe meant = recipe_for(expected.spec, Subject::cache, 2 * static_cast<int>(values.size()), {});
  std::optional<Diagnosis> worst;
  size_t first = 0;
  for (int axis = 0; axis < std::ssize(widths); first += widths[axis++] / 2) {
    const int count = widths[axis] / 2;
    Expectation ladder = ladder_of(expected, count);
    // A staggered axis starts further down the ladder, as a linear scaling does.
    if (const double lag = 1 / meant.pairs[first].frequency; lag != 1)
      ladder.spec = ladder.spec.with({{"scaling", "linear"}, {"factor", exact_number(lag)}});
    Diagnosis found = diagnose_frequencies(values.subspan(first, count), {}, &ladder);
    found.notes.push_back(msg("note.joined_lists", widths.size(), axis));
    if (!worst || (worst->verdict() == Conclusion::convention && !found.is_cleared)) worst = std::move(found);
  }
  return worst;
}

}  // namespace poslab
