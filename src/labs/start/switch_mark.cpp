#include "labs/start/switch_mark.h"

#include "figure/diagram/drawing.h"

namespace poslab {
namespace {

struct SwitchNode final : MarkNode {
  explicit SwitchNode(bool is_on) : MarkNode("switch") {
    values = {is_on ? 1.0 : 0.0};
    size = {58, 32};
    least = size.x;
  }

  void paint(Drawing& drawing, const Box& box, Layer layer) const override {
    if (layer != Layer::things) return;
    const float on = drawing.follow(box, Quantity::own, static_cast<float>(values[0]));
    const float radius = box.area.h / 2;
    Painter& painter = drawing.painter();
    painter.fill(box.area, drawing.theme().masked.faded(box.opacity), radius);
    if (on > 0) painter.fill(box.area, drawing.colour(box, on), radius);
    painter.disc({box.area.x + radius + on * (box.area.w - box.area.h), box.area.centre().y}, radius - 4,
                 drawing.theme().page);
  }
};

}  // namespace

Mark switch_mark(bool is_on) { return Mark(new SwitchNode(is_on)); }

}  // namespace poslab
