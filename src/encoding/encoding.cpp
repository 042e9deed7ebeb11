#include "encoding/encoding.h"

#include "base/error.h"
#include "base/limits.h"
#include "encoding/waves.h"

namespace poslab {

void check_cells(Shape shape, int64_t most) {
  if (shape.length * shape.dim > most) fail("error.too_many_cells", shape.length, shape.dim, most);
}

int pair_holding(const std::vector<Pair>& pairs, int column) {
  for (int i = 0; i < std::ssize(pairs); ++i) {
    if (pairs[i].first == column || pairs[i].second == column) return i;
  }
  return 0;
}

Matrix bias_matrix(const BiasEncoding& encoding, Head head, int length) {
  const std::vector<float> by_offset = encoding.biases(head, length);
  // Each row is the one above, moved right by one.
  return Matrix(ConstView{&by_offset[length - 1], length, length, -1});
}

Matrix TableEncoding::table(Shape shape, int64_t start) const {
  check_cells(shape, limits::table_cells);
  return codes(shape, start, static_cast<int>(shape.length));
}

Matrix TableEncoding::codes(Shape shape, int64_t start, int count) const {
  if (const auto end = rows(); end && start + count > *end)
    fail("error.past_table", start + count - 1, *end, *end - 1);
  Matrix out(count, shape.dim);
  fill(out, start, shape);
  return out;
}

void TableEncoding::fill(View out, int64_t start, Shape shape) const {
  for (int r = 0; r < out.rows; ++r) {
    const auto position = static_cast<double>(start + r);
    for (int c = 0; c < out.cols; ++c) out(r, c) = static_cast<float>(code(position, c, shape));
  }
}

void TableEncoding::add_to_input(View x) const { add(table({x.rows, x.cols}), x); }

void RotaryEncoding::turn(View x, Places places) const {
  const int period = places.period > 0 ? places.period : x.rows;
  const std::vector<Pair> turning =
      pairs({places.length > 0 ? places.length : places.start + period, x.cols});
  const double size = gain();
  Waves waves(turning, static_cast<double>(places.start));
  for (int place = 0; place < period; ++place, waves.advance()) {
    if (!places.positions.empty()) waves.move_to(places.positions[place]);
    for (size_t i = 0; i < turning.size(); ++i) {
      const double cosine = size * waves.cos()[i];
      const double sine = (places.undo ? -size : size) * waves.sin()[i];
      for (int r = place; r < x.rows; r += period) {
        const double a = x(r, turning[i].first);
        const double b = x(r, turning[i].second);
        x(r, turning[i].first) = static_cast<float>(a * cosine - b * sine);
        x(r, turning[i].second) = static_cast<float>(a * sine + b * cosine);
      }
    }
  }
}

std::vector<float> BiasEncoding::biases(Head head, int length) const {
  std::vector<float> by_offset;
  for (int offset = 1 - length; offset < length; ++offset)
    by_offset.push_back(static_cast<float>(bias(offset, head)));
  return by_offset;
}

}  // namespace poslab
