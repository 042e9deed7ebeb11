// Numbers to and from text.
#pragma once

#include <numbers>
#include <optional>
#include <string>
#include <string_view>

namespace poslab {

inline constexpr double full_turn = 2 * std::numbers::pi;

/// For reading: `digits` significant digits, but whole numbers in full ("60611", "0.8415", "2.4e-7").
std::string format_number(double value, int digits = 4);

/// As people write it, with a true minus and commas between thousands: "131,072", "−0.97".
std::string format_fixed(double value, int decimals = 0);

/// The digits that `format_number` gave, with a true minus, and with commas too if `grouped`.
std::string as_written(std::string digits, bool grouped = true);

/// For storing: the fewest digits that read back as the same value.
std::string exact_number(double value);
std::string exact_number(float value);

/// "3.1 MB", in powers of 1000.
std::string format_bytes(double bytes);

/// To `digits` significant digits.
double round_to_digits(double value, int digits);

/// A finite decimal number that fills the whole text.
std::optional<double> parse_number(std::string_view text);

/// Whether `digits` are grouped as in 1,000,000: one to three that do not start with 0, and then three each.
bool is_in_thousands(std::string_view digits, char separator);

}  // namespace poslab
