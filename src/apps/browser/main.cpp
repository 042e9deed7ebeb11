// The page's module. web/page drives it; web/page/module.ts has the types of what is bound here.
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <emscripten/bind.h>
#include <malloc.h>

#include <algorithm>
#include <cfloat>
#include <memory>

#include "apps/bindings/convert.h"
#include "apps/browser/descriptions.h"
#include "apps/browser/downloads.h"
#include "labs/catalog.h"

extern "C" void remove_glfw_listeners();

namespace poslab {
namespace {

using emscripten::val;

class Playground final : public Host {
 public:
  explicit Playground(val browser)
      : browser_(std::move(browser)),
        session_(catalog(), context_, browser_["chinese"].as<bool>() ? Lang::zh : Lang::en) {
    session_.allow_downloads();
    if (browser_["embedded"].as<bool>()) session_.set_folds(Folds::if_asked);
  }

  /// False without WebGL 2 that works. Then nothing that draws or takes input may be called.
  bool start() {
    if (!glfwInit()) return false;
    remove_glfw_listeners();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    for (const int unneeded : {GLFW_DEPTH_BITS, GLFW_STENCIL_BITS, GLFW_ALPHA_BITS})
      glfwWindowHint(unneeded, 0);
    GLFWwindow* window = glfwCreateWindow(1, 1, nullptr, nullptr, nullptr);
    if (!window) return false;
    glfwMakeContextCurrent(window);
    app_ = std::make_unique<App>(*this, session_);
    return app_->prepare_graphics();
  }

  bool open(const std::string& link) {
    return browser_["embedded"].as<bool>() ? session_.open_link(link) : session_.open_address(link);
  }
  /// False if the file is not meant as a tour.
  bool take_tour(const std::string& name, const std::string& bytes, bool is_asked_for) {
    if (!is_asked_for && !is_tour_file(name, bytes)) return false;
    session_.open_tour_file(bytes);
    return true;
  }
  bool change(const std::string& link) { return session_.change_by_link(link); }
  std::string awaited() const { return session_.awaited(); }
  void resume(const std::string& name, const std::string& text) {
    if (!text.empty()) provide_text(name, text);
    if (name == session_.awaited()) session_.resume(!text.empty());
  }
  bool worked() const { return session_.error().empty(); }
  bool take_files(const val& names, bool is_folder, const std::string& key) {
    return session_.take_files(emscripten::vecFromJSArray<std::string>(names), is_folder, key);
  }
  bool takes_paste() const {
    return std::ranges::count(session_.lab().parameters, Kind::file, &Parameter::kind) > 0;
  }
  bool reads_tensors() const { return session_.lab().reads_tensors; }
  std::string link() const { return session_.link(); }

  std::string frame(const val& screen) {
    const auto number = [&](const char* name) { return screen[name].as<float>(); };
    const auto flag = [&](const char* name) { return screen[name].as<bool>(); };
    const bool busy = app_->frame({{number("width"), number("height")},
                                   number("density"),
                                   number("seconds"),
                                   number("top"),
                                   flag("dark"),
                                   flag("embedded"),
                                   flag("still"),
                                   flag("calm")});
    return describe_frame(*app_, session_, busy, number("top"), {number("across"), number("down")});
  }

  std::string still(float width) {
    session_.set_folds(Folds::never);
    session_.refresh();
    return describe_still(session_, width);
  }

  std::string orders() const { return describe_orders(session_); }
  val request(int id) const {
    for (const JobOrder& order : session_.jobs()) {
      if (order.id == id) return bytes_to_js(order.request);
    }
    return bytes_to_js({});
  }
  void deliver(int id, const std::string& update) { session_.deliver(id, update); }
  void set_cached(const std::string& path, double bytes) {
    session_.set_cached(path, static_cast<int64_t>(bytes));
  }
  void halt(const std::string& cause) { session_.halt(cause); }

  void activate(const std::string& id, const std::string& value) { app_->widgets().activate(id, value); }
  void pinch(float x, float y, float factor) { app_->page().figures().pinch({x, y}, factor); }
  void copied(bool worked) { app_->page().tell(msg(worked ? "ui.copied" : "ui.not_copied")); }
  void release_graphics() { app_->release_graphics(); }

  Glyph rasterize(std::string_view character, Font font) override {
    const val drawn =
        browser_.call<val>("rasterize", std::string(character), font.size, font.bold, font.italic);
    Glyph glyph{drawn["advance"].as<float>(), drawn["left"].as<int>(),   drawn["top"].as<int>(),
                drawn["width"].as<int>(),     drawn["height"].as<int>(), drawn["coloured"].as<bool>()};
    glyph.rgba.resize(size_t{4} * glyph.width * glyph.height);
    view_of(std::span(glyph.rgba)).call<void>("set", drawn["rgba"]);
    return glyph;
  }

  bool draws_fields() const override { return true; }

  Text save(const std::string& name, std::string_view bytes) override {
    browser_.call<void>("save", name, bytes_to_js(bytes));
    return {};
  }

  Text share() override {
    browser_.call<void>("share", describe_sharing(session_));
    return {};
  }

  // The browser answers later, through `copied`.
  Text copy(const std::string& text) override {
    browser_.call<void>("copy", text);
    return {};
  }

  bool has_file_dialog() const override { return true; }
  std::string pick(const std::string& key, Picking how) override {
    const auto say = [&](const char* id) { return msg(id).in(session_.scene().lang()); };
    if (how == Picking::paste) {
      browser_.call<void>("paste", key, say("ui.paste.title"), say("ui.paste.read"), say("share.close"));
    } else {
      browser_.call<void>("pick", key, how == Picking::folder);
    }
    return {};
  }

  bool has_full_screen() const override { return !browser_["toggleFullScreen"].isUndefined(); }
  void toggle_full_screen() override { browser_.call<void>("toggleFullScreen"); }

  bool open_apart(const std::string& link) override { return browser_.call<bool>("openApart", link); }

  bool has_guide() const override { return !browser_["openGuide"].isUndefined(); }
  void open_guide(const std::string& chapter) override {
    browser_.call<void>("openGuide", session_.scene().text("lang"), chapter);
  }

 private:
  val browser_;
  Context context_;  // with no files: only the workers read them
  Session session_;
  std::unique_ptr<App> app_;
};

void move_pointer(float x, float y, bool touch) {
  ImGui::GetIO().AddMouseSourceEvent(touch ? ImGuiMouseSource_TouchScreen : ImGuiMouseSource_Mouse);
  ImGui::GetIO().AddMousePosEvent(x, y);
}

void remove_pointer() { ImGui::GetIO().AddMousePosEvent(-FLT_MAX, -FLT_MAX); }
void press_pointer(bool down) { ImGui::GetIO().AddMouseButtonEvent(0, down); }
size_t heap_in_use() { return mallinfo().uordblks; }

}  // namespace

EMSCRIPTEN_BINDINGS(page) {
  emscripten::class_<Playground>("Playground")
      .constructor<val>()
      .function("start", &Playground::start)
      .function("open", &Playground::open)
      .function("change", &Playground::change)
      .function("awaited", &Playground::awaited)
      .function("resume", &Playground::resume)
      .function("worked", &Playground::worked)
      .function("takeFiles", &Playground::take_files)
      .function("takeTour", &Playground::take_tour)
      .function("takesPaste", &Playground::takes_paste)
      .function("readsTensors", &Playground::reads_tensors)
      .function("link", &Playground::link)
      .function("frame", &Playground::frame)
      .function("still", &Playground::still)
      .function("orders", &Playground::orders)
      .function("request", &Playground::request)
      .function("deliver", &Playground::deliver)
      .function("setCached", &Playground::set_cached)
      .function("halt", &Playground::halt)
      .function("activate", &Playground::activate)
      .function("pinch", &Playground::pinch)
      .function("copied", &Playground::copied)
      .function("releaseGraphics", &Playground::release_graphics);
  emscripten::function("provideText", provide_text);
  emscripten::function("setLabFile", set_lab_file);
  emscripten::function("heapInUse", heap_in_use);
  emscripten::function("movePointer", move_pointer);
  emscripten::function("removePointer", remove_pointer);
  emscripten::function("pressPointer", press_pointer);
}

}  // namespace poslab
