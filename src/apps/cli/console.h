// What the command line shows while it works.
#pragma once

#include <chrono>
#include <string>
#include <string_view>

namespace poslab {

class Console {
 public:
  Console();
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  ~Console() { erase_progress(); }

  /// On standard error, once the work has taken a second. A terminal gets one line that is written over.
  /// Anything else gets a line for each change, and only if it `was_asked`.
  void show_progress(double share, bool was_asked);
  /// Prints the next part of the result, on standard output.
  void stream(std::string_view text);
  /// Prints all of `result` that has not been streamed.
  void finish(std::string_view result);

 private:
  void erase_progress();

  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  bool is_terminal_;
  int percent_ = -1;  // on show
  size_t streamed_ = 0;
};

}  // namespace poslab
