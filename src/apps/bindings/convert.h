// Copies between C++ values and JavaScript ones.
#pragma once

#include <emscripten/val.h>

#include "base/parameter.h"
#include "numeric/matrix.h"

namespace poslab {

/// From an array of [key, value] pairs of strings.
inline Fields fields_from(const emscripten::val& entries) {
  Fields fields;
  for (int i = 0; i < entries["length"].as<int>(); ++i) {
    fields.emplace_back(entries[i][0].as<std::string>(), entries[i][1].as<std::string>());
  }
  return fields;
}

template <class T>
emscripten::val view_of(std::span<T> values) {
  return emscripten::val(emscripten::typed_memory_view(values.size(), values.data()));
}

inline emscripten::val bytes_to_js(std::string_view bytes) {
  return view_of(std::span(reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size()))
      .call<emscripten::val>("slice");
}

/// { rows, cols, data }. A view would die when the heap grows, so `data` is a copy.
inline emscripten::val to_js(const Matrix& m) {
  emscripten::val object = emscripten::val::object();
  object.set("rows", m.rows());
  object.set("cols", m.cols());
  object.set("data", view_of(m.values()).call<emscripten::val>("slice"));
  return object;
}

}  // namespace poslab
