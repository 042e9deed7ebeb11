// RoPE's inverse frequencies, as a list.
#include <algorithm>
#include <cmath>

#include "diagnosis/differences.h"
#include "diagnosis/rope_fit.h"
#include "diagnosis/rope_settings.h"
#include "diagnosis/slips.h"
#include "diagnosis/subjects.h"
#include "diagnosis/widths.h"
#include "encoding/rope_options.h"

namespace poslab {
namespace {

// What a list should hold, and how far each entry may be from that.
struct ListForm {
  std::vector<double> values;
  std::vector<double> slack;
  Text remark;
};

ListForm frequencies_in(const Recipe& recipe) {
  ListForm form;
  for (const PairRule& rule : recipe.pairs) {
    form.values.push_back(std::abs(rule.frequency));
    form.slack.push_back(rule.drift);
  }
  return form;
}

// Each numerator over its frequency.
ListForm divided(const std::vector<double>& numerators, ListForm form, const Text& remark) {
  for (size_t i = 0; i < form.values.size(); ++i) {
    if (form.values[i] == 0) {
      form.values[i] = still_divisor;
      continue;
    }
    const double share = form.slack[i] / form.values[i];
    form.values[i] = numerators[i] / form.values[i];
    form.slack[i] = 2 * share * form.values[i];
  }
  form.remark = remark;
  return form;
}

// Any frequency so small, or divisor so large, turns a pair by nothing that float32 can hold.
bool stands_still(double given, double meant) {
  constexpr double slowest = 1e-20;
  return (meant == 0 && std::abs(given) <= slowest) || (meant == still_divisor && given >= 1 / slowest);
}

class FrequencyList {
 public:
  explicit FrequencyList(std::span<const float> values)
      : given_(1, static_cast<int>(values.size()), {values.begin(), values.end()}),
        noises_(noises_of(given_)) {}

  Diagnosis held_to(const Expectation& expected, const MeantPositions& meant) const {
    const Shape head{.length = meant.is_given() ? meant.extent(1) : 0, .dim = expected.layers.dim};
    for (const Noise& noise : noises_) {
      for (const ListForm& form : sound_forms(expected.spec, head, meant.is_given())) {
        if (!first_off(form, noise)) return cleared(expected.spec, head, form, noise);
      }
    }
    return blamed(expected, head);
  }

  Diagnosis unaided() const {
    const Shape head{.dim = 2 * count()};
    if (const auto [specs, noise] = search(false); !specs.empty()) {
      const Spec& spec = specs[0].spec;
      Diagnosis found = shown(sound_rope(spec), form_of(sound_rope(spec), head), *noise);
      found.spec = shortest_text(sound_rope(spec));
      add_settings(spec, head, *noise, found);
      const Mistake mistake = mistake_in_base(spec);
      blame_unless_sound(mistake, found);
      add_rope_doubts(specs, found.remarks);
      found.remarks.push_back(model_remark(spec, head.dim));
      add_narrowing(*noise, found);
      return found;
    }
    // Without a scaling, the reciprocals are also what a lost sign gives.
    if (const auto [specs, noise] = search(true); !specs.empty() && is_stretched(specs[0].spec)) {
      Diagnosis found = shown(specs[0].spec, reciprocals(specs[0].spec, head), *noise);
      found.spec = shortest_text(specs[0].spec);
      add_settings(specs[0].spec, head, *noise, found);
      return found;
    }
    Diagnosis found = shown(Spec::parse("rope"), form_of(Spec::parse("rope"), head), noises_.back());
    const Mistake mistake = broken_series();
    blame_unless_sound(mistake, found);
    if (!found.has_mistake()) found.withhold({});
    return found;
  }

 private:
  int count() const { return given_.cols(); }
  static bool is_stretched(const Spec& spec) { return unstretched(spec).text() != spec.text(); }

  ListForm form_of(const Spec& spec, Shape head) const {
    return frequencies_in(recipe_for(spec, Subject::frequencies, 2 * count(), head));
  }
  ListForm reciprocals(const Spec& spec, Shape head) const {
    return divided(std::vector<double>(count(), 1), form_of(spec, head), msg("remark.reciprocals"));
  }

  std::vector<ListForm> sound_forms(const Spec& spec, Shape head, bool has_length) const {
    std::vector<ListForm> forms = {form_of(spec, head)};
    const std::vector<double> plain = form_of(unstretched(spec), head).values;
    if (plain != forms[0].values || std::ranges::count(plain, 0) > 0) {
      forms.push_back(reciprocals(spec, head));
      forms.push_back(divided(plain, forms[0], msg("remark.divisors")));
    }
    if (spec.options().text("scaling") == "longrope" && !has_length) {
      for (ListForm& form : sound_forms(spec, {spec.options().whole("original") + 1, head.dim}, true)) {
        form.remark = sentences({msg("remark.long_factors"), form.remark});
        forms.push_back(std::move(form));
      }
    }
    return forms;
  }

  std::optional<int> first_off(const ListForm& form, const Noise& noise) const {
    for (int i = 0; i < count(); ++i) {
      if (stands_still(given_(0, i), form.values[i])) continue;
      if (!(std::abs(given_(0, i) - form.values[i]) <= noise.at(given_(0, i)) + form.slack[i])) return i;
    }
    return {};
  }

  Diagnosis shown(const Spec& spec, ListForm form, const Noise& noise) const {
    for (int i = 0; i < count(); ++i) {
      if (stands_still(given_(0, i), form.values[i])) form.values[i] = given_(0, i);
    }
    return {.subject = Subject::frequencies,
            .spec = spec.text(),
            .remarks = {form.remark},
            .fitted = {{"stored", noise.description()}},
            .given = given_,
            .reference = Matrix(1, count(), {form.values.begin(), form.values.end()})};
  }

  static void add_settings(const Spec& spec, Shape head, const Noise& noise, Diagnosis& found) {
    found.fitted = rope_settings(spec, head.dim, Subject::frequencies);
    found.fitted.emplace_back("stored", noise.description());
  }

  static void add_narrowing(const Noise& noise, Diagnosis& found) {
    constexpr int last_position = 4095;  // of the context that the remark speaks of
    if (noise.stored == &fp32) return;
    if (!found.has_mistake())
      found.remarks.push_back(msg("remark.drift", noise.stored->name, last_position * found.max_error()));
    if (noise.stored == &bf16) found.add_mistake(Mistake::narrow_frequencies);
    found.rule_out_clearing();
  }

  Diagnosis cleared(const Spec& spec, Shape head, const ListForm& form, const Noise& noise) const {
    Diagnosis found = shown(spec, form, noise);
    add_settings(spec, head, noise, found);
    found.clear();
    std::vector<Mistake> unseen;
    for (const Slip& slip : rope_slips(spec, Subject::frequencies, 2 * count(), head)) {
      if (!first_off(frequencies_in(slip.recipe), noise)) unseen.push_back(slip.mistake);
    }
    remark_unseen(unseen, found);
    const auto faint = std::ranges::count_if(
        form.values, [&](double value) { return value != 0 && noise.at(value) > meaningless_noise * value; });
    if (faint > 0) found.remarks.push_back(msg("checked.faint", faint));
    found.remarks.push_back(msg("checked.frequencies"));
    add_narrowing(noise, found);
    if (faint == count() || first_off(form, beyond_doubt(noise, given_)))
      found.withhold(msg("verdict.too_coarse"));
    return found;
  }

  Diagnosis blamed(const Expectation& expected, Shape head) const {
    const Spec& spec = expected.spec;
    const ListForm meant = form_of(spec, head);
    Diagnosis found = shown(spec, meant, noises_.back());
    const auto [mistake, follows, noise] = named(spec, head);
    blame_unless_sound(mistake, found);
    if (follows) {
      found.follows = shortest_text(*follows);
      add_settings(*follows, head, *noise, found);
      found.differences = option_differences(*follows, expected, Subject::frequencies);
    }
    const int pair = first_off(meant, *noise).value_or(0);
    found.first_off = {.row = pair};
    found.differences.push_back(
        number_difference("frequency", given_(0, pair), meant.values[pair], msg("place.pair", pair)));
    if (follows) add_narrowing(*noise, found);
    return found;
  }

  struct Naming {
    Mistake mistake;
    std::optional<Spec> follows;
    const Noise* noise;
  };

  Naming named(const Spec& spec, Shape head) const {
    for (const Noise& noise : noises_) {
      for (const Slip& slip : rope_slips(spec, Subject::frequencies, 2 * count(), head)) {
        if (!first_off(frequencies_in(slip.recipe), noise)) return {slip.mistake, slip.follows, &noise};
      }
      if (!first_off(reciprocals(unstretched(spec), head), noise)) return {Mistake::growing, {}, &noise};
    }
    // The search takes the list to be whole.
    if (const auto [specs, noise] = search(false); !specs.empty() && head.dim == 2 * count()) {
      const Spec nearest = nearest_rope(specs[0].spec, spec, Subject::frequencies, test_with(*noise, false));
      return {mistake_in_settings(nearest, spec), nearest, noise};
    }
    const Mistake broken = broken_series();
    return {broken == Mistake::none ? Mistake::differs : broken, {}, &noises_.back()};
  }

  SpecTest test_with(const Noise& noise, bool inverts) const {
    return [this, &noise, inverts](const Spec& spec) {
      const Shape head{.dim = 2 * count()};
      return !first_off(inverts ? reciprocals(spec, head) : form_of(spec, head), noise);
    };
  }

  // The specs that give the list, or its reciprocals, under the first reading of its rounding that has any.
  std::pair<std::vector<RopeFit>, const Noise*> search(bool inverts) const {
    for (const Noise& noise : noises_) {
      if (noise.at(given_(0, 0)) >= meaningless_noise * given_(0, 0)) continue;
      FrequencyEstimates measured;
      for (const double value : given_.values()) {
        const Overlap range{value - noise.at(value), value + noise.at(value)};
        measured.add(inverts ? 1 / value : value, inverts ? Overlap{1 / range.high, 1 / range.low} : range);
      }
      std::vector<RopeFit> specs = search_rope(measured, Spec::parse("rope"), test_with(noise, inverts));
      // Any two numbers lie on some geometric series. Each further one vouches for two digits.
      std::erase_if(specs, [&](const RopeFit& fit) { return fit.cost > 2.0 * count() - 3; });
      if (!specs.empty()) return {specs, &noise};
    }
    return {};
  }

  // The signs of a lost bracket or sign, which need no base that a spec could hold.
  Mistake broken_series() const {
    constexpr double collapsed_share = 1e-7;  // of the first value, at the middle; the usual base gives 0.01
    constexpr double least_growth = 10;
    constexpr double precision = 0.01;  // relative
    const std::span<const float> values = given_.values();
    const Noise& noise = noises_.back();
    const double first = values[0];
    const bool is_constant = std::ranges::count(values, values[0]) == count();
    if (is_constant && first == 0 && count() > 1) return Mistake::unfilled;
    if (count() < 4) return Mistake::none;
    if (is_constant) return first == 1 ? Mistake::none : Mistake::alike;
    if (first > 0 && values.back() >= 0 && std::ranges::is_sorted(values, std::greater{}) &&
        values[values.size() / 2] < collapsed_share * first)
      return Mistake::collapsing;
    const double growth = values.back() / first;
    if (noise.at(first) > precision * std::abs(first) || !(growth > least_growth)) return Mistake::none;
    ListForm series;
    for (int i = 0; i < count(); ++i) {
      series.values.push_back(first * std::pow(growth, i / (count() - 1.0)));
      series.slack.push_back(precision * std::abs(series.values.back()));
    }
    return first_off(series, noise) ? Mistake::none : Mistake::growing;
  }

  Matrix given_;
  std::vector<Noise> noises_;
};

// Code that multiplies whole vectors may hold each frequency twice.
std::vector<float> once_each(std::span<const float> values) {
  const size_t half = values.size() / 2;
  const bool may_repeat = values.size() % 2 == 0 && half > 1 && values.front() != values.back();
  std::vector<float> even;
  std::vector<float> odd;
  for (size_t i = 0; i < 2 * half; ++i) (i % 2 == 0 ? even : odd).push_back(values[i]);
  if (may_repeat && even == odd && even[0] != even[1]) return even;
  if (may_repeat && std::ranges::equal(values.first(half), values.last(half))) values = values.first(half);
  return {values.begin(), values.end()};
}

}  // namespace

Diagnosis diagnose_frequencies(std::span<const float> values, const MeantPositions& meant,
                               const Expectation* expected) {
  // Against a config, as many values as it has pairs are not held twice on purpose.
  const bool may_repeat = expected && 2 * pair_count(*expected) == std::ssize(values);
  const std::vector<float> once = may_repeat ? once_each(values) : std::vector(values.begin(), values.end());
  const FrequencyList list(once);
  Diagnosis found;
  if (expected) {
    found = with_pair_count(static_cast<int>(once.size()), *expected,
                            [&](const Expectation& whole) { return list.held_to(whole, meant); });
  } else {
    found = list.unaided();
    found.describe_only();
  }
  if (once.size() < values.size()) found.notes.push_back(msg("note.twice"));
  return found;
}

}  // namespace poslab
