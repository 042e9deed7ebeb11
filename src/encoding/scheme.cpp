#include "encoding/scheme.h"

#include "encoding/schemes/all.h"

namespace poslab {

const std::vector<Scheme>& schemes() {
  static const std::vector<Scheme> all = {
      {.name = "none", .make = construct<Encoding>},
      integer_scheme(),
      normalized_scheme(),
      binary_scheme(),
      sinusoidal_scheme(),
      learned_scheme(),
      rope_scheme(),
      alibi_scheme(),
      t5_scheme(),
      formula_scheme(),
      table_scheme(),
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
