#include "formats/decimal_style.h"

#include <algorithm>

#include "base/numbers.h"
#include "base/unicode.h"
#include "formats/array.h"

namespace poslab {
namespace {

bool is_grouped(std::string_view whole, char separator) {
  if (whole.starts_with('-') || whole.starts_with('+')) whole.remove_prefix(1);
  return whole.find_first_not_of(std::string("0123456789") + separator) == std::string_view::npos &&
         is_in_thousands(whole, separator);
}

// The plain form of `cell`, if it is a number where decimals follow `mark`.
std::optional<std::string> read_with_mark(const std::string& cell, char mark) {
  constexpr size_t longest = 400;  // any double, written out
  if (cell.size() > longest) return {};
  const std::string text = to_half_width(cell);
  const size_t at = std::min(text.find(mark), text.size());
  std::string number = text.substr(0, at);
  if (const size_t gap = number.find_first_of(",. '"); gap != std::string::npos) {
    const char separator = number[gap];
    if (!is_grouped(number, separator)) return {};
    std::erase(number, separator);
  }
  if (at < text.size()) number += "." + text.substr(at + 1);
  return parse_cell(number) ? std::optional(number) : std::nullopt;
}

}  // namespace

void DecimalStyle::learn_from(const std::string& cell) {
  const bool by_point = read_with_mark(cell, '.').has_value();
  const bool by_comma = read_with_mark(cell, ',').has_value();
  has_point_ = has_point_ || (by_point && !by_comma);
  has_comma_ = has_comma_ || (by_comma && !by_point);
}

std::optional<std::string> DecimalStyle::plain(const std::string& cell) const {
  if (!has_comma_ && cell.find_first_not_of("0123456789+-.eE") == std::string::npos) return cell;
  const auto by_point = read_with_mark(cell, '.');
  const auto by_comma = read_with_mark(cell, ',');
  if (!by_point || !by_comma || by_point == by_comma) return by_point.value_or(by_comma.value_or(cell));
  if (has_point_ != has_comma_) return has_point_ ? by_point : by_comma;
  return cell.find('.') != std::string::npos ? by_point : std::nullopt;
}

}  // namespace poslab
