#include "labs/encodings/scores.h"

#include <algorithm>

#include "encoding/head_biases.h"
#include "figure/kinds/heatmap.h"
#include "figure/kinds/lines.h"
#include "labs/encodings/position_maps.h"
#include "labs/shared/axes.h"
#include "labs/shared/encoding_figures.h"
#include "labs/shared/settings.h"

namespace poslab {
namespace {

Axis query_positions() { return {.title = msg("axis.query_position"), .link = "pos"}; }
Axis key_positions() { return {.title = msg("axis.key_position"), .link = "other"}; }

Figure bias_table(const std::shared_ptr<const BiasHook>& encoding, Head head, const MatrixPtr& biases,
                  int length) {
  Heatmap map{.values = biases,
              .rows = query_positions(),
              .cols = key_positions(),
              .explain =
                  [=](int query, int key) {
                    if (head.causal && key > query) return msg("readout.future", query, key);
                    return msg("encodings.biases.readout", query, key, encoding->formula(query, key, head),
                               (*biases)(query, key));
                  },
              .zoomable = true};
  if (head.causal) map.masked = hides_future;
  const Text cut = cut_remark(biases->rows(), length);
  return {.id = "table",
          .title = msg("encodings.biases", head.index),
          .caption = sentences({msg("encodings.biases.caption"), cut}),
          .span = 6,
          .body = std::move(map)};
}

// These two give the numbers that a causal mask leaves.
std::vector<float> visible_offsets(const BiasHook& encoding, Head head, int length) {
  std::vector<float> all = encoding.by_offset(head, length);
  if (head.causal) all.resize(length);
  return all;
}

std::vector<float> visible_cells(const Matrix& biases, bool causal) {
  std::vector<float> all;
  for (int query = 0; query < biases.rows(); ++query) {
    for (int key = 0; key < (causal ? query + 1 : biases.cols()); ++key) all.push_back(biases(query, key));
  }
  return all;
}

}  // namespace

Report show_biases(const Scene& scene, const std::shared_ptr<const BiasHook>& encoding) {
  Report report;
  const int length = scene.count("length");
  const Head head{chosen_head(scene, scene.count("heads"), report), scene.count("heads"),
                  scene.flag("causal")};
  const int shown = std::min(length, most_compared);
  const bool needs_map = scene.wants("table") || !encoding->is_relative();
  const MatrixPtr biases = needs_map ? share(bias_matrix(*encoding, head, shown)) : nullptr;
  if (scene.wants("table")) report.add(bias_table(encoding, head, biases, length));
  if (scene.wants("curves")) {
    report.add({.id = "curves",
                .title = msg("encodings.by_offset"),
                .caption = encoding->is_relative() ? Text() : msg("encodings.by_offset.from_zero"),
                .span = 6,
                .body = bias_lines(*encoding, head, length)});
  }

  const auto [low, high] =
      std::ranges::minmax(encoding->is_relative() ? visible_offsets(*encoding, head, length)
                                                  : visible_cells(*biases, head.causal));
  report.measures = {{"lowest_bias", low}, {"highest_bias", high}};
  report.finding = encoding->is_relative()
                       ? msg("encodings.finding.bias", head.index, low, high)
                       : msg("encodings.finding.bias_by_place", head.index, low, high, shown);
  if (encoding->bucket(0, head.causal)) {
    Lines buckets = bucket_lines(*encoding, head.causal, length);
    std::vector<float> used = buckets.series[0].y;
    std::ranges::sort(used);
    const auto distinct = std::ranges::unique(used).begin() - used.begin();
    report.finding = sentences({report.finding, msg("encodings.finding.buckets", used.size(), distinct)});
    report.add({.id = "buckets",
                .title = msg("encodings.buckets"),
                .caption = msg("encodings.buckets.caption"),
                .span = 6,
                .body = std::move(buckets)});
  }
  return report;
}

Report show_window(const Scene& scene, int64_t window) {
  constexpr int most_tokens = 256;
  const int length = std::min(scene.count("length"), most_tokens);
  Heatmap map{.meaning = Meaning::probability,
              .limit = 1,
              .rows = query_positions(),
              .cols = key_positions(),
              .masked = hidden_cells(/*causal=*/false, window)};
  Matrix seen(length, length);
  for (int query = 0; query < length; ++query) {
    for (int key = 0; key < length; ++key) seen(query, key) = map.masked(query, key) ? 0 : 1;
  }
  map.values = share(std::move(seen));
  const Text cut = cut_remark(length, scene.count("length"));
  Report report;
  report.add({.id = "table",
              .title = msg("window.seen"),
              .caption = sentences({msg("window.hides", window), cut}),
              .span = 7,
              .body = std::move(map)});
  return report;
}

}  // namespace poslab
