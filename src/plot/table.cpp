#include <algorithm>
#include <cmath>

#include "base/numbers.h"
#include "plot/figure.h"
#include "plot/typeset.h"

namespace poslab {
namespace {

constexpr float cell_padding = 6;

// The first column takes what its text needs, and the others share the rest equally.
std::vector<float> column_edges(const Canvas& canvas, const Table& table, Rect box) {
  const auto others = static_cast<float>(table.header.size() - 1);
  float first = canvas.painter.width(table.header[0].in(canvas.lang), fonts::label);
  for (const auto& row : table.rows)
    first = std::max(first, canvas.painter.width(row[0].text.in(canvas.lang), fonts::label));
  first = std::ceil(std::min(first + 4 * cell_padding, std::max(box.w * 0.34F, box.w - 90 * others)));
  // It gives way before a number in another column has to break.
  float widest = 0;
  for (const auto& row : table.rows) {
    for (const Cell& cell : std::span(row).subspan(1)) {
      const std::string text = cell.text.in(canvas.lang);
      if (parse_number(text)) widest = std::max(widest, canvas.painter.width(text, fonts::label));
    }
  }
  first = std::min(first, std::floor(std::max(box.w / 5, box.w - (widest + 2 * cell_padding + 1) * others)));
  const float each = std::floor(std::min((box.w - first) / std::max(others, 1.0F), 280.0F));
  std::vector<float> edges = {box.x};
  for (size_t i = 0; i < table.header.size(); ++i)
    edges.push_back(box.x + first + each * static_cast<float>(i));
  return edges;
}

float height_of(Painter& painter, const std::string& text, float width) {
  return static_cast<float>(wrap(painter, text, fonts::label, width - 2 * cell_padding).size()) *
         fonts::label.line_height();
}

// Headings that cannot lie within their columns stand upright.
float draw_header(const Canvas& canvas, const Table& table, std::span<const float> edges, float top) {
  Painter& painter = canvas.painter;
  const bool upright = edges.size() > 2 && edges[2] - edges[1] < 72;
  std::vector<std::string> titles;
  float height = 0;
  for (size_t i = 0; i < table.header.size(); ++i) {
    const std::string title = table.header[i].in(canvas.lang);
    const bool turned = upright && i > 0;
    titles.push_back(turned ? fitted(painter, title, fonts::label, 150) : title);
    height = std::max(height, turned ? painter.width(titles[i], fonts::label)
                                     : height_of(painter, title, edges[i + 1] - edges[i]));
  }
  for (size_t i = 0; i < titles.size(); ++i) {
    const float width = edges[i + 1] - edges[i];
    if (upright && i > 0) {
      painter.text({edges[i] + width / 2, top + height}, titles[i], fonts::label, canvas.theme.muted,
                   Direction::up);
    } else {
      paragraph(painter, {edges[i] + cell_padding, top + height - height_of(painter, titles[i], width)},
                width - 2 * cell_padding, titles[i], fonts::label, canvas.theme.muted);
    }
  }
  return std::ceil(top + height + cell_padding);
}

void draw_cell(const Canvas& canvas, const Cell& cell, Rect area) {
  Painter& painter = canvas.painter;
  const std::string text = cell.text.in(canvas.lang);
  const Colour colour = canvas.theme.tone(cell.tone);
  if (cell.change.empty()) {
    const float top = area.centre().y - height_of(painter, text, area.w) / 2;
    paragraph(painter, {area.x + cell_padding, top}, area.w - 2 * cell_padding, text, fonts::label, colour);
    return;
  }
  if (cell.tone == Tone::good || cell.tone == Tone::bad)
    painter.fill(area.grown(-2), colour.faded(cell.tone == Tone::bad ? 0.16F : 0.07F), 6);
  if (cell.selected) painter.outline(area.grown(-1), canvas.theme.accent, 7, 2);
  if (area.w < 96) {
    label(painter, area.centre(), text, fonts::title, colour, Align::centre);
    return;
  }
  label(painter, {area.x + 16, area.centre().y}, text, fonts::title, colour, Align::centre);
  label(painter, {area.x + 29, area.centre().y}, cell.detail.in(canvas.lang), fonts::label,
        canvas.theme.muted);
}

}  // namespace

Placed draw(const Canvas& canvas, const Table& table, Rect box) {
  const std::vector<float> edges = column_edges(canvas, table, box);
  const float width = edges.back() - box.x;
  Placed placed{.bottom = draw_header(canvas, table, edges, box.y + 2)};
  for (const std::vector<Cell>& row : table.rows) {
    canvas.painter.fill({box.x, placed.bottom, width, 1}, canvas.theme.rule, 0);
    float height = 32;
    for (size_t i = 0; i < row.size(); ++i) {
      if (!row[i].change.empty()) continue;
      height = std::max(
          height,
          std::ceil(height_of(canvas.painter, row[i].text.in(canvas.lang), edges[i + 1] - edges[i])) + 8);
    }
    for (size_t i = 0; i < row.size(); ++i) {
      const Rect area{edges[i], placed.bottom + 1, edges[i + 1] - edges[i], height};
      draw_cell(canvas, row[i], area);
      if (row[i].change.empty()) continue;
      const Text name = listed(std::vector{table.header[i], row[0].text, row[i].text, row[i].detail});
      placed.targets.push_back({area, name.in(canvas.lang), {{}, row[i].change, row[i].selected}});
    }
    placed.bottom += height + 1;
  }
  placed.plot = {box.x, box.y, width, placed.bottom - box.y};
  placed.bottom += 4;
  return placed;
}

}  // namespace poslab
