#include "base/strings.h"

#include <algorithm>

namespace poslab {

std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string lowercase(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
  }
  return lower;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

std::vector<std::string_view> split_lines(std::string_view text) {
  return split(text, text.find('\n') == std::string_view::npos ? '\r' : '\n');
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string whole;
  for (size_t i = 0; i < parts.size(); ++i) whole.append(i ? separator : "").append(parts[i]);
  return whole;
}

bool is_among(std::string_view name, std::string_view names) {
  return !name.empty() && std::ranges::count(split(names, ' '), name) > 0;
}

std::string escape_markup(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    switch (c) {
      case '&': escaped += "&amp;"; break;
      case '<': escaped += "&lt;"; break;
      case '>': escaped += "&gt;"; break;
      case '"': escaped += "&quot;"; break;
      case '\'': escaped += "&#39;"; break;
      default: escaped += static_cast<unsigned char>(c) < ' ' ? ' ' : c;  // XML forbids control characters
    }
  }
  // It also forbids U+FFFE and U+FFFF, which become U+FFFD.
  for (const std::string_view forbidden : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"}) {
    for (size_t at = escaped.find(forbidden); at != std::string::npos; at = escaped.find(forbidden, at))
      escaped[at + 2] = '\xBD';
  }
  return escaped;
}

}  // namespace poslab
