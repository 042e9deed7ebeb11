// ImGui fonts whose glyphs the host draws on demand, so that any script works without a download.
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

  ImFont* face(bool bold) const { return faces_.at(bold ? 1 : 0); }

  /// Offsets are from the top of a line that is `font.size` high. Valid until the next call.
  const ImFontGlyph& glyph(std::string_view character, Font font);

  Glyph rasterize(ImWchar code, float size, bool bold) const;

 private:
  // ImGui knows single code points, so a longer character gets one from a private-use plane.
  ImWchar code_of(std::string_view character);

  Host& host_;
  std::array<ImFont*, 2> faces_{};
  std::vector<std::string> long_characters_;
};

}  // namespace poslab
