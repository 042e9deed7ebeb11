#include "pretrained/cache_settings.h"

#include <array>

#include "base/enum_names.h"
#include "base/limits.h"

namespace poslab {

static constexpr std::array<std::string_view, 5> cache_names = {"keep", "zero", "restart", "window", "sinks"};

std::vector<Parameter> cache_parameters() {
  return {{.key = "cache",
           .kind = Kind::choice,
           .initial = "keep",
           .choices = {cache_names.begin(), cache_names.end()}},
          {.key = "window",
           .kind = Kind::integer,
           .initial = CacheSettings{}.window,
           .range = {1, limits::text_tokens},
           .slider = {1, 64},
           .label = "param.cache_window"}};
}

CacheSettings CacheSettings::from(const Values& values) {
  return {.kind = enum_named<CacheKind>(cache_names, values.text("cache")), .window = values.count("window")};
}

std::vector<bool> CacheSettings::dropped(int newest) const {
  if (kind != CacheKind::window && kind != CacheKind::sinks) return {};
  std::vector<bool> all(newest + 1);
  for (int token = kind == CacheKind::sinks ? sink_tokens : 0; token <= newest - window; ++token)
    all[token] = true;
  return all;
}

}  // namespace poslab
