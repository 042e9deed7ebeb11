#include "ui/presets.h"

#include <cmath>

namespace poslab {

void draw_preset_buttons(Widgets& widgets, const Session& session, Flow& flow,
                         std::vector<Request>& requests) {
  const Lab& lab = session.lab();
  if (!session.scene().shows("controls", "presets")) return;
  Painter& painter = widgets.painter();
  const std::string title = widgets.say(msg("ui.try"));
  const Rect start = flow.next(std::ceil(painter.width(title, fonts::label)) + 2);
  label(painter, {start.x, start.centre().y}, title, fonts::label, widgets.theme().muted);
  for (const Preset& preset : lab.presets) {
    const std::string text = widgets.say(preset.title(lab.id));
    const Rect area = flow.next(button_width(painter, text));
    if (widgets.pill({"preset." + preset.id, area, text}, widgets.theme().tint, widgets.theme().accent))
      requests.push_back(Request::to_open(lab.id, preset));
  }
  if (widgets.button_in(flow, "reset", msg("ui.reset"))) requests.push_back(Request::to_open(lab.id));
}

void draw_preset_menu(Widgets& widgets, const Session& session, Flow& flow, std::vector<Request>& requests) {
  const Lab& lab = session.lab();
  if (!session.scene().shows("controls", "presets")) return;
  std::vector<std::string> titles;
  for (const Preset& preset : lab.presets) titles.push_back(widgets.say(preset.title(lab.id)));
  titles.push_back(widgets.say(msg("ui.reset")));
  const std::string title = widgets.say(msg("ui.try_menu"));
  const Rect area = flow.next(button_width(widgets.painter(), title) + 16);
  if (const auto picked = widgets.actions({"presets", area, title}, titles))
    requests.push_back(
        Request::to_open(lab.id, *picked < lab.presets.size() ? lab.presets[*picked] : Preset{}));
}

}  // namespace poslab
