// Numbers as spreadsheets write them: 1,234.5, 1.234,5 or 1 234,5.
#pragma once

#include <optional>
#include <string>

namespace poslab {

/// "1,000" means one or a thousand, and only the other cells of its file can tell which.
class DecimalStyle {
 public:
  void learn_from(const std::string& cell);
  /// A number with a decimal point and no groups, and any other cell as it is. Nothing if it is ambiguous.
  std::optional<std::string> plain(const std::string& cell) const;

 private:
  bool has_point_ = false;
  bool has_comma_ = false;
};

}  // namespace poslab
