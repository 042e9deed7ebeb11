// Files that JavaScript holds or fetches. web/api/core.ts has the type of the object.
#pragma once

#include <emscripten/val.h>

#include "apps/bindings/convert.h"
#include "base/error.h"
#include "formats/files.h"
#include "runtime/context.h"

namespace poslab {

class JsFiles final : public Files {
 public:
  explicit JsFiles(emscripten::val source) : source_(std::move(source)) {}

  std::optional<FileInfo> find(const std::string& path) override {
    const emscripten::val found = settled(source_.call<emscripten::val>("find", path));
    if (found.isNull()) return {};
    return FileInfo{static_cast<int64_t>(found["size"].as<double>()), found["seekable"].as<bool>()};
  }

  std::string read(const std::string& path, int64_t offset, int64_t count, int64_t until) override {
    const emscripten::val bytes = settled(source_.call<emscripten::val>(
        "read", path, static_cast<double>(offset), static_cast<double>(count), static_cast<double>(until)));
    std::string copy(bytes["length"].as<size_t>(), '\0');
    view_of(std::span(reinterpret_cast<uint8_t*>(copy.data()), copy.size())).call<void>("set", bytes);
    return copy;
  }

 private:
  static emscripten::val settled(const emscripten::val& answer) {
    if (answer.isUndefined()) throw NotYet();
    if (!answer.isNull() && !answer["problem"].isUndefined())
      fail("error.source." + answer["problem"].as<std::string>(), answer["detail"].as<std::string>());
    return answer;
  }

  emscripten::val source_;
};

inline std::unique_ptr<Context> make_context(const emscripten::val& files) {
  return std::make_unique<Context>(std::make_unique<JsFiles>(files));
}

}  // namespace poslab
