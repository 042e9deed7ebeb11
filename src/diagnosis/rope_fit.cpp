#include "diagnosis/rope_fit.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/numbers.h"
#include "diagnosis/turning.h"
#include "encoding/rope_scaling.h"
#include "pretrained/known_models.h"

namespace poslab {
namespace {

void add_guesses(std::vector<Guess>& guesses, double estimate, Range range) {
  for (const Guess& guess : roundings(estimate)) {
    if (guess.value >= range.low && guess.value <= range.high &&
        std::ranges::count(guesses, guess.value, &Guess::value) == 0)
      guesses.push_back(guess);
  }
}

// Scalings leave the fast pairs alone, so those give the base when the slow ones do not.
std::vector<Guess> base_guesses(std::span<const double> w, size_t turning) {
  std::vector<Guess> bases = {{1e4, 0}, {5e5, 1}, {1e6, 1}, {1e5, 1}, {15e4, 2}};
  const auto pairs = static_cast<double>(w.size());
  for (const size_t i : {turning - 1, turning / 2, turning / 8, size_t{1}}) {
    if (i == 0 || i >= turning) continue;
    for (const double first : {1.0, w[0]})
      add_guesses(bases, std::pow(first / w[i], pairs / static_cast<double>(i)), {0.001, 1e15});
  }
  // In few digits, no single pair gives the base closely enough. Those digits may be decimals, or
  // significant.
  std::vector<double> ladder;
  double along = 0;
  double weight = 0;
  for (size_t i = 0; i < turning && w[i] / w[0] > 1e-4; ++i) {
    const double exponent = static_cast<double>(i) / pairs;
    along -= exponent * std::log(ladder.emplace_back(w[i] / w[0]));
    weight += exponent * exponent;
  }
  for (const double log_base : {fit_log_base(ladder, 1 / pairs), along / weight})
    add_guesses(bases, std::exp(log_base), {0.001, 1e15});
  std::ranges::stable_sort(bases, {}, &Guess::cost);
  return bases;
}

std::vector<Fields> ramps() {
  std::vector<Fields> all;
  for (int original = 512; original <= 262144; original *= 2) {
    const std::pair<std::string, std::string> length("original", std::to_string(original));
    all.insert(all.end(), {{{"scaling", "llama3"}, length},
                           {{"scaling", "yarn"}, length},
                           {{"scaling", "yarn"}, length, {"truncate", "false"}},
                           {{"scaling", "llama3"}, length, {"high_freq_factor", "1"}}});
  }
  return all;
}

void add_stretched(std::span<const double> w, const RopeFit& plain, const SpecTest& fits,
                   std::vector<RopeFit>& found) {
  const double base = plain.spec.options().real("base");
  const auto slowdown = [&](size_t i) {
    return std::pow(base, -static_cast<double>(i) / static_cast<double>(w.size())) / w[i];
  };
  const bool all_slowed = std::abs(slowdown(0) - 1) > 0.02;
  if (base <= 1 || base > 1e11 || (w.size() > 1 && std::abs(slowdown(1) / slowdown(0) - 1) > 0.02)) return;
  // No scaling speeds a pair up, or slows it less than the pair before. This spares most of the search.
  for (size_t i = 1; i < w.size() && w[i] > 0.02; ++i) {
    if (slowdown(i) < 0.97 * std::max(slowdown(i - 1), 1.0)) return;
  }
  std::vector<Guess> factors;
  if (!all_slowed) factors = {{2, 1}, {4, 1}, {8, 1}, {16, 1}, {32, 1}, {40, 1}, {64, 1}, {3, 1}, {2.5, 2}};
  add_guesses(factors, slowdown(all_slowed ? 0 : w.size() - 1), {1.01, 1e6});
  static const std::vector<Fields> ramped = ramps();
  for (const Guess& factor : factors) {
    const double cost = plain.cost + factor.cost + 1;
    if (all_slowed ? cost > 12 : cost > 8 || w.size() < 8) continue;
    const size_t before = found.size();
    for (Fields options : all_slowed ? std::vector<Fields>{{{"scaling", "linear"}}} : ramped) {
      options.emplace_back("factor", exact_number(factor.value));
      if (Spec spec = plain.spec.with(options); fits(spec)) found.push_back({std::move(spec), cost});
    }
    if (found.size() > before) return;
  }
}

Text model_remark(const Spec& spec, int dim) {
  const auto frequencies = [](const Spec& rope, int width) { return inverse_frequencies(rope, {0, width}); };
  std::vector<Text> same;
  std::vector<Text> stretched;
  for (const KnownModel& model : known_models()) {
    const Spec known = Spec::parse(model.layers[0].spec);
    if (frequencies(known, model.layers[0].dim) == frequencies(spec, dim)) {
      same.push_back(msg("choice.model." + model.id));
    } else if (frequencies(unstretched(known), model.layers[0].dim) == frequencies(spec, dim)) {
      stretched.push_back(msg("choice.model." + model.id));
    }
  }
  return sentences({same.empty() ? Text() : msg("remark.same_model", listed(same)),
                    stretched.empty() ? Text() : msg("remark.stretched_model", listed(stretched))});
}

std::string departure(const Spec& expected, const SpecTest& fits, bool something_fits) {
  const bool halves = expected.options().text("pairs") == "halves";
  if (fits(expected.with({{"pairs", halves ? "adjacent" : "halves"}}))) return "other_pairing";
  if (expected.uses("attention_factor") && fits(expected.with({{"attention_factor", "1"}})))
    return "missing_factor";
  return fits(unstretched(expected)) ? "missing_scaling" : something_fits ? "other_settings" : "";
}

}  // namespace

std::vector<RopeFit> search_rope(std::span<const double> frequencies, const Spec& layout,
                                 const SpecTest& fits) {
  size_t turning = frequencies.size();
  while (turning > 0 && frequencies[turning - 1] == 0) --turning;
  std::vector<RopeFit> found;
  if (turning == 0) return found;
  const std::string share =
      exact_number(static_cast<double>(turning) / static_cast<double>(frequencies.size()));
  const bool stops = turning > 1 && turning < frequencies.size() && 16 * turning >= frequencies.size() &&
                     layout.options().real("fraction") == 1;
  std::vector<RopeFit> plain;
  for (const Guess& base : base_guesses(frequencies, turning)) {
    const Spec spec = layout.with({{"base", exact_number(base.value)}});
    if (fits(spec)) return {{spec, base.cost}};
    if (stops && base.value < 1e9 && fits(spec.with({{"scaling", "proportional"}, {"fraction", share}})))
      return {{spec.with({{"scaling", "proportional"}, {"fraction", share}}), base.cost + 1}};
    plain.push_back({spec, base.cost});
  }
  for (size_t i = 0; i < plain.size() && found.empty(); ++i)
    add_stretched(frequencies, plain[i], fits, found);
  return found;
}

void adopt_gain(std::vector<RopeFit>& found, double gain, const SpecTest& fits) {
  for (RopeFit& fit : found) {
    if (fit.spec.uses("attention_factor") && gain <= 100 && !fits(fit.spec))
      fit.spec = fit.spec.with({{"attention_factor", format_number(gain, 8)}});
  }
}

std::optional<Spec> turning_part(const std::optional<Spec>& rope) {
  if (!rope || rope->options().text("scaling") == "proportional") return rope;
  return rope->with({{"fraction", "1"}});
}

void add_mistake(const std::string& mistake, Diagnosis& diagnosis) {
  if (!diagnosis.mistake.empty())
    return diagnosis.remarks.push_back(msg("remark.also", msg("mistake." + mistake)));
  diagnosis.mistake = mistake;
  std::erase_if(diagnosis.remarks, [](const Text& remark) { return remark.id() == "remark.as_expected"; });
}

void judge_rope(const std::vector<RopeFit>& found, const std::optional<Spec>& expected, const SpecTest& fits,
                int dim, Diagnosis& diagnosis) {
  const bool as_expected = expected && fits(*expected);
  if (!found.empty() || as_expected) {
    const Spec& spec = as_expected ? *expected : found[0].spec;
    const double base = spec.options().real("base");
    diagnosis.mistake = base == 1     ? "integer_division"
                        : base < 1    ? "growing"
                        : base > 1e12 ? "collapsing"
                                      : "";
    diagnosis.spec = (diagnosis.mistake.empty() ? spec : spec.with({{"base", "10000"}})).text();
    diagnosis.fitted = {{"base", format_number(base, 9)},
                        {"scaling", msg("choice.scaling." + spec.options().text("scaling"))},
                        {"head_dim", dim}};
    if (diagnosis.subject == "rotation")
      diagnosis.fitted.insert(diagnosis.fitted.end(),
                              {{"pairs", msg("choice.pairs." + spec.options().text("pairs"))},
                               {"fraction", spec.options().real("fraction")}});
    if (as_expected) return diagnosis.remarks.push_back(msg("remark.as_expected"));
    if (base == 1) diagnosis.remarks.push_back(msg("remark.base_one"));
    if (base == 1e8) diagnosis.remarks.push_back(msg("remark.base_squared"));
    if (found[0].cost > 4 && spec.options().text("scaling") == "none")
      diagnosis.remarks.push_back(msg("remark.ntk"));
    if (found.size() > 1 && found[1].cost < found[0].cost + 0.5)
      diagnosis.remarks.push_back(msg("remark.rival", found[1].spec.text()));
    if (!expected) diagnosis.remarks.push_back(model_remark(spec, dim));
  }
  if (!expected || !diagnosis.mistake.empty()) return;
  diagnosis.mistake = departure(*expected, fits, !found.empty());
  if (diagnosis.mistake.empty()) return;
  diagnosis.remarks.push_back(msg("remark.meant", expected->text()));
  if (!found.empty()) diagnosis.remarks.push_back(msg("remark.follows", diagnosis.spec));
  diagnosis.spec = expected->text();
}

}  // namespace poslab
