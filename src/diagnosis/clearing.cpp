// The one way to an all-clear for a dump, and what it must then say that the numbers cannot show.
#include <algorithm>
#include <cmath>

#include "base/numbers.h"
#include "diagnosis/examination.h"
#include "diagnosis/phasors.h"
#include "diagnosis/slips.h"
#include "encoding/rope_options.h"

namespace poslab {
namespace {

// A way to compute what was expected.
struct SoundWay {
  Recipe recipe;
  Text remark;
  Text assumption;
  bool is_for_long_input = false;
};

// Dropout zeroes a share p of the cells, and divides the others by 1 - p.
std::optional<SoundWay> with_dropout(const Examined& examined) {
  constexpr double least_share = 0.005;
  constexpr double most_share = 0.9;
  constexpr double most_deviations = 5;
  const Slice& slice = examined.dump.first;
  const PositionOf position = [&](int, int, int row) { return examined.meant.at(0, row, slice.rows()); };
  const Matrix plain =
      Replay(examined.recipe(), slice.cols()).result(slice, positions_of(position, 0, 0, slice.rows()));
  double cells = 0;
  double zeros = 0;
  double kept_size = 0;
  double plain_size = 0;
  for (int r = 0; r < slice.rows(); ++r) {
    for (int c = 0; c < slice.cols(); ++c) {
      if (std::abs(plain(r, c)) <= 2 * slice.noise.absolute()) continue;
      ++cells;
      zeros += slice.after(r, c) == 0 ? 1 : 0;
      kept_size += std::abs(slice.after(r, c));
      plain_size += slice.after(r, c) == 0 ? 0 : std::abs(plain(r, c));
    }
  }
  if (zeros == 0 || kept_size == 0) return {};
  const double share = std::round(100 * (1 - plain_size / kept_size)) / 100;
  if (share < least_share || share > most_share) return {};
  if (std::abs(zeros - share * cells) > most_deviations * std::sqrt(cells * share * (1 - share))) return {};
  SoundWay way{.recipe = examined.recipe().scaled(1 / (1 - share)),
               .remark = msg("remark.dropout", share),
               .assumption = msg("assumed.dropout")};
  way.recipe.drops = true;
  return way;
}

std::vector<SoundWay> other_sound_ways(const Examined& examined) {
  const Spec& spec = examined.expected.spec;
  const Dump& dump = examined.dump;
  std::vector<SoundWay> ways;
  if (dump.subject == Subject::table) {
    if (auto way = with_dropout(examined)) ways.push_back(std::move(*way));
    // fairseq holds the rows that it skips, with zeros for padding, and adds the offset when it looks one up.
    if (const int64_t skipped = spec.options().whole("offset");
        skipped > 0 && examined.expected.layers.dim > 0) {
      const Spec held = spec.with({{"offset", "0"}, {"padding", std::to_string(skipped - 1)}});
      ways.push_back({.recipe = recipe_for(held, dump.subject, dump.cols(), {}),
                      .assumption = msg("assumed.lookup_offset", skipped)});
    }
    return ways;
  }
  if (!spec.rotation()) return ways;
  if (spec.options().text("scaling") == "longrope" && !examined.meant.is_given()) {
    const Shape beyond{.length = spec.options().whole("original") + 1, .dim = examined.head().dim};
    ways.push_back({.recipe = recipe_for(spec, dump.subject, dump.cols(), beyond),
                    .assumption = msg("assumed.long_factors"),
                    .is_for_long_input = true});
  }
  if (dump.subject == Subject::rotation) {
    std::vector<SoundWay> exact = ways;
    exact.insert(exact.begin(), {.recipe = examined.recipe()});
    for (const Precision* type : {&bf16, &fp16}) {
      if (type->digits >= dump.first.noise.stored->digits) continue;  // the tolerance covers that
      for (SoundWay way : exact) {
        way.recipe.waves = type;
        way.remark = msg("remark.narrow_waves", type->name);
        ways.push_back(std::move(way));
      }
    }
  }
  return ways;
}

// Whether some row turns this pair further than rounding could.
bool is_seen(const Dump& dump, const PairRule& rule, const PositionOf& position) {
  if (rule.first < 0 || rule.second < 0 || rule.frequency == 0) return true;
  for (int index = 0; index < dump.batches() * dump.heads(); ++index) {
    const int batch = index / dump.heads();
    const int head = index % dump.heads();
    const Slice slice = dump.slice(batch, head);
    for (int r = slice.rows() - 1; r >= 0; --r) {
      const double distance = std::abs(static_cast<double>(position(batch, head, r)));
      const double angle = std::abs(rule.frequency) * distance;
      if (distance * rule.drift > 1) continue;  // so far out, float32 may give any angle
      if (!slice.is_rotation() && angle > 2 * slice.noise.at(angle)) return true;
      if (!slice.is_rotation() || angle <= slice.relative_error) continue;
      const Phasor at = phasor_in(slice, r, rule);
      if (at.has_angle() && angle > at.angle_error) return true;
    }
  }
  return false;
}

// Whether twice the factor, or none, would change the frequencies and still give these numbers.
bool hides_factor(const Examined& examined, const DumpFit& fit) {
  constexpr double largest_factor = 1e7;  // that a spec can hold
  const Spec& spec = examined.expected.spec;
  if (!is_scalable(spec) || !spec.uses("factor")) return false;
  const Dump& dump = examined.dump;
  const Spec doubled =
      spec.with({{"factor", exact_number(std::min(2 * spec.options().real("factor"), largest_factor))}});
  return std::ranges::any_of(std::array{doubled, unstretched(spec)}, [&](const Spec& other) {
    if (inverse_frequencies(other, examined.head()) == inverse_frequencies(spec, examined.head()))
      return false;
    const Recipe recipe = recipe_for(other, dump.subject, dump.cols(), examined.head())
                              .scaled(spec.rotation()->gain() / other.rotation()->gain());
    return Replay(recipe, dump.cols()).error_in(dump, fit.position).has_value();
  });
}

int64_t farthest_position(const Dump& dump, const DumpFit& fit) {
  int64_t farthest = 0;
  for (int batch = 0; batch < dump.batches(); ++batch)
    farthest = std::max(farthest, std::ranges::max(positions_of(fit.position, batch, 0, dump.rows())));
  return farthest;
}

// Some scalings follow the length, which a start that was found may make longer than it was taken to be.
bool outgrows_frequencies(const Examined& examined, const DumpFit& fit) {
  const Spec& spec = examined.expected.spec;
  if (examined.meant.is_given() || !is_scalable(spec)) return false;
  const Shape found{.length = farthest_position(examined.dump, fit) + 1, .dim = examined.head().dim};
  return found.length > examined.head().length &&
         inverse_frequencies(spec, found) != inverse_frequencies(spec, examined.head());
}

void add_blind_spots(const Examined& examined, const Recipe& recipe, const DumpFit& fit, Diagnosis& found) {
  const Dump& dump = examined.dump;
  const int64_t cells = int64_t{dump.batches()} * dump.heads() * dump.rows() * dump.cols();
  found.remarks.push_back(msg("checked.extent", cells, farthest_position(dump, fit)));

  std::vector<Mistake> unseen;
  for (const Slip& slip : rope_slips(examined.expected.spec, dump.subject, dump.cols(), examined.head())) {
    if (Replay(slip.recipe, dump.cols()).error_in(dump, fit.position)) unseen.push_back(slip.mistake);
  }
  remark_unseen(unseen, found);
  if (hides_factor(examined, fit)) found.assume(msg("assumed.scaling"));
  const auto still = std::ranges::count_if(
      recipe.pairs, [&](const PairRule& rule) { return !is_seen(dump, rule, fit.position); });
  if (still > 0 && recipe.offset == 0)
    found.remarks.push_back(msg("checked.still_pairs", still, recipe.pairs.size()));
}

bool is_beyond_doubt(Dump dump, const Recipe& recipe, const DumpFit& fit) {
  constexpr int fewest_rounded_angles = 16;  // fewer that are slightly off may all look rounded
  if (recipe.waves && dump.rows() * std::ssize(recipe.pairs) < fewest_rounded_angles) return false;
  const Noise noise = beyond_doubt(dump.first.noise, dump.first.after);
  if (noise == dump.first.noise) return true;
  dump.first = Slice(dump.first.before, dump.first.after, noise);
  return Replay(recipe, dump.cols()).error_in(dump, fit.position).has_value();
}

// One token at position 8 with a linear factor of 2 is also one at position 4 without it.
Mistake rival_from_other_start(const Examined& examined, const DumpFit& fit) {
  const Dump& dump = examined.dump;
  if (examined.meant.is_given() || dump.rows() > 1) return Mistake::none;
  for (const Slip& slip : rope_slips(examined.expected.spec, dump.subject, dump.cols(), examined.head())) {
    const auto other = slip.follows ? fit_dump(dump, slip.recipe, examined.meant) : std::nullopt;
    if (other && other->position(0, 0, 0) != fit.position(0, 0, 0)) return slip.mistake;
  }
  return Mistake::none;
}

std::optional<Diagnosis> cleared_by(const Examined& examined, const SoundWay& way) {
  const Dump& dump = examined.dump;
  const auto fit = fit_dump(dump, way.recipe, examined.meant);
  if (!fit) return {};
  const std::vector<int64_t> positions = positions_of(fit->position, 0, 0, dump.rows());
  Diagnosis found = examined.shown(dump.first, way.recipe, positions);
  found.other_error = fit->error;
  found.positions.assign(positions.begin(), positions.end());
  const Spec& spec = examined.expected.spec;
  examined.add_settings(spec, way.recipe.pairs.empty() ? 1 : way.recipe.pairs[0].scale, found);
  const PositionOf at_zero = [](int, int, int) { return 0; };
  if (!way.recipe.pairs.empty() && Replay(way.recipe, dump.cols()).error_in(dump, at_zero)) {
    found.positions.assign(positions.size(), {});
    found.withhold(msg("verdict.nothing_turns"));
    return found;
  }
  if (!is_beyond_doubt(dump, way.recipe, *fit)) {
    found.withhold(msg("verdict.too_coarse"));
    return found;
  }
  if (const Mistake rival = rival_from_other_start(examined, *fit); rival != Mistake::none) {
    found.withhold(msg("verdict.other_start", positions[0], title_of(rival)));
    return found;
  }
  if (!way.is_for_long_input && outgrows_frequencies(examined, *fit)) {
    found.withhold(
        msg("verdict.short_frequencies", farthest_position(dump, *fit), spec.options().whole("original")));
    return found;
  }
  found.clear();
  if (!way.remark.empty()) found.remarks.push_back(way.remark);
  if (!way.assumption.empty()) found.assume(way.assumption);
  if (way.recipe.pairs.empty()) return found;
  if (!examined.meant.is_given()) found.assume(msg("assumed.start", positions[0]));
  add_blind_spots(examined, way.recipe, *fit, found);
  return found;
}

}  // namespace

std::optional<Diagnosis> cleared(const Examined& examined) {
  if (auto found = cleared_by(examined, {.recipe = examined.recipe()})) return found;
  for (const SoundWay& way : other_sound_ways(examined)) {
    if (auto found = cleared_by(examined, way)) return found;
  }
  return {};
}

}  // namespace poslab
