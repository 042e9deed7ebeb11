#include "diagnosis/measurement.h"

#include <algorithm>
#include <cmath>

#include "diagnosis/partners.h"
#include "diagnosis/steady_run.h"

namespace poslab {
namespace {

// The pairs that keep their lengths, each with its scale, and for now with the likely frequency.
Recipe measure_lengths(const Slice& slice, const Recipe& likely) {
  std::vector<int> rows = sampled_rows(slice.rows());
  if (likely.padding) std::erase_if(rows, [&](int r) { return largest(slice.after.row_block(r, 1)) == 0; });
  const std::vector<PairRule> pairs = slice.is_rotation() ? find_partners(slice, likely.pairs) : likely.pairs;
  Recipe recipe{.offset = likely.offset, .padding = likely.padding};
  for (size_t i = 0; i < pairs.size(); ++i) {
    const PairRule* same = rule_with(likely, std::max(pairs[i].first, pairs[i].second));
    if (!same || same->first != pairs[i].first) same = i < likely.pairs.size() ? &likely.pairs[i] : nullptr;
    PairRule rule = same ? *same : PairRule();
    rule.first = pairs[i].first;
    rule.second = pairs[i].second;
    const Overlap scales = scale_range(slice, rows, rule);
    if (scales.is_empty()) continue;
    if (!scales.holds(std::abs(rule.scale))) {
      rule.scale = scales.holds(1) ? 1 : std::max(0.0, scales.middle());
      rule.scale_error = scales.high - scales.low;
    }
    recipe.pairs.push_back(rule);
  }
  return recipe;
}

Measurement with_positions(const Slice& slice, const Recipe& recipe, std::span<const int64_t> likely) {
  Replay replay(recipe, slice.cols());
  Measurement found{.recipe = recipe, .positions = locate_rows(slice, replay, likely)};
  found.is_complete = are_all_found(found.positions);
  return found;
}

std::optional<Measurement> with_own_frequencies(const Slice& slice, const Recipe& lengths,
                                                std::span<const int64_t> given) {
  const auto run = steady_run(slice, lengths.pairs, given);
  if (!run || !run->is_resolved()) return {};
  auto sharp = anchored(*run, lengths.pairs);
  if (sharp && !sharp->has_sure_start) sharp.reset();
  Recipe recipe = lengths;
  recipe.pairs = (sharp ? *sharp : *run).recipe(lengths.pairs).pairs;
  const bool is_whole = run->rows.rows() == slice.rows();
  Measurement found{.recipe = recipe, .positions = FoundPositions(slice.rows())};
  if (sharp) found = with_positions(slice, recipe, is_whole ? sharp->positions : given);
  // A few rows may be steady by chance.
  found.has_frequencies = is_whole || found.is_complete;
  return found.has_frequencies ? std::optional(found) : std::nullopt;
}

// Whether all rows are off by as much. Far out, that also fits frequencies that are slightly off.
bool is_shifted(const FoundPositions& found, std::span<const int64_t> given) {
  const auto shift = [&](size_t r) { return found[r].value_or(0) - given[r]; };
  for (size_t r = 1; r < given.size(); ++r) {
    if (shift(r) != shift(0)) return false;
  }
  return given.size() > 1;
}

}  // namespace

Measurement measure_slice(const Slice& slice, const Recipe& likely, std::span<const int64_t> given,
                          Suspect suspect) {
  const Recipe lengths = measure_lengths(slice, likely);
  Measurement by_positions{.recipe = lengths, .positions = FoundPositions(slice.rows())};
  if (!likely.pairs.empty()) by_positions = with_positions(slice, lengths, given);
  by_positions.has_frequencies = by_positions.is_complete;
  if (by_positions.is_complete && is_shifted(by_positions.positions, given)) return by_positions;
  const auto is_negative = [](std::optional<int64_t> position) { return position.value_or(0) < 0; };
  const bool runs_backwards = 2 * std::ranges::count_if(by_positions.positions, is_negative) >= slice.rows();
  const bool stands_still = std::ranges::count(by_positions.positions, 0) == slice.rows();
  if (by_positions.is_complete && (stands_still || (suspect == Suspect::positions && !runs_backwards)))
    return by_positions;
  const auto by_frequencies = with_own_frequencies(slice, lengths, given);
  if (!by_frequencies) return by_positions;
  // One difference is likelier than two.
  const bool keeps_positions = given.empty() || std::ranges::equal(by_frequencies->positions, given);
  const bool is_better = !by_positions.is_complete || (by_frequencies->is_complete && keeps_positions);
  return is_better ? *by_frequencies : by_positions;
}

}  // namespace poslab
