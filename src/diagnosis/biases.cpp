// A bias on the scores: heads x queries x keys, with or without a causal mask.
#include <algorithm>
#include <cmath>

#include "diagnosis/differences.h"
#include "diagnosis/frequency_fit.h"
#include "diagnosis/slips.h"
#include "diagnosis/subjects.h"

namespace poslab {
namespace {

// A bias at or below this hides its key. It is the least number of fp16.
constexpr float masking_bias = -65504;

// What a slope multiplies. Behind a causal mask these differ by a constant in each row, which softmax
// removes.
enum class Ramp : uint8_t { distance, offset, key, key_from_last };

// The queries are the last tokens.
struct BiasGrid {
  ConstView rows;
  int queries;
  Ramp ramp = Ramp::distance;

  int heads() const { return rows.rows / queries; }
  ConstView head(int index) const { return rows.row_block(index * queries, queries); }
  int offset(int query, int key) const { return key - (query + rows.cols - queries); }

  // BLOOM counts from a sequence's first real token, and gives its padding no bias.
  std::pair<int, int> real_keys(int index) const {
    const std::span<const float> row = head(index).row(0);
    int first = 0;
    int end = rows.cols;
    while (queries == 1 && first + 2 < end && row[first + 1] == 0) ++first;
    while (queries == 1 && first + 2 < end && row[end - 1] == 0) --end;
    return {first, end};
  }

  double steps(int query, int key, std::pair<int, int> real) const {
    switch (ramp) {
      case Ramp::distance: return -std::abs(offset(query, key));
      case Ramp::offset: return offset(query, key);
      case Ramp::key: return key < real.first || key >= real.second ? 0 : key - real.first;
      case Ramp::key_from_last: break;
    }
    return key + 1 - rows.cols;
  }
};

int queries_in(const Array& array) {
  return array.shape.size() < 2 ? 1 : static_cast<int>(array.shape[array.shape.size() - 2]);
}

bool is_masked(float bias) { return bias <= masking_bias; }

bool is_hidden(float bias) { return is_masked(bias) || !std::isfinite(bias); }

Matrix with_hidden_as_zero(ConstView biases) {
  Matrix shown(biases);
  std::ranges::replace_if(shown.values(), is_hidden, 0.0F);
  return shown;
}

// The slope, the position and their product may each be rounded.
double bias_error(const Noise& noise, float bias) {
  return 4 * noise.at(bias) + float32_error * std::abs(bias);
}

// The slopes that explain every cell of a head. Empty, with `first_off` set, where none does.
Overlap slope_range(const BiasGrid& grid, int head, const Noise& noise, CellPlace& first_off) {
  Overlap slopes;
  const auto real = grid.real_keys(head);
  for (int q = 0; q < grid.queries; ++q) {
    for (int k = 0; k < grid.rows.cols; ++k) {
      const float bias = grid.head(head)(q, k);
      const double steps = grid.steps(q, k, real);
      if (is_masked(bias)) continue;
      if (steps != 0) slopes.narrow(bias / steps, bias_error(noise, bias) / std::abs(steps));
      first_off = {q, k};
      if (slopes.is_empty() || std::isnan(bias) || (steps == 0 && bias != 0)) return {.low = 1, .high = 0};
    }
  }
  return slopes;
}

struct GridFit {
  BiasGrid grid;
  std::vector<Overlap> slopes;  // of the heads before the first that has none
  CellPlace first_off;          // in that one

  bool is_whole() const { return std::ssize(slopes) == grid.heads(); }
  auto progress() const {
    return std::tuple(is_whole(), std::ssize(slopes) * grid.queries + first_off.row, first_off.column);
  }
};

GridFit best_grid(const Array& array, const Noise& noise) {
  std::optional<GridFit> best;
  for (const int queries : {queries_in(array), 1}) {
    for (const Ramp ramp : {Ramp::distance, Ramp::offset, Ramp::key, Ramp::key_from_last}) {
      GridFit fit{.grid = {array.view(), queries, ramp}};
      while (!fit.is_whole()) {
        const Overlap slopes =
            slope_range(fit.grid, static_cast<int>(fit.slopes.size()), noise, fit.first_off);
        if (slopes.is_empty() || std::isinf(slopes.high)) break;
        fit.slopes.push_back(slopes);
      }
      if (fit.is_whole()) return fit;
      if (!best || fit.progress() > best->progress()) best = fit;
    }
  }
  return *best;
}

// Each batch row repeats the heads.
void drop_repeats(GridFit& fit) {
  for (size_t heads = 2; heads < fit.slopes.size(); ++heads) {
    bool repeats = fit.slopes.size() % heads == 0;
    std::vector<Overlap> shared(repeats ? heads : 0);
    for (size_t h = 0; h < fit.slopes.size() && repeats; ++h) {
      shared[h % heads].narrow(fit.slopes[h].middle(), (fit.slopes[h].high - fit.slopes[h].low) / 2);
      repeats = !shared[h % heads].is_empty();
    }
    if (!repeats) continue;
    fit.slopes = shared;
    return;
  }
}

void show_head(const BiasGrid& grid, int head, double slope, Diagnosis& found) {
  found.subject = Subject::bias;
  found.given = with_hidden_as_zero(grid.head(head));
  found.reference = found.given;
  const auto real = grid.real_keys(head);
  for (int q = 0; q < grid.queries; ++q) {
    for (int k = 0; k < grid.rows.cols; ++k) {
      if (!is_hidden(grid.head(head)(q, k)))
        found.reference(q, k) = static_cast<float>(slope * grid.steps(q, k, real));
    }
  }
}

Diagnosis of_slopes(GridFit fit, const Noise& noise, const Expectation* expected) {
  drop_repeats(fit);
  const double sign = fit.slopes[0].middle() < 0 ? -1 : 1;
  std::vector<double> slopes;
  for (const Overlap& range : fit.slopes) slopes.push_back(sign * range.middle());
  const SlopeTest agrees = [&](const std::vector<double>& made) {
    return std::ranges::equal(fit.slopes, made, [&](const Overlap& range, double slope) {
      const double slack = slope_slack(slope, slopes.size());
      return range.low - slack <= sign * slope && sign * slope <= range.high + slack;
    });
  };
  Diagnosis found = judge_slopes(slopes, agrees, expected);
  const int head = found.first_off ? found.first_off->row : 0;
  found.first_off.reset();
  show_head(fit.grid, head, found.reference(0, head), found);
  found.fitted = {{"heads", slopes.size()}, {"stored", noise.description()}};
  if (found.verdict() == Conclusion::unknown) {
    if (found.lead.empty()) found.lead = msg("verdict.other_slopes", slopes.front(), slopes.back());
  } else if (sign < 0) {
    found.add_mistake(Mistake::flipped_bias);
    if (found.mistake == Mistake::flipped_bias) found.unless = msg("unless.subtracted");
  } else if (fit.grid.ramp != Ramp::distance && !found.has_mistake()) {
    found.remarks.push_back(msg("remark.causal_bias"));
    bool has_padding = false;
    for (int h = 0; h < fit.grid.heads() && fit.grid.ramp == Ramp::key; ++h)
      has_padding = has_padding || fit.grid.real_keys(h) != std::pair(0, fit.grid.rows.cols);
    if (has_padding) found.assume(msg("assumed.padding"));
  }
  return found;
}

Diagnosis of_broken_ramp(const GridFit& fit, const Expectation& expected) {
  const auto head = static_cast<int>(fit.slopes.size());
  const int heads = expected.layers.heads > 0 ? expected.layers.heads : fit.grid.heads();
  Diagnosis found{.spec = expected.spec.text(), .first_off = fit.first_off};
  show_head(fit.grid, head, slopes_of(expected.spec, heads)[head % heads], found);
  blame_unless_sound(Mistake::differs, found);
  const auto [query, key] = fit.first_off;
  found.remarks.push_back(msg("remark.no_ramp"));
  found.differences.push_back(
      number_difference("cell", fit.grid.head(head)(query, key), found.reference(query, key),
                        clauses({msg("place.head", head), msg("place.cell", query, key)})));
  return found;
}

// Any other bias, cell by cell. One that learns is held to where it starts, and may rightly have moved on.
std::optional<Diagnosis> of_own_bias(const Array& array, const Expectation& expected) {
  const BiasGrid grid{.rows = array.view(), .queries = queries_in(array)};
  const int heads = array.shape.size() > 2 ? static_cast<int>(array.shape[array.shape.size() - 3]) : 1;
  Diagnosis found{
      .subject = Subject::bias, .spec = expected.spec.text(), .given = with_hidden_as_zero(grid.rows)};
  found.reference = found.given;
  const Noise noise = noises_of(found.given).back();
  for (int r = 0; r < grid.rows.rows; ++r) {
    for (int k = 0; k < grid.rows.cols; ++k) {
      const int query = k - grid.offset(r % grid.queries, k);
      const float given = grid.rows(r, k);
      if (k > query && is_masked(given)) continue;  // by a causal mask
      const double made =
          expected.spec.bias()->bias(query, k, {.index = r / grid.queries % heads, .count = heads});
      found.reference(r, k) = made <= masking_bias ? 0 : static_cast<float>(made);
      const bool agrees = made <= masking_bias
                              ? is_masked(given)
                              : std::abs(given - made) <= bias_error(noise, given) + arithmetic_error;
      if (agrees || found.first_off) continue;
      found.first_off = {r, k};
      found.differences = {number_difference(
          "cell", given, made,
          clauses({msg("place.head", r / grid.queries % heads), msg("place.cell", r % grid.queries, k)}))};
    }
  }
  if (found.first_off && expected.spec.bias()->trainable()) return {};
  if (found.first_off) {
    blame_unless_sound(Mistake::differs, found);
  } else {
    found.clear();
  }
  return found;
}

// T5's biases are learned, but the bucket of each offset is not.
Diagnosis of_buckets(const Array& array, const Expectation& expected) {
  const BiasGrid grid{.rows = array.view(), .queries = queries_in(array)};
  std::optional<Diagnosis> best;
  for (const bool causal : {false, true}) {
    Diagnosis found{.subject = Subject::bias, .spec = expected.spec.text(), .given = Matrix(grid.rows)};
    found.reference = found.given;
    for (int r = grid.rows.rows - 1; r >= 0; --r) {
      for (int k = grid.rows.cols - 1; k >= 0; --k) {
        const auto bucket = expected.spec.bias()->bucket(grid.offset(r % grid.queries, k), causal);
        found.reference(r, k) = static_cast<float>(bucket.value_or(0));
        if (found.reference(r, k) != found.given(r, k)) found.first_off = {r, k};
      }
    }
    found.remarks.push_back(msg(causal ? "remark.causal_buckets" : "remark.two_way_buckets"));
    if (!best || found.max_error() < best->max_error()) best = std::move(found);
  }
  if (best->first_off) {
    best->blame(Mistake::differs);
    add_first_off("bucket", *best);
  } else {
    best->clear();
  }
  return std::move(*best);
}

}  // namespace

std::optional<Diagnosis> diagnose_bias(const Specimen& specimen, const Expectation* expected) {
  const Array& array = *specimen.arrays[0];
  const bool is_expected = expected && expected->spec.bias();
  if (specimen.arrays.size() > 1 || (expected && !is_expected)) return {};
  if (is_expected && expected->spec.bias()->buckets() > 0)
    return are_whole(array.values) ? std::optional(of_buckets(array, *expected)) : std::nullopt;
  if (array.shape.size() < 2 || (!is_expected && array.shape.back() < 3)) return {};

  if (is_expected && expected->spec.scheme().name != "alibi") return of_own_bias(array, *expected);

  const Noise noise = noises_of(with_hidden_as_zero(array.view())).back();
  const GridFit fit = best_grid(array, noise);
  if (fit.is_whole() && (is_expected || !fit.slopes[0].holds(0))) return of_slopes(fit, noise, expected);
  if (is_expected) return of_broken_ramp(fit, *expected);
  return {};
}

}  // namespace poslab
