#include "analysis/similarity.h"

#include "numeric/kernels.h"

namespace poslab {

Matrix row_products(ConstView table, const std::vector<Pair>& pairs) {
  // A pair contributes sin a sin b + cos a cos b = cos(a - b).
  if (2 * std::ssize(pairs) == table.cols) return products_by_offset(table);
  return product(table, table, {.transpose_b = true});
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
