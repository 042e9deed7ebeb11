#include "formats/array.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "base/error.h"
#include "base/limits.h"
#include "base/numbers.h"
#include "base/strings.h"
#include "base/unicode.h"
#include "formats/files.h"
#include "formats/json.h"

namespace poslab {
namespace {

constexpr std::string_view npy_magic = "\x93NUMPY";

// The words that hold a digit.
int64_t cells_in_text(std::string_view text) {
  int64_t count = 0;
  bool counted = false;
  for (const char c : text) {
    if (c >= '0' && c <= '9' && !std::exchange(counted, true)) ++count;
    if (c == ',' || c == ';' || c == ' ' || c == '\t' || c == '\n' || c == '\r') counted = false;
  }
  return count;
}

void flatten(const Json& list, size_t axis, Array& array, const std::string& name) {
  if (axis == array.shape.size()) {
    // JSON has no way to write these but as text.
    const bool is_spelled = list.text == "NaN" || list.text == "Infinity" || list.text == "-Infinity";
    if (!list.is(Json::Type::number) && !is_spelled) fail("error.not_numbers", name, list.shown());
    array.values.push_back(is_spelled ? std::stof(list.text) : static_cast<float>(list.number));
    return;
  }
  if (!list.is(Json::Type::array) || std::ssize(list.items) != array.shape[axis])
    fail("error.ragged_lists", name, array.shape[axis], list.items.size());
  for (const Json& item : list.items) flatten(item, axis + 1, array, name);
}

Array array_of(const Json& list, const std::string& name) {
  Array array;
  for (const Json* inner = &list; inner->is(Json::Type::array) && !inner->items.empty();
       inner = inner->items.data())
    array.shape.push_back(std::ssize(inner->items));
  flatten(list, 0, array, name);
  return array;
}

// Flat numbers may come with "shape", or with "rows" and "cols".
void reshape(Array& array, const Json& object, const std::string& name) {
  const std::vector<Json> sizes =
      object["rows"] && object["cols"] ? std::vector{object["rows"], object["cols"]} : object["shape"].items;
  if (sizes.empty() || array.shape.size() > 1) return;
  double cells = 1;
  array.shape.clear();
  for (const Json& size : sizes)
    cells *= static_cast<double>(
        array.shape.emplace_back(static_cast<int64_t>(std::clamp(size.number, 0.0, 1e9))));
  if (cells != static_cast<double>(array.values.size()))
    fail("error.wrong_count", name, array.shape_text(), array.values.size());
}

std::vector<Array> parse_object(std::string_view text, const std::string& name) {
  if (std::ssize(text) > limits::json_bytes)
    fail("error.file_too_large", name, text.size(), limits::json_bytes, format_bytes(limits::json_bytes));
  const Json object = parse_json(text, name);
  if (object["model_type"]) fail("error.is_config", name);
  if (object["before"] && object["after"])
    return {array_of(object["before"], name), array_of(object["after"], name)};
  if (object["cos"] && object["sin"]) return {array_of(object["cos"], name), array_of(object["sin"], name)};
  std::vector<std::string> lists;
  for (const Json& member : object.items) {
    if (member.is(Json::Type::array) && member.key != "shape") lists.push_back(member.key);
  }
  if (!object["data"] && lists.size() != 1) fail("error.which_list", name, lists.size());
  Array array = array_of(object[object["data"] ? "data" : lists[0]], name);
  reshape(array, object, name);
  return {array};
}

std::vector<Array> parse_any(std::string_view bytes, const std::string& name) {
  if (bytes.starts_with(npy_magic)) return {parse_npy(bytes, name)};
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with('\x80')) fail("error.archive", name);
  const std::string decoded = decode_text(bytes);
  const std::string_view text = unfenced(decoded);
  if (text.empty()) fail("error.empty_file", name);
  if (text.find('\0') != std::string_view::npos) fail("error.not_text", name);
  if (text.starts_with('{')) return parse_object(text, name);
  const size_t call = std::min(text.find("tensor("), text.find("array("));
  if (call != std::string_view::npos) return parse_printed(text.substr(call), name);
  return text.starts_with('[') ? parse_printed(text, name) : std::vector{parse_delimited(text, name)};
}

}  // namespace

ConstView Array::view() const {
  const auto cols = static_cast<int>(shape.back());
  return {values.data(), static_cast<int>(values.size()) / cols, cols, cols};
}

Text Array::shape_text() const {
  std::vector<std::string> sizes;
  for (const int64_t size : shape) sizes.push_back(std::to_string(size));
  return join(sizes, " × ");
}

std::optional<float> parse_cell(std::string_view text) {
  if (const auto number = parse_number(text)) return static_cast<float>(*number);
  const std::string word = lowercase(trim(to_half_width(text.substr(0, 64))));
  if (word == "nan") return std::numeric_limits<float>::quiet_NaN();
  if (word == "inf" || word == "-inf" || word == "infinity" || word == "-infinity")
    return word[0] == '-' ? -HUGE_VALF : HUGE_VALF;
  const auto number = parse_number(word);
  return number && text.size() <= 64 ? std::optional(static_cast<float>(*number)) : std::nullopt;
}

void check_array_size(double cells, const std::string& name) {
  if (cells > limits::table_cells) fail("error.too_many_numbers", name, limits::table_cells);
}

std::vector<Array> parse_arrays(std::string_view bytes, const std::string& name) {
  std::vector<Array> arrays = parse_any(bytes, name);
  for (Array& array : arrays) {
    if (array.values.empty()) fail("error.empty_file", name);
    std::erase(array.shape, 1);
    if (array.shape.empty()) array.shape = {1};
  }
  return arrays;
}

std::vector<Array> read_arrays(Files& files, const std::string& path, int64_t most) {
  constexpr int64_t header_bytes = 4096;
  constexpr int64_t bytes_each = 32;  // NumPy's savetxt takes 26
  const std::string name = file_name(path);
  if (const auto found = files.find(path); found && found->size > header_bytes) {
    const std::string head = read_range(files, path, 0, header_bytes);
    if (head.starts_with(npy_magic) && npy_numbers(head, name) > most)
      fail("error.too_many_numbers", name, most);
  }
  const std::string bytes = read_file(files, path, std::min(limits::array_bytes, bytes_each * most));
  // A second array, or a column of indices, may double what a text holds.
  if (!bytes.starts_with(npy_magic) && cells_in_text(bytes) > 2 * most + header_bytes)
    fail("error.too_many_numbers", name, most);
  return parse_arrays(bytes, name);
}

}  // namespace poslab
