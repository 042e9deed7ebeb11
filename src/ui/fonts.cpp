#include "ui/fonts.h"

#include <imgui_internal.h>
#include <misc/freetype/imgui_freetype.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/unicode.h"

namespace poslab {
namespace {

constexpr ImWchar first_private = 0x100000;
constexpr size_t private_count = 0xFFF0;
constexpr int glyphs_a_frame = 300;  // a host takes up to half a millisecond over each
constexpr float ascent = 0.86F;      // of the em: it centres both Latin and Chinese in the line

// The bits of a face's index.
constexpr ImU32 bold_face = 1;
constexpr ImU32 italic_face = 2;

bool start_size(ImFontAtlas* /*atlas*/, ImFontConfig* /*source*/, ImFontBaked* baked, void* /*data*/) {
  baked->Ascent = baked->Size * ascent;
  baked->Descent = baked->Ascent - baked->Size;
  return true;
}

bool load_glyph(ImFontAtlas* atlas, ImFontConfig* source, ImFontBaked* baked, void* /*data*/, ImWchar code,
                ImFontGlyph* out, float* advance_only) {
  const auto* fonts = static_cast<const Fonts*>(atlas->UserData);
  const float density = baked->RasterizerDensity;
  Glyph glyph = fonts->rasterize(code, {.size = baked->Size * density,
                                        .bold = (source->FontNo & bold_face) != 0,
                                        .italic = (source->FontNo & italic_face) != 0});
  if (advance_only) {
    *advance_only = glyph.advance / density;
    return true;
  }
  out->Codepoint = code;
  out->AdvanceX = glyph.advance / density;
  if (glyph.rgba.empty()) return true;

  out->PackId = ImFontAtlasPackAddRect(atlas, glyph.width, glyph.height);
  if (out->PackId == ImFontAtlasRectId_Invalid) return false;
  out->X0 = static_cast<float>(glyph.left) / density;
  out->Y0 = (std::round(baked->Ascent * density) + static_cast<float>(glyph.top)) / density;
  out->X1 = out->X0 + static_cast<float>(glyph.width) / density;
  out->Y1 = out->Y0 + static_cast<float>(glyph.height) / density;
  out->Visible = true;
  out->Colored = glyph.coloured;
  ImFontAtlasBakedSetFontGlyphBitmap(atlas, baked, source, out, ImFontAtlasPackGetRect(atlas, out->PackId),
                                     glyph.rgba.data(), ImTextureFormat_RGBA32, 4 * glyph.width);
  return true;
}

}  // namespace

Fonts::Fonts(Host& host) : host_(host) {
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  atlas.UserData = this;
  for (ImU32 face = 0; face < faces_.size(); ++face) {
    ImFontConfig config;
    config.FontLoader = ImGuiFreeType::GetFontLoader();
    config.FontNo = face;
    config.SizePixels = fonts::label.size;
    faces_.at(face) = atlas.AddFont(&config);
  }
}

ImWchar Fonts::code_of(std::string_view character) {
  std::string_view rest = character;
  const char32_t first = take_codepoint(rest);
  if (rest.empty() || long_characters_.size() == private_count) return first;
  // A host takes quadratic time over a pile of marks. The longest emoji has ten code points.
  constexpr int most_marks = 15;
  for (int i = 0; i < most_marks && !rest.empty(); ++i) take_codepoint(rest);
  character.remove_suffix(rest.size());
  const size_t index = std::ranges::find(long_characters_, character) - long_characters_.begin();
  if (index == long_characters_.size()) long_characters_.emplace_back(character);
  return first_private + static_cast<ImWchar>(index);
}

ImFontBaked& Fonts::baked(Font font) {
  ImFont* face = faces_.at((font.bold ? bold_face : 0) | (font.italic ? italic_face : 0));
  return *face->GetFontBaked(font.size, ImGui::GetIO().DisplayFramebufferScale.x);
}

const ImFontGlyph& Fonts::glyph(std::string_view character, Font font) {
  return *baked(font).FindGlyph(code_of(character));
}

bool Fonts::is_ready(std::string_view character, Font font) {
  if (new_glyphs_ < 0 || baked(font).IsGlyphLoaded(code_of(character))) return true;
  return ++new_glyphs_ <= glyphs_a_frame;
}

bool Fonts::end_frame() { return std::exchange(new_glyphs_, -1) > glyphs_a_frame; }

// These scripts have thousands of characters, and a text may hold far more of them than come into view.
float Fonts::advance(std::string_view character, Font font) {
  const char32_t c = first_codepoint(character);
  const bool is_hangul = c >= 0xAC00 && c <= 0xD7A3;
  return is_ideograph(c) || is_hangul ? font.size : glyph(character, font).AdvanceX;
}

Glyph Fonts::rasterize(ImWchar code, Font font) const {
  std::string character;
  if (code >= first_private && code - first_private < long_characters_.size()) {
    character = long_characters_[code - first_private];
  } else {
    append_utf8(character, code < ' ' ? U' ' : code);
  }
  return host_.rasterize(character, font);
}

}  // namespace poslab

// ImGui asks for its loader by this name.
const ImFontLoader* ImGuiFreeType::GetFontLoader() {
  static const ImFontLoader loader = [] {
    ImFontLoader made;
    made.Name = "host";
    made.FontSrcContainsGlyph = [](ImFontAtlas*, ImFontConfig*, ImWchar) { return true; };
    made.FontBakedInit = poslab::start_size;
    made.FontBakedLoadGlyph = poslab::load_glyph;
    return made;
  }();
  return &loader;
}
