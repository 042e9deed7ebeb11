#include "diagnosis/rope_settings.h"

#include "base/numbers.h"
#include "encoding/rope_options.h"
#include "pretrained/known_models.h"

namespace poslab {

Spec rotated_part(const Spec& rope) { return is_proportional(rope) ? rope : rope.with({{"fraction", "1"}}); }

Mistake mistake_in_base(const Spec& rope) {
  constexpr double collapsed_base = 1e12;  // past it, too few pairs move
  const double base = rope.options().real("base");
  if (base == 1) return Mistake::integer_division;
  if (base < 1) return Mistake::growing;
  return base > collapsed_base ? Mistake::collapsing : Mistake::none;
}

Spec sound_rope(const Spec& rope) {
  return mistake_in_base(rope) == Mistake::none ? rope : rope.with({{"base", exact_number(usual_base)}});
}

Mistake mistake_in_settings(const Spec& found, const Spec& expected) {
  const auto is_same = [&](const char* key) {
    return found.options().text(key) == expected.options().text(key);
  };
  if (!is_same("base") && mistake_in_base(found) != Mistake::none) return mistake_in_base(found);
  const bool is_plain = expected.options().text("scaling") == "none";
  const bool adds_scaling = is_plain && !is_same("scaling") && !is_proportional(found);
  return adds_scaling && is_same("base") ? Mistake::extra_scaling : Mistake::other_settings;
}

std::vector<std::pair<std::string, Text>> rope_settings(const Spec& rope, int dim, Subject subject) {
  const Values& options = rope.options();
  std::vector<std::pair<std::string, Text>> settings = {
      {"base", format_number(options.real("base"), base_digits)},
      {"scaling", msg("choice.scaling." + options.text("scaling"))},
      {"head_dim", dim}};
  if (!is_scalable(rope)) settings = {{"freq", options.text("freq")}, {"head_dim", dim}};
  if (subject == Subject::rotation) {
    settings.emplace_back("pairs", msg("choice.pairs." + options.text("pairs")));
    settings.emplace_back("fraction", options.real("fraction"));
  }
  return settings;
}

void add_rope_doubts(const std::vector<RopeFit>& found, std::vector<Text>& remarks) {
  constexpr double computed_base_cost = 4;  // a base with more digits was computed, as NTK scaling does
  constexpr double rival_margin = 0.5;
  const RopeFit& best = found[0];
  const double base = best.spec.options().real("base");
  if (base == 1) remarks.push_back(msg("remark.base_one"));
  if (base == squared_base) remarks.push_back(msg("remark.base_squared"));
  if (best.cost > computed_base_cost && best.spec.options().text("scaling") == "none")
    remarks.push_back(msg("remark.ntk"));
  if (found.size() > 1 && found[1].cost < best.cost + rival_margin)
    remarks.push_back(msg("remark.rival", shortest_text(found[1].spec)));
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

}  // namespace poslab
