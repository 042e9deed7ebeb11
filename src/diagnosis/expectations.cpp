#include "diagnosis/expectations.h"

#include <algorithm>
#include <exception>
#include <tuple>

#include "base/error.h"
#include "base/strings.h"
#include "diagnosis/differences.h"
#include "encoding/rope_options.h"

namespace poslab {
namespace {

// Less is nearer. A base tells best which layers the numbers belong to.
auto distance_of(const Diagnosis& found) {
  int kind = 1;
  if (found.verdict() == Conclusion::convention) kind = 0;
  if (found.verdict() == Conclusion::unknown) kind = 2;
  if (found.is_unnamed()) kind = 3;
  return std::tuple(kind, found.mistake == Mistake::other_width, has_difference(found.differences, "base"),
                    found.differences.size());
}

bool is_assumed(const std::vector<Assumption>& assumed, std::initializer_list<std::string_view> options) {
  return std::ranges::any_of(
      assumed, [&](const Assumption& one) { return std::ranges::count(options, one.option) > 0; });
}

// Whether other values of the assumed settings could make these numbers right.
bool may_be_excused(const Diagnosis& found, const Spec& spec, const std::vector<Assumption>& assumed) {
  const auto is_excused = [&](const Difference& one) {
    if (!spec.options().find(one.key)) return true;  // it follows from those of the options
    const bool is_of_scaling = !Spec::parse(spec.scheme().name).uses(one.key);
    return is_assumed(assumed, {one.key}) || (is_of_scaling && is_assumed(assumed, {"scaling"})) ||
           (one.key == "fraction" && is_assumed(assumed, {"head_dim"}));
  };
  switch (found.mistake) {
    case Mistake::none: return true;
    case Mistake::other_pairing: return is_assumed(assumed, {"pairs"});
    case Mistake::mixed_layout: return found.subject == Subject::cache && is_assumed(assumed, {"pairs"});
    case Mistake::backwards: return is_assumed(assumed, {"direction"});
    case Mistake::missing_scaling:
    case Mistake::extra_scaling:
    case Mistake::shifted_index: return is_assumed(assumed, {"scaling"});
    case Mistake::missing_factor:
    case Mistake::other_scale:
    case Mistake::from_one: return is_assumed(assumed, {"scaling", "factor", "attention_factor", "scale"});
    case Mistake::half_exponent: return is_assumed(assumed, {"base"});
    case Mistake::other_width: return is_assumed(assumed, {"fraction", "head_dim"});
    case Mistake::other_settings: return std::ranges::all_of(found.differences, is_excused);
    case Mistake::differs: return !assumed.empty();
    default: return false;
  }
}

// Dynamic scaling raises the base with the length of the input, of which these rows may be only some.
bool may_be_longer(const Diagnosis& found, const Spec& spec) {
  if (!is_scalable(spec) || spec.options().text("scaling") != "dynamic" || !found.has_mistake()) return false;
  if (found.follows.empty())
    return found.subject != Subject::frequencies && has_difference(found.differences, "frequency");
  return Spec::parse(found.follows).options().real("base") > spec.options().real("base");
}

// Of the pairings and directions that the config leaves open, the nearest.
Diagnosis with_open_choices(const Expectation& expected, const Judge& judge) {
  Diagnosis best = judge(&expected);
  const std::vector<Assumption>& assumed = expected.layers.assumed;
  if (best.subject != Subject::rotation || expected.spec.scheme().name != "rope") return best;
  for (const std::string pairs : {"halves", "adjacent"}) {
    for (const std::string direction : {"forward", "backward"}) {
      const Values& options = expected.spec.options();
      const bool same_pairs = pairs == options.text("pairs");
      const bool same_direction = direction == options.text("direction");
      if (!best.has_mistake() || (same_pairs && same_direction)) continue;
      if ((!same_pairs && !is_assumed(assumed, {"pairs"})) ||
          (!same_direction && !is_assumed(assumed, {"direction"})))
        continue;
      const Expectation other{expected.spec.with({{"pairs", pairs}, {"direction", direction}}),
                              expected.layers};
      if (Diagnosis found = judge(&other); distance_of(found) < distance_of(best)) best = std::move(found);
    }
  }
  return best;
}

Diagnosis held_to(const Expectation& expected, const Judge& judge) {
  Diagnosis found = with_open_choices(expected, judge);
  std::vector<Assumption> assumed = expected.layers.assumed;
  const bool shows_use = found.subject == Subject::rotation || found.mistake == Mistake::mixed_layout;
  std::erase_if(assumed, [&](const Assumption& one) {
    return !shows_use && (one.option == "pairs" || one.option == "direction");
  });
  if (may_be_longer(found, expected.spec))
    assumed.push_back({.option = "base", .note = msg("assumed.length")});
  for (const Assumption& one : assumed) found.assume(one.note);
  if (found.verdict() == Conclusion::unknown) return found;

  if (expected.layers.axes > 1 && !has_axes(expected.spec) && found.subject != Subject::frequencies) {
    found.assume(msg("assumed.one_axis", expected.layers.axes));
    if (found.is_unnamed()) {
      found.withhold(msg("verdict.several_axes"));
      found.differences.clear();
      return found;
    }
  }
  if (assumed.empty() || !may_be_excused(found, expected.spec, assumed)) return found;
  const std::string follows = found.has_mistake() ? found.follows : found.spec;
  std::vector<std::string> options;
  for (const Assumption& one : assumed) options.push_back(one.option);
  found.withhold_comparison(msg("verdict.assumed", listed(options)), follows);
  return found;
}

// The numbers show one hook of one block. Terms that share a hook stay together.
std::vector<Spec> parts_of(const Spec& spec) {
  if (spec.terms().size() == 1) return {spec};
  std::vector<std::string> texts;
  for (const Spec& block : spec.blocks()) {
    std::vector<std::string> tables;
    std::vector<std::string> biases;
    for (const Spec& term : block.terms())
      (term.table() ? tables : term.bias() ? biases : texts).push_back(term.text());
    for (const auto* terms : {&tables, &biases}) {
      if (!terms->empty()) texts.push_back(join(*terms, " + "));
    }
  }
  std::vector<Spec> parts;
  for (const std::string& text : texts) {
    if (std::ranges::count(parts, text, &Spec::text) == 0) parts.push_back(Spec::parse(text));
  }
  return parts;
}

// Numbers that one spec refuses may be of another's kind.
Diagnosis nearest_spec(const std::vector<Spec>& specs, const LayerPositions& layers, const Judge& judge) {
  std::optional<Diagnosis> nearest;
  std::exception_ptr refusal;
  for (const Spec& spec : specs) {
    try {
      Diagnosis found = held_to({.spec = spec, .layers = layers}, judge);
      if (!nearest || distance_of(found) < distance_of(*nearest)) nearest = std::move(found);
    } catch (const Error&) {
      if (!refusal) refusal = std::current_exception();
    }
    if (nearest && nearest->verdict() == Conclusion::convention) break;
  }
  if (!nearest) std::rethrow_exception(refusal);
  return std::move(*nearest);
}

// That of its text, and that of its images.
std::vector<Spec> specs_of(const LayerPositions& layers) {
  std::vector<Spec> specs;
  for (const std::string& text : {layers.spec, layers.axes_spec}) {
    if (!text.empty()) specs.push_back(Spec::parse(text));
  }
  return specs;
}

Diagnosis nearest_layers(const ModelPositions& model, const Judge& judge) {
  std::vector<Diagnosis> all;
  for (const LayerPositions& layers : model.layers)
    all.push_back(nearest_spec(specs_of(layers), layers, judge));
  const auto nearest = std::ranges::min_element(all, {}, distance_of);
  const bool fits_all =
      std::ranges::count(all, Conclusion::convention, &Diagnosis::verdict) == std::ssize(all);
  Diagnosis found = *nearest;
  if (all.size() == 1 || fits_all) return found;
  // The width may point to one type, and the base to another.
  for (size_t i = 0; i < all.size() && has_difference(found.differences, "base"); ++i) {
    if (all[i].mistake == Mistake::other_width && !all[i].first_off)
      found.remarks.insert(
          found.remarks.begin(),
          msg("remark.other_layers", msg("layers." + id_of(model.layers[i].type)), model.layers[i].dim));
  }
  const LayerPositions& layers = model.layers[nearest - all.begin()];
  const Text type = msg("layers." + id_of(layers.type));
  found.remarks.insert(
      found.remarks.begin(),
      msg(found.verdict() == Conclusion::convention ? "remark.only_layers" : "remark.nearest_layers", type));
  found.assume(msg("assumed.layers", type, layers.spec));
  return found;
}

void add_notes(const std::vector<Text>& notes, Diagnosis& found) {
  for (const Text& note : notes) {
    const auto is_same = [&](const Text& other) { return other.in(Lang::en) == note.in(Lang::en); };
    if (std::ranges::none_of(found.notes, is_same)) found.notes.push_back(note);
  }
}

}  // namespace

Diagnosis with_expectations(const Evidence& evidence, const Judge& judge) {
  if (evidence.expected) {
    const std::vector<Spec> parts = parts_of(*evidence.expected);
    Diagnosis found = nearest_spec(parts, {}, judge);
    if (parts.size() > 1 && !found.spec.empty()) found.assume(msg("assumed.part", found.spec));
    return found;
  }
  if (!evidence.model) return judge(nullptr);
  const bool is_known = !evidence.model->layers.empty() && !specs_of(evidence.model->layers[0]).empty();
  Diagnosis found = is_known ? nearest_layers(*evidence.model, judge) : judge(nullptr);
  // Several axes make sound numbers look like mistakes on one.
  const bool is_axial =
      !is_known && evidence.model->scheme == "rope2d" && found.mistake != Mistake::not_finite;
  if (is_axial || (!is_known && found.verdict() == Conclusion::convention)) {
    found.withhold_comparison(msg(is_axial ? "verdict.several_axes" : "verdict.unknown_config"),
                              found.has_mistake() ? "" : found.spec);
  }
  add_notes(evidence.model->notes, found);
  return found;
}

}  // namespace poslab
