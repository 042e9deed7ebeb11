// Byte-string helpers that the standard library lacks.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace poslab {

std::string_view trim(std::string_view text);
std::string lowercase(std::string_view text);  // ASCII only

/// The pieces between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);
/// At each LF, or at each CR in a text that has no LF. The CR of a CRLF stays on its line.
std::vector<std::string_view> split_lines(std::string_view text);
std::string join(const std::vector<std::string>& parts, std::string_view separator);

/// Whether `name` is one of `names`, which have spaces between.
bool is_among(std::string_view name, std::string_view names);

/// Safe as text or as a quoted attribute, in XML and in HTML.
std::string escape_markup(std::string_view text);

}  // namespace poslab
