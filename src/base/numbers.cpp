#include "base/numbers.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "base/strings.h"

namespace poslab {
namespace {

using Buffer = std::array<char, 40>;

std::string printed(const char* format, int precision, double value) {
  Buffer buffer{};
  std::snprintf(buffer.data(), buffer.size(), format, precision, value);
  return buffer.data();
}

// printf writes 2.4e-07 and 1e+20.
std::string with_plain_exponent(std::string number) {
  const size_t e = number.find('e');
  if (e == std::string::npos) return number;
  return number.substr(0, e + 1) + std::to_string(std::stoi(number.substr(e + 1)));
}

}  // namespace

std::string format_number(double value, int digits) {
  if (std::isnan(value)) return "NaN";
  if (std::isinf(value)) return value < 0 ? "-∞" : "∞";
  if (value == 0) return "0";
  const double size = std::abs(value);
  const bool in_full = size >= std::pow(10.0, digits) - 0.5 && size < 1e12;
  return in_full ? printed("%.*f", 0, value) : with_plain_exponent(printed("%.*g", digits, value));
}

std::string format_fixed(double value, int decimals) {
  const double size = std::abs(value);
  const std::string digits = size < 1e15 ? printed("%.*f", decimals, size) : format_number(size);
  const bool shows_zero = digits.find_first_not_of("0.") == std::string::npos;
  return as_written(value < 0 && !shows_zero ? "-" + digits : digits);
}

std::string as_written(std::string digits, bool grouped) {
  if (digits.starts_with('-')) return "−" + as_written(digits.substr(1), grouped);
  const size_t whole_digits = std::min(digits.find_first_not_of("0123456789"), digits.size());
  for (size_t end = whole_digits; grouped && end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

// std::to_chars finds the fewest digits by itself, but its tables for double would add 52 KB to the page.
std::string exact_number(double value) {
  for (int digits = 1; digits < 17; ++digits) {
    std::string text = format_number(value, digits);
    if (std::strtod(text.c_str(), nullptr) == value) return text;
  }
  return format_number(value, 17);
}

std::string exact_number(float value) {
  Buffer buffer{};
  return {buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), value).ptr};
}

std::string format_bytes(double bytes) {
  for (const char* unit : {" B", " KB", " MB"}) {
    if (bytes < 999.5) return format_number(bytes, bytes < 10 ? 2 : 3) + unit;
    bytes /= 1000;
  }
  return format_number(bytes, 3) + " GB";
}

double round_to_digits(double value, int digits) {
  return std::strtod(printed("%.*g", digits, value).c_str(), nullptr);
}

std::optional<double> parse_number(std::string_view text) {
  const std::string digits(trim(text));
  if (digits.empty() || digits.find_first_not_of("0123456789+-.eE") != std::string::npos) return {};
  char* end = nullptr;
  const double value = std::strtod(digits.c_str(), &end);
  if (*end != '\0' || !std::isfinite(value)) return {};
  return value;
}

bool is_in_thousands(std::string_view digits, char separator) {
  const std::vector<std::string_view> groups = split(digits, separator);
  const auto is_full = [](std::string_view group) { return group.size() == 3; };
  return !groups[0].empty() && groups[0].size() <= 3 && groups[0][0] != '0' &&
         std::all_of(groups.begin() + 1, groups.end(), is_full);
}

}  // namespace poslab
