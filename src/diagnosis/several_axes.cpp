#include "diagnosis/several_axes.h"

#include <algorithm>
#include <set>

#include "base/error.h"
#include "base/strings.h"
#include "diagnosis/differences.h"
#include "diagnosis/slips.h"
#include "encoding/axes.h"

namespace poslab {
namespace {

// One spec at work on a dump.
class AxesFit {
 public:
  /// With `sections`, the spec's frequencies, but each axis has so many pairs in a row.
  AxesFit(const Dump& dump, const Spec& spec, const std::vector<double>& sections = {})
      : dump_(dump), spec_(spec), recipe_(recipe_for(spec, dump.subject, dump.cols(), {0, dump.cols()})) {
    auto pair = recipe_.pairs.begin();
    for (int axis = 0; axis < std::ssize(sections); ++axis) {
      for (int i = 0; i < static_cast<int>(sections[axis]); ++i) (pair++)->axis = axis;
    }
    for (int axis = 0; axis < spec.encoding().axes(); ++axis)
      parts_.push_back(part_of(recipe_, [&](int i) { return recipe_.pairs[i].axis == axis; }));
  }

  /// With the cosines and sines rounded before they are used.
  void round_waves(const Precision* type) {
    for (Recipe& part : parts_) part.waves = type;
  }

  /// Those of the first batch row, if the spec gives every number at some positions. `likely` may be empty.
  std::optional<AxisPositions> locate(const AxisPositions& likely) {
    AxisPositions first;
    for (size_t axis = 0; axis < parts_.size(); ++axis) {
      for (int batch = 0; batch < dump_.batches(); ++batch) {
        const auto along = locate_axis(dump_.slice(batch, 0), parts_[axis],
                                       likely.empty() ? std::span<const int64_t>() : likely[axis]);
        if (!along || !holds_in_batch(batch, parts_[axis], *along)) return {};
        if (batch == 0) first.push_back(*along);
        // Positions that were given hold for every batch row, so one that departs from them is shown.
        if (!likely.empty() && *along != likely[axis]) first[axis] = *along;
      }
    }
    return first;
  }

  Diagnosis shown(const AxisPositions& positions) const {
    Diagnosis found{.subject = dump_.subject,
                    .spec = spec_.text(),
                    .given = Matrix(dump_.first.after),
                    .other_error = error_};
    found.reference = found.given;
    for (size_t axis = 0; axis < parts_.size(); ++axis) {
      Replay replay(parts_[axis], dump_.cols());
      const Matrix made = replay.result(dump_.first, positions[axis]);
      for (int r = 0; r < made.rows(); ++r) {
        for (int c = 0; c < made.cols(); ++c) {
          if (std::ranges::count(parts_[axis].ignored, c) == 0) found.reference(r, c) = made(r, c);
        }
        const std::optional<int> off = replay.check(dump_.first, r, positions[axis][r]).first_off;
        if (off && (!found.first_off || r < found.first_off->row)) found.first_off = {r, *off};
      }
    }
    found.fitted = {{"base", spec_.options().text("base")}, {"stored", dump_.first.noise.description()}};
    return found;
  }

  /// Says each axis's pairs and positions.
  void describe(const AxisPositions& positions, Diagnosis& found) const {
    found.coordinates = positions;
    for (int axis = 0; axis < std::ssize(parts_); ++axis) {
      FoundPositions pairs;
      for (int i = 0; i < std::ssize(recipe_.pairs); ++i) {
        if (recipe_.pairs[i].axis == axis) pairs.emplace_back(i);
      }
      found.remarks.push_back(msg("remark.axis", axis, 2 * pairs.size(), runs_text(pairs),
                                  runs_text({positions[axis].begin(), positions[axis].end()})));
    }
  }

  const Recipe& recipe() const { return recipe_; }
  /// The columns of each axis, as in 24/20/20.
  std::string widths() const {
    std::vector<std::string> all;
    all.reserve(parts_.size());
    for (const Recipe& part : parts_) all.push_back(std::to_string(2 * part.pairs.size()));
    return join(all, "/");
  }

 private:
  bool holds_in_batch(int batch, const Recipe& part, const std::vector<int64_t>& along) {
    const Dump heads{.subject = dump_.subject, .first = dump_.slice(batch, 0), .head_axes = dump_.head_axes};
    const auto error =
        Replay(part, dump_.cols()).error_in(heads, [&](int, int, int row) { return along[row]; });
    error_ = std::max(error_, error.value_or(0));
    return error.has_value();
  }

  const Dump& dump_;
  Spec spec_;
  Recipe recipe_;
  std::vector<Recipe> parts_;  // one for each axis
  double error_ = 0;
};

// Empty if none were given.
AxisPositions meant_on_axes(const MeantPositions& meant, const Spec& spec, int rows) {
  const int axes = spec.encoding().axes();
  if (meant.coordinates.empty() && meant.grid.empty()) return {};
  if (meant.coordinates.size() % axes != 0) fail("error.axis_positions", rows, axes);
  const Positions given =
      meant.grid.empty() ? Positions(meant.coordinates, axes) : positions_on(meant.grid, spec.encoding());
  if (given.tokens() != rows) fail("error.axis_positions", rows, axes);
  AxisPositions all(axes);
  for (int axis = 0; axis < axes; ++axis) {
    for (int r = 0; r < rows; ++r) all[axis].push_back(given.at(r, axis));
  }
  return all;
}

// Coordinates may be given again for each batch row.
MeantPositions of_one_batch_row(MeantPositions meant, const std::vector<Dump>& orders, int axes) {
  std::vector<int64_t>& all = meant.coordinates;
  if (std::ranges::count(orders, std::ssize(all) / axes, &Dump::rows) > 0) return meant;
  for (const Dump& dump : orders) {
    const int64_t each = int64_t{dump.rows()} * axes;
    if (each * dump.batches() == std::ssize(all) && std::equal(all.begin() + each, all.end(), all.begin())) {
      all.resize(each);
      break;
    }
  }
  return meant;
}

// Whether the last two axes cover a grid, with the row counting fastest.
bool runs_down_columns(const AxisPositions& positions) {
  const std::vector<int64_t>& row = positions[positions.size() - 2];
  const std::vector<int64_t>& column = positions.back();
  const int64_t height = std::ranges::max(row) + 1;
  for (int64_t r = 0; r < std::ssize(row); ++r) {
    if (height < 2 || row[r] != r % height || column[r] != r / height) return false;
  }
  return std::ssize(row) % height == 0 && std::ssize(row) > height;
}

bool has_moved(const AxisPositions& positions) {
  return std::ranges::any_of(
      positions, [](const auto& along) { return std::ranges::count(along, 0) < std::ssize(along); });
}

// In vectors that are stored as coarsely, the tolerance covers it. A few angles may look rounded by chance.
bool may_show_rounded_waves(const Dump& dump, const Precision& type) {
  constexpr int fewest_cells = 32;
  return dump.subject == Subject::rotation && type.digits < dump.first.noise.stored->digits &&
         dump.rows() * dump.cols() >= fewest_cells;
}

// The spec gives every number at `found` positions.
Diagnosis at_positions(const AxesFit& fit, const AxisPositions& found, AxisPositions meant) {
  const bool is_given = !meant.empty();
  const bool is_transposed = found.size() > 1 && runs_down_columns(found) && found != meant;
  if (!is_given) meant = found;
  if (!is_given && is_transposed) {
    const int64_t width = std::ranges::max(found.back()) + 1;
    for (int64_t r = 0; r < std::ssize(found[0]); ++r) {
      meant[meant.size() - 2][r] = r / width;
      meant.back()[r] = r % width;
    }
  }
  Diagnosis diagnosis = fit.shown(meant);
  fit.describe(found, diagnosis);
  for (size_t axis = 0; axis < found.size(); ++axis) {
    auto moved = position_difference({found[axis].begin(), found[axis].end()}, meant[axis]);
    if (moved) moved->title = msg("differs.axis", axis);
    if (moved) diagnosis.differences.push_back(std::move(*moved));
  }
  if (is_transposed) {
    diagnosis.blame(Mistake::transposed_grid, msg("unless.axes_exchanged"));
  } else if (found != meant) {
    diagnosis.blame(Mistake::wrong_positions);
  } else if (!has_moved(found)) {
    diagnosis.withhold(msg("verdict.nothing_turns"));
  } else {
    diagnosis.clear();
    if (!is_given) diagnosis.assume(msg("assumed.coordinates"));
    if (std::set(found.begin(), found.end()).size() < found.size())
      diagnosis.assume(msg("assumed.equal_axes"));
  }
  return diagnosis;
}

// The frequencies are those of `spec`, but the columns take their positions from the axes by other widths.
std::optional<Diagnosis> as_other_split(const Dump& dump, const AxisPositions& meant, const Spec& spec) {
  if (spec.scheme().name != "rope2d") return {};
  const AxesFit sound(dump, spec);
  const std::vector<double> sections = measured_sections(dump, sound.recipe());
  if (std::ssize(sections) != spec.encoding().axes()) return {};
  AxesFit fit(dump, spec, sections);
  const auto positions = fit.locate(meant);
  if (!positions || fit.widths() == sound.widths()) return {};
  Diagnosis found = sound.shown(meant.empty() ? *positions : meant);
  fit.describe(*positions, found);
  found.differences = {
      {.key = "widths", .title = msg("differs.widths"), .found = fit.widths(), .expected = sound.widths()}};
  found.blame(Mistake::wrong_split);
  return found;
}

std::optional<Diagnosis> as_other_spec(const Dump& dump, const AxisPositions& meant,
                                       const Expectation& expected) {
  for (const Spec& other : likely_axis_specs(dump, &expected.spec)) {
    AxesFit fit(dump, other);
    const bool has_same_axes = other.encoding().axes() == expected.spec.encoding().axes();
    const auto positions = fit.locate(has_same_axes ? meant : AxisPositions());
    if (!positions) continue;
    AxisPositions shown = meant.empty() ? *positions : meant;
    shown.resize(expected.spec.encoding().axes(), shown[0]);
    Diagnosis found = AxesFit(dump, expected.spec).shown(shown);
    fit.describe(*positions, found);
    found.follows = other.text();
    if (&other.scheme() == &expected.spec.scheme())
      found.differences = option_differences(other, expected, dump.subject);
    const bool is_pairing = found.differences.size() == 1 && found.differences[0].key == "pairs";
    const Mistake mistake = is_pairing ? Mistake::other_pairing : Mistake::other_settings;
    blame_unless_sound(mistake, found);
    return found;
  }
  return {};
}

}  // namespace

Recipe part_of(const Recipe& recipe, const std::function<bool(int pair)>& keeps) {
  Recipe part;
  for (int i = 0; i < std::ssize(recipe.pairs); ++i) {
    const PairRule& rule = recipe.pairs[i];
    if (keeps(i)) {
      part.pairs.push_back(rule);
    } else {
      part.ignored.insert(part.ignored.end(), {rule.first, rule.second});
    }
  }
  return part;
}

std::optional<std::vector<int64_t>> locate_axis(const Slice& slice, const Recipe& part,
                                                std::span<const int64_t> likely) {
  constexpr int near = 64;  // an axis may have too few pairs to vouch for a position further out
  Replay replay(part, slice.cols());
  std::vector<int64_t> found;
  for (int r = 0; r < slice.rows(); ++r) {
    const auto fits = [&](int64_t position) { return replay.fits(slice, r, position); };
    std::optional<int64_t> position;
    if (!likely.empty() && fits(likely[r])) position = likely[r];
    for (int tried = 0; tried < near && !position; ++tried) {
      if (fits(tried)) position = tried;
    }
    if (!position) position = locate(slice, r, part, fits);
    if (!position) return {};
    found.push_back(*position);
  }
  return found;
}

Diagnosis examine_axes(const std::vector<Dump>& orders, const MeantPositions& listed,
                       const Expectation& expected) {
  const MeantPositions meant = of_one_batch_row(listed, orders, expected.spec.encoding().axes());
  const size_t tokens =
      meant.grid.empty() ? meant.coordinates.size() / expected.spec.encoding().axes() : cells_of(meant.grid);
  const auto sized = std::ranges::find(orders, static_cast<int>(tokens), &Dump::rows);
  const Dump& usual = sized == orders.end() ? orders[0] : *sized;
  const AxisPositions given = meant_on_axes(meant, expected.spec, usual.rows());
  for (const Precision* waves : {static_cast<const Precision*>(nullptr), &bf16, &fp16}) {
    for (const Dump& dump : orders) {
      if ((!given.empty() && dump.rows() != usual.rows()) || (waves && !may_show_rounded_waves(dump, *waves)))
        continue;
      AxesFit fit(dump, expected.spec);
      fit.round_waves(waves);
      const auto positions = fit.locate(given);
      if (!positions) continue;
      Diagnosis found = at_positions(fit, *positions, given);
      if (waves) found.remarks.push_back(msg("remark.narrow_waves", waves->name));
      if (orders.size() > 1 && given.empty()) found.assume(dump.axes_note());
      return found;
    }
  }
  if (auto other = as_other_spec(usual, given, expected)) return std::move(*other);
  if (auto split = as_other_split(usual, given, expected.spec)) return std::move(*split);
  const AxisPositions zeros(expected.spec.encoding().axes(), std::vector<int64_t>(usual.rows()));
  Diagnosis found = AxesFit(usual, expected.spec).shown(given.empty() ? zeros : given);
  blame_unless_sound(Mistake::differs, found);
  if (given.empty()) {
    found.first_off.reset();
    found.withhold(msg("verdict.no_coordinates"));
  } else {
    add_first_off("cell", found);
  }
  return found;
}

std::optional<Diagnosis> describe_axes(const std::vector<Dump>& orders, const MeantPositions& meant) {
  constexpr int fewest_rows = 4;
  constexpr int fewest_cols = 8;
  for (const Dump& dump : orders) {
    if (dump.rows() < fewest_rows || dump.cols() < fewest_cols || dump.cols() > widest_waves) continue;
    const std::vector<Spec> specs = likely_axis_specs(dump, nullptr);
    for (const Spec& spec : specs) {
      AxesFit fit(dump, spec);
      const bool has_grid = !meant.grid.empty() && cells_of(meant.grid) == dump.rows() &&
                            std::ssize(meant.grid) <= spec.encoding().axes();
      const AxisPositions given = has_grid ? meant_on_axes(meant, spec, dump.rows()) : AxisPositions();
      const auto positions = fit.locate(given);
      if (!positions || !has_moved(*positions)) continue;
      Diagnosis found = at_positions(fit, *positions, given);
      found.describe_only();
      return found;
    }
    for (const Spec& spec : specs) {
      if (auto split = as_other_split(dump, {}, spec)) return split;
    }
  }
  return {};
}

}  // namespace poslab
