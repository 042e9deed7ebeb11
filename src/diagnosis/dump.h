// An array read as batch rows and heads, each with a row for every position.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "diagnosis/diagnosis.h"
#include "diagnosis/noise.h"

namespace poslab {

/// One head of one batch row: positions x width.
struct Slice {
  ConstView before;  // absent where the numbers are themselves cosines and sines
  ConstView after;
  Noise noise;
  double relative_error = 0;  // of a rotated pair, as a share of its length
  double absolute_error = 0;

  Slice(ConstView vectors, ConstView result, const Noise& stored);

  int rows() const { return after.rows; }
  int cols() const { return after.cols; }
  bool is_rotation() const { return before.data != nullptr; }
  /// How far rounding may move either number of a rotated pair of this `length`.
  double tolerance(double length) const { return relative_error * length + absolute_error; }
  Slice row_block(int first, int count) const;
  Slice col_block(int first, int count) const;
  bool is_unchanged() const;
};

struct Dump {
  struct Extent {
    int size;
    ptrdiff_t stride;
  };

  Subject subject;
  Slice first;
  std::vector<Extent> batch_axes, head_axes;
  int sequence_axis = 0;  // in the shape as it was stored
  bool is_rare = false;   // one token on the first of four axes, which is far more often the batch

  int batches() const;
  int heads() const;
  int rows() const { return first.rows(); }
  int cols() const { return first.cols(); }
  Slice slice(int batch, int head) const;
  bool is_unchanged() const;
  /// To assume, where the axes could be read in another order.
  Text axes_note() const { return msg("assumed.axes", sequence_axis, rows()); }
};

/// Each way to read the axes that the positions and `specimen.axes` allow, the usual one first. `whole` has
/// the last axis of `shape` as its columns, and all the others as its rows.
std::vector<Dump> axis_orders(Subject subject, const Slice& whole, const std::vector<int64_t>& shape,
                              const Specimen& specimen);

}  // namespace poslab
