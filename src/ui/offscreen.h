#pragma once

#include <string>

namespace poslab {

/// While one exists, GL draws into it, and not on the screen.
class Offscreen {
 public:
  Offscreen(int width, int height);
  Offscreen(const Offscreen&) = delete;
  Offscreen& operator=(const Offscreen&) = delete;
  ~Offscreen();

  /// Its top `rows`, or all that it has, as RGBA.
  std::string pixels(int rows) const;

 private:
  int width_;
  int height_;
  unsigned texture_;
  unsigned framebuffer_ = 0;
};

}  // namespace poslab
