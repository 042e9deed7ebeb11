#include "ui/offscreen.h"

#include <algorithm>

#include "ui/gl.h"
#include "ui/gl_objects.h"

namespace poslab {

Offscreen::Offscreen(int width, int height)
    : width_(width), height_(height), texture_(make_texture(GL_NEAREST)) {
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  glGenFramebuffers(1, &framebuffer_);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_, 0);
}

Offscreen::~Offscreen() {
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  glDeleteFramebuffers(1, &framebuffer_);
  glDeleteTextures(1, &texture_);
}

std::string Offscreen::pixels(int rows) const {
  rows = std::min(rows, height_);
  const size_t line = size_t{4} * width_;
  std::string upside_down(line * rows, '\0');
  glReadPixels(0, height_ - rows, width_, rows, GL_RGBA, GL_UNSIGNED_BYTE, upside_down.data());
  std::string upright;
  for (size_t y = rows; y-- > 0;) upright.append(upside_down, y * line, line);
  return upright;
}

}  // namespace poslab
