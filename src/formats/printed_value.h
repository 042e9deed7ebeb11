// One value, as programs print it.
#pragma once

#include <optional>
#include <string_view>

#include "formats/array.h"

namespace poslab {

struct PrintedValue {
  float real = 0;
  std::optional<float> imaginary;
  bool is_flag = false;   // True or False
  bool is_whole = false;  // written with digits alone, as an index or a size is
};

/// Removes the value at the front of `text`, if one is there: 0.5, 0.5f, True, 1+2j or np.float32(0.5).
std::optional<PrintedValue> take_value(std::string_view& text);
/// What stands before the next space, comma or bracket. At least one byte, unless `text` is empty.
std::string_view first_word(std::string_view text);
/// "...", or another mark for entries that were left out.
bool is_ellipsis(std::string_view word);

/// The values of one array, which may turn out to be complex.
class PrintedValues {
 public:
  /// False if it would mix True or False with numbers.
  bool add(const PrintedValue& value);
  int64_t size() const { return std::ssize(reals_); }
  bool are_whole() const { return are_whole_; }
  /// Complex numbers get a last axis of 2.
  Array shaped(std::vector<int64_t> shape, std::vector<int64_t> cuts) &&;

 private:
  std::vector<float> reals_;
  std::vector<float> imaginaries_;  // up to the last that was written
  bool are_whole_ = true;
  bool are_flags_ = false;
};

}  // namespace poslab
