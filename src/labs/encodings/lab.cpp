// What does a position look like?
#include <algorithm>

#include "analysis/permutation.h"
#include "analysis/similarity.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/numbers.h"
#include "figure/kinds/diagram.h"
#include "figure/kinds/dials.h"
#include "figure/kinds/heatmap.h"
#include "figure/kinds/lines.h"
#include "labs/encodings/picture.h"
#include "labs/encodings/position_maps.h"
#include "labs/encodings/scores.h"
#include "labs/shared/axes.h"
#include "labs/shared/costly_codes.h"
#include "labs/shared/encoding_figures.h"
#include "labs/shared/settings.h"
#include "runtime/lab.h"
#include "scene/common.h"
#include "scene/spec_name.h"

namespace poslab {
namespace {

constexpr size_t most_columns = 7;

// The user's columns or else a spread of four, and the pinned one.
std::vector<int> chosen_columns(const Scene& scene, int count, int step, Report& report) {
  std::vector<int> columns = parse_indices("columns", scene.text("columns"), count);
  if (columns.size() > most_columns) fail("error.too_many_items", "columns", most_columns);
  if (columns.empty()) {
    for (const double share : {0.1875, 0.375})
      columns.push_back(static_cast<int>(share * count) / step * step);
    report.hints["columns"].placeholder = order_text(columns);
  }
  columns.push_back(std::min(scene.count("column"), count - 1));
  std::ranges::sort(columns);
  columns.erase(std::ranges::unique(columns).begin(), columns.end());
  return columns;
}

// A click pins another column, so the one that was pinned joins the chosen ones. The oldest makes room.
Fields keeping_pinned(const Scene& scene, const std::vector<int>& shown, int count) {
  std::vector<int> kept = parse_indices("columns", scene.text("columns"), count);
  for (const int column : shown) {
    if (std::ranges::count(kept, column) == 0) kept.push_back(column);
  }
  if (kept.size() > most_columns) kept.erase(kept.begin());
  return {{"columns", order_text(kept)}};
}

Figure curves(const Scene& scene, const Matrix& values, const std::vector<int>& columns, bool of_pairs) {
  const int64_t start = scene.whole("start");
  Lines lines{.x = position_axis(start), .y = {.title = msg(of_pairs ? "axis.angle" : "axis.value")}};
  for (const int column : columns) {
    lines.series.push_back({.name = msg(of_pairs ? "name.pair" : "name.column", column),
                            .x = counting(values.rows(), static_cast<double>(start)),
                            .y = column_of(values, column),
                            .colour = static_cast<int>(lines.series.size())});
  }
  return {.id = "curves",
          .title = msg("encodings.curves"),
          .hint = msg("encodings.curves.hint"),
          .span = 5,
          .body = std::move(lines)};
}

// `ids` are what the link "column" calls each pair, and `dial_of` is the way back.
Figure dials(const std::vector<Pair>& pairs, double offset, std::vector<int> ids,
             std::function<int(int)> dial_of) {
  const auto angle = [=](double position, int i) { return (position + offset) * pairs[i].frequency; };
  Dials body{.count = static_cast<int>(pairs.size()),
             .link = "pos",
             .ids = std::move(ids),
             .dial_link = "column",
             .dial_of = std::move(dial_of),
             .hands = [=](double position, int i) { return Dial{angle(position, i)}; },
             .explain =
                 [=](double position, int i) {
                   return msg("encodings.dials.readout", position, i, angle(position, i),
                              full_turn / pairs[i].frequency);
                 }};
  return {.id = "dials",
          .title = msg("encodings.dials"),
          .caption = msg("encodings.dials.caption"),
          .hint = msg("encodings.dials.hint"),
          .span = 7,
          .body = std::move(body)};
}

Figure similarity(Matrix products, const Scene& scene, const std::string& id) {
  const int64_t start = scene.whole("start");
  const MatrixPtr values = share(std::move(products));
  const Text cut = cut_remark(values->rows(), scene.count("length"));
  // No dot product is larger than that of some row with itself.
  Heatmap map{
      .values = values,
      .limit = largest(ConstView{values->values().data(), values->rows(), 1, values->rows() + 1}),
      .rows = position_axis(start),
      .cols = {.title = msg("axis.position"), .link = "other", .first = start},
      .explain = [=](int r, int c) { return msg(id + ".readout", start + r, start + c, (*values)(r, c)); },
      .zoomable = true};
  return {.id = "similarity",
          .title = msg(id),
          .caption = sentences({msg(id + ".caption"), cut}),
          .span = 5,
          .body = std::move(map)};
}

Text wavelengths(const std::vector<Pair>& pairs, Report& report) {
  const auto [slowest, fastest] = std::ranges::minmax(pairs, {}, &Pair::frequency);
  const double shortest = full_turn / fastest.frequency;
  const double longest = full_turn / slowest.frequency;
  report.measures.insert(report.measures.end(),
                         {{"shortest_wavelength", shortest}, {"longest_wavelength", longest}});
  if (shortest == longest) return msg("encodings.finding.one_wave", shortest);
  return msg("encodings.finding.waves", pairs.size(), shortest, longest);
}

Text neighbours(const Matrix& table, float top, Report& report) {
  const std::vector<float> steps = neighbour_distances(table);
  if (steps.empty()) return msg("encodings.finding.single", top);
  const auto [least, most] = std::ranges::minmax(steps);
  report.measures.insert(report.measures.end(), {{"least_step", least}, {"greatest_step", most}});
  if (is_rounding(most - least, most)) return msg("encodings.finding.even_steps", most, top);
  return msg("encodings.finding.uneven_steps", least, most, top);
}

Report show_table(const Scene& scene, const std::shared_ptr<const TableHook>& encoding) {
  Report report;
  const Shape shape{scene.count("length"), scene.count("dim")};
  check_steps(*encoding, shape);
  const MatrixPtr table = share(encoding->codes(shape, scene.whole("start")));
  const std::vector<Pair> pairs = encoding->pairs(shape.dim);
  Heatmap map = table_heatmap(encoding, table, scene.whole("start"));
  const float top = map.limit = largest(*table);
  report.add({.id = "table",
              .title = msg("encodings.table"),
              .caption = msg("encodings.table.caption"),
              .span = 7,
              .body = std::move(map)});
  const std::vector<int> columns = chosen_columns(scene, shape.dim, shape.dim < 16 ? 1 : 2, report);
  report.figures.back().on_click = keeping_pinned(scene, columns, shape.dim);
  if (scene.wants("curves")) report.add(curves(scene, *table, columns, false));
  if (!pairs.empty() && scene.wants("dials")) {
    std::vector<int> ids;
    for (const Pair& pair : pairs) ids.push_back(pair.first);
    const auto dial_of = [=](int column) { return pair_holding(pairs, column); };
    report.add(dials(pairs, encoding->offset(), ids, dial_of));
  }
  const ConstView compared = table->view().row_block(0, std::min(table->rows(), most_compared));
  if (scene.wants("similarity"))
    report.add(similarity(row_products(compared, pairs), scene, "encodings.similarity"));
  report.finding =
      sentences({pairs.empty() ? Text() : wavelengths(pairs, report), neighbours(*table, top, report)});
  return report;
}

Figure angle_table(const std::shared_ptr<const RotationHook>& encoding, const MatrixPtr& angles,
                   int64_t start, Shape shape) {
  const std::vector<Pair> pairs = encoding->pairs(shape);
  const auto angle = [=](int row, int i) { return static_cast<double>(start + row) * pairs[i].frequency; };
  Heatmap map{.values = angles,
              .meaning = Meaning::angle,
              .rows = position_axis(start),
              .cols = {.title = msg("axis.pair"), .link = "column"},
              .explain =
                  [=](int r, int i) {
                    return msg("encodings.angles.readout", pairs[i].first, pairs[i].second,
                               encoding->formula(start + r, i, shape), angle(r, i), (*angles)(r, i));
                  },
              .zoomable = true};
  return {.id = "table",
          .title = msg("encodings.angles"),
          .caption = msg("encodings.angles.caption"),
          .span = 7,
          .body = std::move(map)};
}

Report show_angles(const Scene& scene, const std::shared_ptr<const RotationHook>& encoding) {
  Report report;
  const int dim = scene.count("dim");
  const int length = scene.count("length");
  const int64_t start = scene.whole("start");
  const Shape shape{start + length, dim};
  const std::vector<Pair> pairs = encoding->pairs(shape);
  const auto count = static_cast<int>(pairs.size());
  const std::vector<int> columns = chosen_columns(scene, count, 1, report);
  if (scene.wants("table") || scene.wants("curves")) {
    const MatrixPtr angles = share(wrapped_angles(pairs, scene.real("start"), length));
    report.add(angle_table(encoding, angles, start, shape));
    report.figures.back().on_click = keeping_pinned(scene, columns, count);
    report.add(curves(scene, *angles, columns, true));
  }
  if (scene.wants("dials")) report.add(dials(pairs, 0, identity_order(count), [](int pair) { return pair; }));
  if (scene.wants("similarity")) {
    Matrix ones(std::min(length, most_compared), dim, 1);
    encoding->rotate(ones, Positions::consecutive(ones.rows(), start), {.length = shape.length});
    report.add(similarity(products_by_offset(ones), scene, "encodings.turned"));
  }
  std::vector<Pair> turning = pairs;
  std::erase_if(turning, [](const Pair& pair) { return pair.frequency == 0; });
  for (Pair& pair : turning) pair.frequency = std::abs(pair.frequency);
  report.finding = sentences({msg("encodings.finding.rope", 2 * turning.size(), dim),
                              turning.empty() ? Text() : wavelengths(turning, report)});
  return report;
}

Report show_nothing(const Scene& scene) {
  Report report;
  Matrix added(scene.count("length"), scene.count("dim"));
  scene.spec().encoding().add_to_input(added);
  report.finding = msg("encodings.finding.none", added.rows(), largest(added));
  report.add(
      {.id = "table",
       .title = msg("encodings.table"),
       .caption = msg("encodings.table.caption"),
       .span = 7,
       .body = Heatmap{.values = share(std::move(added)), .rows = position_axis(), .cols = column_axis()}});
  return report;
}

// Adds what one hook has to show. After the first, its figures need ids of their own.
void append_hook(Report part, const std::string& suffix, Report& report) {
  for (Figure& figure : part.figures) {
    figure.id += suffix;
    report.add(std::move(figure));
  }
  report.finding = sentences({report.finding, part.finding});
  report.measures.insert(report.measures.end(), part.measures.begin(), part.measures.end());
  report.hints.merge(part.hints);
}

// Vectors of the offset have no numbers until they meet a query.
Report show_why_not(const Scene& scene, const Spec& spec) {
  const Text why = msg("offsets.no_table", spec.text());
  Report report{.finding = why};
  report.unused({"length", "dim", "start", "columns", "heads", "head", "causal"});
  if (scene.wants(picture_id)) {
    const std::string scheme = "scheme." + spec.scheme().name;
    report.finding = msg(scheme + ".about");  // the picture says why
    report.add({.id = std::string(picture_id),
                .title = msg("encodings.picture", msg(scheme)),
                .caption = msg("offsets.no_table.caption"),
                .body = Diagram{.root = marks::panel(marks::label(why)), .about = why}});
  }
  return report;
}

Report show_encoding(const Scene& scene, const Spec& spec) {
  const bool has_offsets = spec.encoding().offsets != nullptr;
  if (has_offsets && spec.encoding().hooks() == 1) return show_why_not(scene, spec);
  check_cells({scene.count("length"), scene.count("dim")}, limits::screen_cells);
  Report report{.finding = about_schemes(spec)};
  if (spec.table()) append_hook(show_table(scene, spec.table()), "", report);
  if (spec.rotation())
    append_hook(show_angles(scene, spec.rotation()), spec.table() ? ".rotation" : "", report);
  if (spec.bias())
    append_hook(show_biases(scene, spec.bias()), spec.encoding().hooks() > 1 ? ".bias" : "", report);
  if (spec.encoding().window > 0) {
    append_hook(show_window(scene, spec.encoding().window), spec.encoding().hooks() > 0 ? ".window" : "",
                report);
  } else if (spec.encoding().hooks() == 0) {
    append_hook(show_nothing(scene), "", report);
  }
  if (has_offsets) report.finding = sentences({report.finding, msg("offsets.no_table", spec.text())});

  if (!spec.bias()) report.unused({"heads", "head", "causal"});
  if (!spec.table() && !spec.rotation()) {
    report.unused({"start", "columns"});
    if (spec.bias()) report.unused({"dim"});
  }
  if (scene.wants(picture_id)) report.add(lanes_picture(lanes_of(scene, spec)));
  return report;
}

Report run_encodings(const Scene& scene, Assets& assets) {
  return with_costly_codes(scene, assets, show_encoding);
}

}  // namespace

Lab encodings_lab() {
  return {.id = "encodings",
          .group = "learn",
          .parameters = {common::encoding("sinusoidal"),
                         common::length(100, 32768),
                         common::dim(128, 2048),
                         common::start(),
                         {.key = "columns", .placement = Placement::more},
                         common::heads(8),
                         common::head(),
                         common::placed(Placement::more, common::causal()),
                         common::pin("pos", 7),
                         common::pin("column", 4),
                         common::pin("other", 20)},
          .presets = {{"base", {{"encoding", "sinusoidal(base=100)"}}},
                      {"binary", {{"encoding", "binary"}, {"length", 32}, {"dim", 5}, {"columns", "0,2"}}},
                      {"rope", {{"encoding", "rope"}, {"dim", 64}}},
                      {"alibi", {{"encoding", "alibi"}, {"length", 32}}},
                      myth("range", {}),
                      myth("period", {{"start", 5000}, {"columns", "4,24,40"}})},
          .figures = {"table", "curves", "dials", "similarity", "buckets", "picture"},
          .sections = {{"table", {"table", "curves", "buckets"}}, {"pairs", {"dials", "similarity"}}},
          .upfront = {"encoding", "encoding.base", "dim"},
          .run = run_encodings};
}

}  // namespace poslab
