// Nested lists, as JSON holds them and as PyTorch and NumPy print them.
#include <algorithm>

#include "base/error.h"
#include "base/limits.h"
#include "formats/array.h"

namespace poslab {
namespace {

// Removes the list at the front of `text`.
Array take_list(std::string_view& text, const std::string& name) {
  Array array;
  std::vector<int64_t> counts;  // of the lists that are open
  do {
    text.remove_prefix(std::min(text.find_first_not_of(", \t\r\n"), text.size()));
    if (text.empty()) fail("error.json_ends", name);
    const bool bracket = text[0] == '[' || text[0] == ']';
    const std::string_view word = text.substr(0, bracket ? 1 : text.find_first_of("[], \t\r\n"));
    text.remove_prefix(word.size());
    if (word == "]") {
      int64_t& size = array.shape[counts.size() - 1];
      if (size >= 0 && size != counts.back()) fail("error.ragged_lists", name, size, counts.back());
      size = counts.back();
      counts.pop_back();
      continue;
    }
    if (!counts.empty()) ++counts.back();
    if (word == "[") {
      counts.push_back(0);
      if (counts.size() > limits::json_depth) fail("error.too_deep", name, limits::json_depth);
      if (counts.size() > array.shape.size() && !array.values.empty()) fail("error.not_numbers", name, word);
      if (counts.size() > array.shape.size()) array.shape.push_back(-1);
      continue;
    }
    if (word.starts_with("...") || word.starts_with("…")) fail("error.shortened", name);
    const auto value = parse_cell(word);
    if (!value && text.empty()) fail("error.json_ends", name);
    if (!value || counts.size() < array.shape.size()) fail("error.not_numbers", name, excerpt(word));
    array.values.push_back(*value);
    check_array_size(static_cast<double>(array.values.size()), name);
  } while (!counts.empty());
  return array;
}

}  // namespace

std::vector<Array> parse_printed(std::string_view text, const std::string& name) {
  const bool bare = text.starts_with('[');
  std::vector<Array> arrays;
  for (size_t at = text.find('['); at != std::string_view::npos; at = text.find('[')) {
    const bool is_size = text.substr(0, at).ends_with("Size(");
    text.remove_prefix(at);
    Array array = take_list(text, name);
    if (is_size) continue;
    // Bare lists, one after another, are the rows of a table.
    if (bare && arrays.size() == 1 && arrays[0].shape.size() <= 2 &&
        array.shape == std::vector{arrays[0].shape.back()} && !array.values.empty()) {
      Array& table = arrays[0];
      table.values.insert(table.values.end(), array.values.begin(), array.values.end());
      table.shape = {std::ssize(table.values) / array.shape[0], array.shape[0]};
      check_array_size(static_cast<double>(table.values.size()), name);
      continue;
    }
    if (arrays.size() == 2) fail("error.many_arrays", name);
    arrays.push_back(std::move(array));
  }
  if (arrays.empty()) fail("error.empty_file", name);
  return arrays;
}

}  // namespace poslab
