#include "analysis/affine_fit.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "numeric/random.h"

namespace poslab {
namespace {

using Column = std::vector<double>;  // the fitted rows first, then the held-out ones

double inner(const Column& a, const Column& b, size_t count) {
#pragma clang fp reassociate(on)
  double sum = 0;
  for (size_t i = 0; i < count; ++i) sum += a[i] * b[i];
  return sum;
}

void normalize(Column& column, size_t fitted) {
  const double norm = std::sqrt(inner(column, column, fitted));
  for (double& value : column) value = norm > 0 ? value / norm : 0;
}

void remove(const Column& direction, Column& column, size_t fitted) {
  const double amount = inner(direction, column, fitted);
  for (size_t i = 0; i < column.size(); ++i) column[i] -= amount * direction[i];
}

// Modified Gram-Schmidt with pivoting, since slow sinusoids are nearly collinear. Inner products see only the
// fitted rows, and the held-out rows ride along, so what is left of a target there is the map's error.
void project_out(std::vector<Column> inputs, std::vector<Column>& targets, size_t fitted) {
  constexpr double float_noise = 1e-6;
  for (Column& input : inputs) normalize(input, fitted);
  while (!inputs.empty()) {
    std::vector<double> sizes;
    for (const Column& input : inputs) sizes.push_back(inner(input, input, fitted));
    const auto best = std::ranges::max_element(sizes) - sizes.begin();
    if (sizes[best] < float_noise * float_noise) return;
    Column direction = std::move(inputs[best]);
    inputs.erase(inputs.begin() + best);
    normalize(direction, fitted);
    for (Column& column : inputs) remove(direction, column, fitted);
    for (Column& column : targets) remove(direction, column, fitted);
  }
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
  project_out(std::move(inputs), targets, fitted);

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
