#include "apps/desktop/font_files.h"

#include FT_MULTIPLE_MASTERS_H

#include <cmath>

#include "base/error.h"
#include "base/unicode.h"

namespace poslab {
namespace {

FT_Library start_freetype() {
  FT_Library library = nullptr;
  FT_Init_FreeType(&library);
  return library;
}

}  // namespace

FontFiles::FontFiles(const std::string& folder)
    : library_(start_freetype(), FT_Done_FreeType),
      regular_(open(folder + "/NotoSansCJKsc-VF.ttf", 400)),
      bold_(open(folder + "/NotoSansCJKsc-VF.ttf", 650)),
      emoji_(open(folder + "/NotoEmoji-Regular.ttf", 400)) {}

FT_Face FontFiles::open(const std::string& path, FT_Fixed weight) {
  FT_Face face = nullptr;
  if (FT_New_Face(library_.get(), path.c_str(), 0, &face) != 0) fail("error.no_font", path);
  weight *= 0x10000;
  if (FT_HAS_MULTIPLE_MASTERS(face)) FT_Set_Var_Design_Coordinates(face, 1, &weight);
  return face;
}

// There is no shaping here: a joined emoji or an accented letter shows as its first code point.
Glyph FontFiles::rasterize(std::string_view character, float size, bool bold) {
  const char32_t c = first_codepoint(character);
  if (c == U'’') return rasterize("'", size, bold);  // which the Chinese font makes a whole character wide
  if (c == U'ᵀ') {                                   // which the fonts lack
    Glyph raised = rasterize("T", size * 0.68F, bold);
    raised.top -= static_cast<int>(std::lround(size * 0.34F));
    return raised;
  }
  FT_Face face = bold ? bold_ : regular_;
  if (FT_Get_Char_Index(face, c) == 0 && FT_Get_Char_Index(emoji_, c) != 0) face = emoji_;
  FT_Set_Char_Size(face, 0, std::lround(size * 64), 72, 72);
  if (FT_Load_Char(face, c, FT_LOAD_RENDER | FT_LOAD_TARGET_LIGHT) != 0) return {};

  const FT_Bitmap& bitmap = face->glyph->bitmap;
  Glyph glyph{static_cast<float>(face->glyph->linearHoriAdvance) / 0x10000, face->glyph->bitmap_left,
              -face->glyph->bitmap_top, static_cast<int>(bitmap.width), static_cast<int>(bitmap.rows)};
  for (int y = 0; y < glyph.height; ++y) {
    for (int x = 0; x < glyph.width; ++x)
      glyph.rgba.insert(glyph.rgba.end(), {255, 255, 255, bitmap.buffer[y * bitmap.pitch + x]});
  }
  return glyph;
}

}  // namespace poslab
