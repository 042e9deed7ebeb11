// Renders ImGui's draw lists. ImGui's own GL back end asks for the GL state on every frame, and in a
// browser each such question makes the page wait until the GPU has finished the frame before.
#pragma once

#include <imgui.h>

#include <array>

#include "plot/theme.h"

namespace poslab {

/// Its GPU objects are a cache: `release` drops them, and the next frame makes them again.
class Renderer {
 public:
  Renderer();

  /// False if its shaders do not work.
  bool prepare();

  /// A callback in a list may change the program, the vertex array and the texture.
  void render(const ImDrawData& data, Colour background);
  void release();

 private:
  void create();
  void render_list(const ImDrawData& data, const ImDrawList& list) const;

  unsigned program_ = 0;
  unsigned vertex_array_ = 0;
  std::array<unsigned, 2> buffers_{};  // vertices and indices
};

}  // namespace poslab
