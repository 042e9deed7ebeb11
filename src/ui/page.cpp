#include "ui/page.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "scene/link.h"
#include "ui/presets.h"

namespace poslab {
namespace {

constexpr float sidebar_from = 980;
constexpr float sidebar_width = 188;
constexpr float widest_content = 1240;
constexpr float section_row_height = 46;

// By the lab and not its report, so that the page keeps its shape while a file is read.
bool shows_picture(const Session& session) {
  return std::ranges::count(session.lab().figures, picture_id) > 0 &&
         session.scene().shows("figures", picture_id);
}

// Those in `section`, or with null those in none.
FigureList figures_in(const Session& session, const Section* section) {
  FigureList figures = other_figures(session);
  std::erase_if(figures, [&](const Figure* figure) { return session.section_of(figure->name()) != section; });
  return figures;
}

// A long question is set a little smaller, if it then keeps to `lines`.
Font question_font(Painter& painter, const std::string& question, Font usual, float width, size_t lines) {
  for (const float less : {0.0F, 2.0F, 4.0F}) {
    const Font font{.size = usual.size - less, .bold = true};
    if (wrap(painter, question, font, width).size() <= lines) return font;
  }
  return usual;
}

}  // namespace

const Figure* picture_of(const Session& session) {
  const std::vector<Figure>& figures = session.report().figures;
  const auto found = std::ranges::find(figures, picture_id, &Figure::id);
  return found == figures.end() ? nullptr : &*found;
}

FigureList other_figures(const Session& session) {
  FigureList figures = picture_first(session.report().figures);
  std::erase(figures, picture_of(session));
  return figures;
}

void Page::begin_frame(const Session& session, Rect box, bool embedded) {
  const Scene& scene = session.scene();
  const TourMode mode = tour_mode(scene);
  const bool presents = mode == TourMode::present;
  keeps_lab_ = embedded && mode == TourMode::none;
  const std::string layout = scene.text("lang") + std::to_string(box.w) + (presents ? "" : scene.lab());
  const std::string place = presents ? scene.text("slide") : scene.lab() + scene.text("tour_mode");
  const bool is_elsewhere = std::exchange(place_, place) != place;
  if (is_elsewhere) figures_.forget_all_but_motion();
  const bool is_laid_out_anew = std::exchange(layout_, layout) != layout;
  if (is_laid_out_anew) figures_.forget();
  if (is_elsewhere || is_laid_out_anew) {
    room_ = {};
    widgets_.anchor.drop();
  }
  if (std::exchange(outside_edits_, session.outside_edits()) != session.outside_edits()) {
    playback_.stop();
    widgets_.anchor.drop();
    controls_.forget_refused();
    notices_.news = {};
  }
  if (std::exchange(revision_, session.revision()) != session.revision() && !session.news().empty())
    tell(session.news());
  if (!to_reveal_.empty() && session.awaited().empty()) {
    const std::string name = std::exchange(to_reveal_, {});
    const auto& figures = session.report().figures;
    const auto found = std::ranges::find(figures, name, &Figure::name);
    if (name == Gallery::heading_id) widgets_.revealed = name;
    // One that waits for a job is not there yet, but its section is.
    if (const Section* section = session.section_of(name)) widgets_.revealed = "section." + section->id;
    if (found != figures.end()) widgets_.revealed = twin_id(*found);
  }
  widgets_.anchor.begin_frame(box.y);
  // An embed that does not ask for the picture is as its author saw it: with all its main controls.
  const bool asks = !scene.chosen("figures").empty() || session.has_folds();
  controls_.begin_frame(session, shows_picture(session) && (!embedded || asks));
  notices_.begin_frame(session.error().empty() ? controls_.refusal() : session.error(), !embedded);
  tour_view_.begin_frame(session);
  playback_.begin_frame();
  figures_.begin_frame(session);
}

float Page::draw(const Session& session, Rect box, bool embedded) {
  constexpr float margin = 12;
  begin_frame(session, box, embedded);
  Rect inside{box.x + margin, box.y + margin, box.w - 2 * margin};
  const Scene& scene = session.scene();
  float bottom = 0;
  if (tour_mode(scene) == TourMode::present) {
    bottom = draw_slide(session, box, embedded);
  } else if (embedded) {
    if (tour_mode(scene) != TourMode::none) inside.y = tour_view_.draw_way_back(session, inside, true);
    bottom = draw_controls_first(session, inside, false) - margin;
  } else {
    const bool is_front = scene.lab() == session.catalog().front_lab() && shows_picture(session);
    bottom = is_front ? draw_front(session, box) : draw_whole(session, box);
  }
  figures_.end_frame();
  playback_.end_frame();
  widgets_.anchor.end_frame();
  return bottom - box.y;
}

float Page::draw_whole(const Session& session, Rect box) {
  const Scene& scene = session.scene();
  const Colour ink = widgets_.theme().ink;
  const bool wide = box.w >= sidebar_from;
  const std::string question = widgets_.say(msg("lab." + scene.lab() + ".question"));

  Rect column{box.x + 16, box.y + 12, box.w - 32};
  float bottom = 0;
  if (wide) {
    const float width = std::min(box.w - sidebar_width - 80, widest_content);
    const float left = box.x + std::floor((box.w - width - sidebar_width - 48) / 2);
    bottom = navigation_.draw_sidebar(session, {left, box.y + 22, sidebar_width});
    column = {left + sidebar_width + 32, box.y + 20, width};
    const float tools = navigation_.draw_tools(session, {column.right(), column.y + 2}, true);
    const Rect heading{column.x, column.y, tools - column.x - 16};
    const Font font = question_font(widgets_.painter(), question, fonts::heading, heading.w, 1);
    column.y += 2 + std::max(widgets_.prose({"question", heading, question}, font, ink, "heading"),
                             button_height + 4);
  } else {
    column.y = navigation_.draw_menu_bar(session, column) + 10;
    const Font font = question_font(widgets_.painter(), question, brand_font, column.w, 2);
    column.y += 4 + widgets_.prose({"question", column, question}, font, ink, "heading");
  }
  column.y = draw_panels(session, column);

  if (shows_picture(session)) {
    column.y = draw_picture_first(session, column, wide);
  } else {
    // A phone's first screen goes to the result.
    if (wide) column.y = draw_intro(session, column);
    column.y = draw_controls_first(session, column, wide);
    if (!wide) column.y = draw_intro(session, column);
  }
  return std::max(bottom, navigation_.draw_onward(session, column)) + 24;
}

// Those that are open over a lab.
float Page::draw_panels(const Session& session, Rect column) {
  const TourMode mode = tour_mode(session.scene());
  if (mode == TourMode::explore) column.y = tour_view_.draw_way_back(session, column, false);
  if (mode == TourMode::edit) column.y = tour_editor_.draw(session, column);
  if (navigation_.exporting) column.y = export_panel_.draw(session, column);
  if (navigation_.shows_code) column.y = code_panel_.draw(session, column);
  return notices_.offer(column);
}

float Page::draw_picture_first(const Session& session, Rect column, bool wide) {
  column.y = draw_picture(session, column);
  column.y = job_bar_.draw(session, row_of_buttons(column), column) + 14;
  column.y = draw_figures(session, figures_in(session, nullptr), column);

  // The other controls open here, where one screen holds them, the picture and the finding.
  column.y = widgets_.anchor.hold(room_.settings_top, column.y, playback_.is_playing());
  Flow row = row_of_buttons(column);
  (wide ? draw_preset_buttons : draw_preset_menu)(widgets_, session, row, requests_);
  column.y = controls_.draw_tucked(row, column).bottom();
  column.y = notices_.offer(column) + 18;

  column.y = draw_intro(session, column);
  column.y = draw_finding(session, column);
  if (session.has_folds()) return draw_sections(session, column);
  FigureList others = other_figures(session);
  std::erase_if(others, [&](const Figure* figure) { return !session.section_of(figure->name()); });
  return draw_figures(session, others, column);
}

// With its sentence, its tabs and the controls that matter to it.
float Page::draw_picture(const Session& session, Rect column) {
  const Figure* picture = picture_of(session);
  const bool controls_above = column.w >= stacked_below;

  const std::string sentence = picture ? widgets_.say(picture->caption) : "";
  const float height = widgets_.prose({"sentence", column, sentence}, fonts::body, widgets_.theme().ink);
  // Above the controls it has a line to spare, so that they stay put while it changes.
  const float least = controls_above ? std::ceil(2 * fonts::body.line_height()) : 0;
  room_.sentence_height = std::max({room_.sentence_height, height, least});
  column.y += room_.sentence_height + (controls_above ? 0.0F : 8.0F);

  const Rect tabs = picture ? figures_.draw_tabs(*picture, column) : Rect{column.x, column.y};
  column.y = controls_above ? controls_.draw_main(column, tabs).bottom() : tabs.bottom();
  column.y = notices_.offer(column) + (controls_above ? 14.0F : 8.0F);
  if (picture) column.y = figures_.draw_one(session, *picture, column, true);
  column.y = notices_.offer(column) + 6;
  if (controls_above) return column.y;
  column.y = controls_.draw_main(column).bottom();
  return notices_.offer(column) + 4;
}

float Page::draw_controls_first(const Session& session, Rect column, bool wide) {
  const float top = column.y;
  column.y = notices_.offer(column);
  if (wide) {
    Flow presets = row_of_buttons(column);
    draw_preset_buttons(widgets_, session, presets, requests_);
    if (presets.bottom() > column.y) column.y = presets.bottom() + 12;
  }
  Flow main = controls_.draw_main(column);
  Flow flow = controls_.draw_tucked(main, column);
  if (!wide) draw_preset_menu(widgets_, session, flow, requests_);
  column.y = job_bar_.draw(session, flow, column);
  column.y = notices_.offer(column);
  if (column.y > top) column.y += 14;
  if (const Figure* picture = picture_of(session)) column.y = draw_figures(session, {picture}, column);
  column.y = draw_finding(session, column) + 4;
  if (!session.has_folds()) return draw_figures(session, other_figures(session), column);
  column.y = draw_figures(session, figures_in(session, nullptr), column);
  return draw_sections(session, column);
}

float Page::draw_intro(const Session& session, Rect column) {
  const std::string intro = widgets_.say(msg("lab." + session.lab().id + ".intro"));
  return column.y + 12 + widgets_.prose({"intro", column, intro}, fonts::body, widgets_.theme().muted);
}

float Page::draw_finding(const Session& session, Rect column) {
  if (!session.scene().shows("figures", "finding")) return column.y;
  // While jobs run or a figure plays, it keeps its room, so that the figures below hold still.
  column.h = session.progress().value_or(1) < 1 || playback_.is_playing() ? room_.finding_height : 0;
  const Slot slot{"finding", column, widgets_.say(session.report().finding)};
  room_.finding_height = widgets_.callout(slot, widgets_.theme().accent, "status").h;
  return column.y + room_.finding_height + 14;
}

float Page::draw_figures(const Session& session, const FigureList& figures, Rect column) {
  column.y = figures_.draw(session, figures, column);
  return notices_.offer(column);
}

float Page::draw_sections(const Session& session, Rect column) {
  for (const Section& section : session.lab().sections) {
    const bool open = section.is_open(session.scene());
    const Slot row{"section." + section.id,
                   {column.x, column.y, column.w, section_row_height},
                   widgets_.say(session.title_of(section))};
    if (widgets_.fold(row, open)) requests_.push_back(Request::to_change(session.folding(section, !open)));
    column.y += section_row_height;
    column.y = notices_.offer(column);
    if (!open) continue;
    column.y += 6;
    const FigureList figures = figures_in(session, &section);
    if (figures.empty()) {
      const Slot nothing{row.id + ".empty", column, widgets_.say(msg("ui.empty_section"))};
      column.y += 14 + widgets_.prose(nothing, fonts::label, widgets_.theme().muted);
    }
    column.y = draw_figures(session, figures, column);
  }
  return column.y + 18;
}

bool Page::apply_requests(Session& session) {
  const std::vector<Request> requests = std::exchange(requests_, {});
  for (const Request& request : requests) {
    const Action& action = request.action;
    notices_.news = {};
    if (!request.is_played) playback_.stop();
    const Scene& scene = session.scene();
    if (keeps_lab_ && field(action.change, "lab", scene.lab()) != scene.lab()) {
      if (!widgets_.host().open_apart(write_link(changed(scene, action.change)))) tell(msg("ui.no_tab"));
      continue;
    }
    if (action.download) session.agree(*action.download);
    if (!action.copy.empty()) tell(widgets_.host().copy(action.copy));
    const Section* section = session.has_folds() ? session.section_of(action.reveal) : nullptr;
    const Fields unfolding = section ? session.folding(*section, true) : Fields();
    const auto wanted = [&] {
      Fields fields = request.fields(session.scene());
      fields.insert(fields.end(), unfolding.begin(), unfolding.end());
      return fields;
    };
    const bool opened = session.open(wanted, request.typing ? Stale::refuses : Stale::gives_way);
    controls_.hear(request, session.error());
    if (opened) {
      to_reveal_ = action.reveal;
    } else {
      playback_.stop();
    }
  }
  const bool computes_more = gallery_.apply(session);
  return job_bar_.apply(session) || computes_more || !requests.empty();
}

}  // namespace poslab
