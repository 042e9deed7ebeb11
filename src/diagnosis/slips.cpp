#include "diagnosis/slips.h"

#include <algorithm>
#include <cmath>

#include "base/numbers.h"
#include "encoding/rope_options.h"

namespace poslab {
namespace {

// The columns are paired as in `used`, and each gets the angle that it has in `laid_out`.
Recipe mixed(Recipe used, const Recipe& laid_out, int cols) {
  std::vector<double> by_column(cols);
  for (const PairRule& rule : laid_out.pairs) by_column[rule.first] = by_column[rule.second] = rule.frequency;
  for (PairRule& rule : used.pairs) {
    rule.frequency = by_column[rule.first];
    rule.second_frequency = by_column[rule.second];
    rule.drift = used.pairs[0].drift;
  }
  return used;
}

Recipe sped_up(Recipe recipe, double factor) {
  for (PairRule& rule : recipe.pairs) {
    rule.frequency *= factor;
    rule.drift *= 2 * factor;
  }
  return recipe;
}

// Empty if the numbers of this mistake are never sound.
Text sound_practice(Mistake mistake, Subject subject) {
  switch (mistake) {
    case Mistake::other_pairing: return msg("unless.permuted");
    case Mistake::backwards: return msg(subject == Subject::cache ? "unless.signed" : "unless.trained_so");
    case Mistake::missing_factor:
    case Mistake::other_scale: return msg("unless.scaled_elsewhere");
    case Mistake::growing: return subject == Subject::frequencies ? msg("unless.reciprocals") : Text();
    case Mistake::other_factors: return msg("unless.other_length");
    case Mistake::batch_slice: return msg("unless.sequence_first");
    case Mistake::changed_lengths:
    case Mistake::differs: return msg("unless.other_numbers");
    default: return {};
  }
}

}  // namespace

std::vector<Slip> rope_slips(const Spec& rope, Subject subject, int cols, Shape head) {
  std::vector<Slip> all;
  if (rope.scheme().name != "rope") return all;
  const auto recipe = [&](const Spec& spec) { return recipe_for(spec, subject, cols, head); };
  const auto add = [&](Mistake mistake, const Spec& spec) { all.push_back({mistake, recipe(spec), spec}); };
  const Values& options = rope.options();
  const Recipe meant = recipe(rope);
  if (subject == Subject::rotation && meant.pairs.size() > 1) {
    const Spec other = rope.with({{"pairs", options.text("pairs") == "halves" ? "adjacent" : "halves"}});
    add(Mistake::other_pairing, other);
    all.push_back({Mistake::mixed_layout, mixed(meant, recipe(other), cols)});
    all.push_back({Mistake::mixed_layout, mixed(recipe(other), meant, cols)});
  }
  if (subject != Subject::frequencies)
    add(Mistake::backwards,
        rope.with({{"direction", options.text("direction") == "forward" ? "backward" : "forward"}}));
  if (rope.rotation()->gain() != 1) add(Mistake::missing_factor, rope.with({{"attention_factor", "1"}}));
  if (unstretched(rope).text() != rope.text()) {
    add(Mistake::missing_scaling, unstretched(rope));
    if (const double gain = rope.rotation()->gain(); gain != 1)
      all.push_back({Mistake::missing_scaling, all.back().recipe.scaled(gain), unstretched(rope)});
  }
  if (options.text("scaling") == "longrope") {
    const int64_t original = options.whole("original");
    const Shape other{.length = head.length > original ? original : original + 1, .dim = head.dim};
    all.push_back({Mistake::other_factors, recipe_for(rope, subject, cols, other)});
  }

  const std::vector<double> plain = inverse_frequencies(unstretched(rope), head);
  if (!is_scalable(rope) || plain.size() < 2 || plain[1] == 0 || options.real("base") <= 1) return all;
  add(Mistake::half_exponent, rope.with({{"base", exact_number(std::sqrt(options.real("base")))}}));
  for (const double factor : {plain[0] / plain[1], plain[1] / plain[0]})
    all.push_back({Mistake::shifted_index, sped_up(meant, factor)});
  return all;
}

void blame_unless_sound(Mistake mistake, Diagnosis& found) {
  found.blame(mistake, sound_practice(mistake, found.subject));
}

void remark_unseen(std::vector<Mistake> unseen, Diagnosis& found) {
  std::ranges::sort(unseen);
  unseen.erase(std::ranges::unique(unseen).begin(), unseen.end());
  std::vector<Text> titles;
  for (const Mistake mistake : unseen) titles.push_back(msg("unseen.item", title_of(mistake)));
  if (!titles.empty()) found.remarks.push_back(msg("checked.unseen", listed(titles)));
}

}  // namespace poslab
