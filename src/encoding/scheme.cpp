#include "encoding/scheme.h"

namespace poslab {

#define POSLAB_SCHEME(name) Scheme name##_scheme();
#include "encoding/schemes/list.inc"
#undef POSLAB_SCHEME

const std::vector<Scheme>& schemes() {
  static const std::vector<Scheme> all = {
#define POSLAB_SCHEME(name) name##_scheme(),
#include "encoding/schemes/list.inc"
#undef POSLAB_SCHEME
  };
  return all;
}

Parameter base_option() {
  return {.key = "base",
          .kind = Kind::real,
          .initial = 10000,
          .range = {0.001, 1e15},
          .slider = {1, 1e6},
          .logarithmic = true};
}

Parameter fraction_option() {
  return {.key = "fraction",
          .kind = Kind::real,
          .initial = 1,
          .range = {0.001, 1},
          .slider = {0.1, 1},
          .placement = Placement::more};
}

Parameter seed_parameter(Placement placement, const std::string& label) {
  return {.key = "seed",
          .kind = Kind::integer,
          .initial = 0,
          .range = {0, 4294967295},
          .slider = {0, 99},
          .placement = placement,
          .label = label};
}

}  // namespace poslab
