// With nothing expected, the RoPE that the first rows follow stands in for it.
#include <algorithm>

#include "base/numbers.h"
#include "diagnosis/examination.h"
#include "diagnosis/measurement.h"
#include "diagnosis/rope_description.h"
#include "diagnosis/rope_settings.h"
#include "diagnosis/several_axes.h"
#include "diagnosis/subjects.h"
#include "encoding/rope_options.h"

namespace poslab {
namespace {

// Those that are wrong whatever the settings were meant to be.
bool needs_no_expectation(Mistake mistake) {
  using enum Mistake;
  return std::ranges::count(std::array{none, backwards, mixed_layout, wrong_positions, head_axis,
                                       uneven_heads, narrow_positions, narrow_frequencies, narrow_angles,
                                       integer_division, growing, collapsing},
                            mistake) > 0;
}

std::optional<Diagnosis> standing_in(const std::vector<Dump>& orders, const MeantPositions& meant,
                                     const Expectation& expected) {
  Diagnosis found = examine(orders, meant, expected);
  if (found.verdict() == Conclusion::unknown || !needs_no_expectation(found.mistake)) return {};
  // One token, whose position is a guess, cannot tell where those of other heads should stand.
  const bool is_guess =
      found.given.rows() == 1 && !meant.is_given() && orders[0].batches() * orders[0].heads() > 1;
  if (is_guess && found.has_mistake()) return {};
  found.describe_only();
  found.spec = shortest_text(expected.spec);
  return found;
}

std::optional<Diagnosis> as_described(const std::vector<Dump>& orders, MeantPositions meant,
                                      RopeDescription described) {
  const Dump& dump = orders[0];
  const Spec likeliest = described.specs[0].spec.with({{"direction", "forward"}});
  Spec spec = sound_rope(likeliest);
  if (described.start > 0) meant.guess = described.start;
  auto found = standing_in(orders, meant, {.spec = spec});
  const double scale = described.gain / spec.rotation()->gain();
  constexpr double largest_gain = 100;  // that a spec can hold
  if (!found && spec.uses("attention_factor") && described.gain <= largest_gain) {
    spec = spec.with({{"attention_factor", format_number(described.gain, float32_digits)}});
    found = standing_in(orders, meant, {.spec = spec});
  } else if (!found && scale != 1) {
    found = standing_in(orders, meant, {.spec = spec, .scale = scale});
    if (found) found->remarks.push_back(msg("remark.gain", described.gain));
  }
  if (!found) return {};
  add_rope_doubts(described.specs, found->remarks);
  found->remarks.push_back(model_remark(likeliest, dump.cols()));
  if (!found->has_mistake() && dump.subject == Subject::rotation)
    found->remarks.push_back(msg("remark.pairing"));
  return found;
}

Slice first_changed(const Dump& dump, int& batch) {
  for (batch = 0; batch < dump.batches(); ++batch) {
    for (int head = 0; head < dump.heads(); ++head) {
      if (!dump.slice(batch, head).is_unchanged()) return dump.slice(batch, head);
    }
  }
  batch = 0;
  return dump.first;
}

// What can be said of numbers that follow no spec.
Diagnosis as_measured(const Dump& dump) {
  const Slice& slice = dump.first;
  Diagnosis found{.subject = dump.subject, .given = Matrix(slice.after)};
  Recipe columns;
  if (slice.is_rotation()) {
    found.reference = Matrix(slice.before);
  } else {
    columns = recipe_for(Spec::parse("rope"), dump.subject, dump.cols(), {0, dump.cols()});
    found.reference = Replay(columns, dump.cols()).result(slice, counted_from(0, dump.rows()));
  }
  if (dump.is_unchanged()) {
    found.lead = msg("verdict.nothing_turns");
    return found;
  }
  const Measurement measured = measure_slice(slice, columns, {}, Suspect::frequencies);
  const std::vector<PairRule>& pairs = measured.recipe.pairs;
  if (slice.is_rotation())
    found.remarks.push_back(pairs.empty()
                                ? msg("remark.no_partners")
                                : msg("remark.partners", pairs.size(), pairs[0].first, pairs[0].second));
  if (measured.has_frequencies && !pairs.empty()) {
    found.remarks.push_back(msg("remark.steady", pairs.front().frequency, pairs.back().frequency));
    found.positions = measured.positions;
  }
  return found;
}

}  // namespace

Diagnosis diagnose_rope_unaided(const std::vector<Dump>& orders, MeantPositions meant) {
  if (orders[0].cols() < 2 || orders[0].is_unchanged()) return as_measured(orders[0]);
  for (const Dump& dump : orders) {
    int batch = 0;
    const Slice slice = first_changed(dump, batch);
    meant.guess = dump.rows() == 1 ? 1 : 0;  // nothing turns at 0
    std::vector<int64_t> given;
    for (int r = 0; r < dump.rows() && (meant.is_given() || dump.rows() == 1); ++r)
      given.push_back(meant.at(batch, r, dump.rows()));
    if (auto described = describe_rope(slice, dump.subject, given)) {
      if (auto found = as_described(orders, meant, std::move(*described))) return std::move(*found);
    }
  }
  // Too few rows, or a mistake, may hide even the usual settings.
  meant.guess = 0;
  for (const char* usual : {"rope", "rope(pairs=halves)"}) {
    if (auto found = standing_in(orders, meant, {.spec = Spec::parse(usual)})) return std::move(*found);
  }
  if (auto found = describe_axes(orders, meant)) return std::move(*found);
  return as_measured(orders[0]);
}

}  // namespace poslab
