#include "diagnosis/evidence.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <utility>

#include "base/error.h"
#include "base/limits.h"
#include "base/numbers.h"
#include "base/strings.h"
#include "base/unicode.h"

namespace poslab {
namespace {

int64_t position_from(std::optional<double> number, std::string_view typed) {
  if (!number || *number != std::floor(*number) || std::abs(*number) > limits::start)
    fail("error.position", excerpt(typed), limits::start);
  return static_cast<int64_t>(*number);
}

std::vector<int64_t> positions_in(const Array& array) {
  if (!array.cuts.empty()) fail("error.shortened", array.role);
  std::vector<int64_t> all;
  for (const float value : array.values) all.push_back(position_from(value, exact_number(value)));
  return all;
}

void check_axes(const std::string& axes) {
  const auto once = [&](char letter) {
    return std::ranges::count(std::string_view("bshd"), letter) == 1 && std::ranges::count(axes, letter) == 1;
  };
  if (!std::ranges::all_of(axes, once) || !once('s') || !once('d')) fail("error.axes", excerpt(axes));
}

// With one axis for each letter, and that of "d" last.
Array with_width_last(const Array& array, const std::string& axes) {
  std::vector<int64_t> shape = full_shape(array).size() == axes.size() ? full_shape(array) : array.shape;
  if (shape.size() != axes.size())
    fail("error.axes_count", axes, axes.size(), Array{.shape = full_shape(array)}.shape_text());
  const auto width_axis = shape.begin() + static_cast<ptrdiff_t>(axes.find('d'));
  const auto width = static_cast<size_t>(*width_axis);
  const auto inner =
      static_cast<size_t>(std::reduce(width_axis + 1, shape.end(), int64_t{1}, std::multiplies{}));
  Array moved = array;
  for (size_t block = 0; block < array.values.size(); block += width * inner) {
    for (size_t i = 0; i < width * inner; ++i)
      moved.values[block + i % inner * width + i / inner] = array.values[block + i];
  }
  std::rotate(width_axis, width_axis + 1, shape.end());
  moved.shape = moved.stored_shape = shape;
  std::erase(moved.shape, 1);
  if (moved.shape.empty()) moved.shape = {1};
  return moved;
}

}  // namespace

bool has_axes(const Spec& spec) {
  const std::string& name = spec.scheme().name;
  return name == "sinusoidal2d" || name == "rope2d" || name == "mrope";
}

int64_t MeantPositions::at(int batch, int row, int rows) const {
  if (listed.empty()) return start.value_or(guess) + row;
  return listed[(static_cast<size_t>(batch) * rows + row) % listed.size()];
}

void MeantPositions::take_as_coordinates(int axes) {
  coordinates = std::exchange(listed, {});
  std::span<const int64_t> shape = listed_shape;
  while (shape.size() > 2 && shape[0] == 1) shape = shape.subspan(1);
  if (shape.size() < 2 || shape[0] != axes) return;
  const bool is_one_batch_row = shape.size() == 3 && shape[1] == 1;
  if (shape.back() == axes && !is_one_batch_row) return;
  const std::vector<int64_t> by_axis = coordinates;
  const size_t tokens = by_axis.size() / axes;
  for (size_t i = 0; i < by_axis.size(); ++i) coordinates[i] = by_axis[i % axes * tokens + i / axes];
}

int64_t MeantPositions::extent(int rows) const {
  return listed.empty() ? start.value_or(guess) + rows : std::ranges::max(listed) + 1;
}

std::vector<int64_t> parse_positions(std::string_view text) {
  constexpr int64_t most_positions = int64_t{1} << 22;
  std::string spaced = to_half_width(text);
  std::ranges::replace_if(
      spaced, [](char c) { return std::ranges::count(std::string_view(",;[]()\t\r\n"), c) > 0; }, ' ');
  std::vector<int64_t> all;
  for (const std::string_view word : split(spaced, ' ')) {
    if (word.empty()) continue;
    const size_t dots = word.find("..");
    const int64_t first = position_from(parse_number(word.substr(0, dots)), word);
    const int64_t last = dots == word.npos ? first : position_from(parse_number(word.substr(dots + 2)), word);
    if (std::ssize(all) + std::abs(last - first) >= most_positions)
      fail("error.too_many_items", "positions", most_positions);
    for (int64_t position = first; position != last; position += first < last ? 1 : -1)
      all.push_back(position);
    all.push_back(last);
  }
  return all;
}

Specimen specimen_of(const Evidence& evidence, std::vector<Array>& storage) {
  Specimen specimen{.meant = {.listed = evidence.positions, .start = evidence.start, .grid = evidence.grid},
                    .axes = lowercase(trim(evidence.axes))};
  for (const Array& array : evidence.arrays) {
    if (array.role != "positions" || evidence.arrays.size() == 1) {
      specimen.arrays.push_back(&array);
    } else if (evidence.positions.empty()) {
      specimen.meant.listed = positions_in(array);
      specimen.meant.listed_shape = full_shape(array);
    }
  }
  if (specimen.arrays.empty() || specimen.arrays.size() > 2)
    fail("error.array_count", evidence.arrays.size());
  if (evidence.start && !specimen.meant.listed.empty()) fail("error.start_and_positions");
  const Array& first = *specimen.arrays.front();
  const Array& last = *specimen.arrays.back();
  if (first.shape != last.shape || first.cuts != last.cuts)
    fail("error.pair_shapes", first.shape_text(), last.shape_text());
  if (specimen.axes.empty()) return specimen;

  check_axes(specimen.axes);
  if (specimen.axes.ends_with('d') && full_shape(first).size() == specimen.axes.size()) return specimen;
  if (!first.cuts.empty()) fail("error.shortened", "axes");
  storage.reserve(specimen.arrays.size());
  for (const Array*& array : specimen.arrays)
    array = &storage.emplace_back(with_width_last(*array, specimen.axes));
  std::erase(specimen.axes, 'd');
  specimen.axes += 'd';
  return specimen;
}

const std::vector<int64_t>& full_shape(const Array& array) {
  return array.stored_shape.empty() ? array.shape : array.stored_shape;
}

bool is_complex(const Array& array) { return array.shape.size() > 2 && full_shape(array).back() == 2; }

std::vector<int64_t> real_shape(const Specimen& specimen) {
  std::vector<int64_t> shape = full_shape(*specimen.arrays[0]);
  if (is_complex(*specimen.arrays[0]) && specimen.axes.empty()) {
    shape.pop_back();
    shape.back() *= 2;
  }
  return shape;
}

ConstView rows_of(const Array& array, const std::vector<int64_t>& shape) {
  const auto cols = static_cast<int>(shape.back());
  return {array.values.data(), static_cast<int>(array.values.size()) / cols, cols, cols};
}

}  // namespace poslab
