// The desktop program: poslab-desktop [LINK | TOUR_FILE]
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <utility>

#include "apps/desktop/desktop.h"
#include "apps/desktop/job_threads.h"
#include "base/error.h"
#include "base/limits.h"
#include "labs/catalog.h"
#include "ui/app.h"

namespace poslab {
namespace {

Lang system_language() {
  for (const char* name : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
    const char* value = std::getenv(name);
    if (value && *value) return std::string_view(value).starts_with("zh") ? Lang::zh : Lang::en;
  }
  return Lang::en;
}

GLFWwindow* open_window() {
  GLFWwindow* window = nullptr;
  // Left alone, GLFW tries Wayland too, which complains on standard error.
  if (!std::getenv("WAYLAND_DISPLAY") && glfwPlatformSupported(GLFW_PLATFORM_X11))
    glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
  if (glfwInit()) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    window = glfwCreateWindow(1320, 900, "PosLab", nullptr, nullptr);
  }
  const char* cause = nullptr;
  glfwGetError(&cause);
  if (!window) fail("error.no_window", cause ? cause : "GLFW");
  glfwSetWindowSizeLimits(window, 360, 400, GLFW_DONT_CARE, GLFW_DONT_CARE);
  glfwMakeContextCurrent(window);
  glfwSwapInterval(1);
  return window;
}

// The page is laid out in CSS-sized pixels, whatever unit the window system reports the pointer in.
Screen screen_of(GLFWwindow* window) {
  int width = 0;
  int height = 0;
  Screen screen;
  glfwGetFramebufferSize(window, &width, &height);
  glfwGetWindowContentScale(window, &screen.density, nullptr);
  const Point pixels{static_cast<float>(width), static_cast<float>(height)};
  const Scene& scene = static_cast<const Session*>(glfwGetWindowUserPointer(window))->scene();
  screen.density *= page_scale(scene, pixels * (1 / screen.density));
  screen.size = {static_cast<float>(width) / screen.density, static_cast<float>(height) / screen.density};
  return screen;
}

void move_pointer(GLFWwindow* window, double x, double y) {
  int width = 0;
  glfwGetWindowSize(window, &width, nullptr);
  const double scale = screen_of(window).size.x / static_cast<double>(std::max(width, 1));
  ImGui_ImplGlfw_CursorPosCallback(window, x * scale, y * scale);
}

// Enough of a file to be a tour, or to be refused as too large for one. Nothing if it cannot be read.
std::string start_of(const std::filesystem::path& path) {
  std::string bytes(limits::tour_bytes + 1, '\0');
  std::ifstream file(path, std::ios::binary);
  bytes.resize(file.read(bytes.data(), std::ssize(bytes)).gcount());
  return bytes;
}

void drop_files(GLFWwindow* window, int count, const char** paths) {
  auto& session = *static_cast<Session*>(glfwGetWindowUserPointer(window));
  const std::string bytes = start_of(paths[0]);
  if (count == 1 && is_tour_file(paths[0], bytes)) {
    session.open_tour_file(bytes);
    return;
  }
  // The labs sort files by their names, which need not say that one is a config.
  const bool is_config =
      count == 1 && session.scene().find("config") && bytes.find("\"model_type\"") != std::string::npos;
  std::error_code ignored;
  session.take_files({paths, paths + count}, std::filesystem::is_directory(paths[0], ignored),
                     is_config ? "config" : "");
}

void wait_for_news(App& app, const Session& session) {
  if (const auto seconds = app.page().playback().seconds_to_wait()) {
    glfwWaitEventsTimeout(*seconds);
  } else if (!session.jobs().empty() && !session.paused()) {
    glfwWaitEventsTimeout(1);  // a job that lasts gets its buttons after a second, even if it has had no news
  } else {
    glfwWaitEvents();
  }
}

void run(GLFWwindow* window, Session& session, Context& context) {
  Desktop host(window, session, context.files);
  glfwSetWindowUserPointer(window, &session);
  App app(host, session);
  if (!app.prepare_graphics()) fail("error.no_shaders");
  JobThreads jobs(context, glfwPostEmptyEvent);
  ImGui_ImplGlfw_InitForOpenGL(window, true);
  glfwSetCursorPosCallback(window, move_pointer);
  glfwSetDropCallback(window, drop_files);
  ImGuiIO& io = ImGui::GetIO();
  io.ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard;
  io.ConfigInputTextCursorBlink = false;  // it would need frames while idle

  std::string title;
  constexpr int frames_to_settle = 3;
  for (int frames_left = frames_to_settle; !glfwWindowShouldClose(window);) {
    if (frames_left-- > 0) {
      glfwPollEvents();
    } else {
      wait_for_news(app, session);
      frames_left = frames_to_settle;
    }
    ImGui_ImplGlfw_NewFrame();
    Screen screen = screen_of(window);
    screen.seconds = io.DeltaTime;
    const int revision = session.revision();
    if (app.frame(screen) || revision != session.revision() || ImGui::IsAnyMouseDown() ||
        !io.InputQueueCharacters.empty())
      frames_left = frames_to_settle;
    if (glfwGetWindowMonitor(window) && ImGui::IsKeyPressed(ImGuiKey_Escape, false))
      host.toggle_full_screen();
    jobs.exchange(session);
    glfwSwapBuffers(window);
    const Scene& scene = session.scene();
    // X11 answers a new title with an event, which would end the next wait.
    const std::string next_title = "PosLab · " + msg("lab." + scene.lab()).in(scene.lang());
    if (std::exchange(title, next_title) != next_title) glfwSetWindowTitle(window, title.c_str());
  }
  ImGui_ImplGlfw_Shutdown();
}

}  // namespace
}  // namespace poslab

int main(int argc, char** argv) {
  using namespace poslab;
  const Lang lang = system_language();
  try {
    const std::string_view link = argc > 1 ? argv[1] : "";
    if (link == "--help" || link == "-h") return std::puts(msg("help.desktop").in(lang).c_str()) < 0 ? 2 : 0;
    Context context(disk_files());
    Session session(catalog(), context, lang);
    std::error_code ignored;
    const bool is_file = std::filesystem::is_regular_file(link, ignored);
    if (!(is_file ? session.open_tour_file(start_of(link)) : session.open_address(link)))
      std::fprintf(stderr, "poslab-desktop: %s\n", session.error().in(lang).c_str());
    run(open_window(), session, context);
    glfwTerminate();
    return 0;
  } catch (const std::exception& problem) {
    std::fprintf(stderr, "poslab-desktop: %s\n", explain(problem).in(lang).c_str());
    return 2;
  }
}
