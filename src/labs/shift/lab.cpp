// Why both sine and cosine?
#include "analysis/shift.h"

#include <algorithm>
#include <cmath>

#include "analysis/affine_fit.h"
#include "analysis/permutation.h"
#include "analysis/similarity.h"
#include "base/error.h"
#include "figure/kinds/dials.h"
#include "figure/kinds/heatmap.h"
#include "figure/kinds/lines.h"
#include "labs/shared/arithmetic_text.h"
#include "labs/shared/axes.h"
#include "labs/shared/settings.h"
#include "labs/shift/picture.h"
#include "numeric/kernels.h"
#include "numeric/random.h"
#include "runtime/lab.h"
#include "scene/common.h"

namespace poslab {
namespace {

constexpr int last_start = 100;
constexpr int farthest = 50;

Figure turning_dials(const std::vector<Pair>& pairs, int k) {
  std::vector<int> ids;
  for (const Pair& pair : pairs) ids.push_back(pair.first);
  Dials body{
      .count = static_cast<int>(pairs.size()),
      .link = "pos",
      .ids = ids,
      .dial_link = "column",
      .dial_of = [=](int column) { return pair_holding(pairs, column); },
      .hands = [=](double p, int i) { return Dial{(p + k) * pairs[i].frequency, p * pairs[i].frequency}; },
      .explain =
          [=](double p, int i) {
            const double w = pairs[i].frequency;
            return msg("shift.dials.readout", i, p * w, (p + k) * w, k * w);
          }};
  return {.id = "dials",
          .title = msg("shift.dials"),
          .caption = msg("shift.dials.caption"),
          .span = 6,
          .body = std::move(body)};
}

Figure rotation(const Matrix& shift, const std::vector<Pair>& pairs, int k) {
  const MatrixPtr values = share(shift);
  Heatmap map{.values = values,
              .limit = 1,
              .rows = {.title = msg("axis.row"), .link = "row"},
              .cols = column_axis(),
              .explain = [=](int r, int c) -> Text {
                if (r / 2 != c / 2) return msg("shift.matrix.outside", r, c);
                return msg("shift.matrix.readout", r, c,
                           r == c  ? "cos"
                           : r < c ? "sin"
                                   : "−sin",
                           k, pairs[r / 2].frequency, (*values)(r, c));
              }};
  return {.id = "matrix",
          .title = msg("shift.matrix", k),
          .caption = msg("shift.matrix.caption"),
          .span = 6,
          .body = std::move(map)};
}

Figure prediction(const Matrix& table, const Matrix& shift, int p, int k) {
  const Matrix moved = product(table.view().row_block(p, 1), shift, {.transpose_b = true});
  const auto series = [&](const Text& name, std::span<const float> row, int colour, Stroke stroke) {
    return Series{name, counting(table.cols()), {row.begin(), row.end()}, colour, stroke};
  };
  return {.id = "prediction",
          .title = msg("shift.prediction"),
          .span = 6,
          .body = Lines{column_axis(),
                        {.title = msg("axis.value")},
                        {series(msg("shift.code", p + k), table.row(p + k), 0, Stroke::solid),
                         series(msg("shift.moved_code", p), moved.row(0), 1, Stroke::dots)}}};
}

// PE(p) . PE(p + k) for k of either sign, as it is and with untrained projections in between.
Text add_products(const Scene& scene, const Spec& spec, Report& report) {
  const int dim = scene.count("dim");
  const int p = scene.count("pos");
  const int k = scene.count("k");
  const Matrix around =
      spec.with({{"offset", std::to_string(p - farthest)}}).table()->codes({2 * farthest + 1, dim});
  const Random random(scene.whole("seed"));
  const auto projected = [&](const char* name) {
    return product(around, random.stream(name).normal(dim, dim, 1 / std::sqrt(dim)));
  };
  const auto scores = [&](const Matrix& queries, const Matrix& keys) {
    return column_of(product(keys, queries.view().row_block(farthest, 1), {.transpose_b = true}), 0);
  };
  const std::vector<double> offsets = counting(around.rows(), -farthest);
  const std::vector<float> plain = scores(around, around);
  const std::vector<float> mixed = scores(projected("query"), projected("key"));
  const double ahead = plain[farthest + k];
  const double behind = plain[farthest - k];
  report.measures.insert(report.measures.end(), {{"product_ahead", ahead},
                                                 {"product_behind", behind},
                                                 {"projected_ahead", mixed[farthest + k]},
                                                 {"projected_behind", mixed[farthest - k]}});
  // With sines alone, a product depends on the place as well as on the distance.
  const bool marks_distance = spec.options().text("waves") == "both";
  report.add({.id = "products",
              .title = msg("shift.products", p),
              .caption = sentences(
                  {msg("shift.products.caption", k, ahead, behind, mixed[farthest + k], mixed[farthest - k]),
                   marks_distance ? msg("shift.products.blurred") : Text()}),
              .span = 6,
              .body = Lines{
                  offset_axis(),
                  {.title = msg("axis.product")},
                  {{msg("shift.plain"), offsets, plain, 0}, {msg("shift.projected"), offsets, mixed, 1}}}});
  return marks_distance && is_rounding(std::abs(ahead - behind), dim)
             ? msg("shift.finding.direction", k, ahead)
             : Text();
}

Report run_shift(const Scene& scene, Assets& /*assets*/) {
  const int dim = scene.count("dim");
  const int k = scene.count("k");
  if (dim % 2 == 1) fail("error.odd_width", dim);
  const Spec both = Spec::parse("sinusoidal").with({{"base", scene.text("base")}});
  const Spec spec = both.with({{"waves", scene.text("waves")}});
  const auto table_of = [&](const Spec& of) { return of.table()->codes({last_start + 1 + farthest, dim}); };
  const Matrix table = table_of(spec);
  const std::vector<Pair> pairs = both.table()->pairs(dim);
  const Matrix shift = shift_matrix(pairs, k);

  Report report{.specs = {both.text()}};
  report.hints["dim"].stops = even_widths(64);
  report.pins["pos"] = scene.real("pos");
  if (scene.wants("dials")) report.add(turning_dials(pairs, k));
  if (scene.wants("matrix")) report.add(rotation(shift, pairs, k));
  if (scene.wants("prediction")) report.add(prediction(table, shift, scene.count("pos"), k));

  Lines residuals{position_axis(), {.title = msg("axis.distance")}};
  Lines steps{position_axis(), {.title = msg("axis.step")}};
  for (const std::string waves : {"both", "sine"}) {
    const bool chosen = waves == scene.text("waves");
    if (!chosen && !scene.wants("residual") && !scene.wants("steps")) continue;
    const Matrix codes = chosen ? table : table_of(both.with({{"waves", waves}}));
    const Text name = msg("choice.waves." + waves);
    const auto series = [&](std::vector<float> y) {
      y.resize(last_start + 1);
      return Series{.name = name,
                    .x = counting(last_start + 1),
                    .y = y,
                    .colour = waves == "both" ? 0 : 3,
                    .stroke = chosen ? Stroke::solid : Stroke::dashed};
    };
    const std::vector<float>& missed =
        residuals.series.emplace_back(series(shift_residuals(codes, shift, k))).y;
    const auto [least, most] =
        std::ranges::minmax(steps.series.emplace_back(series(neighbour_distances(codes))).y);
    if (!chosen) continue;
    const float worst = std::ranges::max(missed);
    report.measures = {{"residual", worst}, {"least_step", least}, {"greatest_step", most}};
    report.finding = waves == "both" ? msg("shift.finding.works", k, gap_text(worst, 1), most)
                                     : msg("shift.finding.fails", k, gap_text(worst, 1),
                                           fit_shift(codes, k).relative_residual * 100, least, most);
  }
  report.add({.id = "residual", .title = msg("shift.residual", k), .span = 6, .body = std::move(residuals)});
  report.add({.id = "steps", .title = msg("shift.steps"), .span = 6, .body = std::move(steps)});
  report.finding = sentences({report.finding, add_products(scene, spec, report)});
  if (scene.wants(picture_id)) report.add(circle_picture(scene, pairs, table, shift));
  return report;
}

}  // namespace

Lab shift_lab() {
  return {
      .id = "shift",
      .group = "learn",
      .parameters = {{.key = "pos",
                      .kind = Kind::integer,
                      .initial = 7,
                      .range = {0, last_start},
                      .label = "param.position"},
                     {.key = "k", .kind = Kind::integer, .initial = 3, .range = {1, farthest}},
                     {.key = "waves", .kind = Kind::choice, .initial = "both", .choices = {"both", "sine"}},
                     common::placed(Placement::more, common::dim(16, 64)),
                     common::placed(Placement::more, base_option()),
                     seed_parameter(),
                     common::pin("row", 2),
                     common::pin("column", 3)},
      .presets = {{"sine", {{"waves", "sine"}}},
                  {"far", {{"pos", 60}, {"k", 25}}},
                  myth("doubles", {}),
                  myth("neighbours", {{"waves", "sine"}}),
                  myth("plus", {})},
      .figures = {"dials", "matrix", "prediction", "residual", "steps", "products", "picture"},
      .sections = {{"pairs", {"dials", "matrix"}},
                   {"check", {"prediction", "residual"}},
                   {"distance", {"steps", "products"}}},
      .upfront = {"waves", "k"},
      .run = run_shift};
}

}  // namespace poslab
