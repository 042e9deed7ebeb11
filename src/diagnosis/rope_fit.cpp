#include "diagnosis/rope_fit.h"

#include <algorithm>
#include <cmath>

#include "base/numbers.h"
#include "diagnosis/frequency_fit.h"
#include "encoding/rope_options.h"

namespace poslab {
namespace {

constexpr Range credible_bases = {.low = 0.001, .high = 1e15};
constexpr Range credible_factors = {.low = 1.01, .high = 1e6};
// Past each of these, a base leaves too few pairs moving to show that feature.
constexpr double largest_proportional_base = 1e9;
constexpr double largest_scaled_base = 1e11;

void add_guesses(std::vector<Guess>& guesses, double estimate, Range range) {
  for (const Guess& guess : roundings(estimate)) {
    if (guess.value >= range.low && guess.value <= range.high &&
        std::ranges::count(guesses, guess.value, &Guess::value) == 0)
      guesses.push_back(guess);
  }
}

// Scalings leave the fast pairs alone, so those give the base when the slow ones do not.
std::vector<Guess> base_guesses(std::span<const double> w, size_t rotated) {
  constexpr double slowest_legible = 1e-4;  // as a share of the first frequency: four decimals lose the rest
  // Those of published models, each with its cost.
  std::vector<Guess> bases = {{usual_base, 0}, {5e5, 1}, {1e6, 1}, {1e5, 1}, {15e4, 2}};
  const auto pairs = static_cast<double>(w.size());
  for (const size_t i : {rotated - 1, rotated / 2, rotated / 8, size_t{1}}) {
    if (i == 0 || i >= rotated) continue;
    for (const double first : {1.0, w[0]})
      add_guesses(bases, std::pow(first / w[i], pairs / static_cast<double>(i)), credible_bases);
  }
  // In few digits, no single pair gives the base closely enough. Those digits may be decimals, or
  // significant.
  std::vector<double> relative;
  double along = 0;
  double weight = 0;
  for (size_t i = 0; i < rotated && w[i] / w[0] > slowest_legible; ++i) {
    const double exponent = static_cast<double>(i) / pairs;
    relative.push_back(w[i] / w[0]);
    along -= exponent * std::log(relative.back());
    weight += exponent * exponent;
  }
  for (const double log_base : {fit_log_base(relative, 1 / pairs), along / weight})
    add_guesses(bases, std::exp(log_base), credible_bases);
  std::ranges::stable_sort(bases, {}, &Guess::cost);
  return bases;
}

// Building a spec is slow, so most are ruled out first by the frequencies that they must have.
class ScalingSearch {
 public:
  ScalingSearch(const FrequencyEstimates& measured, double base) : measured_(measured) {
    const auto pairs = static_cast<double>(measured.values.size());
    for (size_t i = 0; i < measured.values.size(); ++i)
      plain_.push_back(std::pow(base, -static_cast<double>(i) / pairs));
  }

  /// Whether the first `count` pairs may be slowed by `factor`.
  bool allows(double factor, size_t count) const {
    for (size_t i = 0; i < count; ++i) {
      if (!measured_.ranges[i].holds(plain_[i] / factor)) return false;
    }
    return true;
  }

  /// The scalings that fit, for the first factor that has any.
  std::vector<RopeFit> scalings(const Spec& layout, const Guess& base, const SpecTest& fits) const {
    // A ramp has more settings, so it fits by chance sooner, and it takes some pairs to show.
    constexpr double most_linear_cost = 12;
    constexpr double most_ramp_cost = 8;
    constexpr size_t fewest_ramp_pairs = 8;
    const bool is_linear = std::abs(slowdown(0) - 1) > frequency_tolerance;
    if (!is_linear && (plain_.size() < fewest_ramp_pairs || allows(1, plain_.size()))) return {};

    // A ramp's factor may not show in full, so published ones are tried, each with its cost.
    std::vector<Guess> factors;
    if (!is_linear) factors = {{2, 1}, {4, 1}, {8, 1}, {16, 1}, {32, 1}, {40, 1}, {64, 1}, {3, 1}, {2.5, 2}};
    add_guesses(factors, slowdown(is_linear ? 0 : plain_.size() - 1), credible_factors);
    std::vector<RopeFit> found;
    for (const Guess& factor : factors) {
      const double cost = base.cost + factor.cost + 1;
      if (cost > (is_linear ? most_linear_cost : most_ramp_cost)) continue;
      for (Fields options : is_linear ? linear(factor.value) : ramps(factor.value)) {
        options.insert(options.end(),
                       {{"base", exact_number(base.value)}, {"factor", exact_number(factor.value)}});
        if (Spec spec = layout.with(options); fits(spec))
          found.push_back({.spec = std::move(spec), .cost = cost});
      }
      if (!found.empty()) break;
    }
    return found;
  }

 private:
  double slowdown(size_t pair) const { return plain_[pair] / measured_.values[pair]; }

  std::vector<Fields> linear(double factor) const {
    if (!allows(factor, plain_.size())) return {};
    return {{{"scaling", "linear"}}};
  }

  // Every usual ramp keeps the pairs that turn 32 times within the original length, and slows in full those
  // that do not turn once. YaRN rounds both ends outwards by a pair.
  bool allows_ramp(double factor, int original) const {
    constexpr double kept_turns = 32;
    const double step = plain_[0] / plain_[1];
    for (size_t i = 0; i < plain_.size(); ++i) {
      const double turns = original * plain_[i] / full_turn;
      const double fastest = turns * step < 1 ? plain_[i] / factor : plain_[i];
      const double slowest = turns > kept_turns ? plain_[i] : plain_[i] / factor;
      if (measured_.ranges[i].low > fastest || measured_.ranges[i].high < slowest) return false;
    }
    return true;
  }

  std::vector<Fields> ramps(double factor) const {
    std::vector<Fields> all;
    for (int original = 512; original <= 262144; original *= 2) {
      if (!allows_ramp(factor, original)) continue;
      const std::pair<std::string, std::string> length("original", std::to_string(original));
      all.insert(all.end(), {{{"scaling", "llama3"}, length},
                             {{"scaling", "yarn"}, length},
                             {{"scaling", "yarn"}, length, {"truncate", "false"}},
                             {{"scaling", "llama3"}, length, {"high_freq_factor", "1"}}});
    }
    return all;
  }

  const FrequencyEstimates& measured_;
  std::vector<double> plain_;
};

}  // namespace

void FrequencyEstimates::add(double value, Overlap range, double share) {
  values.push_back(value);
  ranges.push_back({range.low - share * std::abs(range.low), range.high + share * std::abs(range.high)});
}

std::vector<RopeFit> search_rope(const FrequencyEstimates& measured, const Spec& layout,
                                 const SpecTest& fits) {
  const std::vector<double>& frequencies = measured.values;
  size_t rotated = frequencies.size();
  while (rotated > 0 && frequencies[rotated - 1] == 0) --rotated;
  if (rotated == 0) return {};
  const std::string share =
      exact_number(static_cast<double>(rotated) / static_cast<double>(frequencies.size()));
  // Pairs may stand still by design. If nearly all do, the base has collapsed instead.
  const bool may_be_proportional = rotated > 1 && rotated < frequencies.size() &&
                                   16 * rotated >= frequencies.size() &&
                                   layout.options().real("fraction") == 1;
  const std::vector<Guess> bases = base_guesses(frequencies, rotated);
  for (const Guess& base : bases) {
    if (!ScalingSearch(measured, base.value).allows(1, rotated)) continue;
    const Spec spec = layout.with({{"base", exact_number(base.value)}});
    if (fits(spec)) return {{.spec = spec, .cost = base.cost}};
    if (may_be_proportional && base.value < largest_proportional_base) {
      const Spec proportional = spec.with({{"scaling", "proportional"}, {"fraction", share}});
      if (fits(proportional)) return {{.spec = proportional, .cost = base.cost + 1}};
    }
  }
  for (const Guess& base : bases) {
    if (base.value <= 1 || base.value > largest_scaled_base) continue;
    if (auto found = ScalingSearch(measured, base.value).scalings(layout, base, fits); !found.empty())
      return found;
  }
  return {};
}

bool shows_fractions(Subject subject, const Spec& found, const Spec& expected) {
  return subject == Subject::rotation || (is_proportional(found) && is_proportional(expected));
}

Spec nearest_rope(Spec found, const Spec& expected, Subject subject, const SpecTest& fits) {
  if (!is_scalable(expected)) return found;
  const auto adopt = [&](const Spec& nearer) {
    if (fits(nearer)) found = nearer;
  };
  const auto own = [&](const char* key) { return Fields::value_type(key, found.options().text(key)); };
  // The whole scaling at once, since its options belong together. LongRoPE's lists fit one width alone.
  if (found.options().text("fraction") == expected.options().text("fraction"))
    adopt(expected.with({own("base"), own("pairs"), own("direction")}));
  for (const Parameter& option : expected.scheme().options) {
    if (option.key == "fraction" && !shows_fractions(subject, found, expected)) continue;
    const std::string& value = expected.options().text(option.key);
    const bool is_shared = option.key != "scaling" && found.uses(option.key) && expected.uses(option.key);
    if (is_shared && value != found.options().text(option.key)) adopt(found.with({{option.key, value}}));
  }
  return found;
}

}  // namespace poslab
