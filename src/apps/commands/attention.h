// `attention` of the JavaScript and Python APIs. It is no command, since it takes arrays.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/parameter.h"
#include "numeric/matrix.h"

namespace poslab {

/// The caller's "q", "k", "v", "padding" and "positions". One is copied only once its size has been checked.
class AttentionArrays {
 public:
  virtual ~AttentionArrays() = default;
  /// How many numbers it holds, if it was given.
  virtual std::optional<int64_t> size(const std::string& name) const = 0;
  virtual void copy(const std::string& name, std::span<float> to) const = 0;
  /// In double, since a float cannot hold every position.
  virtual std::vector<double> positions() const = 0;
};

Matrix attention_of(const Fields& fields, const AttentionArrays& arrays);

}  // namespace poslab
