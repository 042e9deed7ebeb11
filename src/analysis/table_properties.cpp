// The properties of a table of codes. docs/properties.md states each measure and threshold.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "analysis/affine_fit.h"
#include "analysis/nearest.h"
#include "analysis/properties.h"
#include "analysis/similarity.h"
#include "base/error.h"
#include "base/limits.h"
#include "numeric/kernels.h"
#include "numeric/random.h"

namespace poslab {
namespace {

struct Subject {
  std::shared_ptr<const TableEncoding> encoding;
  Shape shape;
  Matrix codes;
  Matrix longer;  // made for ten times the length, as far as its codes exist

  int64_t long_length() const { return longer_by * shape.length; }
};

// The codes for `shape`, up to the end of the table or the first value that is not a number.
Matrix existing_codes(const TableEncoding& encoding, Shape shape) {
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

Curve curve(const Text& name, int count, const std::function<double(int)>& at) {
  Curve made{name};
  for (int i = 0; i < count; ++i) {
    made.x.push_back(i);
    made.y.push_back(at(i));
  }
  return made;
}

Curve row_curve(const Text& name, std::span<const float> row) {
  return curve(name, static_cast<int>(row.size()), [row](int c) { return row[c]; });
}

Verdict two_rows(const Matrix& table, RowPair pair, bool holds, double value, const Text& story) {
  const auto of = [&](int64_t row) {
    return row_curve(msg("name.position", row), table.row(static_cast<int>(row)));
  };
  return {holds,
          value,
          {{"first", pair.first}, {"second", pair.second}, {"distance", pair.distance}},
          story,
          msg("axis.column"),
          msg("axis.value"),
          {of(pair.first), of(pair.second)}};
}

Verdict unique(const Subject& s) {
  const RowPair pair = closest_rows(s.codes);
  return two_rows(s.codes, pair, pair.distance > same_code, pair.distance,
                  msg("story.closest", pair.first, pair.second, pair.distance));
}

Verdict stable(const Subject& s) {
  const int shared = std::min(s.codes.rows(), s.longer.rows());
  double worst = 0;
  std::pair<int, int> cell = {0, 0};
  for (int r = 0; r < shared; ++r) {
    for (int c = 0; c < s.shape.dim; ++c) {
      const double change = std::abs(static_cast<double>(s.codes(r, c)) - s.longer(r, c));
      if (change > worst) std::tie(worst, cell) = std::pair(change, std::pair(r, c));
    }
  }
  const auto [row, column] = cell;
  const auto of = [&](const Matrix& m, int64_t length) {
    return curve(msg("name.length", length), shared, [&](int r) { return m(r, column); });
  };
  const Text story = shared < s.codes.rows() ? msg("story.ends", shared, s.long_length())
                     : worst <= same_code    ? msg("story.same_codes", s.shape.length, s.long_length(), worst)
                                             : msg("story.changed", row, s.codes(row, column), s.shape.length,
                                                   s.longer(row, column), s.long_length());
  return {shared == s.codes.rows() && worst <= same_code,
          worst,
          {{"position", row}, {"column", column}},
          story,
          msg("axis.position"),
          msg("name.column", column),
          {of(s.codes, s.shape.length), of(s.longer, s.long_length())}};
}

Curve magnitudes(const Matrix& m, int64_t length) {
  return curve(msg("name.length", length), m.rows(),
               [&](int r) { return largest(m.view().row_block(r, 1)); });
}

Verdict bounded(const Subject& s) {
  const double near = largest(s.codes);
  const double far = largest(s.longer);
  const Text story = msg("story.largest", near, s.shape.length, far, s.longer.rows());
  return {far < 2 * near || far == 0,
          near > 0 ? far / near : far,
          {{"largest", near}, {"largest_when_longer", far}},
          story,
          msg("axis.position"),
          msg("axis.magnitude"),
          {magnitudes(s.longer, s.long_length()), magnitudes(s.codes, s.shape.length)}};
}

Verdict extends(const Subject& s) {
  if (const auto pair = first_collision(s.longer, same_code)) {
    return two_rows(s.longer, *pair, false, static_cast<double>(pair->second),
                    msg("story.collide", pair->first, pair->second));
  }
  const int reach = s.longer.rows();
  const bool holds = reach == s.long_length();
  Curve steps = row_curve(msg("axis.step"), neighbour_distances(s.longer));
  return {holds,
          static_cast<double>(reach),
          {{"positions", reach}},
          holds ? msg("story.all_differ", reach) : msg("story.ends", reach, s.long_length()),
          msg("axis.position"),
          msg("axis.step"),
          {steps}};
}

Verdict relative(const Subject& s) {
  const double rounding = 2e-7 * largest(s.longer) * std::sqrt(s.shape.dim);
  Verdict worst{.value = -1};
  for (int offset = 1; offset < s.shape.length; offset += 1 + offset / 3) {
    const auto of = [&](const Matrix& m, int64_t length) {
      return curve(msg("name.length", length), m.rows() - offset,
                   [&](int r) { return distance(m.row(r), m.row(r + offset)); });
    };
    const std::vector<Curve> curves = {of(s.longer, s.long_length()), of(s.codes, s.shape.length)};
    std::vector<double> all = curves[0].y;
    all.insert(all.end(), curves[1].y.begin(), curves[1].y.end());
    const auto [low, high] = std::ranges::minmax(all);
    const double spread = high - low > rounding ? (high - low) / high : 0;
    if (spread <= worst.value) continue;
    worst = {spread <= 1e-3,
             spread,
             {{"offset", offset}, {"least", low}, {"greatest", high}},
             spread > 0 ? msg("story.spread", offset, low, high) : msg("story.no_spread", offset, high),
             msg("axis.position"),
             msg("axis.distance_to", offset),
             curves};
  }
  return worst;
}

Verdict shiftable(const Subject& s) {
  const Matrix rows =
      existing_codes(*s.encoding, {std::max<int64_t>(s.shape.length, int64_t{4} * s.shape.dim), s.shape.dim});
  if (rows.rows() < 3) return {false, 1, {}, msg("story.ends", rows.rows(), 4 * s.shape.dim)};
  const AffineFit fit = fit_shift(rows);
  const size_t worst = std::ranges::max_element(fit.errors) - fit.errors.begin();
  return {fit.relative_residual < 1e-3,
          fit.relative_residual,
          {{"position", fit.rows[worst]}, {"error", fit.errors[worst]}},
          msg("story.affine", fit.relative_residual, fit.rows[worst], fit.errors[worst]),
          msg("axis.position"),
          msg("axis.distance"),
          {row_curve(msg("axis.step"), neighbour_distances(rows)), {msg("name.miss"), fit.rows, fit.errors}}};
}

Verdict decays(const Subject& s) {
  return rises_by_band(s.codes.rows(), msg("axis.distance"), [&](int offset) {
    const int pairs = s.codes.rows() - offset;
    double sum = 0;
    int count = 0;
    for (int r = 0; r < pairs; r += pairs / 512 * 2 + 1, ++count)
      sum += distance(s.codes.row(r), s.codes.row(r + offset));
    return sum / count;
  });
}

struct Jump {
  double size = 0;
  double position = 0;
  int column = 0;
};

// Narrows down on the steepest place between `from` and the next position. Only a jump survives that.
Jump jump_after(const Subject& s, double from, int column) {
  constexpr int parts = 4;
  Jump jump{0, from, column};
  for (int round = 0; round < 15; ++round) {
    const double width = std::pow(parts, -round - 1);
    const double start = std::exchange(jump, {0, jump.position, column}).position;
    double before = s.encoding->code(start, column, s.shape);
    for (int part = 0; part < parts; ++part) {
      const double after = s.encoding->code(start + (part + 1) * width, column, s.shape);
      if (!fits_float(after)) return {2.0 * largest(s.codes) + 1, start + (part + 1) * width, column};
      if (std::abs(after - before) > jump.size)
        jump = {std::abs(after - before), start + part * width, column};
      before = after;
    }
  }
  return jump;
}

Verdict smooth(const Subject& s) {
  const bool between = s.encoding->continuous();
  Jump worst;
  for (int c = 0; c < s.shape.dim; ++c) {
    const auto step = [&](int r) { return std::abs(static_cast<double>(s.codes(r + 1, c)) - s.codes(r, c)); };
    int steepest = 0;
    for (int r = 1; r + 1 < s.codes.rows(); ++r) steepest = step(r) > step(steepest) ? r : steepest;
    for (const int r : {steepest, 0, 1, s.codes.rows() / 2, s.codes.rows() - 2}) {
      const Jump jump = between ? jump_after(s, r, c) : Jump{step(r), static_cast<double>(r), c};
      if (jump.size > worst.size) worst = jump;
    }
  }
  const bool holds = between && worst.size <= 1e-3 * largest(s.codes);
  const double first = std::max(0.0, std::min<double>(std::floor(worst.position) - 3, s.codes.rows() - 8));
  Curve fine{msg("name.column", worst.column)};
  for (int i = 0; i <= 40 * std::min(7, s.codes.rows() - 1); ++i) {
    fine.x.push_back(first + i / 40.0);
    fine.y.push_back(
        s.encoding->code(between ? fine.x.back() : std::floor(fine.x.back()), worst.column, s.shape));
  }
  const Text story =
      holds ? msg("story.smooth", worst.column)
            : msg(between ? "story.jump" : "story.whole_only", worst.column, worst.size, worst.position);
  return {holds, worst.size,           {{"position", worst.position}, {"column", worst.column}},
          story, msg("axis.position"), msg("axis.value"),
          {fine}};
}

Verdict varied(const Subject& s) {
  const Matrix columns = transposed(s.codes);
  const int dim = s.shape.dim;
  const auto same = [](float a, float b) { return std::abs(a - b) <= same_code; };
  std::vector<double> spans;
  int constant = 0;
  int twinned = 0;
  for (int c = 0; c < dim; ++c) {
    const auto [low, high] = std::ranges::minmax(columns.row(c));
    spans.push_back(static_cast<double>(high) - low);
    bool has_twin = false;
    for (int other = 0; other < dim && !has_twin && !same(low, high); ++other) {
      has_twin = other != c && std::ranges::equal(columns.row(c), columns.row(other), same);
    }
    constant += same(low, high) ? 1 : 0;
    twinned += has_twin ? 1 : 0;
  }
  const int own = dim - constant - twinned;
  const int middle = std::min(5, s.codes.rows() - 1);
  return {2 * own > dim,
          static_cast<double>(own) / dim,
          {{"constant", constant}, {"copies", twinned}},
          msg("story.columns", dim, constant, twinned, own, middle,
              std::ranges::count(s.codes.row(middle), 0.0F)),
          msg("axis.column"),
          msg("axis.value"),
          {curve(msg("name.span"), dim, [&](int c) { return spans[c]; }),
           row_curve(msg("name.position", middle), s.codes.row(middle))}};
}

Verdict keeps_meaning(const Subject& s) {
  constexpr int count = 1000;
  const Matrix words = Random(0).stream("meaning").normal(count, s.shape.dim);
  const auto position = [&](int word) { return word * s.codes.rows() / count; };
  Matrix placed = words;
  std::vector<double> halves;  // the nearest word is the one with the largest x.e - |e|^2 / 2
  for (int w = 0; w < count; ++w) {
    add(s.codes.view().row_block(position(w), 1), placed.view().row_block(w, 1));
    halves.push_back(dot(words.row(w), words.row(w)) / 2);
  }
  const Matrix products = product(placed, words, {.transpose_b = true});

  int kept = 0;
  std::tuple<double, int, int> worst = {std::numeric_limits<double>::infinity(), 0,
                                        1};  // margin, word, rival
  for (int w = 0; w < count; ++w) {
    const auto score = [&](int other) { return products(w, other) - halves[other]; };
    int rival = w == 0 ? 1 : 0;
    for (int other = 0; other < count; ++other)
      rival = other != w && score(other) > score(rival) ? other : rival;
    kept += score(w) > score(rival) ? 1 : 0;
    worst = std::min(worst, {score(w) - score(rival), w, rival});
  }
  const auto [margin, word, rival] = worst;
  return {100 * kept >= 99 * count,
          static_cast<double>(kept) / count,
          {{"word", word}, {"position", position(word)}, {"rival", rival}},
          msg("story.meaning", kept, word, position(word), distance(placed.row(word), words.row(word)),
              distance(placed.row(word), words.row(rival)), rival),
          msg("axis.column"),
          msg("axis.value"),
          {row_curve(msg("name.word", word), words.row(word)),
           row_curve(msg("name.word_with_code"), placed.row(word))}};
}

}  // namespace

Examiner table_examiner(std::shared_ptr<const TableEncoding> encoding, Shape shape) {
  Matrix longer = existing_codes(*encoding, {longer_by * shape.length, shape.dim});
  Matrix codes = encoding->table(shape);
  const auto subject = std::make_shared<const Subject>(
      Subject{std::move(encoding), shape, std::move(codes), std::move(longer)});
  return [subject](std::string_view property) {
    constexpr std::array measures = {unique,    stable, bounded, extends, relative,
                                     shiftable, decays, smooth,  varied,  keeps_meaning};
    return measures.at(std::ranges::find(property_names, property) - property_names.begin())(*subject);
  };
}

}  // namespace poslab
