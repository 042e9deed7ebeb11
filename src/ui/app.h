// The whole interface, for a shell that owns a GL context and feeds ImGui its input.
#pragma once

#include <optional>

#include "runtime/session.h"
#include "ui/page.h"
#include "ui/renderer.h"
#include "ui/screen_painter.h"

namespace poslab {

struct Screen {
  Point size;  // in CSS pixels
  float density = 1;
  float seconds = 1.0F / 60;    // since the last frame
  std::optional<float> scroll;  // set when the host scrolls the page, and not ImGui
  bool prefers_dark = false;
  bool embedded = false;
  bool still = false;  // the frame is to be kept as a picture
  bool reduced_motion = false;
};

/// How much the host should enlarge everything: more than 1 for large type. A slide then grows with the
/// `window`, which is in CSS pixels before that.
float page_scale(const Scene& scene, Point window);

/// Owns ImGui's context.
class ImGuiLifetime {
 public:
  ImGuiLifetime();
  ImGuiLifetime(const ImGuiLifetime&) = delete;
  ImGuiLifetime& operator=(const ImGuiLifetime&) = delete;
  ~ImGuiLifetime();
};

class App {
 public:
  App(Host& host, Session& session);

  /// Draws one frame. True if the scene then changed, something moves or input is waiting, so that more
  /// frames are due.
  bool frame(const Screen& screen);

  /// False if the driver refuses a shader. Nothing would then be seen of a frame.
  bool prepare_graphics();

  /// Forgets every GPU object, as after the loss of the context. The next frame makes them again.
  void release_graphics();

  Widgets& widgets() { return widgets_; }
  Page& page() { return page_; }
  float page_height() const { return page_height_; }

 private:
  void render(const Screen& screen, const std::function<void(Rect box)>& draw);
  void scroll(Rect box);
  std::string png(const Figure& figure, Screen screen);
  std::string exported(const Export& wanted, const Screen& screen);

  ImGuiLifetime imgui_;
  Session& session_;
  Fonts fonts_;
  Renderer renderer_;
  HeatRenderer heat_;
  ScreenPainter painter_;
  Widgets widgets_;
  Page page_;
  double now_ = 0;  // ImGui's own clock loses time while the page is idle
  float page_height_ = 0;
  std::string place_;  // see Page::place
  std::optional<Export> export_;
};

}  // namespace poslab
