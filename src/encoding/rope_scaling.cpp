#include "encoding/rope_scaling.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/limits.h"
#include "base/numbers.h"
#include "base/strings.h"

namespace poslab {
namespace {

std::vector<double> factor_list(const Values& options, std::string_view key) {
  std::string_view list = options.text(key);
  if (list.starts_with('[') && list.ends_with(']')) list = list.substr(1, list.size() - 2);
  std::vector<double> factors;
  for (const std::string_view item : list.empty() ? std::vector<std::string_view>() : split(list, ',')) {
    factors.push_back(parse_number(item).value_or(0));
    if (factors.back() < 1e-6 || factors.back() > 1e9)
      fail("error.not_number", key, 1e-6, 1e9, excerpt(item));
  }
  return factors;
}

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

std::vector<Parameter> RopeScaling::options() {
  Parameter original = amount("original", 4096, {2, limits::start}, {16, 1 << 18});
  original.kind = Kind::integer;
  return {{.key = "scaling",
           .kind = Kind::choice,
           .initial = "none",
           .choices = {"none", "linear", "ntk", "dynamic", "yarn", "llama3", "longrope", "proportional"},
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

bool RopeScaling::applies(const Values& options, std::string_view key) {
  const std::string& type = options.text("scaling");
  if (key == "factor") return type != "none";
  if (key == "original") return type == "dynamic" || type == "yarn" || type == "llama3" || type == "longrope";
  if (key == "attention_factor") return type == "yarn" || type == "longrope";
  if (key.starts_with("beta") || key.starts_with("mscale") || key == "truncate") return type == "yarn";
  if (key.ends_with("freq_factor")) return type == "llama3";
  return !key.ends_with("_factor") || type == "longrope";
}

RopeScaling::RopeScaling(const Values& options)
    : type_(options.text("scaling")),
      base_(options.real("base")),
      factor_(options.real("factor")),
      original_(options.real("original")),
      beta_fast_(options.real("beta_fast")),
      beta_slow_(options.real("beta_slow")),
      low_turns_(options.real("low_freq_factor")),
      high_turns_(options.real("high_freq_factor")),
      given_factor_(options.real("attention_factor")),
      mscale_(options.real("mscale")),
      mscale_all_(options.real("mscale_all_dim")),
      truncate_(options.flag("truncate")),
      short_(factor_list(options, "short_factor")),
      long_(factor_list(options, "long_factor")) {
  if (low_turns_ > high_turns_) fail("error.must_not_exceed", "low_freq_factor", "high_freq_factor");
  if (beta_slow_ > beta_fast_) fail("error.must_not_exceed", "beta_slow", "beta_fast");
  if (is("yarn") && base_ <= 1) fail("error.yarn_base");
}

double RopeScaling::yarn_ramp(int pair, int width) const {
  // The pair that makes this many turns within the original length.
  const auto pair_turning = [&](double turns) {
    return width * std::log(original_ / (full_turn * turns)) / (2 * std::log(base_));
  };
  const double low =
      std::max(truncate_ ? std::floor(pair_turning(beta_fast_)) : pair_turning(beta_fast_), 0.0);
  const double high =
      std::min(truncate_ ? std::ceil(pair_turning(beta_slow_)) : pair_turning(beta_slow_), width - 1.0);
  return std::clamp((pair - low) / (high == low ? 0.001 : high - low), 0.0, 1.0);
}

double RopeScaling::slowdown(int pair, double frequency, int width, int64_t length) const {
  const auto blend = [&](double stretched) { return 1 / std::lerp(1.0, 1 / factor_, stretched); };
  // Raising the base by s^(d / (d - 2)) leaves the first pair alone, and slows the last by s.
  const auto by_base = [&](double s) { return pair == 0 ? 1 : std::pow(s, 2.0 * pair / (width - 2)); };
  if (is("ntk")) return by_base(factor_);
  if (is("dynamic")) return by_base(factor_ * std::max(static_cast<double>(length) / original_ - 1, 0.0) + 1);
  if (is("yarn")) return blend(yarn_ramp(pair, width));
  if (!is("llama3")) return factor_;
  const double turns = original_ * frequency / full_turn;
  return turns >= high_turns_  ? 1
         : turns <= low_turns_ ? factor_
                               : blend((high_turns_ - turns) / (high_turns_ - low_turns_));
}

std::vector<double> RopeScaling::divisors(int width, bool is_long) const {
  std::vector<double> factors = is_long ? long_ : short_;
  // Real lists are found by search. Without one, it is plain within the original length and `ntk` beyond.
  for (int i = 0; (is_long ? long_ : short_).empty() && i < width / 2; ++i)
    factors.push_back(is_long && i > 0 ? std::pow(factor_, 2.0 * i / (width - 2)) : 1);
  if (std::ssize(factors) != width / 2)
    fail("error.factor_count", is_long ? "long_factor" : "short_factor", factors.size(), width / 2);
  return factors;
}

std::vector<double> RopeScaling::frequencies(int width, int64_t length) const {
  const std::vector<double> given =
      is("longrope") ? divisors(width, static_cast<double>(length) > original_) : std::vector<double>();
  std::vector<double> all;
  for (int i = 0; i < width / 2; ++i) {
    const double plain = std::pow(base_, -2.0 * i / width);
    all.push_back(plain / (given.empty() ? slowdown(i, plain, width, length) : given[i]));
  }
  return all;
}

double RopeScaling::ntk_base(int width) const {
  return width <= 2 ? base_ : base_ * std::pow(factor_, width / (width - 2.0));
}

double RopeScaling::attention_factor() const {
  if (given_factor_ > 0) return given_factor_;
  if (is("longrope") && factor_ > 1) return std::sqrt(1 + std::log(factor_) / std::log(original_));
  if (!is("yarn")) return 1;
  return mscale_ > 0 && mscale_all_ > 0
             ? yarn_magnitude(factor_, mscale_) / yarn_magnitude(factor_, mscale_all_)
             : yarn_magnitude(factor_, 1);
}

double yarn_magnitude(double factor, double mscale) {
  return factor <= 1 ? 1 : 1 + 0.1 * mscale * std::log(factor);
}

Spec unstretched(const Spec& spec) {
  if (!spec.options().find("scaling")) return spec;
  return spec.options().text("scaling") == "proportional" ? spec.with({{"factor", "1"}})
                                                          : spec.with({{"scaling", "none"}});
}

std::vector<double> inverse_frequencies(const Spec& rope, Shape head) {
  std::vector<double> all;
  for (const Pair& pair : rope.as<RotaryEncoding>()->pairs(head)) all.push_back(pair.frequency);
  if (rope.options().text("scaling") == "proportional") all.resize(head.dim / 2);
  return all;
}

std::string list_option(const std::vector<double>& numbers) {
  std::vector<std::string> items;
  for (const double number : numbers) items.push_back(exact_number(number));
  return "[" + join(items, ",") + "]";
}

}  // namespace poslab
