// A figure as the bytes of a file.
#include <algorithm>

#include "figure/figure_layout.h"
#include "figure/report_forms.h"
#include "figure/svg.h"
#include "formats/npy.h"
#include "formats/png.h"
#include "ui/app.h"
#include "ui/offscreen.h"

namespace poslab {

// A picture is at its best as wide as the page, and the other figures as wide as a column of text.
static float export_width(const Figure& figure) { return figure.id == picture_id ? 1130 : 672; }

std::string App::png(const Figure& figure, Screen screen) {
  constexpr float margin = 16;
  constexpr int strip = 1024;  // a texture has a greatest size, and a figure has none
  constexpr int density = 2;
  screen = {.size = {export_width(figure), strip}, .density = density, .prefers_dark = screen.prefers_dark};
  const int width = density * static_cast<int>(screen.size.x);
  const Offscreen target(width, density * strip);
  std::string pixels;
  int height = 1;
  for (int top = 0; top < height; top += strip) {
    screen.scroll = static_cast<float>(top);
    render(screen, [&](Rect box) {
      float readout_height = 0;
      const Canvas canvas{painter_, widgets_.theme(), widgets_.lang(), session_.report().pins};
      const Rect inside{margin, box.y + margin, box.w - 2 * margin};
      height = static_cast<int>(draw_figure(canvas, figure, inside, readout_height).bottom + margin - box.y);
    });
    pixels += target.pixels(density * std::max(0, height - top));
  }
  return write_png(width, static_cast<int>(pixels.size() / 4 / width), pixels, {});
}

std::string App::exported(const Export& wanted, const Screen& screen) {
  const auto& [figure, format] = wanted;
  const Focus& pins = session_.report().pins;
  if (format == "png") return png(figure, screen);
  if (format == "csv") return figure_csv(figure, pins, widgets_.lang());
  if (format == "json")
    return report_json(session_.scene(), {.finding = session_.report().finding,
                                          .figures = {figure},
                                          .measures = session_.report().measures,
                                          .pins = pins});
  if (format == "npy") return write_npy(figure.body->matrix(pins));
  return report_svg({.figures = {figure}, .pins = pins},
                    {widgets_.lang(), &widgets_.theme() == &theme(true), export_width(figure)});
}

}  // namespace poslab
