#include "diagnosis/recipe.h"

#include <algorithm>

#include "diagnosis/noise.h"
#include "diagnosis/wave_table.h"
#include "encoding/rope_options.h"
#include "encoding/rope_scaling.h"

namespace poslab {
namespace {

Recipe table_recipe(const Spec& sinusoidal, int cols) {
  const WaveTable waves = WaveTable::of(sinusoidal);
  Recipe recipe{.offset = waves.offset};
  if (waves.padding >= 0) recipe.padding = waves.padding;
  const std::vector<WaveTable::Column> columns = waves.columns(cols);
  recipe.pairs.resize(waves.sine_only ? cols : (cols + 1) / 2);
  for (int c = 0; c < cols; ++c) {
    PairRule& rule = recipe.pairs[waves.sine_only ? c : columns[c].pair];
    (columns[c].cosine ? rule.first : rule.second) = c;
    rule.frequency = columns[c].frequency;
    rule.drift = angle_slack(rule.frequency, rule.frequency);
    rule.scale = waves.scale;
  }
  return recipe;
}

Recipe recipe_on_axes(const Spec& spec, Subject subject, int cols) {
  Recipe recipe;
  for (const Pair& pair : spec.table() ? spec.table()->pairs(cols) : spec.rotation()->pairs({0, cols})) {
    const auto index = static_cast<int>(recipe.pairs.size());
    std::pair columns(pair.first, pair.second);
    if (subject == Subject::table) columns = {pair.second, pair.first};
    if (subject == Subject::cache) columns = {index, cols / 2 + index};
    recipe.pairs.push_back({.first = columns.first,
                            .second = columns.second,
                            .frequency = pair.frequency,
                            .drift = angle_slack(pair.frequency, pair.frequency),
                            .axis = pair.axis});
  }
  return recipe;
}

// How far float32 may compute each of `inverse_frequencies(rope, head)` from its true value.
std::vector<double> frequency_drifts(const Spec& rope, Shape head) {
  // A ramp blends each frequency with the plain one, and so inherits the error of the larger.
  const ScalingType type = scaling_type(rope.options());
  const bool has_ramp = type == ScalingType::yarn || type == ScalingType::llama3;
  std::vector<double> drifts = inverse_frequencies(has_ramp ? unstretched(rope) : rope, head);
  for (double& drift : drifts) drift = angle_slack(drift, drift);
  return drifts;
}

}  // namespace

Recipe Recipe::scaled(double factor) const {
  Recipe other = *this;
  for (PairRule& rule : other.pairs) rule.scale *= factor;
  return other;
}

const PairRule* rule_with(const Recipe& recipe, int column) {
  const auto rule = std::ranges::find_if(
      recipe.pairs, [&](const PairRule& one) { return one.first == column || one.second == column; });
  return rule == recipe.pairs.end() ? nullptr : &*rule;
}

Recipe recipe_for(const Spec& spec, Subject subject, int cols, Shape head) {
  if (has_axes(spec)) return recipe_on_axes(spec, subject, cols);
  if (subject == Subject::table) return table_recipe(spec, cols);
  Recipe recipe;
  if (!spec.rotation()) return recipe;
  const double sign = spec.options().text("direction") == "backward" ? -1 : 1;
  const double gain = spec.rotation()->gain();
  const std::vector<double> frequencies = inverse_frequencies(spec, head);
  const std::vector<double> drifts = frequency_drifts(spec, head);
  const auto add = [&](int first, int second) {
    const size_t i = recipe.pairs.size();
    recipe.pairs.push_back({.first = first,
                            .second = second,
                            .frequency = sign * frequencies.at(i),
                            .drift = drifts.at(i),
                            .scale = gain});
  };
  if (subject == Subject::rotation) {
    for (const Pair& pair : spec.rotation()->pairs(head))
      add(std::min(pair.first, pair.second), std::max(pair.first, pair.second));
  } else {
    for (int i = 0; i < cols / 2; ++i) add(i, cols / 2 + i);
  }
  return recipe;
}

}  // namespace poslab
