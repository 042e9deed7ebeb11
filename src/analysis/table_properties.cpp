// The properties of a table of codes. docs/properties.md states each measure and threshold.
#include <algorithm>
#include <cmath>

#include "analysis/affine_fit.h"
#include "analysis/nearest.h"
#include "analysis/properties.h"
#include "analysis/similarity.h"
#include "analysis/table_measures.h"
#include "base/error.h"
#include "base/limits.h"

namespace poslab {
namespace {

using table_measures::curve;
using table_measures::Examined;
using table_measures::negligible;
using table_measures::row_curve;

// The codes for `shape`, up to the end of the table or the first value that is not a number.
Matrix existing_codes(const TableHook& encoding, Shape shape) {
  check_cells(shape, limits::table_cells);
  const auto count = static_cast<int>(std::min(shape.length, encoding.rows().value_or(shape.length)));
  try {
    return encoding.codes(shape, 0, count);
  } catch (const Error&) {
    for (int r = 0; r < count; ++r) {
      for (int c = 0; c < shape.dim; ++c) {
        if (!fits_float(encoding.code(r, c, shape))) return encoding.codes(shape, 0, r);
      }
    }
    throw;
  }
}

Verdict two_rows(const Matrix& table, RowPair pair, bool holds, double value, const Text& story) {
  const auto of = [&](int64_t row) {
    return row_curve(msg("name.position", row), table.row(static_cast<int>(row)));
  };
  return {.holds = holds,
          .value = value,
          .witness = {{"first", pair.first}, {"second", pair.second}, {"distance", pair.distance}},
          .story = story,
          .x_axis = msg("axis.column"),
          .y_axis = msg("axis.value"),
          .curves = {of(pair.first), of(pair.second)}};
}

Verdict unique(const Examined& table) {
  const RowPair pair = closest_rows(table.codes);
  return two_rows(table.codes, pair, pair.distance > same_code, pair.distance,
                  msg("story.closest", pair.first, pair.second, pair.distance));
}

Verdict stable(const Examined& table) {
  const int shared = std::min(table.codes.rows(), table.longer.rows());
  double worst = 0;
  int row = 0;
  int column = 0;
  for (int r = 0; r < shared; ++r) {
    for (int c = 0; c < table.shape.dim; ++c) {
      const double change = std::abs(static_cast<double>(table.codes(r, c)) - table.longer(r, c));
      if (change > worst) {
        worst = change;
        row = r;
        column = c;
      }
    }
  }
  const auto of = [&](const Matrix& m, int64_t length) {
    return curve(msg("name.length", length), shared, [&](int r) { return m(r, column); });
  };
  Text story;
  if (shared < table.codes.rows()) {
    story = msg("story.ends", shared, table.long_length());
  } else if (worst <= same_code) {
    story = msg("story.same_codes", table.shape.length, table.long_length(), worst);
  } else {
    story = msg("story.changed", row, table.codes(row, column), table.shape.length, table.longer(row, column),
                table.long_length());
  }
  return {.holds = shared == table.codes.rows() && worst <= same_code,
          .value = worst,
          .witness = {{"position", row}, {"column", column}},
          .story = story,
          .x_axis = msg("axis.position"),
          .y_axis = msg("name.column", column),
          .curves = {of(table.codes, table.shape.length), of(table.longer, table.long_length())},
          .ends_early = shared < table.codes.rows()};
}

Curve magnitudes(const Matrix& m, int64_t length) {
  return curve(msg("name.length", length), m.rows(),
               [&](int r) { return largest(m.view().row_block(r, 1)); });
}

Verdict bounded(const Examined& table) {
  const double near = largest(table.codes);
  const double far = largest(table.longer);
  const Text story = msg("story.largest", near, table.shape.length, far, table.longer.rows());
  return {
      .holds = far < unbounded_growth * near || far == 0,
      .value = near > 0 ? far / near : far,
      .witness = {{"largest", near}, {"largest_when_longer", far}},
      .story = story,
      .x_axis = msg("axis.position"),
      .y_axis = msg("axis.magnitude"),
      .curves = {magnitudes(table.longer, table.long_length()), magnitudes(table.codes, table.shape.length)}};
}

Verdict extends(const Examined& table) {
  if (const auto pair = first_collision(table.longer, same_code)) {
    return two_rows(table.longer, *pair, false, static_cast<double>(pair->second),
                    msg("story.collide", pair->first, pair->second));
  }
  const int reach = table.longer.rows();
  const bool holds = reach == table.long_length();
  Curve steps = row_curve(msg("axis.step"), neighbour_distances(table.longer));
  return {.holds = holds,
          .value = static_cast<double>(reach),
          .witness = {{"positions", reach}},
          .story = holds ? msg("story.all_differ", reach) : msg("story.ends", reach, table.long_length()),
          .x_axis = msg("axis.position"),
          .y_axis = msg("axis.step"),
          .curves = {steps},
          .ends_early = !holds};
}

Verdict relative(const Examined& table) {
  constexpr double float_error = 2e-7;  // relative, of the difference of two float32 values
  const double rounding = float_error * largest(table.longer) * std::sqrt(table.shape.dim);
  Verdict worst{.value = -1};
  for (int offset = 1; offset < table.shape.length; offset += 1 + offset / 3) {
    const auto of = [&](const Matrix& m, int64_t length) {
      return curve(msg("name.length", length), m.rows() - offset,
                   [&](int r) { return distance(m.row(r), m.row(r + offset)); });
    };
    const std::vector<Curve> curves = {of(table.longer, table.long_length()),
                                       of(table.codes, table.shape.length)};
    std::vector<double> all = curves[0].y;
    all.insert(all.end(), curves[1].y.begin(), curves[1].y.end());
    const auto [low, high] = std::ranges::minmax(all);
    const double spread = high - low > rounding ? (high - low) / high : 0;
    if (spread <= worst.value) continue;
    worst = {
        .holds = spread <= negligible,
        .value = spread,
        .witness = {{"offset", offset}, {"least", low}, {"greatest", high}},
        .story = spread > 0 ? msg("story.spread", offset, low, high) : msg("story.no_spread", offset, high),
        .x_axis = msg("axis.position"),
        .y_axis = msg("axis.distance_to", offset),
        .curves = curves};
  }
  return worst;
}

Verdict shiftable(const Examined& table) {
  // Half of the rows must more than determine the map.
  const int enough_rows = 4 * table.shape.dim;
  const Matrix rows =
      existing_codes(*table.encoding, {std::max<int64_t>(table.shape.length, enough_rows), table.shape.dim});
  if (rows.rows() < 3)
    return {
        .holds = false, .value = 1, .story = msg("story.ends", rows.rows(), enough_rows), .ends_early = true};
  const AffineFit fit = fit_shift(rows);
  const size_t worst = std::ranges::max_element(fit.errors) - fit.errors.begin();
  return {.holds = fit.relative_residual < negligible,
          .value = fit.relative_residual,
          .witness = {{"position", fit.rows[worst]}, {"error", fit.errors[worst]}},
          .story = msg("story.affine", fit.relative_residual, fit.rows[worst], fit.errors[worst]),
          .x_axis = msg("axis.position"),
          .y_axis = msg("axis.distance"),
          .curves = {row_curve(msg("axis.step"), neighbour_distances(rows)),
                     {msg("name.miss"), fit.rows, fit.errors}}};
}

Verdict decays(const Examined& table) {
  constexpr int sampled_pairs = 256;
  return rises_by_band(table.codes.rows(), msg("axis.distance"), [&](int offset) {
    const int pairs = table.codes.rows() - offset;
    double sum = 0;
    int count = 0;
    for (int r = 0; r < pairs; r += odd_stride(pairs, sampled_pairs)) {
      sum += distance(table.codes.row(r), table.codes.row(r + offset));
      ++count;
    }
    return sum / count;
  });
}

}  // namespace

Examiner table_examiner(std::shared_ptr<const TableHook> encoding, Shape shape) {
  Matrix longer = existing_codes(*encoding, {longer_by * shape.length, shape.dim});
  Matrix codes = encoding->codes(shape);
  const auto examined = std::make_shared<const Examined>(Examined{.encoding = std::move(encoding),
                                                                  .shape = shape,
                                                                  .codes = std::move(codes),
                                                                  .longer = std::move(longer)});
  return [examined](Property property) {
    switch (property) {
      case Property::unique: return unique(*examined);
      case Property::stable: return stable(*examined);
      case Property::bounded: return bounded(*examined);
      case Property::extends: return extends(*examined);
      case Property::relative: return relative(*examined);
      case Property::shiftable: return shiftable(*examined);
      case Property::decays: return decays(*examined);
      case Property::smooth: return table_measures::smooth(*examined);
      case Property::varied: return table_measures::varied(*examined);
      case Property::keeps_meaning: return table_measures::keeps_meaning(*examined);
    }
    return not_applicable();
  };
}

}  // namespace poslab
