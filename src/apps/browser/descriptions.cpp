#include "apps/browser/descriptions.h"

#include <algorithm>
#include <cmath>

#include "base/strings.h"
#include "figure/svg.h"
#include "formats/json_writer.h"
#include "labs/catalog.h"
#include "scene/common.h"
#include "scene/link.h"

namespace poslab {
namespace {

void write(JsonWriter& json, const Twin& twin, float scroll) {
  const Rect& area = twin.area;
  json.begin_object().member("id", twin.id).member("role", twin.role).member("label", twin.label);
  json.key("area").array(std::array{std::lround(area.x), std::lround(area.y + scroll), std::lround(area.w),
                                    std::lround(area.h)});
  json.member("value", twin.value).member("hint", twin.hint).key("options").array(twin.options);
  json.member("steps", twin.steps).member("on", twin.on).member("grabs", twin.grabs).end_object();
}

void write(JsonWriter& json, const Theme& theme) {
  json.begin_object().member("page", theme.page.hex()).member("ink", theme.ink.hex());
  json.member("muted", theme.muted.hex()).member("rule", theme.rule.hex());
  json.member("accent", theme.accent.hex()).member("bad", theme.bad.hex()).end_object();
}

const char* cursor_name() {
  if (ImGui::GetMouseCursor() == ImGuiMouseCursor_Hand) return "pointer";
  return ImGui::GetMouseCursor() == ImGuiMouseCursor_ResizeAll ? "grab" : "default";
}

// Each name once, with the first title that it had.
struct Choices {
  std::vector<std::array<std::string, 2>> items;

  void add(const std::string& name, const std::string& title) {
    if (std::ranges::none_of(items, [&](const auto& item) { return item[0] == name; }))
      items.push_back({name, title});
  }
  void write(JsonWriter& json, std::string_view key) const {
    json.key(key).begin_array();
    for (const auto& item : items) json.array(item);
    json.end_array();
  }
};

}  // namespace

std::string describe_frame(App& app, const Session& session, bool busy, float scroll, Point window) {
  const Scene& scene = session.scene();
  JsonWriter json;
  json.begin_object().member("busy", busy).member("height", std::lround(app.page_height()));
  json.member("cursor", cursor_name())
      .member("scale", page_scale(scene, window))
      .member("place", app.page().place());
  json.member("presents", tour_mode(scene) == TourMode::present);
  json.member("lang", scene.text("lang"))
      .member("question", msg("lab." + scene.lab() + ".question").in(scene.lang()));
  const Anchor& anchor = app.widgets().anchor;
  json.key("anchor").array(std::array{std::lround(anchor.depth()), std::lround(anchor.moved())});
  json.member("wantsLabs", session.thumbnails().awaits_lab());
  json.member("revealed", app.widgets().revealed);
  if (const auto seconds = app.page().playback().seconds_to_wait()) json.member("nextStep", *seconds);
  write(json.key("colours"), app.widgets().theme());
  json.key("twins").begin_array();
  for (const Twin& twin : app.widgets().twins()) write(json, twin, scroll);
  return json.end_array().end_object().finish();
}

std::string describe_still(const Session& session, float width) {
  const Scene& scene = session.scene();
  Choices links;
  const auto link = [&](const Text& label, const Fields& fields) {
    links.add(label.in(scene.lang()), catalog().scene(fields).link());
  };
  // Checking it would need a text that is not here yet.
  const auto unchecked_link = [&](const Text& label, const Fields& change) {
    links.add(label.in(scene.lang()), write_link(changed(scene, change)));
  };
  std::vector<Text> notice = {msg("ui.no_webgl"), session.error()};
  if (tour_mode(scene) == TourMode::present) {
    const int slide = scene.count("slide");
    for (const auto& [key, text] : session.tour().words_on(slide, scene.lang())) notice.emplace_back(text);
    if (slide > 1) link(msg("tour.back"), changed(scene, to_slide(slide - 1)));
    if (slide < session.tour().count()) link(msg("tour.next"), changed(scene, to_slide(slide + 1)));
  }
  for (const std::string& name : catalog().tour_names())
    unchecked_link(msg("tour.take." + name), {{"tour", name}});
  const Scene untoured = catalog().scene(changed(scene, {{"tour", ""}, {"slide", "1"}}));
  for (const Lab& lab : catalog().labs()) link(msg("lab." + lab.id), opening(untoured, lab.id));
  for (const Preset& preset : catalog().find(scene.lab()).presets)
    link(preset.title(scene.lab()), opening(untoured, scene.lab(), preset));
  unchecked_link(msg("ui.other_language"), {{"lang", common::other_lang_code(scene.lang())}});

  JsonWriter json;
  json.begin_object().member("notice", sentences(notice).in(scene.lang()));
  links.write(json.member("svg", scene_svg(scene, session.report(), width)), "links");
  return json.end_object().finish();
}

std::string describe_sharing(const Session& session) {
  const Scene& scene = session.scene();
  const Lang lang = scene.lang();
  Choices figures;
  figures.add("finding", msg("share.finding").in(lang));
  for (const Figure* figure : picture_first(session.report().figures)) {
    const std::string group = figure->name();
    const bool has_more = std::ranges::any_of(session.report().figures, [&](const Figure& other) {
      return &other != figure && other.id.starts_with(group + ".");
    });
    if (group != "myth") figures.add(group, figure->title.in(lang) + (has_more ? " …" : ""));
  }
  Choices closed;
  for (const Section* section : session.closed_sections())
    closed.add(join(section->figures, ","), session.title_of(*section).in(lang) + " …");
  Choices controls;
  controls.add("presets", msg("share.presets").in(lang));
  for (const Control& control : controls_of(scene, session.report())) {
    if (!control.parameter.key.empty())
      controls.add(control.parameter.key, control.parameter.title().in(lang));
  }

  // A tour is shared whole.
  if (const TourMode mode = tour_mode(scene); mode == TourMode::present || mode == TourMode::edit)
    figures = closed = controls = {};

  JsonWriter json;
  json.begin_object().member("link", session.link_to_share()).key("words").begin_object();
  for (const std::string word :
       {"title", "figures", "controls", "link", "element", "iframe", "copy", "copied", "close", "preview",
        "local", "theme", "auto", "light", "dark", "fitted"}) {
    json.member(word, msg("share." + word).in(lang));
  }
  figures.write(json.end_object(), "figures");
  closed.write(json, "closed");
  controls.write(json, "controls");
  return json.end_object().finish();
}

std::string describe_orders(const Session& session) {
  JsonWriter json;
  json.begin_object().member("paused", session.paused()).key("jobs").begin_array();
  for (const JobOrder& order : session.jobs())
    json.begin_object()
        .member("id", order.id)
        .member("kind", order.kind)
        .member("readsFiles", order.reads_files)
        .end_object();
  return json.end_array().end_object().finish();
}

}  // namespace poslab
