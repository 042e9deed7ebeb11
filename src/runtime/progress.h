#pragma once

#include <functional>
#include <string_view>

namespace poslab {

/// Hears now and then how far long work has come, from 0 to 1. Work that has stages counts up through each.
/// It may be empty. It may throw to cancel the work, which leaves the Context fit for use.
using Progress = std::function<void(double share)>;

/// For a caller that follows the work. Either may be empty, and either may throw to cancel it.
struct Listener {
  Progress progress;
  std::function<void(std::string_view text)> text;  // generated, as it comes
};

}  // namespace poslab
