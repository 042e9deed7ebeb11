#include "ui/tour_editor.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/error.h"
#include "plot/typeset.h"
#include "runtime/touring.h"

namespace poslab {
namespace {

constexpr float name_width = 84;

TourEntries slide_of(const Scene& scene) {
  return {
      {{"scene", slide_link(scene)}, {"title", msg("lab." + scene.lab() + ".question").plain(scene.lang())}}};
}

// A text field after its name. Returns what was typed into it.
std::optional<std::string> named_field(Widgets& widgets, const Slot& slot, const Entry& entry) {
  const Rect& area = slot.area;
  label(widgets.painter(), {area.x, area.centre().y}, slot.label, fonts::label, widgets.theme().muted);
  return widgets.field({slot.id, {area.x + name_width, area.y, area.w - name_width, area.h}, slot.label},
                       entry);
}

}  // namespace

Fields to_new_tour(const Scene& scene) { return to_editor(scene, {.slides = {slide_of(scene)}}, 1); }

// It edits the tour as it will be by then, since one frame may bring several edits.
void TourEditor::ask(const Edit& edit) {
  requests_.push_back({[edit, &catalog = *catalog_](const Scene& present) {
    Tour tour = catalog.tour(present.text("tour"));
    int chosen = present.count("slide");
    edit(tour, chosen, present);
    return changed(present, to_editor(present, tour, chosen));
  }});
}

float TourEditor::draw(const Session& session, Rect column) {
  constexpr float padding = 12;
  catalog_ = &session.catalog();
  column.y += 6;
  Rect box{column.x + padding, column.y + padding, column.w - 2 * padding};
  box.y = draw_tour(session, box) + 10;
  box.y = draw_slides(session, box) + 10;
  column.h = draw_words(session, box) + padding - column.y;
  widgets_.painter().outline(column, widgets_.theme().accent, 12, 1.5F);
  return notices_.offer({column.x, column.bottom(), column.w}) + 12;
}

float TourEditor::draw_tour(const Session& session, Rect box) {
  const Lang lang = widgets_.lang();
  const Tour& tour = session.tour();
  Flow flow = row_of_buttons(box);
  const Slot title{"editor.name", flow.next(std::max(328.0F, box.w - 560)),
                   widgets_.say(msg("tour.word.name"))};
  if (const auto typed = named_field(widgets_, title, {tour.head.text("title", lang)}))
    ask([=](Tour& edited, int&, const Scene&) { edited.head.set("title", lang, *typed); });

  const bool is_large = tour.head.text("size", lang) == "large";
  if (widgets_.button_in(flow, "editor.large", msg("choice.size.large"), is_large))
    ask([=](Tour& edited, int&, const Scene&) { edited.head.set("size", lang, is_large ? "" : "large"); });
  const std::string present = widgets_.say(msg("editor.present"));
  if (widgets_.pill({"editor.present", flow.next(button_width(widgets_.painter(), present)), present},
                    widgets_.theme().accent, widgets_.theme().page)) {
    Fields change = to_slide(session.scene().count("slide"));
    if (is_large) change.emplace_back("size", "large");
    requests_.push_back(Request::to_change(change));
  }
  if (widgets_.button_in(flow, "editor.share", msg("share.title"))) notices_.news = widgets_.host().share();
  if (widgets_.button_in(flow, "editor.save", msg("editor.save")))
    notices_.news =
        or_explained([&] { return widgets_.host().save(tour_file_name(tour, lang), write_tour(tour)); });
  if (widgets_.button_in(flow, "editor.close", msg("share.close")))
    requests_.push_back(Request::to_change(out_of(tour, session.scene())));
  return flow.bottom();
}

float TourEditor::draw_slides(const Session& session, Rect box) {
  const Theme& theme = widgets_.theme();
  const Tour& tour = session.tour();
  const int chosen = session.scene().count("slide");
  Flow flow = row_of_buttons(box);
  for (int number = 1; number <= tour.count(); ++number) {
    const Slot slot{"editor.slide." + std::to_string(number), flow.next(button_height),
                    std::to_string(number)};
    const bool is_chosen = number == chosen;
    if (widgets_.pill(slot, is_chosen ? theme.accent : theme.panel, is_chosen ? theme.page : theme.ink,
                      fonts::label, is_chosen))
      requests_.push_back(Request::to_change(to_slide(number, "edit")));
  }
  const auto button = [&](const std::string& id, const Edit& edit) {
    if (widgets_.button_in(flow, id, msg(id, chosen))) ask(edit);
  };
  const auto moving = [](int by) {
    return [by](Tour& edited, int& at, const Scene&) {
      const int to = std::clamp(at + by, 1, edited.count());
      std::swap(edited.slides[at - 1], edited.slides[to - 1]);
      at = to;
    };
  };
  button("editor.add", [](Tour& edited, int& at, const Scene& present) {
    edited.slides.insert(edited.slides.begin() + at++, slide_of(present));
  });
  button("editor.replace", [](Tour& edited, int& at, const Scene& present) {
    edited.slides[at - 1].set("scene", present.lang(), slide_link(present));
  });
  if (tour.count() == 1) return flow.bottom();
  button("editor.earlier", moving(-1));
  button("editor.later", moving(1));
  button("editor.remove", [](Tour& edited, int& at, const Scene&) {
    if (edited.count() > 1) edited.slides.erase(edited.slides.begin() + at - 1);
    at = std::min(at, edited.count());
  });
  return flow.bottom();
}

float TourEditor::draw_words(const Session& session, Rect box) {
  const Lang lang = widgets_.lang();
  const TourEntries& slide = session.tour().slide(session.scene().count("slide"));
  Flow flow({box.x, box.y}, box.w, button_height, {14, 6});
  const float half = box.w < 700 ? box.w : std::floor(box.w / 2) - 7;
  for (const std::string key : slide_words) {
    const bool is_paired = key == "question" || key == "answer";
    const Slot slot{"editor." + key, flow.next(is_paired ? half : box.w),
                    widgets_.say(msg("tour.word." + key))};
    Entry entry{slide.text(key, lang), widgets_.say(msg("editor.hint." + key))};
    // The title that a new slide is given stands as a hint, so that typing replaces it.
    const std::string usual = slide_of(session.scene()).text("title", lang);
    if (key == "title" && slide.text(key, lang) == usual) entry = {"", usual};
    if (const auto typed = named_field(widgets_, slot, entry))
      ask([=](Tour& edited, int& at, const Scene&) { edited.slides[at - 1].set(key, lang, *typed); });
  }
  return flow.bottom();
}

}  // namespace poslab
