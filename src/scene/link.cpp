#include "scene/link.h"

#include <cctype>
#include <charconv>

#include "base/error.h"
#include "base/limits.h"
#include "base/strings.h"

namespace poslab {
namespace {

constexpr std::string_view version = "1";

void check_size(std::string_view link) {
  if (link.size() > limits::link_bytes) fail("error.link_too_long", link.size(), limits::link_bytes);
}

// Brackets are escaped too: Markdown and chat programs end a link at ")".
std::string encode(std::string_view text) {
  constexpr std::string_view hex = "0123456789ABCDEF";
  std::string encoded;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if ((byte < 0x80 && std::isalnum(byte)) || c == '-' || c == '.' || c == '_' || c == ',') {
      encoded += c;
    } else {
      encoded += {'%', hex[byte / 16], hex[byte % 16]};
    }
  }
  return encoded;
}

// "+" is a space, as URLSearchParams writes it.
std::string decode(std::string_view text) {
  std::string decoded;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] != '%') {
      decoded += text[i] == '+' ? ' ' : text[i];
      continue;
    }
    const std::string_view digits = text.substr(i + 1, 2);
    const char* end = digits.data() + digits.size();
    unsigned char byte = 0;
    if (digits.size() < 2 || std::from_chars(digits.data(), end, byte, 16).ptr != end) {
      fail("error.link_damaged", excerpt(text.substr(i)));
    }
    decoded += static_cast<char>(byte);
    i += 2;
  }
  return decoded;
}

std::string_view fragment_of(std::string_view link) {
  if (const size_t hash = link.find('#'); hash != std::string_view::npos) return link.substr(hash + 1);
  const std::string_view head = link.substr(0, link.find('='));
  return head.find("://") != std::string_view::npos || head.ends_with(".html") ? "" : link;
}

}  // namespace

std::string write_link(const Fields& fields) {
  std::string link = "v=" + std::string(version);
  for (const auto& [key, value] : fields) link += "&" + key + "=" + encode(value);
  check_size(link);
  return link;
}

Fields read_link(std::string_view link) {
  link = fragment_of(trim(link));
  check_size(link);
  Fields fields;
  for (const std::string_view item : split(link, '&')) {
    if (item.empty()) continue;
    const size_t equals = item.find('=');
    if (equals == std::string_view::npos) fail("error.link_damaged", excerpt(item));
    fields.emplace_back(decode(item.substr(0, equals)), decode(item.substr(equals + 1)));
  }
  if (const std::string found = field(fields, "v", version); found != version) {
    fail("error.link_version", excerpt(found), version);
  }
  std::erase_if(fields, [](const auto& item) { return item.first == "v"; });
  return fields;
}

}  // namespace poslab
