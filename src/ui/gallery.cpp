#include "ui/gallery.h"

#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "plot/typeset.h"

namespace poslab {

float Gallery::draw(const Session& session, Rect column) {
  constexpr float gap = 14;
  constexpr float narrowest_card = 300;
  const Theme& theme = widgets_.theme();
  if (const std::pair look(&theme, widgets_.lang()); std::exchange(look_, look) != look) drawn_.clear();
  const std::string heading = widgets_.say(msg("ui.gallery"));
  // Its twin is taller than the heading, so that scrolling to it brings the cards into view too.
  widgets_.twin({heading_id, {column.x, column.y, column.w, ImGui::GetIO().DisplaySize.y}, heading},
                "subheading");
  column.y +=
      paragraph(widgets_.painter(), {column.x, column.y}, column.w, heading, fonts::heading, theme.ink);

  const int across = std::max(1, static_cast<int>((column.w + gap) / (narrowest_card + gap)));
  const float width = std::floor((column.w + gap) / static_cast<float>(across)) - gap;
  std::string_view group;
  int place = 0;
  float top = column.y;
  for (const Lab& lab : session.catalog().labs()) {
    if (lab.id == session.scene().lab()) continue;
    if (std::exchange(group, lab.group) != lab.group) {
      const Text title = msg("join.label", msg("group." + lab.group), msg("group." + lab.group + ".about"));
      column.y += 18;
      column.y += 8 + widgets_.prose({"group." + lab.group, column, widgets_.say(title)}, fonts::title,
                                     theme.muted, "subheading");
      place = 0;
    }
    if (place % across == 0) top = column.y;
    const Rect card{column.x + static_cast<float>(place++ % across) * (width + gap), top, width};
    column.y = std::max(column.y, draw_card(session, lab, card) + gap);
  }
  return column.y;
}

float Gallery::draw_card(const Session& session, const Lab& lab, Rect card) {
  constexpr float padding = 12;
  Painter& painter = widgets_.painter();
  const Theme& theme = widgets_.theme();
  const Rect picture{card.x + padding, card.y + padding, card.w - 2 * padding, std::floor(0.42F * card.w)};
  card.h = picture.h + 2 * padding + 32 + std::ceil(2 * fonts::label.line_height());
  const std::string name = widgets_.say(msg("lab." + lab.id));
  const std::string question = widgets_.say(msg("lab." + lab.id + ".question"));
  if (card.y < ImGui::GetIO().DisplaySize.y && card.bottom() > 0) {
    painter.outline(card, theme.rule, 12, 1);
    draw_thumbnail(session, lab, picture);
    label(painter, {picture.x, picture.bottom() + 20}, name, fonts::title, theme.accent);
    paragraph(painter, {picture.x, picture.bottom() + 32}, picture.w, question, fonts::label, theme.ink);
  }
  if (widgets_.pressed({"lab." + lab.id, card, widgets_.say(msg("join.label", name, question))}))
    requests_.push_back(Request::to_open(lab.id));
  return card.bottom();
}

void Gallery::draw_thumbnail(const Session& session, const Lab& lab, Rect area) {
  constexpr float full_width = 1000;
  Drawn& drawn = drawn_[lab.id];
  const Report* report = session.thumbnails().of(lab, widgets_.lang());
  if (!drawn.miniature && report) {
    drawn.miniature = std::make_unique<Miniature>(widgets_.painter());
    const Canvas canvas{*drawn.miniature, widgets_.theme(), widgets_.lang(), report->pins};
    drawn.whole = {0, 0, full_width, report->figures[0].body->draw_on(canvas, {0, 0, full_width}).bottom};
  }
  if (drawn.miniature) return drawn.miniature->paint(widgets_.painter(), drawn.whole, area);
  widgets_.painter().fill(area, widgets_.theme().panel, 8);
  lacks_picture_ = true;
}

bool Gallery::apply(Session& session) {
  // The scene's own jobs come first.
  if (std::exchange(lacks_picture_, false) && session.progress().value_or(1) == 1)
    return session.thumbnails().advance(session.scene().lang());
  session.thumbnails().rest();
  return false;
}

}  // namespace poslab
