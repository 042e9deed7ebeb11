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
#include "formats/named_arrays.h"

namespace poslab {
namespace {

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

// Lets the readers that ask for ranges work on bytes that are already here.
class BytesAsFile final : public Files {
 public:
  explicit BytesAsFile(std::string_view bytes) : bytes_(bytes) {}
  std::optional<FileInfo> find(const std::string& /*path*/) override { return FileInfo{std::ssize(bytes_)}; }
  std::string read(const std::string& /*path*/, int64_t offset, int64_t count, int64_t /*until*/) override {
    return offset < std::ssize(bytes_) ? std::string(bytes_.substr(offset, count)) : "";
  }

 private:
  std::string_view bytes_;
};

bool is_zip(std::string_view head) { return head.starts_with("PK\x03\x04"); }

// The length of its header, in eight bytes of which the last four are 0, and then the header.
bool is_safetensors(std::string_view head) {
  constexpr std::string_view mark("\0\0\0\0{", 5);
  return head.size() > 8 && head.substr(4).starts_with(mark);
}

bool is_container(std::string_view head) { return is_zip(head) || is_safetensors(head); }

std::vector<Array> read_container(Files& files, const std::string& path, std::string_view head,
                                  int64_t most) {
  return is_zip(head) ? read_npz(files, path, most) : read_safetensors_arrays(files, path, most);
}

// Braces also hold C's lists, and the dicts that Python and Node print.
bool is_json_object(std::string_view text) {
  if (!text.starts_with('{')) return false;
  const std::string_view inside = trim(text.substr(1));
  const bool is_commented = inside.starts_with('/') && inside.find('"') != std::string_view::npos;
  return inside.empty() || inside[0] == '"' || inside[0] == '}' || is_commented;
}

std::vector<Array> parse_any(std::string_view bytes, const std::string& name, int64_t most) {
  if (bytes.starts_with(npy_magic)) {
    std::vector<Array> arrays;
    arrays.push_back(parse_npy(bytes, name));  // braces would copy it
    return arrays;
  }
  if (BytesAsFile file(bytes); is_container(bytes)) return read_container(file, name, bytes, most);
  if (bytes.starts_with('\x80')) fail("error.archive", name);
  const std::string decoded = decode_text(bytes);
  const std::string_view text = unfenced(decoded);
  if (text.empty()) fail("error.empty_file", name);
  if (text.find('\0') != std::string_view::npos) fail("error.not_text", name);
  return is_json_object(text) ? parse_json_arrays(text, name) : parse_printed(text, name);
}

std::vector<Array> squeezed(std::vector<Array> arrays, const std::string& name) {
  for (Array& array : arrays) {
    if (array.values.empty()) fail("error.empty_array", name);
    array.stored_shape = std::exchange(array.shape, {});
    std::vector<int64_t> cuts = std::exchange(array.cuts, {});
    cuts.resize(array.stored_shape.size(), -1);
    for (size_t axis = 0; axis < cuts.size(); ++axis) {
      if (array.stored_shape[axis] == 1 && cuts[axis] < 0) continue;
      array.shape.push_back(array.stored_shape[axis]);
      array.cuts.push_back(cuts[axis]);
    }
    if (std::ranges::all_of(cuts, [](int64_t cut) { return cut < 0; })) array.cuts.clear();
    if (array.shape.empty()) array.shape = {1};
  }
  return arrays;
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
  if (word == "nan" || word == "-nan") return std::numeric_limits<float>::quiet_NaN();
  if (word == "inf" || word == "-inf" || word == "infinity" || word == "-infinity")
    return word[0] == '-' ? -HUGE_VALF : HUGE_VALF;
  const auto number = parse_number(word);
  return number && text.size() <= 64 ? std::optional(static_cast<float>(*number)) : std::nullopt;
}

void check_array_size(double cells, const std::string& name) {
  if (cells > limits::table_cells) fail("error.too_many_numbers", name, limits::table_cells);
}

std::vector<Array> parse_arrays(std::string_view bytes, const std::string& name) {
  return squeezed(parse_any(bytes, name, limits::table_cells), name);
}

std::vector<Array> read_arrays(Files& files, const std::string& path, int64_t most) {
  constexpr int64_t header_bytes = 4096;
  constexpr int64_t bytes_each = 32;  // NumPy's savetxt takes 26
  const std::string name = file_name(path);
  if (const auto found = files.find(path); found && found->size > header_bytes) {
    const std::string head = read_range(files, path, 0, header_bytes);
    if (is_container(head)) return squeezed(read_container(files, path, head, most), name);
    if (head.starts_with(npy_magic) && npy_numbers(head, name) > most)
      fail("error.too_many_numbers", name, most);
  }
  const std::string bytes = read_file(files, path, std::min(limits::array_bytes, bytes_each * most));
  // A second array, or a column of indices, may double what a text holds.
  if (!bytes.starts_with(npy_magic) && !is_container(bytes) && cells_in_text(bytes) > 2 * most + header_bytes)
    fail("error.too_many_numbers", name, most);
  return squeezed(parse_any(bytes, name, most), name);
}

}  // namespace poslab
