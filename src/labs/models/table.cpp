#include <algorithm>
#include <cmath>
#include <numeric>

#include "figure/kinds/heatmap.h"
#include "figure/kinds/lines.h"
#include "labs/models/picture.h"
#include "labs/models/views.h"
#include "labs/shared/axes.h"
#include "labs/shared/encoding_figures.h"
#include "labs/shared/named_tables.h"
#include "labs/shared/runs.h"

namespace poslab {
namespace {

// One of the two tables that stand side by side.
struct Compared {
  std::string name;  // in the ids of its figures
  Text whose;
  const TableAnalysis& analysis;
};

Text component_name(const TableAnalysis& analysis, int index) {
  return msg("models.component", index + 1, percent(analysis.components.shares[index]));
}

Figure component_curves(const Compared& compared) {
  const auto& [name, whose, analysis] = compared;
  const Matrix& scores = analysis.components.scores;
  Lines lines{.x = position_axis(), .y = {.title = msg("axis.value")}};
  for (int i = 0; i < scores.rows(); ++i)
    lines.series.push_back({component_name(analysis, i),
                            counting(scores.cols()),
                            {scores.row(i).begin(), scores.row(i).end()},
                            i});
  return {.id = "components." + name,
          .title = msg("join.label", msg("models.components"), whose),
          .caption = name == "own" ? msg("models.components.caption") : Text(),
          .span = 6,
          .body = std::move(lines)};
}

Figure spectrum_figure(const ModelTable& found, const Text& own) {
  Lines lines{.x = {.title = msg("axis.cycles"), .link = "cycles", .logarithmic = true},
              .y = {.title = msg("axis.variance"), .logarithmic = true}};
  for (const auto& [shares, title, colour] :
       {std::tuple(found.own.spectrum, own, 4),
        std::tuple(found.waves.spectrum, msg("scheme.sinusoidal"), 0)}) {
    lines.series.push_back(
        {title, counting(static_cast<int>(shares.size()), 1), {shares.begin(), shares.end()}, colour});
  }
  return {.id = "spectrum",
          .title = msg("models.spectrum"),
          .caption = msg("models.spectrum.caption"),
          .body = std::move(lines)};
}

// Patches have neighbours in two directions, so their similarities and components are drawn on the grid.
void add_grid(const Scene& scene, const TableAnalysis& analysis, int side, Report& report) {
  const auto grid = [side](std::span<const float> values, float limit) {
    return Heatmap{.values = share({side, side, {values.begin(), values.end()}}),
                   .limit = limit,
                   .rows = {.title = msg("axis.patch_row"), .link = "patch_row"},
                   .cols = {.title = msg("axis.patch_column"), .link = "patch_column"}};
  };
  const int row = std::min(scene.count("patch_row"), side - 1);
  const int column = std::min(scene.count("patch_column"), side - 1);
  report.add({.id = "grid",
              .title = msg("models.grid", row, column),
              .caption = msg("models.grid.caption"),
              .hint = msg("models.grid.hint"),
              .span = 6,
              .body = grid(analysis.similarity.row(row * side + column), 1)});
  const Matrix& scores = analysis.components.scores;
  for (int i = 0; i < scores.rows(); ++i)
    report.add({.id = "grid." + std::to_string(i),
                .title = component_name(analysis, i),
                .span = 6,
                .body = grid(scores.row(i), largest(scores))});
}

void show_bias(const Scene& scene, const ModelSource& source, const ModelTable& found, Report& report) {
  const MatrixPtr table = share(found.table.values);
  constexpr int reach = 160;
  const auto buckets = Spec::parse(found.table.bias).bias();
  Matrix by_offset(table->cols(), 2 * reach + 1);
  for (int head = 0; head < by_offset.rows(); ++head) {
    for (int offset = -reach; offset <= reach; ++offset)
      by_offset(head, offset + reach) = (*table)(buckets->bucket(offset, false).value_or(0), head);
  }
  const int head = std::min(scene.text("head").empty() ? 0 : scene.count("head"), table->cols() - 1);
  const std::span<const float> curve = by_offset.row(head);
  const Axis heads{.title = msg("param.head"), .link = "head"};
  report.pins["head"] = head;
  report.finding = msg("models.finding.bias", table->rows(), table->cols(), head,
                       std::ranges::max_element(curve) - curve.begin() - reach);
  report.add({.id = "table",
              .title = msg("models.bias"),
              .caption = msg("models.bias.caption"),
              .hint = msg("models.bias.hint"),
              .span = 6,
              .body = Heatmap{.values = share(transposed(*table)),
                              .rows = heads,
                              .cols = {.title = msg("axis.bucket"), .link = "bucket"}}});
  report.add(
      {.id = "table.curve",
       .title = msg("encodings.by_offset"),
       .span = 6,
       .body =
           Lines{offset_axis(),
                 {.title = msg("axis.bias")},
                 {{msg("name.head", head), counting(2 * reach + 1, -reach), {curve.begin(), curve.end()}}}}});
  if (scene.wants(picture_id)) report.add(offsets_picture(source.name(), by_offset, head));
}

// The table, and the sinusoid of the same shape.
void add_both_tables(const ModelSource& source, const PositionTable& own, Report& report) {
  const MatrixPtr table = share(own.values);
  // A few large cells would leave all the others pale.
  const auto typical = static_cast<float>(
      3 * std::sqrt(dot(table->values(), table->values()) / static_cast<double>(table->values().size())));
  const auto waves = Spec::parse("sinusoidal").table();
  report.add({.id = "table",
              .title = source.name(),
              .caption = sentences({msg("models.table.caption", own.tensor),
                                    own.skipped > 0 ? msg("models.skipped", own.skipped) : Text()}),
              .span = 6,
              .body = Heatmap{.values = table,
                              .limit = std::min(typical, largest(*table)),
                              .rows = position_axis(),
                              .cols = column_axis(),
                              .zoomable = true},
              .actions = table_actions(source.fields(), table->rows(), table->cols())});
  report.add({.id = "table.waves",
              .title = msg("scheme.sinusoidal"),
              .span = 6,
              .body = table_heatmap(waves, share(waves->codes({table->rows(), table->cols()})))});
}

Figure similarity_figure(const Compared& compared) {
  const auto& [name, whose, analysis] = compared;
  return {.id = "similarity." + name,
          .title = msg("join.label", msg("models.similarity"), whose),
          .caption = name == "own" ? msg("models.similarity.caption") : Text(),
          .span = 6,
          .body = Heatmap{.values = share(analysis.similarity),
                          .limit = 1,
                          .rows = position_axis(),
                          .cols = {.title = msg("axis.position"), .link = "other"},
                          .zoomable = true}};
}

}  // namespace

Report table_view(const Scene& scene, const ModelSource& source, const ModelTable& found) {
  Report report;
  if (!found.table.bias.empty()) {
    show_bias(scene, source, found, report);
    return report;
  }
  const Matrix& table = found.table.values;
  const Compared both[] = {{"own", source.name(), found.own},
                           {"waves", msg("scheme.sinusoidal"), found.waves}};
  const int side = found.table.side;
  if (scene.wants("table")) add_both_tables(source, found.table, report);
  if (scene.wants("grid") && side > 0 && table.rows() <= most_analysed)
    add_grid(scene, found.own, side, report);
  for (const Compared& compared : both) {
    if (scene.wants("similarity")) report.add(similarity_figure(compared));
  }
  for (const Compared& compared : both) {
    if (scene.wants("components")) report.add(component_curves(compared));
  }
  if (scene.wants("spectrum")) report.add(spectrum_figure(found, source.name()));
  if (scene.wants(picture_id)) report.add(helix_picture(scene, source.name(), found));

  const auto leading = [](const TableAnalysis& analysis) {
    return std::reduce(analysis.components.shares.begin(), analysis.components.shares.end());
  };
  const std::vector<double>& spectrum = found.own.spectrum;
  const int analysed = std::min(table.rows(), most_analysed);
  const auto cycles = static_cast<double>(std::ranges::max_element(spectrum) - spectrum.begin() + 1);
  report.measures = {{"rows", table.rows()},
                     {"leading_share", leading(found.own)},
                     {"strongest_wavelength", analysed / cycles}};
  report.finding =
      sentences({msg("models.finding.table", table.rows(), table.cols(), leading_components,
                     percent(leading(found.own)), percent(leading(found.waves)), analysed / cycles),
                 side > 0 ? msg("models.finding.grid", side) : Text(),
                 analysed < table.rows() ? msg("caption.first_positions", analysed) : Text()});
  return report;
}

}  // namespace poslab
