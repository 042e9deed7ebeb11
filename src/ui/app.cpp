#include "ui/app.h"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>

#include "base/error.h"

namespace poslab {

static_assert(IMGUI_VERSION_NUM >= 19220, "Glyphs on demand need Dear ImGui 1.92.2 or later");

ImGuiLifetime::ImGuiLifetime() {
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
}

ImGuiLifetime::~ImGuiLifetime() { ImGui::DestroyContext(); }

App::App(Host& host, Session& session)
    : session_(session), fonts_(host), painter_(fonts_, heat_), widgets_(host, painter_), page_(widgets_) {}

float page_scale(const Scene& scene, Point window) {
  constexpr Point slide{1180, 820};  // with its words, a row of controls, and a picture at its highest
  if (scene.text("size") != "large") return 1;
  if (tour_mode(scene) != TourMode::present) return 1.5F;
  // A low projector gets the whole slide a little smaller. A phone scrolls instead.
  const float least = window.x >= slide.x ? 0.8F : 1;
  return std::max(least, std::floor(20 * std::min(window.x / slide.x, window.y / slide.y)) / 20);
}

// A widget that is let go ignores where the pointer went in that frame, so a quick drag would stop short.
// ImGui keeps a move and a release for separate frames only if they come from a touch screen.
static void begin_frame() {
  for (ImGuiInputEvent& event : ImGui::GetCurrentContext()->InputEventsQueue) {
    if (event.Type == ImGuiInputEventType_MouseButton && !event.MouseButton.Down)
      event.MouseButton.MouseSource = ImGuiMouseSource_TouchScreen;
  }
  const ImGuiMouseSource source = ImGui::GetIO().MouseSource;
  ImGui::NewFrame();
  if (ImGui::IsMouseReleased(ImGuiMouseButton_Left)) ImGui::GetIO().MouseSource = source;
}

void App::render(const Screen& screen, const std::function<void(Rect box)>& draw) {
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = {screen.size.x, screen.size.y};
  io.DisplayFramebufferScale = {screen.density, screen.density};
  io.DeltaTime = std::clamp(screen.seconds, 1e-4F, 1.0F);
  const std::string& choice = session_.scene().text("theme");
  widgets_.begin_frame(theme(choice == "dark" || (choice == "auto" && screen.prefers_dark)),
                       session_.scene().lang(),
                       {.now = now_, .still = screen.still, .reduced_motion = screen.reduced_motion});
  ImGui::GetStyle().AntiAliasedLinesUseTex = screen.density == 1;
  begin_frame();

  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(io.DisplaySize);
  constexpr ImGuiWindowFlags bare = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                    ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBackground;
  ImGui::Begin(
      screen.scroll ? "page" : "scrolled page", nullptr,
      bare | (screen.scroll ? ImGuiWindowFlags_NoScrollbar : ImGuiWindowFlags_AlwaysVerticalScrollbar));
  ImGui::GetWindowDrawList()->_FringeScale = 1 / screen.density;
  constexpr float narrowest = 200;  // a frame that is hidden has no width at all
  draw({0, -screen.scroll.value_or(ImGui::GetScrollY()),
        std::max(std::floor(ImGui::GetContentRegionAvail().x), narrowest)});
  ImGui::End();

  ImGui::Render();
  renderer_.render(*ImGui::GetDrawData(), widgets_.theme().page);
  heat_.end_frame();
}

bool App::frame(const Screen& screen) {
  now_ += screen.seconds;
  // Before the page is drawn, since a picture takes a frame of its own.
  if (const auto wanted = std::exchange(export_, {})) {
    const std::string name =
        "poslab-" + session_.scene().lab() + "-" + wanted->figure.id + "." + wanted->format;
    page_.tell(or_explained([&] { return widgets_.host().save(name, exported(*wanted, screen)); }));
  }
  session_.refresh();
  fonts_.begin_frame();
  render(screen, [&](Rect box) {
    const ImGuiIO& io = ImGui::GetIO();
    if (io.KeyCtrl && io.MouseWheel != 0) page_.figures().pinch(pointer(), std::pow(1.25F, io.MouseWheel));
    page_height_ = page_.draw(session_, box, screen.embedded);
    if (widgets_.menu_bottom() > 0) page_height_ = std::max(page_height_, widgets_.menu_bottom() + 4 - box.y);
    if (!screen.scroll) scroll(box);
  });
  widgets_.end_frame();
  const bool glyphs_wait = fonts_.end_frame();
  export_ = page_.take_export();
  return page_.apply_requests(session_) || export_ || glyphs_wait || page_.figures().is_moving() ||
         !ImGui::GetCurrentContext()->InputEventsQueue.empty();
}

// Where ImGui scrolls the page. web/page/scrolling.ts does the same for a browser.
void App::scroll(Rect box) {
  constexpr float margin = 96;  // for a figure's title and readout
  const float screen_height = ImGui::GetIO().DisplaySize.y;
  const Anchor& anchor = widgets_.anchor;
  float down = box.y + anchor.depth() - anchor.moved() < screen_height ? anchor.moved() : 0;
  for (const Twin& twin : widgets_.twins()) {
    if (twin.id != widgets_.revealed || widgets_.menu_bottom() > 0) continue;
    down = std::min(std::max(down, twin.area.bottom() + margin - screen_height), twin.area.y - margin);
  }
  if (std::exchange(place_, page_.place()) != page_.place() && widgets_.revealed.empty()) down = box.y;
  if (down != 0) ImGui::SetScrollY(std::max(0.0F, down - box.y));
  // A page that has become shorter still reaches the foot of the screen, so that it does not jump.
  ImGui::SetCursorScreenPos({0, std::max(box.y + page_height_, screen_height + down)});
  ImGui::Dummy({0, 0});
}

bool App::prepare_graphics() { return renderer_.prepare() && heat_.prepare(); }

void App::release_graphics() {
  heat_.release();
  renderer_.release();
}

}  // namespace poslab
