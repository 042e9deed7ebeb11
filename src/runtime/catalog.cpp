#include "runtime/catalog.h"

#include <algorithm>

#include "base/error.h"
#include "base/shipped.h"
#include "base/strings.h"
#include "base/translations.h"
#include "scene/common.h"

namespace poslab {
namespace {

std::string_view needed_text(const std::string& name) {
  const auto text = shipped_text(name);
  if (!text) throw TextAwaited{name};
  return *text;
}

void check_chosen(const Scene& scene, const std::string& key, std::vector<std::string> known) {
  known.emplace_back("none");
  for (const std::string& name : scene.chosen(key)) {
    if (std::ranges::count(known, name) == 0)
      fail("error.not_choice", key, excerpt(name), suggestion(name, known));
  }
}

std::vector<std::string> control_names(const Lab& lab) {
  std::vector<std::string> names = {"presets"};
  for (const Parameter& parameter : lab.parameters) {
    if (parameter.placement != Placement::hidden) names.push_back(parameter.key);
    if (parameter.kind != Kind::encoding) continue;
    for (const Scheme& scheme : schemes()) {
      for (const Parameter& option : scheme.options) {
        if (std::ranges::count(names, option.key) == 0) names.push_back(option.key);
      }
    }
  }
  return names;
}

// A preset sets it, and using a control clears it.
Parameter myth_parameter(const std::vector<Myth>& myths) {
  Parameter parameter{.key = "myth",
                      .kind = Kind::choice,
                      .initial = "none",
                      .choices = {"none"},
                      .placement = Placement::hidden};
  for (const Myth& myth : myths) parameter.choices.push_back(myth.id);
  return parameter;
}

Figure myth_figure(const Myth& myth) {
  return {.id = "myth",
          .title = msg("myth.title", msg("choice.myth." + myth.id)),
          .body = Note{Text("myth." + myth.id, myth.measure())}};
}

}  // namespace

Catalog::Catalog(Contents contents) : contents_(std::move(contents)) {
  for (Lab& lab : contents_.labs) {
    for (const Parameter& parameter : common::presentation()) lab.parameters.push_back(parameter);
    lab.parameters.push_back(myth_parameter(contents_.myths));
  }
}

const Lab& Catalog::find(std::string_view id) const {
  const std::string name = lowercase(trim(id));
  std::vector<std::string> ids;
  for (const Lab& lab : labs()) {
    if (lab.id == name) return lab;
    ids.push_back(lab.id);
  }
  fail("error.unknown_lab", excerpt(id), suggestion(name, ids));
}

const Lab& Catalog::lab_in(const Fields& fields) const {
  return find(field(fields, "lab", contents_.default_lab));
}

bool Catalog::is_built_in(std::string_view tour) const {
  return std::ranges::count(contents_.tours, lowercase(trim(tour))) > 0;
}

Tour Catalog::tour(std::string_view tour) const {
  const std::string name = lowercase(trim(tour));
  if (is_built_in(name)) return read_tour(needed_text(name + ".tour"));
  if (name.find_first_of("\r\n") == std::string::npos)
    fail("tour.error.unknown", excerpt(tour), suggestion(name, tour_names()));
  return read_tour(tour);
}

Fields Catalog::with_slide(const Fields& fields) const {
  if (field(fields, "tour").empty()) return fields;
  const Tour whole = tour(field(fields, "tour"));
  const std::vector<Parameter>& parameters = labs()[0].parameters;
  const Parameter& slide = *std::ranges::find(parameters, "slide", &Parameter::key);
  const int number = std::stoi(slide.canonical(field(fields, "slide", "1")));
  const Lang lang = common::lang_of(fields);
  Fields all = whole.scene(number, lang);
  if (!field(fields, "lab").empty()) return fields;
  if (lowercase(field(fields, "tour_mode", "present")) != "present") {
    std::erase_if(all, [](const auto& item) { return item.first == "figures" || item.first == "controls"; });
  } else if (const std::string size = whole.head.text("size", lang); !size.empty()) {
    all.emplace_back("size", size);
  }
  all.insert(all.end(), fields.begin(), fields.end());
  return all;
}

Scene Catalog::scene(const Fields& given) const {
  if (const Lang lang = common::lang_of(given); messages_in(lang).empty())
    throw TextAwaited{common::lang_code(lang) + std::string(".txt")};
  const Fields fields = with_slide(given);
  const Lab& lab = lab_in(fields);
  Scene scene(lab.id, lab.parameters, fields);
  std::vector<std::string> figures = lab.figures;
  figures.emplace_back("finding");
  check_chosen(scene, "figures", figures);
  check_chosen(scene, "controls", control_names(lab));
  std::vector<std::string> sections = {"all"};
  for (const Section& section : lab.sections) sections.push_back(section.id);
  check_chosen(scene, "open", sections);
  (void)zoom_in(scene.text("zoom"), {});
  (void)scene.link();  // a scene that no link can hold is refused here
  return scene;
}

Report Catalog::run(const Scene& scene, Assets& assets, Sections sections) const {
  const Lab& lab = find(scene.lab());
  // This is the only way into a lab's `run`, whose code a page may not have yet.
  if (const std::string file(lab_file(lab.id)); !file.empty()) (void)needed_text(file);
  std::vector<std::string> unwanted;
  for (const Section& section : lab.sections) {
    const bool closed = sections == Sections::open && !section.is_open(scene);
    for (const std::string& name : section.figures) {
      if (closed || !scene.shows("figures", name)) unwanted.push_back(name);
    }
  }
  if (!scene.shows("figures", picture_id)) unwanted.emplace_back(picture_id);
  const Scene given = scene.with_tables(assets.tables()).without_figures(std::move(unwanted));

  assets.begin_run();
  std::optional<Report> instead;
  if (contents_.prepare) instead = contents_.prepare(scene.fields(), assets);
  Report report = instead ? std::move(*instead) : lab.run(given, assets);
  assets.end_run();

  for (Figure& figure : report.figures) {
    figure.body->add_pins(scene, report.pins);
    if (figure.body->kind_traits().zoomable) figure.zoom = zoom_in(scene.text("zoom"), figure.id);
  }
  std::erase_if(report.figures, [&](const Figure& figure) {
    return !figure.always_shown && !(scene.shows("figures", figure.name()) && given.wants(figure.name()));
  });
  for (const Myth& myth : contents_.myths) {
    if (myth.id == scene.text("myth")) report.figures.insert(report.figures.begin(), myth_figure(myth));
  }
  return report;
}

Fields Catalog::dropping(const Scene& scene, const Drop& drop) const {
  std::vector<const Lab*> takers = {&find(scene.lab())};
  for (const Lab& lab : labs()) takers.push_back(&lab);
  for (const Lab* lab : takers) {
    auto change = lab->take ? lab->take(drop, scene) : std::nullopt;
    if (!change) continue;
    change->emplace(change->begin(), "lab", lab->id);
    return *change;
  }
  return {};
}

}  // namespace poslab
