#include "pretrained/rope_families.h"

#include <string>

#include "base/strings.h"

namespace poslab {
namespace {

constexpr RopeFamily rope_families[] = {
#include "pretrained/rope_families.inc"
};
constexpr RopeFamily unknown_family;

}  // namespace

const RopeFamily& find_rope_family(std::string_view model_type) {
  for (const std::string& name : {std::string(model_type), std::string(model_type) + "_text"}) {
    for (const RopeFamily& family : rope_families) {
      if (is_among(name, family.names)) return family;
    }
  }
  return unknown_family;
}

}  // namespace poslab
