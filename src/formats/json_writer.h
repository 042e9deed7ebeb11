// Writes JSON as it goes, so that a large matrix needs no tree of nodes.
#pragma once

#include <concepts>
#include <string>
#include <string_view>

#include "numeric/matrix.h"

namespace poslab {

/// JSON has no infinity or NaN, so those are written as null.
class JsonWriter {
 public:
  JsonWriter& begin_object() { return open('{'); }
  JsonWriter& end_object() { return close('}'); }
  JsonWriter& begin_array() { return open('['); }
  JsonWriter& end_array() { return close(']'); }
  JsonWriter& key(std::string_view name);

  JsonWriter& null() { return raw("null"); }
  JsonWriter& value(std::string_view text);
  JsonWriter& value(const char* text) { return value(std::string_view(text)); }
  JsonWriter& value(bool truth) { return raw(truth ? "true" : "false"); }
  JsonWriter& value(std::integral auto whole) { return raw(std::to_string(whole)); }
  JsonWriter& value(float number);
  JsonWriter& value(double number);
  JsonWriter& value(const Matrix& rows);

  JsonWriter& member(std::string_view name, const auto& content) { return key(name).value(content); }
  JsonWriter& array(const auto& items) {
    begin_array();
    for (const auto& item : items) value(item);
    return end_array();
  }

  std::string finish() { return std::move(out_); }

 private:
  JsonWriter& raw(std::string_view token);
  JsonWriter& open(char bracket) { return raw({&bracket, 1}); }
  JsonWriter& close(char bracket);

  std::string out_;
};

}  // namespace poslab
