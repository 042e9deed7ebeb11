#include "analysis/similarity.h"

#include <cmath>

#include "numeric/kernels.h"

namespace poslab {
namespace {

// Many processors take a hundred times longer over a product that is subnormal, and WebAssembly cannot turn
// those off. So each row is brought near 1 by a power of two, which is exact, and loses what is too small to
// count beside its largest.
Matrix products_at_any_scale(ConstView table) {
  constexpr double negligible_share = 0x1p-50;
  Matrix scaled(table);
  std::vector<double> scales;
  for (int r = 0; r < table.rows; ++r) {
    int exponent = 0;
    (void)std::frexp(largest(table.row_block(r, 1)), &exponent);
    const double inverse = 1 / scales.emplace_back(std::ldexp(1.0, exponent));
    for (float& value : scaled.row(r)) {
      const double share = value * inverse;
      value = static_cast<float>(std::abs(share) < negligible_share ? 0 : share);
    }
  }
  Matrix products = product(scaled, scaled, {.transpose_b = true});
  for (int r = 0; r < table.rows; ++r) {
    for (int c = 0; c < table.rows; ++c)
      products(r, c) = static_cast<float>(products(r, c) * scales[r] * scales[c]);
  }
  return products;
}

}  // namespace

Matrix row_products(ConstView table, const std::vector<Pair>& pairs) {
  // A pair contributes sin a sin b + cos a cos b = cos(a - b).
  if (2 * std::ssize(pairs) == table.cols) return products_by_offset(table);
  return products_at_any_scale(table);
}

Matrix products_by_offset(ConstView table) {
  const int middle = table.rows - 1;
  std::vector<float> by_offset(2 * middle + 1);
  for (int k = 0; k <= middle; ++k) {
    by_offset[middle - k] = by_offset[middle + k] = static_cast<float>(dot(table.row(0), table.row(k)));
  }
  return Matrix(ConstView{&by_offset[middle], table.rows, table.rows, -1});
}

std::vector<float> distances_from_first(ConstView table) {
  std::vector<float> distances;
  for (int r = 0; r < table.rows; ++r)
    distances.push_back(static_cast<float>(distance(table.row(0), table.row(r))));
  return distances;
}

std::vector<float> neighbour_distances(ConstView table) {
  std::vector<float> steps;
  for (int r = 1; r < table.rows; ++r)
    steps.push_back(static_cast<float>(distance(table.row(r - 1), table.row(r))));
  return steps;
}

}  // namespace poslab
