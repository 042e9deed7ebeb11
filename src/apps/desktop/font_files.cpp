#include "apps/desktop/font_files.h"

#include FT_MULTIPLE_MASTERS_H

#include <algorithm>
#include <cmath>
#include <ranges>

#include "base/error.h"
#include "base/unicode.h"

namespace poslab {
namespace {

constexpr FT_Fixed fixed_one = 0x10000;
constexpr FT_Fixed slant = fixed_one / 4;  // as a browser slants a font that has no italic

FT_Library start_freetype() {
  FT_Library library = nullptr;
  FT_Init_FreeType(&library);
  return library;
}

// The emoji font holds pictures of one size. Each pixel here is the mean of those that it covers there.
Glyph shrunk_emoji(FT_Face face, char32_t c, float size) {
  if (FT_Select_Size(face, 0) != 0 || FT_Load_Char(face, c, FT_LOAD_COLOR) != 0) return {};
  const FT_Bitmap& picture = face->glyph->bitmap;  // blue, green, red and alpha, premultiplied
  const float scale = size / static_cast<float>(face->size->metrics.y_ppem);
  const auto shrunk = [&](auto length) {
    return static_cast<int>(std::lround(static_cast<float>(length) * scale));
  };
  Glyph glyph{static_cast<float>(face->glyph->advance.x) / 64 * scale,
              shrunk(face->glyph->bitmap_left),
              -shrunk(face->glyph->bitmap_top),
              shrunk(picture.width),
              shrunk(picture.rows),
              true};
  const auto covered = [](int index, int count, unsigned all) {
    const int first = index * static_cast<int>(all) / count;
    return std::views::iota(first, std::max(first + 1, (index + 1) * static_cast<int>(all) / count));
  };
  for (int y = 0; y < glyph.height; ++y) {
    for (int x = 0; x < glyph.width; ++x) {
      std::array<int, 4> sums{};
      int count = 0;
      for (const int row : covered(y, glyph.height, picture.rows)) {
        for (const int column : covered(x, glyph.width, picture.width)) {
          for (int channel = 0; channel < 4; ++channel)
            sums.at(channel) += picture.buffer[row * picture.pitch + 4 * column + channel];
          ++count;
        }
      }
      for (const int channel : {2, 1, 0})
        glyph.rgba.push_back(std::min(255, 255 * sums.at(channel) / std::max(sums[3], 1)));
      glyph.rgba.push_back(sums[3] / std::max(count, 1));
    }
  }
  return glyph;
}

}  // namespace

FontFiles::FontFiles(const std::string& folder)
    : library_(start_freetype(), FT_Done_FreeType),
      regular_(open_all(folder, 400)),
      bold_(open_all(folder, 600)) {}

FontFiles::Faces FontFiles::open_all(const std::string& folder, FT_Fixed weight) {
  return {open(folder + "/Inter.ttf", weight), open(folder + "/NotoSansCJKsc-VF.ttf", weight),
          open(folder + "/NotoColorEmoji.ttf", weight)};
}

FT_Face FontFiles::open(const std::string& path, FT_Fixed weight) {
  FT_Face face = nullptr;
  if (FT_New_Face(library_.get(), path.c_str(), 0, &face) != 0) fail("error.no_font", path);
  weight *= fixed_one;
  if (FT_HAS_MULTIPLE_MASTERS(face)) FT_Set_Var_Design_Coordinates(face, 1, &weight);
  return face;
}

// There is no shaping here: a joined emoji or an accented letter shows as its first code point.
Glyph FontFiles::rasterize(std::string_view character, Font font) {
  const char32_t c = first_codepoint(character);
  if (c == U'ᵀ') {  // which the fonts lack
    Glyph raised = rasterize("T", {.size = font.size * 0.68F, .bold = font.bold, .italic = font.italic});
    raised.top -= static_cast<int>(std::lround(font.size * 0.34F));
    return raised;
  }
  const Faces& faces = font.bold ? bold_ : regular_;
  const auto found =
      std::ranges::find_if(faces, [c](FT_Face face) { return FT_Get_Char_Index(face, c) != 0; });
  FT_Face face = found == faces.end() ? faces.front() : *found;
  if (FT_HAS_COLOR(face)) return shrunk_emoji(face, c, font.size);
  FT_Matrix shear{.xx = fixed_one, .xy = font.italic ? slant : 0, .yx = 0, .yy = fixed_one};
  FT_Set_Transform(face, &shear, nullptr);
  FT_Set_Char_Size(face, 0, std::lround(font.size * 64), 72, 72);
  if (FT_Load_Char(face, c, FT_LOAD_RENDER | FT_LOAD_TARGET_LIGHT) != 0) return {};

  const FT_Bitmap& bitmap = face->glyph->bitmap;
  Glyph glyph{static_cast<float>(face->glyph->linearHoriAdvance) / fixed_one, face->glyph->bitmap_left,
              -face->glyph->bitmap_top, static_cast<int>(bitmap.width), static_cast<int>(bitmap.rows)};
  for (int y = 0; y < glyph.height; ++y) {
    for (int x = 0; x < glyph.width; ++x)
      glyph.rgba.insert(glyph.rgba.end(), {255, 255, 255, bitmap.buffer[y * bitmap.pitch + x]});
  }
  return glyph;
}

}  // namespace poslab
