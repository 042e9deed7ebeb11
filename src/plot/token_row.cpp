#include <algorithm>

#include "plot/figure.h"
#include "plot/typeset.h"

namespace poslab {

Placed draw(const Canvas& canvas, const TokenRow& row, Rect box) {
  constexpr Font font{17};
  Painter& painter = canvas.painter;
  const Theme& theme = canvas.theme;
  const auto count = static_cast<int>(row.tokens.size());
  const auto chosen = row.axis.index_in(canvas.focus, count);
  Flow flow({box.x, box.y + 2}, box.w, 38, {6, 6});
  Placed placed;
  for (int i = 0; i < count; ++i) {
    const std::string text = fitted(painter, row.tokens[i], font, box.w - 22);
    const Rect chip = flow.next(std::max(38.0F, painter.width(text, font) + 22));
    const Tone tone = row.tones.empty() ? Tone::plain : row.tones[i];
    painter.fill(chip, i == chosen ? theme.tint : tone == Tone::muted ? theme.page : theme.panel, 8);
    const bool marked = tone == Tone::good || tone == Tone::bad;
    painter.outline(chip,
                    marked        ? theme.tone(tone)
                    : i == chosen ? theme.accent
                                  : theme.rule,
                    8, marked ? 2 : 1);
    label(painter, chip.centre(), text, font, theme.tone(tone), Align::centre);
    placed.tokens.push_back(chip);
  }
  placed.bottom = flow.bottom();
  placed.plot = {box.x, box.y, box.w, placed.bottom - box.y};
  placed.locate = [&row, chips = placed.tokens](Point p) {
    const auto hit = std::ranges::find_if(chips, [p](Rect chip) { return chip.contains(p); });
    return hit == chips.end() ? Focus{}
                              : Focus{{row.axis.link, row.axis.id_at(static_cast<int>(hit - chips.begin()))}};
  };
  return placed;
}

}  // namespace poslab
