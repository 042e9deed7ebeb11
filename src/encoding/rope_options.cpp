#include "encoding/rope_options.h"

#include <algorithm>

#include "base/limits.h"
#include "base/numbers.h"
#include "base/strings.h"
#include "encoding/rope_scaling.h"

namespace poslab {
namespace {

constexpr int original_by_default = 4096;

Parameter amount(const std::string& key, double initial, Range range, Range slider) {
  return {.key = key,
          .kind = Kind::real,
          .initial = initial,
          .range = range,
          .slider = slider,
          .logarithmic = slider.low > 0,
          .placement = Placement::more};
}

}  // namespace

std::vector<Parameter> scaling_options() {
  Parameter original = amount("original", original_by_default, {2, limits::start}, {16, 1 << 18});
  original.kind = Kind::integer;
  original.has_open_default = true;
  return {{.key = "scaling",
           .kind = Kind::choice,
           .initial = "none",
           .choices = {scaling_names.begin(), scaling_names.end()},
           .placement = Placement::more},
          amount("factor", 1, {0.001, 1e7}, {1, 128}),
          original,
          amount("beta_fast", 32, {1e-6, 1e6}, {1, 128}),
          amount("beta_slow", 1, {1e-6, 1e6}, {0.1, 16}),
          {.key = "truncate", .kind = Kind::flag, .initial = "true", .placement = Placement::more},
          amount("mscale", 0, {0, 100}, {0, 2}),
          amount("mscale_all_dim", 0, {0, 100}, {0, 2}),
          amount("attention_factor", 0, {0, 100}, {0, 2}),
          amount("low_freq_factor", 1, {1e-6, 1e6}, {0.1, 16}),
          amount("high_freq_factor", 4, {1e-6, 1e6}, {1, 64}),
          {.key = "short_factor", .placement = Placement::hidden},
          {.key = "long_factor", .placement = Placement::hidden}};
}

bool scaling_uses(const Values& options, std::string_view key) {
  using enum ScalingType;
  // A user's own frequencies take the place of the base, and are not scaled.
  const bool has_own = options.find("freq") && !options.text("freq").empty();
  if (has_own && (key == "base" || key == "scaling")) return false;
  const ScalingType type = has_own ? none : scaling_type(options);
  if (key == "factor") return type != none;
  if (key == "original") return type == dynamic || type == yarn || type == llama3 || type == longrope;
  if (key == "attention_factor") return type == yarn || type == longrope;
  if (key.starts_with("beta") || key.starts_with("mscale") || key == "truncate") return type == yarn;
  if (key == "low_freq_factor" || key == "high_freq_factor") return type == llama3;
  if (key == "short_factor" || key == "long_factor") return type == longrope;
  return true;
}

bool is_scalable(const Spec& spec) {
  return spec.rotation() && spec.options().find("scaling") && spec.uses("scaling");
}

bool is_proportional(const Spec& spec) {
  return is_scalable(spec) && scaling_type(spec.options()) == ScalingType::proportional;
}

Spec unstretched(const Spec& spec) {
  if (spec.is_mix()) return spec.with_terms(unstretched);
  if (!is_scalable(spec)) return spec;
  if (is_proportional(spec)) return spec.with({{"factor", "1"}});
  return spec.with({{"scaling", "none"}});
}

bool lacks_original(const Spec& spec) {
  if (spec.is_mix()) return std::ranges::any_of(spec.terms(), lacks_original);
  return is_scalable(spec) && spec.uses("original") && field(spec.options().changed(), "original").empty();
}

Spec with_original_or(const Spec& spec, int64_t length) {
  return spec.with_terms([&](const Spec& term) {
    return lacks_original(term) ? term.with({{"original", std::to_string(length)}}) : term;
  });
}

std::string shortest_text(const Spec& spec) {
  Fields options = spec.options().changed();
  if (!is_scalable(spec) || spec.options().whole("original") != original_by_default) return spec.text();
  std::erase_if(options, [](const auto& option) { return option.first == "original"; });
  return Spec::parse(spec.scheme().name).with(options).text();
}

std::vector<double> inverse_frequencies(const Spec& rope, Shape head) {
  std::vector<double> all;
  for (const Pair& pair : rope.rotation()->pairs(head)) all.push_back(pair.frequency);
  if (is_proportional(rope)) all.resize(head.dim / 2);
  return all;
}

std::string list_option(const std::vector<double>& numbers) {
  std::vector<std::string> items;
  for (const double number : numbers) items.push_back(exact_number(number));
  return "[" + join(items, ",") + "]";
}

}  // namespace poslab
