// What the interface asks of the desktop.
#pragma once

#include <array>

#include "apps/desktop/font_files.h"
#include "runtime/session.h"

struct GLFWwindow;

namespace poslab {

class Desktop final : public Host {
 public:
  Desktop(GLFWwindow* window, const Session& session, HeldFiles& files);

  Glyph rasterize(std::string_view character, Font font) override {
    return fonts_.rasterize(character, font);
  }
  bool draws_fields() const override { return false; }

  /// Into ~/Downloads, or else the present folder. It never replaces a file.
  Text save(const std::string& name, std::string_view bytes) override;

  /// Copies the link.
  Text share() override;
  Text copy(const std::string& text) override;
  bool has_file_dialog() const override { return false; }
  /// Only ever asked to paste.
  std::string pick(const std::string& key, Picking how) override;

  bool has_full_screen() const override { return true; }
  void toggle_full_screen() override;

 private:
  GLFWwindow* window_;
  std::array<int, 4> windowed_{};  // the window's left, top, width and height before it filled the screen
  const Session& session_;
  HeldFiles& files_;
  FontFiles fonts_;
  int pastes_ = 0;
};

}  // namespace poslab
