// Glyphs from the Noto font files, through FreeType.
#pragma once

#include <ft2build.h>
#include FT_FREETYPE_H

#include <memory>
#include <string>

#include "ui/host.h"

namespace poslab {

class FontFiles {
 public:
  explicit FontFiles(const std::string& folder);
  Glyph rasterize(std::string_view character, float size, bool bold);

 private:
  FT_Face open(const std::string& path, FT_Fixed weight);

  std::unique_ptr<FT_LibraryRec_, decltype(&FT_Done_FreeType)> library_;  // owns the faces
  FT_Face regular_;
  FT_Face bold_;
  FT_Face emoji_;
};

}  // namespace poslab
