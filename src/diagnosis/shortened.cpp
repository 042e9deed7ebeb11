// Print-outs with "..." in them. They are too little to measure, but enough to hold to a spec.
#include <algorithm>
#include <array>
#include <cmath>

#include "base/error.h"
#include "diagnosis/differences.h"
#include "diagnosis/rope_settings.h"
#include "diagnosis/slips.h"
#include "diagnosis/subjects.h"
#include "diagnosis/widths.h"

namespace poslab {
namespace {

// What one column holds, whose row is a position: a wave, or in a list just a number.
struct ShownColumn {
  PairRule rule;
  bool is_cosine = false;
  bool is_constant = false;
};

// One way to read the print-out.
struct ShortForm {
  Subject subject;
  Spec spec;
  int width;                         // of the whole array
  std::vector<ShownColumn> columns;  // those that are shown, array after array
  double offset = 0;
};

class Shortened {
 public:
  explicit Shortened(const Specimen& specimen)
      : array_(*specimen.arrays[0]),
        meant_(specimen.meant),
        arrays_(static_cast<int>(specimen.arrays.size())),
        cols_(array_.view().cols),
        rows_(is_list() ? 1 : static_cast<int>(array_.shape[array_.shape.size() - 2])),
        leading_rows_(is_list() || row_cut() < 0 ? rows_ : row_cut()),
        given_(array_.view().rows, arrays_ * cols_) {
    for (int i = 0; i < arrays_; ++i)
      copy(specimen.arrays[i]->view(), given_.view().col_block(i * cols_, cols_));
    noise_ = noises_of(given_).back();
    // PyTorch may print one with four decimals, and the other in scientific notation.
    if (arrays_ == 2) noise_ = noise_of_pair(specimen.arrays[0]->view(), specimen.arrays[1]->view());
  }

  /// The form of `spec` that agrees with most of the first rows. `dim` is 0 if it is not known.
  std::optional<ShortForm> likeliest(const Spec& spec, int dim) const {
    std::optional<ShortForm> best;
    int fewest_off = 0;
    for (const int width : widths(dim)) {
      for (ShortForm& form : forms_at(spec, width)) {
        int off = 0;
        for (int r = 0; r < leading_rows_; ++r) off += cells_off(form, r, meant_.at(0, r, leading_rows_));
        if (best && off >= fewest_off) continue;
        best = std::move(form);
        fewest_off = off;
        if (off == 0) return best;
      }
    }
    return best;
  }

  Diagnosis compared(const ShortForm& form) const {
    Diagnosis found{.subject = form.subject, .spec = form.spec.text(), .given = given_, .reference = given_};
    const std::vector<int64_t> positions = positions_under(form);
    if (!is_list()) found.positions.assign(positions.begin(), positions.end());
    for (int r = given_.rows() - 1; r >= 0; --r) {
      for (int c = given_.cols() - 1; c >= 0; --c) {
        found.reference(r, c) = static_cast<float>(value(form, c, positions[r % rows_]));
        if (!agrees(form, r, c, positions[r % rows_])) found.first_off = {r, c};
      }
    }
    found.fitted = {{"dim", form.width}, {"stored", noise_.description()}};
    if (!found.first_off) return found;
    const auto [row, column] = *found.first_off;
    const int whole = whole_column(column % cols_, form.width);
    found.differences = {number_difference(
        is_list() ? "entry" : "cell", given_(row, column), found.reference(row, column),
        is_list() ? msg("place.entry", whole) : msg("place.cell", positions[row % rows_], whole))};
    if (is_list()) found.first_off = {.row = column};
    found.positions.clear();
    blame_unless_sound(Mistake::differs, found);
    // The first row of a cache or a table shows whether it starts where it was taken to.
    if (!is_list() && !meant_.is_given() && row == 0) {
      found.withhold(msg("verdict.no_start"));
      found.differences.clear();
    }
    return found;
  }

 private:
  bool is_list() const { return array_.shape.size() == 1; }
  int column_cut() const { return static_cast<int>(array_.cuts.back()); }
  int row_cut() const { return static_cast<int>(array_.cuts[array_.cuts.size() - 2]); }
  int whole_column(int shown, int width) const {
    return column_cut() < 0 || shown < column_cut() ? shown : width - cols_ + shown;
  }

  // To hand to a spec: a table's width, twice a RoPE's pairs, or ALiBi's heads.
  std::vector<int> widths(int dim) const {
    if (dim > 0) return {dim};
    if (column_cut() < 0) return {cols_, 2 * cols_};
    constexpr int every_width = 256;
    constexpr int widest = 4096;
    std::vector<int> all;
    for (int width = 2; width <= widest; width += width < every_width ? 2 : 64) all.push_back(width);
    return all;
  }

  std::vector<ShortForm> forms_at(const Spec& spec, int dim) const {
    std::vector<ShortForm> all;
    const auto add = [&](Subject subject, int width, double offset, const auto& column_at) {
      if (column_cut() < 0 ? width != cols_ : width <= cols_) return;
      all.push_back({.subject = subject, .spec = spec, .width = width, .offset = offset});
      for (int c = 0; c < given_.cols(); ++c)
        all.back().columns.push_back(column_at(c / cols_, whole_column(c % cols_, width)));
    };
    const auto constant = [](const PairRule& rule) { return ShownColumn{.rule = rule, .is_constant = true}; };
    if (spec.scheme().name == "alibi" && is_list() && arrays_ == 1) {
      const std::vector<double> slopes = slopes_of(spec, dim);
      add(Subject::slopes, dim, 0, [&](int, int h) {
        return constant({.frequency = slopes[h], .drift = slope_slack(slopes[h], slopes.size())});
      });
    } else if (spec.scheme().name == "sinusoidal" && !is_list() && arrays_ == 1) {
      const Recipe recipe = recipe_for(spec, Subject::table, dim, {});
      add(Subject::table, dim, recipe.offset, [&](int, int c) {
        const PairRule& rule = *rule_with(recipe, c);
        return ShownColumn{.rule = rule, .is_cosine = rule.first == c};
      });
    } else if (spec.rotation() && dim % 2 == 0 && (arrays_ == 1 || !is_list())) {
      const int pairs = dim / 2;
      const std::vector<PairRule> rules =
          recipe_for(spec, Subject::cache, dim, {meant_.extent(rows_), dim}).pairs;
      if (is_list()) add(Subject::frequencies, pairs, 0, [&](int, int i) { return constant(rules[i]); });
      for (int cosines = 0; cosines < 2 && !is_list(); ++cosines) {
        const auto wave = [&](int array, int i) { return ShownColumn{rules[i], array == cosines}; };
        add(Subject::cache, pairs, 0, wave);
        add(Subject::cache, dim, 0, [&](int array, int c) { return wave(array, c % pairs); });
        add(Subject::cache, dim, 0, [&](int array, int c) { return wave(array, c / 2); });
      }
    }
    return all;
  }

  static double value(const ShortForm& form, int c, int64_t position) {
    const ShownColumn& column = form.columns[c];
    if (column.is_constant) return column.rule.frequency;
    const double angle = (static_cast<double>(position) + form.offset) * column.rule.frequency;
    return column.rule.scale * (column.is_cosine ? std::cos(angle) : std::sin(angle));
  }

  bool agrees(const ShortForm& form, int r, int c, int64_t position) const {
    const ShownColumn& column = form.columns[c];
    const double reach = std::abs(static_cast<double>(position) + form.offset);
    const double slack = column.is_constant
                             ? column.rule.drift
                             : std::abs(column.rule.scale) * (reach * column.rule.drift + float32_error);
    const double gap = std::abs(given_(r, c) - value(form, c, position));
    return gap <= slack + noise_.at(given_(r, c));
  }

  int cells_off(const ShortForm& form, int r, int64_t position) const {
    int off = 0;
    for (int c = 0; c < given_.cols(); ++c) off += agrees(form, r, c, position) ? 0 : 1;
    return off;
  }

  // The rows after the gap stand wherever they all fit, since nothing says how many were left out.
  std::vector<int64_t> positions_under(const ShortForm& form) const {
    constexpr int longest_gap = 1 << 18;
    std::vector<int64_t> positions;
    for (int r = 0; r < leading_rows_; ++r) positions.push_back(meant_.at(0, r, leading_rows_));
    const int64_t next = positions.empty() ? 0 : positions.back() + 1;
    const auto fits_from = [&](int64_t first) {
      for (int r = leading_rows_; r < rows_; ++r) {
        for (int c = 0; c < given_.cols(); ++c) {
          if (!agrees(form, r, c, first + r - leading_rows_)) return false;
        }
      }
      return true;
    };
    int gap = 0;
    for (int r = 0; r < leading_rows_; ++r) {
      if (cells_off(form, r, positions[r]) > 0) gap = longest_gap;  // it has failed already
    }
    while (gap < longest_gap && !fits_from(next + gap)) ++gap;
    for (int r = leading_rows_; r < rows_; ++r)
      positions.push_back(next + gap % longest_gap + r - leading_rows_);
    return positions;
  }

  const Array& array_;
  const MeantPositions& meant_;
  int arrays_, cols_, rows_;
  int leading_rows_;  // of each sample, before the gap
  Matrix given_;      // the arrays side by side
  Noise noise_;
};

Array complex_part(const Array& array, size_t part) {
  Array out{.shape = {array.shape.begin(), array.shape.end() - 1},
            .cuts = {array.cuts.begin(), array.cuts.end() - 1}};
  for (size_t i = part; i < array.values.size(); i += 2) out.values.push_back(array.values[i]);
  return out;
}

std::optional<Diagnosis> shortened_as(const Shortened& numbers, const Spec& spec, int dim) {
  const auto form = numbers.likeliest(spec, dim);
  return form ? std::optional(numbers.compared(*form)) : std::nullopt;
}

std::optional<Diagnosis> shortened_against(const Shortened& numbers, const Expectation& expected) {
  Spec spec = expected.spec;
  int dim = spec.bias() ? expected.layers.heads : expected.layers.dim;
  if (spec.rotation()) {
    dim = 2 * pair_count(expected);
    spec = rotated_part(spec).with({{"direction", "forward"}});
  }
  auto found = shortened_as(numbers, spec, dim);
  if (!found) return {};
  if (found->verdict() == Conclusion::convention) found->clear();
  if (!found->has_mistake() || dim == 0) return found;
  for (const Slip& slip : rope_slips(spec, found->subject, dim, {0, dim})) {
    const auto other = slip.follows ? shortened_as(numbers, *slip.follows, dim) : std::nullopt;
    if (!other || other->verdict() != Conclusion::convention) continue;
    blame_unless_sound(slip.mistake, *found);
    found->follows = other->spec;
    break;
  }
  return found;
}

std::optional<Diagnosis> shortened_unaided(const Shortened& numbers) {
  for (const char* spec :
       {"sinusoidal", "sinusoidal(layout=split)", "sinusoidal(layout=split, spacing=endpoint)", "alibi",
        "rope", "rope(base=500000)", "rope(base=1000000)"}) {
    auto found = shortened_as(numbers, Spec::parse(spec), 0);
    if (!found || found->verdict() != Conclusion::convention) continue;
    found->describe_only();
    return found;
  }
  return {};
}

}  // namespace

Diagnosis diagnose_shortened(Specimen specimen, const Expectation* expected) {
  std::array<Array, 2> parts;
  if (specimen.arrays.size() == 1 && is_complex(*specimen.arrays[0])) {
    parts = {complex_part(*specimen.arrays[0], 0), complex_part(*specimen.arrays[0], 1)};
    specimen.arrays = {parts.data(), &parts[1]};
  }
  const Shortened numbers(specimen);
  std::optional<Diagnosis> found =
      expected ? shortened_against(numbers, *expected) : shortened_unaided(numbers);
  // Vectors before and after need each column's partner, and end here.
  if (!found || (specimen.arrays.size() == 2 && found->first_off && found->first_off->row == 0))
    fail("error.too_short");
  found->assume(msg("assumed.shortened"));
  if (found->verdict() == Conclusion::convention) found->remarks.push_back(msg("remark.shortened"));
  return std::move(*found);
}

}  // namespace poslab
