#include "diagnosis/examination.h"

#include <algorithm>

#include "diagnosis/rope_settings.h"
#include "diagnosis/several_axes.h"
#include "diagnosis/tables.h"

namespace poslab {
namespace {

// The first sentence says which order was taken, and what the next would mean.
void add_axes_proviso(const Dump& taken, const Dump& other, Diagnosis& found) {
  found.assume(taken.axes_note());
  if (found.verdict() != Conclusion::convention) return;
  found.remarks.insert(found.remarks.begin(), msg("remark.reproduces", msg("subject." + id_of(found.subject)),
                                                  found.spec, found.max_error()));
  found.lead = msg(taken.rows() == 1 ? "verdict.if_one_token" : "verdict.if_axis", taken.sequence_axis,
                   taken.rows(), other.sequence_axis);
}

}  // namespace

Shape Examined::head() const {
  const bool has_own_width = dump.subject == Subject::cache && expected.layers.dim > 0;
  return {.length = meant.extent(dump.rows()), .dim = has_own_width ? expected.layers.dim : dump.cols()};
}

Recipe Examined::recipe() const {
  return recipe_for(expected.spec, dump.subject, dump.cols(), head()).scaled(expected.scale);
}

Diagnosis Examined::shown(const Slice& slice, const Recipe& reference,
                          std::span<const int64_t> positions) const {
  return {.subject = dump.subject,
          .spec = expected.spec.text(),
          .given = Matrix(slice.after),
          .reference = Replay(reference, slice.cols()).result(slice, positions)};
}

void Examined::add_settings(const Spec& follows, double gain, Diagnosis& found) const {
  if (dump.subject == Subject::table) {
    found.fitted = wave_settings(WaveTable::of(follows), dump.first.noise);
    return;
  }
  if (follows.rotation()) found.fitted = rope_settings(follows, head().dim, dump.subject);
  if (dump.subject == Subject::cache) found.fitted.emplace_back("amplitude", gain);
  if (const auto start = found.positions.at(0)) found.fitted.emplace_back("start", *start);
  found.fitted.emplace_back("stored", dump.first.noise.description());
}

Diagnosis examine(const std::vector<Dump>& orders, const MeantPositions& meant, const Expectation& expected) {
  if (has_axes(expected.spec)) return examine_axes(orders, meant, expected);
  const bool has_rivals = std::ranges::count(orders, false, &Dump::is_rare) > 1;
  std::optional<Diagnosis> unseen;  // as expected, in an order under which that shows nothing
  for (const Dump& dump : orders) {
    std::optional<Diagnosis> found = cleared({dump, meant, expected});
    if (!found || (dump.is_rare && found->verdict() != Conclusion::convention)) continue;
    if (dump.is_rare && &dump != orders.data()) {
      found->withhold(msg("verdict.one_token_first"));
      return std::move(*found);
    }
    if (has_rivals) add_axes_proviso(dump, orders[&dump == orders.data() ? 1 : 0], *found);
    if (found->verdict() == Conclusion::convention) return std::move(*found);
    if (!unseen) unseen = std::move(found);
  }
  if (unseen) return std::move(*unseen);

  const Dump* taken = orders.data();
  Finding best = blamed({*taken, meant, expected});
  for (size_t i = 1; i < orders.size() && !best.lacks_only_start; ++i) {
    if (orders[i].is_rare || (best.is_explained && meant.is_given())) continue;
    Finding other = blamed({orders[i], meant, expected});
    const bool is_plainer = other.is_explained || 2 * other.rows_off < best.rows_off;
    if (!other.lacks_only_start && (best.is_explained || !is_plainer)) continue;
    best = std::move(other);
    taken = &orders[i];
  }
  if (has_rivals) best.diagnosis.assume(taken->axes_note());
  return std::move(best.diagnosis);
}

}  // namespace poslab
