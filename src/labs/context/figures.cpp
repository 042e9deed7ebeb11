#include "labs/context/figures.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "analysis/context_reach.h"
#include "base/numbers.h"
#include "figure/kinds/lines.h"
#include "figure/kinds/table.h"

namespace poslab {
namespace {

Axis log_axis(const char* title, const std::string& link = {}) {
  return {.title = msg(title), .link = link, .logarithmic = true};
}

Series by_pair(const Text& name, const std::vector<Pair>& pairs, int colour, const auto& value) {
  Series series{name, counting(static_cast<int>(pairs.size())), {}, colour};
  for (const Pair& pair : pairs) series.y.push_back(static_cast<float>(value(pair)));
  return series;
}

Lines over_pairs(const std::vector<Stretch>& all, const char* y_title, const auto& value) {
  Lines lines{.x = {.title = msg("axis.pair"), .link = "pair"}, .y = log_axis(y_title)};
  for (const Stretch& stretch : all)
    lines.series.push_back(
        by_pair(stretch.name, stretch.after, static_cast<int>(lines.series.size()), value));
  return lines;
}

Text drift_text(double radians) {
  return std::isinf(radians) ? msg("context.overflow") : Text(round_to_digits(radians, radians < 1 ? 2 : 3));
}

}  // namespace

Figure wavelength_figure(const std::vector<Stretch>& all) {
  Lines lines =
      over_pairs(all, "axis.wavelength", [](const Pair& pair) { return 1 / rotations_over(pair, 1); });
  lines.marks = {{.label = msg("context.trained", all[0].trained), .y = static_cast<double>(all[0].trained)}};
  if (all[0].length != all[0].trained)
    lines.marks.push_back(
        {.label = msg("context.target", all[0].length), .y = static_cast<double>(all[0].length)});
  return {.id = "wavelengths",
          .title = msg("context.wavelengths"),
          .caption = msg("context.wavelengths.caption"),
          .span = 6,
          .body = std::move(lines)};
}

Figure reach_figure(const std::vector<Stretch>& all) {
  const Stretch& first = all[0];
  Lines lines =
      over_pairs(all, "axis.turns", [&](const Pair& pair) { return rotations_over(pair, first.length); });
  lines.series.push_back(by_pair(msg("context.in_training"), first.before, 7,
                                 [&](const Pair& pair) { return rotations_over(pair, first.trained); }));
  lines.series.back().stroke = Stroke::dashed;
  lines.marks = {{.label = msg("context.full_turn"), .y = 1}};
  const auto partial = std::ranges::find_if(
      first.before, [&](const Pair& pair) { return rotations_over(pair, first.trained) < 1; });
  if (partial != first.before.end())
    lines.shade = Range{static_cast<double>(partial - first.before.begin()),
                        static_cast<double>(first.before.size() - 1)};
  const bool shares_training = std::ranges::all_of(all, [&](const Stretch& other) {
    return std::ranges::equal(other.before, first.before, {}, &Pair::frequency, &Pair::frequency);
  });
  return {.id = "reach",
          .title = msg("context.reach"),
          .caption = sentences({msg("context.reach.caption"),
                                shares_training ? Text() : msg("context.reach.others", first.name)}),
          .span = 6,
          .body = std::move(lines)};
}

Figure score_figure(const std::vector<Stretch>& all) {
  Lines lines{
      .x = log_axis("axis.apart", "distance"), .y = {.title = msg("axis.mean_cosine")}, .marks = {{.y = 0}}};
  const std::vector<double> distances = spread_to(all[0].length - 1, 40);
  for (const Stretch& stretch : all) {
    Series& series =
        lines.series.emplace_back(Series{stretch.name, distances, {}, static_cast<int>(lines.series.size())});
    const double still = still_pairs(*stretch.spec.rotation(), {stretch.length, stretch.dim});
    for (const double distance : distances)
      series.y.push_back(static_cast<float>(mean_cosine(stretch.after, distance, still)));
  }
  lines.shade = Range{1, static_cast<double>(std::min(all[0].trained, all[0].length - 1))};
  return {.id = "scores",
          .title = msg("context.scores"),
          .caption = msg("context.scores.caption"),
          .span = 6,
          .body = std::move(lines)};
}

Figure precision_table(const Stretch& stretch) {
  Table table{.header = {msg("context.held_in")},
              .rows = {{{msg("context.collision")}},
                       {{msg("context.distinct", stretch.length)}},
                       {{msg("context.position_drift")}},
                       {{msg("context.frequency_drift")}}}};
  const auto drift_cell = [](double radians) {
    return Cell{drift_text(radians), {}, radians > 0.1 ? Tone::bad : Tone::good};
  };
  for (const Precision* type : precisions) {
    const auto collision = first_collision(*type, stretch.length);
    const Tone tone = collision ? Tone::bad : Tone::good;
    table.header.emplace_back(type->name);
    table.rows[0].push_back(
        {collision ? msg("context.becomes", *collision, *collision - 1) : msg("context.never"), {}, tone});
    table.rows[1].push_back({distinct_positions(*type, stretch.length), {}, tone});
    table.rows[2].push_back(drift_cell(position_drift(*type, stretch.after, stretch.length)));
    table.rows[3].push_back(drift_cell(frequency_drift(*type, stretch.after, stretch.length)));
  }
  return {.id = "precision",
          .title = msg("context.precision"),
          .caption = msg("context.precision.caption"),
          .span = 6,
          .body = std::move(table)};
}

Figure drift_figure(const Stretch& stretch) {
  Lines lines{.x = log_axis("axis.position", "distance"),
              .y = log_axis("axis.drift"),
              .marks = {{.label = msg("context.half_turn"), .y = std::numbers::pi}}};
  for (int colour = 3; const Precision* type : precisions) {
    Series positions{.name = msg("context.positions_in", type->name), .colour = colour};
    Series frequencies{
        .name = msg("context.frequencies_in", type->name), .colour = colour++, .stroke = Stroke::dashed};
    const double each = frequency_drift(*type, stretch.after, 2);
    for (const double position : spread_to(stretch.length - 1, 12)) {
      const double jump = position_drift(*type, stretch.after, static_cast<int64_t>(position) + 1);
      for (const auto& [series, drift] :
           {std::pair(&positions, jump), std::pair(&frequencies, each * position)}) {
        if (drift == 0 || std::isinf(drift)) continue;
        series->x.push_back(position);
        series->y.push_back(static_cast<float>(drift));
      }
    }
    for (const Series& series : {positions, frequencies}) {
      if (!series.x.empty()) lines.series.push_back(series);
    }
  }
  return {.id = "precision.drift",
          .title = msg("context.drift"),
          .caption = msg("context.drift.caption"),
          .span = 6,
          .body = std::move(lines)};
}

}  // namespace poslab
