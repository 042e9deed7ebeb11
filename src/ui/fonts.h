// ImGui fonts whose glyphs the host draws on demand, so that any script works.
#pragma once

#include <imgui.h>

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "plot/painter.h"
#include "ui/host.h"

namespace poslab {

class Fonts {
 public:
  explicit Fonts(Host& host);
  Fonts(const Fonts&) = delete;
  Fonts& operator=(const Fonts&) = delete;
  ~Fonts() = default;

  /// Offsets are from the top of a line that is `font.size` high. Valid until the next call.
  const ImFontGlyph& glyph(std::string_view character, Font font);

  /// How far it moves the pen. A square character is not drawn to find that out.
  float advance(std::string_view character, Font font);

  /// Between these, `is_ready` lets only a few hundred new glyphs be drawn. True if some must wait for the
  /// next frame.
  void begin_frame() { new_glyphs_ = 0; }
  bool end_frame();
  bool is_ready(std::string_view character, Font font);

  Glyph rasterize(ImWchar code, Font font) const;

 private:
  // ImGui knows single code points, so a longer character gets one from a private-use plane.
  ImWchar code_of(std::string_view character);

  ImFontBaked& baked(Font font);

  Host& host_;
  std::array<ImFont*, 4> faces_{};  // regular, bold, italic, and both
  std::vector<std::string> long_characters_;
  int new_glyphs_ = -1;  // in this frame, or -1 outside one
};

}  // namespace poslab
