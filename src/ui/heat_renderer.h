// Heat maps on the GPU: raw values in a texture, coloured by shaders/heat.frag.
#pragma once

#include <imgui.h>

#include <vector>

#include "plot/geometry.h"
#include "plot/heat.h"
#include "plot/theme.h"

namespace poslab {

/// Its GPU objects are a cache: `release` drops them, and the next frame makes them again.
class HeatRenderer {
 public:
  /// False if its shaders do not work.
  bool prepare();

  void add(ImDrawList& list, Rect area, const HeatPatch& patch, const ColourScale& scale);

  /// Frees the textures that the frame just rendered did not use.
  void end_frame();
  void release();

 private:
  struct Texture {
    MatrixPtr values;  // held, so that its address cannot come back as another matrix
    CellRun rows;
    CellRun cols;
    unsigned name = 0;
    bool used = true;
  };

  void create();
  unsigned texture_for(const HeatPatch& patch);

  unsigned program_ = 0;
  unsigned vertex_array_ = 0;
  std::vector<Texture> textures_;
};

}  // namespace poslab
