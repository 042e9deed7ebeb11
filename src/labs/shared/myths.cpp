#include "labs/shared/myths.h"

#include <algorithm>

#include "analysis/nearest.h"
#include "analysis/permutation.h"
#include "analysis/rope_scores.h"
#include "analysis/shift.h"
#include "analysis/similarity.h"
#include "labs/shared/arithmetic_text.h"
#include "model/layer.h"

namespace poslab {
namespace {

std::shared_ptr<const TableHook> sinusoid(std::string_view spec = "sinusoidal") {
  return Spec::parse(spec).table();
}

// Measured between upward crossings of zero, from `start` on.
double period(int column, int dim, int64_t start) {
  const Matrix table = sinusoid()->codes({400, dim}, start);
  std::vector<double> crossings;
  for (int r = 1; r < table.rows(); ++r) {
    const double before = table(r - 1, column);
    if (before < 0 && table(r, column) >= 0)
      crossings.push_back(r - table(r, column) / (table(r, column) - before));
  }
  return (crossings.back() - crossings.front()) / static_cast<double>(crossings.size() - 1);
}

std::vector<Text> value_range() {
  const Matrix table = sinusoid()->codes({100, 128});
  const auto [low, high] = std::ranges::minmax(table.values());
  return {low, high, std::ranges::count_if(table.values(), [](float value) { return value < 0; }),
          table.values().size()};
}

std::vector<Text> shrinking_period() {
  return {period(24, 128, 0), period(24, 128, 5000), period(4, 128, 0), period(40, 128, 0)};
}

std::vector<Text> ten_thousand() {
  const std::vector<Pair> pairs = sinusoid()->pairs(512);
  const RowPair nearest = nearest_repeat(pairs, 1, 200'000);
  return {wave_distance(pairs, 10'000), nearest.second, nearest.distance};
}

std::vector<Text> doubled_period() { return {period(4, 16, 0), period(5, 16, 0)}; }

std::vector<Text> distinct_neighbours() {
  const auto steps = [](const char* spec) {
    return std::ranges::minmax(neighbour_distances(sinusoid(spec)->codes({102, 16})));
  };
  const auto sines = steps("sinusoidal(waves=sine)");
  const auto both = steps("sinusoidal");
  return {sines.min, sines.max, both.min, both.max};
}

std::vector<Text> plus_sign() {
  const auto miss = [](bool plus) {
    return std::ranges::max(
        shift_residuals(sinusoid()->codes({104, 16}), shift_matrix(sinusoid()->pairs(16), 3, plus), 3));
  };
  return {miss(true), gap_text(miss(false), 1)};
}

std::vector<Text> unchanged_output() {
  const Words words = {"dog", "bites", "man"};
  const Order order = {2, 1, 0};
  const LayerOptions options{.attention = {.heads = 2}};
  const LayerPass first = run_layer(words, Encoding(), options);
  const LayerPass second = run_layer(reordered(words, order), Encoding(), options);
  const Matrix& before = first.heads[0].scaled;
  const Matrix& after = second.heads[0].scaled;
  return {largest(difference(second.output, first.output)),
          gap_text(equivariance_error(first.output, second.output, order), 1),
          largest(difference(after, reordered_rows(before, order))),
          gap_text(largest(difference(after, reordered_both(before, order))), 1)};
}

std::vector<Text> always_decays() {
  const ScoresByOffset scores = scores_by_offset(*Spec::parse("rope").rotation(), 64, 257, 0);
  return {scores.ones.front(), scores.ones.back(), scores.typical.front(), scores.typical.back()};
}

}  // namespace

std::vector<Myth> known_myths() {
  return {{"range", value_range},
          {"period", shrinking_period},
          {"ten_thousand", ten_thousand},
          {"doubles", doubled_period},
          {"neighbours", distinct_neighbours},
          {"plus", plus_sign},
          {"unchanged", unchanged_output},
          {"decay", always_decays}};
}

}  // namespace poslab
