#include "figure/zoom.h"

#include "base/error.h"
#include "base/numbers.h"
#include "base/strings.h"

namespace poslab {

Zoom zoom_in(std::string_view zooms, std::string_view figure) {
  Zoom found;
  for (const std::string_view entry : split(zooms, ';')) {
    if (entry.empty()) continue;
    const std::vector<std::string_view> parts = split(entry, ',');
    const auto number = [&](size_t index, double least, double most) {
      const double value = parts.size() == 4 ? parse_number(parts[index]).value_or(-1) : -1;
      if (value < least || value > most) fail("error.zoom", excerpt(entry));
      return static_cast<float>(value);
    };
    const Zoom zoom{number(1, 1, most_zoom), {number(2, 0, 1), number(3, 0, 1)}};
    if (parts[0] == figure) found = zoom;
  }
  return found;
}

std::string with_zoom(std::string_view zooms, std::string_view figure, Zoom zoom) {
  constexpr int digits = 5;  // to a cell of the longest table
  std::vector<std::string> entries;
  for (const std::string_view entry : split(zooms, ';')) {
    if (!entry.empty() && entry.substr(0, entry.find(',')) != figure) entries.emplace_back(entry);
  }
  if (zoom.factor > 1) {
    std::string& entry = entries.emplace_back(figure);
    for (const float number : {zoom.factor, zoom.centre.x, zoom.centre.y})
      entry += "," + format_number(number, digits);
  }
  return join(entries, ";");
}

}  // namespace poslab
