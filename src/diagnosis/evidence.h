// A user's numbers, and what the user says that they should be.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "encoding/spec.h"
#include "formats/array.h"
#include "pretrained/positions.h"

namespace poslab {

struct Evidence {
  /// One, or vectors before and after rotation, or cosines and sines. Another may hold their positions.
  std::vector<Array> arrays;
  std::optional<int64_t> start;         // the position of the first row
  std::optional<Spec> expected;         // the encoding that was meant
  std::optional<ModelPositions> model;  // or else what a config says of it
  std::vector<int64_t> positions;       // of each row: in one sequence, or in each batch row in turn
  std::string axes;                     // as in "bshd": batch, sequence, head and width
  GridSizes grid;                       // whose cells the rows are, flattened by rows
};

/// Whether it is one of the schemes over several axes, even with a single one.
bool has_axes(const Spec& spec);

/// One encoding to hold the numbers to.
struct Expectation {
  Spec spec;
  LayerPositions layers;  // what a config adds: widths, sources and assumptions
  double scale = 1;       // on top of the spec's own
};

/// Where the rows were meant to stand.
struct MeantPositions {
  std::vector<int64_t> listed;
  std::optional<int64_t> start;
  int64_t guess = 0;                  // the start to try first, if neither is given
  std::vector<int64_t> listed_shape;  // if they came as an array
  // For a scheme over several axes, one of these.
  GridSizes grid;
  std::vector<int64_t> coordinates;  // tokens x axes

  bool is_given() const { return start || !listed.empty(); }
  /// Moves `listed` to `coordinates`. An array may have its axes first, as Transformers' `position_ids` do.
  void take_as_coordinates(int axes);
  /// Of one row, in sequences of `rows`.
  int64_t at(int batch, int row, int rows) const;
  /// One past the largest.
  int64_t extent(int rows) const;
};

/// The evidence, checked, with the width as the last axis and the positions taken out of the arrays.
struct Specimen {
  std::vector<const Array*> arrays;  // one or two
  MeantPositions meant;
  std::string axes;
};

/// Reads "0, 1, 2" and "0..7", with any brackets and semicolons around them.
std::vector<int64_t> parse_positions(std::string_view text);

/// `storage` holds any array that had to be rearranged.
Specimen specimen_of(const Evidence& evidence, std::vector<Array>& storage);

/// With its axes of size 1.
const std::vector<int64_t>& full_shape(const Array& array);
/// Whether it may be ... x pairs x 2, as complex numbers are held.
bool is_complex(const Array& array);
/// The same, with complex numbers as adjacent columns.
std::vector<int64_t> real_shape(const Specimen& specimen);
/// The last axis of `shape` as columns, and all the others as rows.
ConstView rows_of(const Array& array, const std::vector<int64_t>& shape);

}  // namespace poslab
