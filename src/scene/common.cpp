#include "scene/common.h"

#include <algorithm>
#include <array>

#include "base/limits.h"
#include "base/strings.h"

namespace poslab::common {

Parameter encoding(const std::string& initial) {
  return {.key = "encoding", .kind = Kind::encoding, .initial = initial};
}

Parameter compare(const std::string& initial) {
  return {.key = "compare", .kind = Kind::encodings, .initial = initial};
}

Parameter text(const std::string& example_id) { return {.key = "text", .initial = msg(example_id)}; }

Parameter split() {
  return {.key = "split",
          .kind = Kind::choice,
          .initial = "auto",
          .choices = {"auto", "spaces", "characters"},
          .placement = Placement::more};
}

Parameter length(int initial, int most) {
  return {.key = "length",
          .kind = Kind::integer,
          .initial = initial,
          .range = {1, static_cast<double>(most)},
          .slider = {2, std::min<double>(most, 2048)},
          .logarithmic = true};
}

Parameter dim(int initial, int most) {
  return {.key = "dim",
          .kind = Kind::integer,
          .initial = initial,
          .range = {1, static_cast<double>(most)},
          .slider = {2, std::min<double>(most, 512)},
          .logarithmic = true};
}

Parameter start() {
  return {.key = "start",
          .kind = Kind::integer,
          .initial = 0,
          .range = {0, limits::start},
          .slider = {0, 20000},
          .placement = Placement::more};
}

Parameter heads(int initial) {
  return {.key = "heads",
          .kind = Kind::integer,
          .initial = initial,
          .range = {1, 128},
          .slider = {1, 16},
          .placement = Placement::more};
}

Parameter head() { return {.key = "head", .kind = Kind::integer, .initial = 0, .range = {0, 127}}; }

Parameter causal() { return {.key = "causal", .kind = Kind::flag, .initial = "false"}; }

Parameter file(const std::string& key, Placement placement) {
  return {.key = key, .kind = Kind::file, .placement = placement};
}

Parameter pin(const std::string& key, int initial) {
  return {.key = key,
          .kind = Kind::integer,
          .initial = initial,
          .range = {0, 2 * limits::start},
          .placement = Placement::hidden};
}

std::vector<Parameter> presentation() {
  constexpr Placement hidden = Placement::hidden;
  return {
      {.key = "lang", .kind = Kind::choice, .initial = "en", .choices = {"en", "zh"}, .placement = hidden},
      {.key = "theme",
       .kind = Kind::choice,
       .initial = "auto",
       .choices = {"auto", "light", "dark"},
       .placement = hidden},
      {.key = "size",
       .kind = Kind::choice,
       .initial = "normal",
       .choices = {"normal", "large"},
       .placement = hidden},
      {.key = "figures", .placement = hidden},
      {.key = "controls", .placement = hidden},
      {.key = "open", .placement = hidden},
      {.key = "zoom", .placement = hidden},
      {.key = "tour", .placement = hidden},
      {.key = "slide", .kind = Kind::integer, .initial = 1, .range = {1, 9999}, .placement = hidden},
      {.key = "tour_mode",
       .kind = Kind::choice,
       .initial = "present",
       .choices = {"present", "explore", "edit"},
       .placement = hidden},
  };
}

Parameter placed(Placement placement, Parameter parameter) {
  parameter.placement = placement;
  return parameter;
}

bool is_key(std::string_view key) {
  constexpr std::array<std::string_view, 9> keys = {"lab", "encoding", "compare", "text", "length",
                                                    "dim", "heads",    "causal",  "seed"};
  return std::ranges::count(keys, key) > 0;
}

bool is_readers_key(std::string_view key) { return std::ranges::count(readers_keys, key) > 0; }

Lang lang_of(const Fields& fields) {
  return lowercase(trim(field(fields, "lang"))) == "zh" ? Lang::zh : Lang::en;
}

const char* lang_code(Lang lang) { return lang == Lang::zh ? "zh" : "en"; }
const char* other_lang_code(Lang lang) { return lang_code(lang == Lang::zh ? Lang::en : Lang::zh); }

Words tokens(const Values& values, std::string_view text, int most) {
  const std::string& how = values.text("split");
  return tokenize(text, most,
                  how == "auto"     ? Split::automatic
                  : how == "spaces" ? Split::spaces
                                    : Split::characters);
}

}  // namespace poslab::common
