#include "apps/cli/console.h"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>

#include "apps/commands/files.h"
#include "base/error.h"

namespace poslab {

Console::Console() : is_terminal_(isatty(STDERR_FILENO) != 0) {}

void Console::show_progress(double share, bool was_asked) {
  const auto percent = static_cast<int>(100 * share);
  if (!(is_terminal_ || was_asked) || streamed_ > 0 || percent == percent_) return;
  if (std::chrono::steady_clock::now() - start_ < std::chrono::seconds(1)) return;
  percent_ = percent;
  std::fprintf(stderr, is_terminal_ ? "%3d%%\r" : "%d%%\n", percent);
}

void Console::erase_progress() {
  if (is_terminal_ && percent_ >= 0) std::fputs("    \r", stderr);
  percent_ = -1;
}

void Console::stream(std::string_view text) {
  erase_progress();
  if (!write_all(stdout, text)) fail("error.cannot_write", "stdout", std::strerror(errno));
  streamed_ += text.size();
}

void Console::finish(std::string_view result) { stream(result.substr(streamed_)); }

}  // namespace poslab
