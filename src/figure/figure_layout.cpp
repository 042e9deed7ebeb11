#include "figure/figure_layout.h"

#include <algorithm>
#include <cmath>

#include "plot/typeset.h"

namespace poslab {
namespace {

float draw_actions(const Canvas& canvas, const std::vector<Action>& actions, Rect box,
                   std::vector<Target>& targets) {
  if (!canvas.interactive || actions.empty()) return box.y;
  Flow flow({box.x, box.y + 8}, box.w, button_height, {8, 8});
  for (const Action& action : actions) {
    const std::string text = action.label.in(canvas.lang);
    targets.push_back({flow.next(button_width(canvas.painter, text)), text, action});
    draw_button(canvas, targets.back().area, text, action.selected);
  }
  return flow.bottom() + 6;
}

// How many figures from `first` share a row, each at least wide enough to read.
size_t row_length(std::span<const Figure* const> figures, float width) {
  constexpr float narrowest = 280;
  size_t count = 1;
  for (int used = figures[0]->span; count < figures.size() && used + figures[count]->span <= 12; ++count) {
    if (width / static_cast<float>(count + 1) < narrowest + 20) break;
    used += figures[count]->span;
  }
  return count;
}

}  // namespace

FigureList picture_first(const std::vector<Figure>& figures) {
  FigureList list;
  for (const Figure& figure : figures)
    list.insert(figure.id == picture_id ? list.begin() : list.end(), &figure);
  return list;
}

Placed draw_figure(const Canvas& canvas, const Figure& figure, Rect box, float& readout_height,
                   const Fittings& fittings) {
  const auto write = [&](const Text& text, Font font, Colour colour) {
    return paragraph(canvas.painter, {box.x, box.y}, std::min(box.w, readable_width), text.in(canvas.lang),
                     font, colour);
  };
  std::vector<Target> buttons;
  const Traits traits = figure.body->kind_traits();
  const float title_width = box.w - (canvas.interactive && traits.zoomable ? zoom_buttons_width : 0);
  if (!fittings.bare) {
    box.y += 4 + paragraph(canvas.painter, {box.x, box.y}, title_width, figure.title.in(canvas.lang),
                           traits.prose ? Font{20, true} : fonts::title, canvas.theme.ink);
    if (fittings.tabs && !figure.views.empty()) box.y = fittings.tabs({box.x, box.y + 2, box.w}) + 8;
  }
  const auto draw_inputs = [&] {
    box.y = draw_actions(canvas, figure.actions, box, buttons);
    if (canvas.controls && !figure.controls.empty())
      box.y = canvas.controls(figure.controls, {box.x, box.y + 4, box.w}) + 6;
  };
  if (traits.prose) draw_inputs();

  // On a phone a picture is higher than the screen, and a player below it would be out of its sight.
  constexpr float phone_below = 480;
  const bool plays = figure.player && fittings.player;
  if (plays && box.w < phone_below) box.y = fittings.player(box) + 4;

  Canvas zoomed = canvas;
  if (!canvas.interactive) zoomed.zoom = figure.zoom;
  Placed placed = figure.body->draw_on(zoomed, box);
  box.y = placed.bottom + 4;
  if (plays && box.w >= phone_below) box.y = fittings.player(box) + 6;
  if (figure.player && !plays) box.y += write(figure.player->label, fonts::label, canvas.theme.ink);
  if (!traits.prose) draw_inputs();
  placed.targets.insert(placed.targets.end(), buttons.begin(), buttons.end());

  // The room for a readout only grows, so that the page holds still under a moving pointer.
  const Text readout = traits.draws_readout ? Text() : figure.body->readout_at(canvas.focus);
  readout_height = std::max(readout_height, write(readout, fonts::label, canvas.theme.ink));
  box.y += readout_height;
  const Text caption = canvas.interactive ? sentences({figure.caption, figure.hint}) : figure.caption;
  placed.bottom = box.y + (fittings.bare ? 0 : write(caption, fonts::label, canvas.theme.muted));
  return placed;
}

float arrange(const FigureList& figures, Rect box,
              const std::function<float(const Figure&, Rect)>& draw_one) {
  constexpr Point gap{32, 22};
  const Figure* above = nullptr;
  float above_width = 0;
  for (std::span<const Figure* const> rest = figures; !rest.empty();) {
    const auto row = rest.first(row_length(rest, box.w));
    rest = rest.subspan(row.size());
    float spans = 0;
    for (const Figure* figure : row) spans += static_cast<float>(figure->span);
    // A lone small figure keeps to a sensible size on a wide page.
    const float room =
        std::min(box.w, std::max(640.0F, box.w * spans / 12)) - gap.x * static_cast<float>(row.size() - 1);
    // The last of a series keeps the size of the others, so that they can be compared.
    const bool left_over = row.size() == 1 && above && above->span == row[0]->span;
    Rect cell = box;
    for (const Figure* figure : row) {
      cell.w = std::floor(room * static_cast<float>(figure->span) / spans);
      if (left_over) cell.w = above_width;
      box.y = std::max(box.y, std::ceil(draw_one(*figure, cell)) + gap.y);
      cell.x += cell.w + gap.x;
    }
    above = row.back();
    above_width = cell.w;
  }
  return box.y;
}

}  // namespace poslab
