// What people do to a key-value cache, by mistake or to save memory.
#pragma once

#include <cstdint>
#include <vector>

#include "base/parameter.h"

namespace poslab {

/// What becomes of the tokens after the prompt.
enum class CacheKind : uint8_t {
  keep,     // their positions go on from the prompt's
  zero,     // each stands at position 0
  restart,  // their positions count from 0 again
  window,   // each sees only the latest tokens
  sinks,    // and also the first `sink_tokens`
};

/// Heads rest their spare attention on a text's first few tokens.
inline constexpr int sink_tokens = 4;

struct CacheSettings {
  CacheKind kind = CacheKind::keep;
  int window = 16;  // the latest tokens that stay, with the new one

  /// From the values of `cache_parameters`.
  static CacheSettings from(const Values& values);
  /// For each token up to `newest`, whether it has been dropped by then. Empty if none ever is.
  std::vector<bool> dropped(int newest) const;
};

/// `cache` and `window`.
std::vector<Parameter> cache_parameters();

}  // namespace poslab
