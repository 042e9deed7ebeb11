// The jobs of the context lab.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "pretrained/config_block.h"

namespace poslab {

struct FirstNegative {
  std::optional<int64_t> distance;
};

/// Searches for the first distance at which a query scores an equal key below zero.
struct FirstNegativeRequest {
  static constexpr std::string_view name = "first_negative";
  using Result = FirstNegative;

  std::string encoding;  // the spec of a RoPE
  int dim = 0;
  int64_t length = 0;
};

/// Writes a config block. It is quick, and a job only so that the page need not download its code.
struct ConfigBlockRequest {
  static constexpr std::string_view name = "config_block";
  using Result = ConfigBlock;

  ModelPositions model;
  int layers = 0;        // an index into the model's
  std::string encoding;  // the spec of a RoPE
  int dim = 0;
  int64_t trained = 0;
  int64_t target = 0;
};

}  // namespace poslab
