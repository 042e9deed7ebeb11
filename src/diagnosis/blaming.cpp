// Numbers that are not as expected: measure them, compare, and only then name the mistake.
#include <algorithm>
#include <set>

#include "diagnosis/differences.h"
#include "diagnosis/examination.h"
#include "diagnosis/rope_description.h"
#include "diagnosis/rope_settings.h"
#include "diagnosis/slips.h"
#include "diagnosis/tables.h"
#include "encoding/rope_options.h"

namespace poslab {
namespace {

struct FittingSlip {
  Slip slip;
  PositionOf position;
};

std::optional<FittingSlip> fitting_slip(const Examined& examined) {
  const Dump& dump = examined.dump;
  std::vector<Slip> slips = rope_slips(examined.expected.spec, dump.subject, dump.cols(), examined.head());
  for (Slip& slip : slips) slip.recipe = slip.recipe.scaled(examined.expected.scale);
  for (const Arithmetic& held : Arithmetic::narrow_ways(static_cast<double>(examined.head().length))) {
    slips.push_back({held.mistake(), examined.recipe(), examined.expected.spec});
    slips.back().recipe.held = held;
  }
  for (Slip& slip : slips) {
    if (auto fit = fit_dump(dump, slip.recipe, examined.meant))
      return FittingSlip{std::move(slip), std::move(fit->position)};
  }
  return {};
}

// Consecutive, from where each batch row's first row is found to stand.
std::optional<PositionOf> from_first_rows(const Dump& dump, const Recipe& recipe) {
  Replay replay(recipe, dump.cols());
  std::vector<int64_t> starts;
  for (int batch = 0; batch < dump.batches(); ++batch) {
    const Slice slice = dump.slice(batch, 0);
    std::optional<int64_t> start = locate_rows(slice.row_block(0, 1), replay, {})[0];
    if (!start && batch == 0) start = measure_slice(slice, recipe, {}, Suspect::positions).positions[0];
    constexpr int64_t farthest_slip = -2;  // before that, it is more likely the echo of a far position
    if (!start || *start < farthest_slip) break;
    starts.push_back(std::max<int64_t>(*start, 0));
  }
  if (starts.empty()) return {};
  starts.resize(dump.batches(), starts[0]);
  return [starts](int batch, int /*head*/, int row) { return starts[batch] + row; };
}

class Blaming {
 public:
  explicit Blaming(const Examined& examined)
      : examined_(examined),
        dump_(examined.dump),
        recipe_(examined.recipe()),
        slip_(fitting_slip(examined)),
        slice_(dump_.first) {
    settle_positions();
    survey_ = Replay(recipe_, dump_.cols()).survey(dump_, position_);
    const int first = survey_.slices.empty() ? 0 : survey_.slices[0];
    batch_ = first / dump_.heads();
    head_ = first % dump_.heads();
    slice_ = dump_.slice(batch_, head_);
    positions_ = positions_of(position_, batch_, head_, dump_.rows());
    found_ = examined.shown(slice_, recipe_, positions_);
    found_.other_error = survey_.error;
  }

  Finding finding() && {
    measure();
    compare();
    const bool is_head_axis = !slip_ && has_head_axis();
    const bool is_explained = slip_ || is_head_axis || explains_all();
    const bool is_open = survey_.slices.empty() || (found_.differences.empty() && !slip_);
    const bool lacks_only_start = is_open && measured_.has_frequencies && dump_.rows() > 1;
    if (is_open) {
      found_.withhold(msg("verdict.no_start"));
      found_.positions.assign(positions_.size(), {});
    } else if (is_head_axis) {
      found_.blame(Mistake::head_axis);
    } else {
      name();
    }
    return {.diagnosis = std::move(found_),
            .is_explained = is_explained,
            .rows_off = survey_.rows_off,
            .lacks_only_start = lacks_only_start};
  }

 private:
  const Spec& spec() const { return examined_.expected.spec; }
  bool differs_in(std::string_view key) const { return has_difference(found_.differences, key); }
  std::span<const int64_t> known_positions() const {
    return examined_.meant.is_given() || slip_ ? positions_ : std::span<const int64_t>();
  }

  void settle_positions() {
    position_ = [this](int batch, int /*head*/, int row) {
      return examined_.meant.at(batch, row, dump_.rows());
    };
    if (slip_) position_ = slip_->position;
    if (slip_ || examined_.meant.is_given() || recipe_.pairs.empty()) return;
    const auto located = from_first_rows(dump_, recipe_);
    has_positions_ = located.has_value();
    if (located) position_ = *located;
  }

  void measure() {
    const bool scales_linearly = is_scalable(spec()) && spec().options().text("scaling") == "linear";
    measured_ = measure_slice(slice_, recipe_, known_positions(),
                              slip_ || scales_linearly ? Suspect::frequencies : Suspect::positions);
    found_.positions = measured_.positions;
    if (slip_) found_.positions.assign(positions_.begin(), positions_.end());
  }

  // The spec that the numbers follow, where they follow one that is not the expected.
  std::optional<Spec> other_spec() {
    if (slip_) return slip_->slip.follows;
    if (dump_.subject == Subject::table) return table_spec();
    const auto described = describe_rope(slice_, dump_.subject, known_positions());
    if (!described) return {};
    const Spec& likeliest = described->specs[0].spec;
    return spec().rotation() ? nearest_rope(likeliest, spec(), dump_.subject, described->fits) : likeliest;
  }

  std::optional<Spec> table_spec() {
    const Diagnosis unaided = diagnose_table(slice_.after);
    if (unaided.mistake != Mistake::exchanged) table_mistake_ = unaided.mistake;
    if (table_mistake_ != Mistake::none || !unaided.spec.starts_with("sinusoidal")) return {};
    return Spec::parse(unaided.spec).with({{"first", unaided.has_mistake() ? "cosine" : "sine"}});
  }

  void compare() {
    std::vector<Difference>& all = found_.differences;
    all = pair_differences(slice_, measured_, recipe_);
    const bool is_as_meant = all.empty() && measured_.is_complete;
    follows_ = is_as_meant && !slip_ ? spec() : other_spec();
    if (follows_) {
      found_.follows = shortest_text(*follows_);
      examined_.add_settings(*follows_, measured_.recipe.pairs.empty() ? 1 : measured_.recipe.pairs[0].scale,
                             found_);
      if (&follows_->scheme() == &spec().scheme())
        options_ = option_differences(*follows_, examined_.expected, dump_.subject);
    }
    // What was measured through the wrong columns says nothing.
    if (!options_.empty() && !measured_.is_complete) all.clear();
    all.insert(all.begin(), options_.begin(), options_.end());
    if (!has_positions_) return;
    if (measured_.has_frequencies || all.empty()) {
      if (auto moved = position_difference(found_.positions, positions_)) all.push_back(std::move(*moved));
    }
    if (!survey_.slices.empty()) add_places();
  }

  void add_places() {
    std::set<int64_t> heads;
    std::set<int64_t> batches;
    for (const int index : survey_.slices) {
      heads.insert(index % dump_.heads());
      batches.insert(index / dump_.heads());
    }
    has_sound_heads_ = std::ssize(heads) < dump_.heads();
    const auto list = [](const std::set<int64_t>& some) { return runs_text({some.begin(), some.end()}); };
    if (has_sound_heads_)
      found_.remarks.push_back(msg(slice_.is_unchanged() ? "remark.heads_unturned" : "remark.heads_off",
                                   list(heads), dump_.heads()));
    if (std::ssize(batches) < dump_.batches())
      found_.remarks.push_back(msg("remark.batches_off", list(batches), dump_.batches()));

    const auto [row, column] = survey_.first_off;
    found_.first_off = survey_.first_off;
    const Text place =
        clauses({dump_.batches() > 1 ? msg("place.batch", batch_) : Text(),
                 dump_.heads() > 1 ? msg("place.head", head_) : Text(), msg("place.cell", row, column)});
    found_.differences.push_back(
        number_difference("cell", found_.given(row, column), found_.reference(row, column), place));
  }

  bool has_head_axis() const {
    const PositionOf by_head = [&](int batch, int head, int /*row*/) {
      return position_(batch, 0, 0) + head;
    };
    return dump_.heads() > 1 && Replay(recipe_, dump_.cols()).error_in(dump_, by_head);
  }

  // Whether the heads that are off all do what the first does, at the same positions within a batch row.
  bool explains_all() const {
    if (!measured_.is_complete) return false;
    Replay replay(measured_.recipe, dump_.cols());
    std::vector<int64_t> positions;
    int batch = -1;
    for (const int index : survey_.slices) {
      const Slice slice = dump_.slice(index / dump_.heads(), index % dump_.heads());
      if (std::exchange(batch, index / dump_.heads()) != batch) {
        const FoundPositions located =
            locate_rows(slice, replay, positions_of(position_, batch, 0, slice.rows()));
        if (!are_all_found(located)) return false;
        positions.clear();
        for (const std::optional<int64_t>& one : located) positions.push_back(one.value_or(0));
      }
      if (!replay.fits(slice, positions)) return false;
    }
    return true;
  }

  Mistake unlisted_mistake() const {
    if (table_mistake_ != Mistake::none && !measured_.is_complete) return table_mistake_;
    if (has_sound_heads_ && measured_.is_complete) return Mistake::uneven_heads;
    if (table_mistake_ != Mistake::none && differs_in("frequency")) return table_mistake_;
    if (follows_ && !spec().rotation() && dump_.subject != Subject::table) return Mistake::other_settings;
    if (options_.size() == 1 && differs_in("first")) return Mistake::exchanged;
    if (follows_ && !options_.empty())
      return follows_->rotation() ? mistake_in_settings(*follows_, spec()) : Mistake::other_settings;
    if (differs_in("lengths")) return Mistake::changed_lengths;
    if (!measured_.is_complete || differs_in("partner") || differs_in("frequency") || differs_in("direction"))
      return Mistake::differs;
    if (differs_in("positions")) return Mistake::wrong_positions;
    return differs_in("scale") ? Mistake::other_scale : Mistake::differs;
  }

  void name() {
    const Mistake mistake = slip_ ? slip_->slip.mistake : unlisted_mistake();
    blame_unless_sound(mistake, found_);
    if (const Precision* type = slip_ ? slip_->slip.recipe.held.type() : nullptr)
      found_.remarks.push_back(msg("remark.narrow", type->name));
    if (mistake != Mistake::wrong_positions) return;
    if (!examined_.meant.is_given() || dump_.subject == Subject::table)
      found_.unless = msg("unless.positions_meant");
    if (dump_.is_unchanged()) found_.unless = msg("unless.in_place");
  }

  const Examined& examined_;
  const Dump& dump_;
  Recipe recipe_;
  std::optional<FittingSlip> slip_;
  PositionOf position_;        // as meant, from a start that was given or found
  bool has_positions_ = true;  // false if it was neither
  Survey survey_;

  // The first head that is off.
  int batch_ = 0;
  int head_ = 0;
  Slice slice_;
  std::vector<int64_t> positions_;
  Measurement measured_;

  std::optional<Spec> follows_;
  std::vector<Difference> options_;  // of that spec
  Mistake table_mistake_ = Mistake::none;
  bool has_sound_heads_ = false;
  Diagnosis found_;
};

}  // namespace

Finding blamed(const Examined& examined) { return Blaming(examined).finding(); }

}  // namespace poslab
