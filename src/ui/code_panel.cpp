#include "ui/code_panel.h"

#include <algorithm>

#include "base/error.h"
#include "figure/kinds/listing.h"
#include "runtime/scene_specs.h"

namespace poslab {

float CodePanel::draw(const Session& session, Rect box) {
  constexpr float below = 14;
  const std::vector<std::string> specs = specs_on_show(session.scene(), session.report());
  chosen_ = specs.empty() ? 0 : std::min(chosen_, specs.size() - 1);
  std::string source;
  const Text problem = or_explained([&] {
    if (!specs.empty()) source = code_for(Spec::parse(specs[chosen_]), target_);
    return specs.empty() ? msg("code.nothing") : Text();
  });
  if (!problem.empty())
    return box.y +
           widgets_.prose({"code", box, widgets_.say(problem)}, fonts::label, widgets_.theme().muted) + below;

  Flow flow = row_of_buttons(box);
  flow.skip(4);
  if (specs.size() > 1) {
    const Slot menu{"code.encoding", flow.next(300), widgets_.say(msg("param.encoding"))};
    chosen_ = widgets_.select(menu, specs, chosen_).value_or(chosen_);
  }
  for (const CodeTarget target : {CodeTarget::torch, CodeTarget::numpy}) {
    const std::string name(code_targets.at(static_cast<size_t>(target)));
    if (widgets_.button_in(flow, "code." + name, msg("choice.target." + name), target == target_))
      target_ = target;
  }
  if (widgets_.button_in(flow, "code.copy", msg("share.copy"))) notices_.news = widgets_.host().copy(source);
  if (widgets_.button_in(flow, "code.save", ".py"))
    notices_.news = or_explained([&] { return widgets_.host().save("encoding.py", source); });

  box.y = flow.bottom() + 8;
  const Focus no_focus;
  const Placed placed = poslab::draw(widgets_.canvas(no_focus), Listing{source}, box);
  widgets_.twin({"code", placed.plot, source}, "text");
  return placed.bottom + below;
}

}  // namespace poslab
