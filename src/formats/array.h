// Numbers from a user's file, in whatever form they were saved.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/limits.h"
#include "base/text.h"
#include "formats/files.h"
#include "numeric/matrix.h"

namespace poslab {

struct Array {
  std::vector<int64_t> shape;
  std::vector<float> values;  // row-major
  std::vector<Text> notes;    // what was passed over in reading it
  /// "before", "after", "cos", "sin" or "positions", where the file says that it is one of those.
  std::string role;
  /// The shape with its axes of size 1. The readers always set it.
  std::vector<int64_t> stored_shape;
  /// Of a shortened print-out: for each axis of `shape`, how many entries stand before its "...", or -1.
  std::vector<int64_t> cuts;
  bool has_more = false;  // its file holds other numbers, which were passed over

  /// The last axis as columns, and all the others as rows.
  ConstView view() const;
  Text shape_text() const;
};

/// One array, or two: vectors before and after rotation, or cosines and sines, which their positions may
/// follow. Axes of size 1 are dropped, unless they have a cut. A caller that needs every number checks
/// `cuts`. The content decides the format: .npy, .npz, safetensors, JSON, a print-out, CSV or TSV.
std::vector<Array> parse_arrays(std::string_view bytes, const std::string& name);
/// A file that is plainly past `most` numbers is refused before they are stored. The rest is the caller's to
/// check.
std::vector<Array> read_arrays(Files& files, const std::string& path, int64_t most = limits::table_cells);

inline constexpr std::string_view npy_magic = "\x93NUMPY";

// The readers of each format. `name` stands for the file in messages.
Array parse_npy(std::string_view bytes, const std::string& name);
/// How many numbers its header promises. 0 if `bytes` end before the header does.
int64_t npy_numbers(std::string_view bytes, const std::string& name);
Array parse_delimited(std::string_view text, const std::string& name);
std::vector<Array> parse_printed(std::string_view text, const std::string& name);

/// Also nan and inf, and the minus sign of typeset text.
std::optional<float> parse_cell(std::string_view text);
void check_array_size(double cells, const std::string& name);

}  // namespace poslab
