#include "apps/desktop/desktop.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <imgui.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#include <cstdlib>
#include <filesystem>

#include "apps/commands/files.h"
#include "formats/files.h"

namespace poslab {

namespace fs = std::filesystem;

namespace {

fs::path program_path() {
#ifdef __APPLE__
  uint32_t size = 0;
  _NSGetExecutablePath(nullptr, &size);
  std::string path(size, '\0');
  _NSGetExecutablePath(path.data(), &size);
  return fs::canonical(path.c_str());
#else
  return fs::read_symlink("/proc/self/exe");
#endif
}

}  // namespace

Desktop::Desktop(GLFWwindow* window, const Session& session, HeldFiles& files)
    : window_(window), session_(session), files_(files), fonts_(program_path().parent_path() / "fonts") {}

Text Desktop::save(const std::string& name, std::string_view bytes) {
  const char* home = std::getenv("HOME");
  const fs::path folder = home && fs::is_directory(fs::path(home) / "Downloads")
                              ? fs::path(home) / "Downloads"
                              : fs::current_path();
  const fs::path wanted = name;
  fs::path path = folder / wanted;
  for (int copy = 2; fs::exists(path); ++copy)
    path = folder / (wanted.stem().string() + "-" + std::to_string(copy) + wanted.extension().string());
  write_file(path, bytes);
  return msg("export.saved", path.string());
}

Text Desktop::copy(const std::string& text) {
  ImGui::SetClipboardText(text.c_str());
  return msg("ui.copied");
}

std::string Desktop::pick(const std::string& /*key*/, Picking /*how*/) {
  const char* text = ImGui::GetClipboardText();
  std::string name = "clipboard-" + std::to_string(++pastes_);
  files_.hold(name, text ? text : "");
  return name;
}

void Desktop::toggle_full_screen() {
  auto& [left, top, width, height] = windowed_;
  if (glfwGetWindowMonitor(window_))
    return glfwSetWindowMonitor(window_, nullptr, left, top, width, height, 0);
  GLFWmonitor* monitor = glfwGetPrimaryMonitor();
  if (!monitor) return;
  glfwGetWindowPos(window_, &left, &top);
  glfwGetWindowSize(window_, &width, &height);
  const GLFWvidmode* mode = glfwGetVideoMode(monitor);
  glfwSetWindowMonitor(window_, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
}

Text Desktop::share() {
  copy("#" + session_.link_to_share());
  return msg("share.desktop");
}

}  // namespace poslab
