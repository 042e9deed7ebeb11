// One list of numbers: RoPE's inverse frequencies, or ALiBi's slopes.
#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "base/error.h"
#include "base/numbers.h"
#include "diagnosis/noise.h"
#include "diagnosis/rope_fit.h"
#include "diagnosis/turning.h"
#include "encoding/rope_scaling.h"

namespace poslab {
namespace {

Matrix as_row(const std::vector<double>& values) {
  return {1, static_cast<int>(values.size()), {values.begin(), values.end()}};
}

bool agree(std::span<const float> given, const std::vector<double>& made, const Noise& noise,
           double relative = 0) {
  return std::ranges::equal(given, made, [&](double a, double b) {
    return std::abs(a - b) <= noise.at(a) + angle_slack(b, b) + relative * std::abs(b);
  });
}

std::vector<double> slopes_of(const std::string& spec, int heads) {
  const auto alibi = Spec::parse(spec).as<BiasEncoding>();
  std::vector<double> slopes;
  for (int head = 0; head < heads; ++head) slopes.push_back(-alibi->bias(1, {head, heads}));
  return slopes;
}

bool fit_slopes(std::span<const float> given, const Noise& noise, Diagnosis& found) {
  const auto heads = static_cast<int>(given.size());
  const double sign = given[0] < 0 ? -1 : 1;
  const std::vector<double> right = slopes_of("alibi", heads);
  const double step = right[0];
  const auto fits = [&](const auto& slope) {
    std::vector<double> made;
    for (int head = 0; head < heads; ++head) made.push_back(sign * slope(head));
    return agree(given, made, noise, 1e-7 * heads);  // powers of a rounded ratio
  };
  if (noise.at(given[0]) > 0.1 * std::abs(given[0])) return false;
  if (fits([&](int h) { return right[h]; })) {
    found.spec = "alibi";
  } else if (fits([&](int h) { return std::exp2(-8.0 * (h + 1) / heads); })) {
    found.mistake = "one_series";
  } else if (fits([&](int h) { return std::exp2(-8.0 * h / heads); }) ||
             fits([&](int h) { return right[h] / step; }) || fits([&](int h) {
               return right[h] / (std::cmp_less(h, std::bit_floor(given.size())) ? step : std::sqrt(step));
             })) {
    found.mistake = "from_one";
    found.remarks.push_back(msg("remark.from_one", 1 / step));
  }
  for (const Guess& scale : roundings(sign * given[0] / step, 7)) {
    const bool open = found.spec.empty() && found.mistake.empty() && heads > 2 && scale.value <= 1e6;
    if (open && fits([&](int h) { return scale.value * right[h]; }))
      found.spec = "alibi(scale=" + exact_number(scale.value) + ")";
  }
  if (!found.mistake.empty()) found.spec = "alibi";
  if (found.spec.empty()) return false;
  found.subject = "slopes";
  found.fitted = {{"heads", heads}, {"stored", noise.description()}};
  found.reference = Matrix(1, heads);
  add(as_row(slopes_of(found.spec, heads)), found.reference, static_cast<float>(sign));
  return true;
}

bool fit_frequencies(std::span<const float> given, const Noise& noise, const std::optional<Spec>& expected,
                     Diagnosis& found) {
  const int dim = 2 * static_cast<int>(given.size());
  const auto frequencies = [&](const Spec& spec) { return inverse_frequencies(spec, {0, dim}); };
  const SpecTest fits = [&](const Spec& spec) { return agree(given, frequencies(spec), noise); };
  const std::vector<double> values(given.begin(), given.end());
  std::vector<RopeFit> candidates = noise.at(given[0]) < 0.1 * given[0]
                                        ? search_rope(values, Spec::parse("rope"), fits)
                                        : std::vector<RopeFit>();
  // Any two numbers lie on some ladder.
  std::erase_if(candidates,
                [&](const RopeFit& fit) { return fit.cost > 2.0 * static_cast<double>(given.size()) - 3; });
  judge_rope(candidates, turning_part(expected), fits, dim, found);
  if (found.spec.empty()) return false;
  found.fitted.emplace_back("stored", noise.description());
  found.reference = as_row(frequencies(Spec::parse(found.spec)));
  const bool sound = found.mistake.empty();
  if (noise.stored == &bf16) add_mistake("narrow_frequencies", found);
  if (sound && noise.stored != &fp32)
    found.remarks.push_back(msg("remark.drift", noise.stored->name, 4095 * found.max_error()));
  return true;
}

// The signs of a lost bracket or sign, which need no base that a spec could hold.
std::string broken_list(std::span<const float> values, const Noise& noise) {
  if (values.size() < 4) return {};
  const double first = values[0];
  if (std::ranges::count(values, values[0]) == std::ssize(values)) return first == 1 ? "" : "alike";
  if (first > 0 && values.back() >= 0 && std::ranges::is_sorted(values, std::greater{}) &&
      values[values.size() / 2] < 1e-7 * first)
    return "collapsing";
  const double growth = values.back() / first;
  if (noise.at(first) > 0.01 * std::abs(first) || !(growth > 10)) return {};
  std::vector<double> series;
  for (size_t i = 0; i < values.size(); ++i)
    series.push_back(first *
                     std::pow(growth, static_cast<double>(i) / static_cast<double>(values.size() - 1)));
  return agree(values, series, noise, 0.01) ? "growing" : "";
}

}  // namespace

Diagnosis diagnose_vector(std::span<const float> values, const std::optional<Spec>& expected) {
  Diagnosis found{.subject = "frequencies", .given = as_row({values.begin(), values.end()})};
  const std::vector<Noise> noises = noises_of(found.given);
  for (const Noise& noise : noises) {
    if (!expected && fit_slopes(values, noise, found)) return found;
  }
  for (const Noise& noise : noises) {
    if (Diagnosis attempt = found; fit_frequencies(values, noise, expected, attempt)) return attempt;
  }
  found.reference = as_row(inverse_frequencies(Spec::parse("rope"), {0, 2 * found.given.cols()}));
  found.mistake = broken_list(values, noises.back());
  if (!found.mistake.empty()) found.spec = "rope";
  return found;
}

}  // namespace poslab
