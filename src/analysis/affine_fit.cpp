#include "analysis/affine_fit.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "numeric/random.h"

namespace poslab {
namespace {

using Column = std::vector<double>;  // the fitted rows first, then the held-out ones

// These loops are long, so a copy of them at each call would only add to the download.
[[gnu::noinline]] double inner(const Column& a, const Column& b, size_t count) {
#pragma clang fp reassociate(on)
  double sum = 0;
  for (size_t i = 0; i < count; ++i) sum += a[i] * b[i];
  return sum;
}

[[gnu::noinline]] void normalize(Column& column, size_t fitted) {
  const double norm = std::sqrt(inner(column, column, fitted));
  for (double& value : column) value = norm > 0 ? value / norm : 0;
}

[[gnu::noinline]] void remove(const Column& direction, Column& column, size_t fitted) {
  const double amount = inner(direction, column, fitted);
  for (size_t i = 0; i < column.size(); ++i) column[i] -= amount * direction[i];
}

// Each direction is read once for several columns, which stay in the cache meanwhile.
[[gnu::noinline]] void remove_all(std::span<const Column> directions, std::span<Column> columns,
                                  size_t fitted) {
  constexpr size_t at_once = 8;
  for (size_t first = 0; first < columns.size(); first += at_once) {
    for (const Column& direction : directions) {
      for (Column& column : columns.subspan(first, std::min(at_once, columns.size() - first)))
        remove(direction, column, fitted);
    }
  }
}

// Modified Gram-Schmidt with pivoting, since slow sinusoids are nearly collinear. Inner products see only the
// fitted rows, and the held-out rows ride along, so what is left of a target there is the map's error.
std::vector<Column> directions_of(std::vector<Column> inputs, size_t fitted) {
  constexpr double float_noise = 1e-6;
  struct Candidate {
    Column column;
    double size;         // squared, as last measured: it only shrinks
    size_t removed = 0;  // so many of the directions
  };
  std::vector<Candidate> left;
  for (Column& input : inputs) {
    normalize(input, fitted);
    const double size = inner(input, input, fitted);
    left.push_back({std::move(input), size});
  }
  std::vector<Column> directions;
  while (!left.empty()) {
    const auto best = std::ranges::max_element(left, {}, &Candidate::size);
    if (best->size < float_noise * float_noise) break;
    // A column catches up only when it may be the next.
    if (best->removed < directions.size()) {
      remove_all(std::span(directions).subspan(best->removed), {&best->column, 1}, fitted);
      best->removed = directions.size();
      best->size = inner(best->column, best->column, fitted);
      continue;
    }
    normalize(directions.emplace_back(std::move(best->column)), fitted);
    left.erase(best);
  }
  return directions;
}

}  // namespace

AffineFit fit_shift(ConstView table, int shift) {
  std::vector<int> rows = Random(0).stream("shift").permutation(table.rows - shift);
  const size_t fitted = (rows.size() + 1) / 2;
  std::ranges::sort(std::span(rows).subspan(fitted));
  std::vector<Column> inputs(table.cols);
  std::vector<Column> targets(table.cols);
  for (int c = 0; c < table.cols; ++c) {
    for (const int row : rows) {
      inputs[c].push_back(table(row, c));
      targets[c].push_back(table(row + shift, c));
    }
  }
  inputs.emplace_back(rows.size(), 1);
  remove_all(directions_of(std::move(inputs), fitted), targets, fitted);

  AffineFit fit;
  double missed = 0;
  double size = 0;
  for (size_t i = fitted; i < rows.size(); ++i) {
    double error = 0;
    for (const Column& target : targets) error += target[i] * target[i];
    fit.rows.push_back(rows[i]);
    fit.errors.push_back(std::sqrt(error));
    missed += error;
    size += dot(table.row(rows[i] + shift), table.row(rows[i] + shift));
  }
  fit.relative_residual = size > 0 ? std::sqrt(missed / size) : std::sqrt(missed);
  return fit;
}

}  // namespace poslab
