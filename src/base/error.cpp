#include "base/error.h"

#include <algorithm>
#include <new>
#include <numeric>

#include "base/unicode.h"

namespace poslab {
namespace {

size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), size_t{0});
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j < row.size(); ++j) {
      const size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({replaced, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

std::string excerpt(std::string_view input) {
  constexpr int longest = 40;
  std::string line;
  for (int count = 0; !input.empty() && count < longest; ++count) {
    const char32_t c = take_codepoint(input);
    append_utf8(line, c < ' ' ? U' ' : c);
  }
  return input.empty() ? line : line + "…";
}

Text suggestion(std::string_view typed, const std::vector<std::string>& known) {
  const auto distance = [&](const std::string& name) { return edit_distance(typed.substr(0, 64), name); };
  const auto nearest = std::ranges::min_element(known, {}, distance);
  if (nearest != known.end() && distance(*nearest) <= (nearest->size() + 1) / 3) {
    return msg("error.did_you_mean", *nearest);
  }
  return msg("error.choose_from", listed(known));
}

Text or_explained(const std::function<Text()>& work) {
  try {
    return work();
  } catch (const std::exception& problem) {
    return explain(problem);
  }
}

Fault fault_of(const std::exception& problem) {
  const auto* error = dynamic_cast<const Error*>(&problem);
  return error ? error->fault() : Fault::bad_input;
}

Text explain(const std::exception& problem) {
  if (const auto* error = dynamic_cast<const Error*>(&problem)) return error->text();
  if (dynamic_cast<const std::bad_alloc*>(&problem)) return msg("error.memory");
  return msg("error.internal", problem.what());
}

}  // namespace poslab
