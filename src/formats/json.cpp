#include "formats/json.h"

#include <algorithm>
#include <utility>
#define JSON_NO_IO
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/limits.h"
#include "base/numbers.h"
#include "base/strings.h"
#include "base/unicode.h"
#include "formats/files.h"

namespace poslab {
namespace {

// The callbacks of nlohmann's event parser.
class TreeBuilder {
 public:
  TreeBuilder(std::string_view source, const std::string& name) : source_(source), name_(name) {}
  Json finish() { return std::move(open_[0].items.at(0)); }

  bool null() { return add({}); }
  bool boolean(bool value) { return add({Json::Type::flag, value ? 1.0 : 0.0}); }
  bool number_integer(int64_t value) { return add({Json::Type::number, static_cast<double>(value)}); }
  bool number_unsigned(uint64_t value) { return add({Json::Type::number, static_cast<double>(value)}); }
  bool number_float(double value, const std::string& /*spelled*/) { return add({Json::Type::number, value}); }
  bool string(std::string& value) { return add({Json::Type::text, 0, std::move(value)}); }
  bool binary(nlohmann::json::binary_t& /*value*/) { return null(); }
  bool start_object(size_t /*size*/) { return open(Json::Type::object); }
  bool start_array(size_t /*size*/) { return open(Json::Type::array); }
  bool end_object() { return end_array(); }

  bool key(std::string& name) {
    key_ = std::move(name);
    return true;
  }

  bool end_array() {
    Json whole = std::move(open_.back());
    open_.pop_back();
    open_.back().items.push_back(std::move(whole));
    return true;
  }

  bool parse_error(size_t at, const std::string& /*token*/, const std::exception& /*problem*/) {
    if (at > source_.size()) fail("error.json_ends", name_);
    const std::string_view before = source_.substr(0, at - 1);
    const size_t start =
        std::max(before.rfind('\n') + 1, before.size() - std::min<size_t>(before.size(), 20));
    const std::string_view near = source_.substr(start, source_.find('\n', before.size()) - start);
    fail("error.not_json", name_, std::ranges::count(before, '\n') + 1, excerpt(trim(near)));
  }

 private:
  bool add(Json value) {
    value.key = std::exchange(key_, {});
    open_.back().items.push_back(std::move(value));
    return true;
  }

  bool open(Json::Type type) {
    if (open_.size() > limits::json_depth) fail("error.too_deep", name_, limits::json_depth);
    open_.push_back({.type = type, .key = std::exchange(key_, {})});
    return true;
  }

  std::string_view source_;
  const std::string& name_;
  std::string key_;
  std::vector<Json> open_{1};
};

}  // namespace

const Json& Json::operator[](std::string_view name) const {
  static const Json none;
  for (size_t i = items.size(); is(Type::object) && i-- > 0;) {
    if (items[i].key == name) return items[i];
  }
  return none;
}

std::string Json::shown() const {
  switch (type) {
    case Type::null: return "null";
    case Type::flag: return number != 0 ? "true" : "false";
    case Type::number: return exact_number(number);
    case Type::text: return '"' + excerpt(text) + '"';
    case Type::array: return "[…]";
    default: return "{…}";
  }
}

std::string_view unfenced(std::string_view text) {
  text = trim(text);
  const size_t start = text.find('\n');
  if (!text.starts_with("```") || !text.ends_with("```") || start == std::string_view::npos) return text;
  return trim(text.substr(start, text.size() - 3 - start));
}

Json parse_json(std::string_view bytes, const std::string& name) {
  const std::string decoded = decode_text(bytes);
  const std::string_view text = trim(decoded).starts_with('`') ? unfenced(decoded) : decoded;
  if (trim(text).empty()) fail("error.empty_file", name);
  // Nearly every value follows a comma or opens a list, so this is known before the tree is built.
  if (std::ranges::count(text, ',') + std::ranges::count(text, '[') > limits::json_values)
    fail("error.too_many_values", name, limits::json_values);
  TreeBuilder builder(text, name);
  constexpr bool whole_text = true;
  constexpr bool allow_comments = true;
  nlohmann::json::sax_parse(text, &builder, nlohmann::json::input_format_t::json, whole_text, allow_comments);
  return builder.finish();
}

Json read_json(Files& files, const std::string& path, int64_t most_bytes) {
  return parse_json(read_file(files, path, most_bytes), file_name(path));
}

}  // namespace poslab
