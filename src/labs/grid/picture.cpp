#include "labs/grid/picture.h"

#include <algorithm>

#include "base/numbers.h"
#include "labs/grid/patch_marks.h"
#include "labs/shared/pictures.h"

namespace poslab {
namespace {

using namespace marks;

Text size_of(const Patches& patches) { return msg("grid.size", patches.rows, patches.columns); }

// The colours of each square run over its own cosines, so it says which those are.
Mark cosine_range(const Nearness& nearness) {
  const float least = std::ranges::min(nearness.cosines.values());
  return row({cell(0, 1, format_fixed(least, 2), Meaning::probability).value(least).sized(40, 22),
              label(msg("grid.cosine")).explains("code_cosine"),
              cell(1, 1, "1", Meaning::probability).sized(40, 22)})
      .small();
}

// The other patches that stand whole rows of `width` tokens away from the chosen one.
std::vector<int> whole_rows_away(const Patches& patches, int width) {
  std::vector<int> found;
  for (int patch = patches.chosen() % width; patch < patches.count(); patch += width) {
    if (patch != patches.chosen()) found.push_back(patch);
  }
  return found;
}

}  // namespace

Nearness LineAndAxes::in_line(const Patches& patches) const {
  return nearness_of(patch_codes(line.encoding(), patches, dim), patches);
}

Nearness LineAndAxes::on_axes(const Patches& patches) const {
  return nearness_of(patch_codes(axes.encoding(), patches, dim), patches);
}

Figure neighbours_picture(const Patches& patches, const Nearness& line, const Nearness& axes) {
  const Matrix pixels = seascape(patches, patches.columns);
  const auto view = [&](const std::string& id, const Text& place, const Nearness& nearness, float side) {
    const auto wanted = static_cast<int>(nearness.nearest.size());
    return column({label(msg("grid." + id)).bold(), label(place).role(Role::position),
                   patch_square(id, shades_of(nearness), Meaning::probability, patches, nearness.nearest,
                                patches)
                       .sized(side),
                   row({verdict(nearness.touching == wanted),
                        label(msg("grid.touching", nearness.touching, wanted))
                            .id(id + ".touching")
                            .value(nearness.touching)}),
                   cosine_range(nearness)})
        .spaced(0, 4);
  };
  const auto squares = [&](float side) {
    const Mark image =
        column({label(msg("grid.image")).bold(),
                label(msg("grid.patches", size_of(patches))).explains("patch"),
                patch_square("image", pixels, Meaning::signed_value, patches, {}, patches).sized(side),
                label(msg("grid.drag")).role(Role::muted)})
            .spaced(0, 4);
    return Marks{image, view("line", msg("name.position", patches.chosen()), line, side),
                 view("axes", msg("grid.place", patches.row, patches.column), axes, side)};
  };
  // On a phone all three share the screen, so that the maps are seen to follow the finger.
  constexpr float three_across = 620;
  const Marks small = squares(156);
  const Mark root =
      either({side_by_side(squares(320)).spaced(28, 20).at_least(three_across),
              column({small[0], side_by_side({small[1], small[2]}).spaced(12, 8)}).spaced(0, 8)});
  return {.title = msg("grid.picture.neighbours"),
          .caption = msg("grid.picture.neighbours.caption", patches.columns),
          .body = Diagram{
              .root = root,
              .about = msg("grid.picture.neighbours.about", size_of(patches), patches.row, patches.column)}};
}

Figure resizing_picture(const LineAndAxes& schemes, const Patches& before, const Patches& after,
                        const PositionTable* trained) {
  constexpr float side = 200;
  const auto titled = [&](const char* title, Mark content, const Text& remark) {
    return column({label(msg(title)).bold(), content.sized(side), label(remark).small().role(Role::muted)})
        .spaced(0, 0);
  };
  std::vector<Marks> rows;
  for (const bool is_after : {false, true}) {
    const Patches& patches = is_after ? after : before;
    const std::string stage = is_after ? ".after" : ".before";
    const auto map = [&](const char* id, const Nearness& nearness, const std::vector<int>& dotted) {
      return patch_square(id + stage, shades_of(nearness), Meaning::probability, patches, dotted, before);
    };
    // The same tokens, in rows as long as those that the model knows.
    const Patches read{.rows = (patches.count() + before.columns - 1) / before.columns,
                       .columns = before.columns,
                       .row = patches.chosen() / before.columns,
                       .column = patches.chosen() % before.columns};
    const Mark image = patch_square("image" + stage, seascape(patches, before.columns), Meaning::signed_value,
                                    read, {}, is_after ? Patches() : before);
    Mark learned = square(1, {region({-1, -1}, {1, 1}).role(Role::muted)});
    Text how = msg("grid.not_fetched");
    if (trained) {
      learned =
          map("vit", nearness_of(interpolated_table(trained->values, trained->side, patches), patches), {});
      const bool is_own = patches.rows == trained->side && patches.columns == trained->side;
      how = msg(is_own ? "grid.as_learned" : "grid.interpolated", size_of(patches));
    }
    rows.push_back(
        {titled(is_after ? "grid.image.read" : "grid.image", image,
                is_after ? msg("grid.in_rows", size_of(patches), before.columns) : size_of(patches)),
         titled("grid.line", map("line", schemes.in_line(patches), whole_rows_away(patches, before.columns)),
                size_of(patches)),
         titled("grid.axes", map("axes", schemes.on_axes(patches), whole_rows_away(patches, patches.columns)),
                size_of(patches)),
         titled("grid.vit", learned, how)});
  }
  constexpr float four_across = 620;
  return {.title = msg("grid.picture.resizing"),
          .caption = before.columns == after.columns
                         ? msg("grid.picture.resizing.same")
                         : msg("grid.picture.resizing.caption", before.columns, after.columns),
          .body = Diagram{.root = either({grid(rows).spaced(36, 12).at_least(four_across),
                                          transposed_grid(rows).spaced(8, 12)}),
                          .about = msg("grid.picture.resizing.about", size_of(before), size_of(after))}};
}

}  // namespace poslab
