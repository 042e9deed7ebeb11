#include "ui/export_panel.h"

#include <algorithm>

#include "figure/figure_layout.h"
#include "plot/typeset.h"

namespace poslab {

float ExportPanel::draw(const Session& session, Rect box) {
  FigureList figures = picture_first(session.report().figures);
  std::erase_if(figures, [](const Figure* figure) { return figure->body->kind_traits().prose; });
  std::vector<std::string> titles;
  std::optional<size_t> chosen;
  for (const Figure* figure : figures) {
    const Section* section = session.section_of(figure->name());
    if (!chosen && chosen_ == (chosen_is_section_ && section ? section->id : figure->id))
      chosen = titles.size();
    titles.push_back(widgets_.say(figure->title));
  }
  // A closed section has no figures yet. Choosing it opens it.
  const std::vector<const Section*> closed = session.closed_sections();
  for (const Section* section : closed) titles.push_back(widgets_.say(session.title_of(*section)) + " …");
  if (titles.empty()) return box.y;

  Flow flow = row_of_buttons(box);
  flow.skip(4);
  const std::string title = widgets_.say(msg("export.figure"));
  const Rect start = flow.next(widgets_.painter().width(title, fonts::label) + 2);
  label(widgets_.painter(), {start.x, start.centre().y}, title, fonts::label, widgets_.theme().muted);
  if (const auto picked =
          widgets_.select({"export.figure", flow.next(380), title}, titles, chosen.value_or(0))) {
    chosen_is_section_ = *picked >= figures.size();
    chosen_ = chosen_is_section_ ? closed[*picked - figures.size()]->id : figures[*picked]->id;
    if (chosen_is_section_)
      requests_.push_back(Request::to_change(session.folding(*closed[*picked - figures.size()], true)));
  }
  if (figures.empty()) return flow.bottom() + 14;

  const Figure& figure = *figures[chosen.value_or(0)];
  for (const std::string format : {"svg", "png", "csv", "json", "npy"}) {
    if ((format == "csv" || format == "json") && !figure.body->has_csv()) continue;
    if (format == "npy" && !figure.body->has_matrix()) continue;
    if (widgets_.button_in(flow, "export." + format, "." + format)) asked_ = {figure, format};
  }
  return flow.bottom() + 14;
}

}  // namespace poslab
