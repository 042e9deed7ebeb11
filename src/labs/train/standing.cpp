#include "labs/train/standing.h"

#include <algorithm>

namespace poslab {
namespace {

// All seeds are tested on the same sequences, so their spread leaves out the luck of that draw.
constexpr double least_gap = 0.01;

double mean_score(const SeedScores& entry) { return mean_of(entry.scores); }

Text with_score(const SeedScores& entry) {
  return msg("train.named_score", entry.name, percent(mean_score(entry)));
}

std::vector<SeedScores> tested_at(const std::vector<Contestant>& field, size_t index) {
  std::vector<SeedScores> entries;
  for (const Contestant& contestant : field) {
    SeedScores entry{contestant.name, contestant.results(&TrainingResult::by_length, index)};
    if (!entry.scores.empty()) entries.push_back(std::move(entry));
  }
  return entries;
}

Text leaks_of(const std::vector<Contestant>& field) {
  std::vector<Text> leaks;
  for (const Contestant& contestant : field) {
    std::vector<double> leaked;
    for (const JobState<TrainingResult>* run : contestant.runs) {
      if (run->result.with_leak) leaked.push_back(*run->result.with_leak);
    }
    if (leaked.empty()) continue;
    leaks.push_back(msg("train.finding.leak", contestant.name, percent(mean_of(leaked)),
                        percent(mean_of(contestant.results(&TrainingResult::by_length, 0)))));
  }
  return sentences(leaks);
}

}  // namespace

bool is_ahead(const std::vector<double>& a, const std::vector<double>& b) {
  return std::min(a.size(), b.size()) >= fewest_seeds_to_rank && std::ranges::min(a) > std::ranges::max(b) &&
         mean_of(a) - mean_of(b) >= least_gap;
}

Text standing(std::span<const SeedScores> entries, const Text& where) {
  const SeedScores& highest = *std::ranges::max_element(entries, {}, mean_score);
  const double lowest = mean_score(*std::ranges::min_element(entries, {}, mean_score));
  if (entries.size() == 1) return msg("train.finding.alone", where, mean_and_range(highest.scores));
  if (mean_score(highest) - lowest < least_gap) return msg("train.finding.level", where, percent(lowest));

  // Each list keeps the order of entry, which ranks nothing.
  std::vector<Text> all;
  std::vector<Text> behind;
  std::vector<Text> close;
  for (const SeedScores& entry : entries) {
    all.push_back(with_score(entry));
    if (&entry != &highest) (is_ahead(highest.scores, entry.scores) ? behind : close).push_back(all.back());
  }
  if (highest.scores.size() < fewest_seeds_to_rank) return msg("train.finding.unranked", where, listed(all));
  if (behind.empty()) return msg("train.finding.open", where, with_score(highest), listed(close));
  return sentences({msg("train.finding.ahead", where, with_score(highest), listed(behind)),
                    close.empty() ? Text() : msg("train.finding.close", listed(close))});
}

Text ranking_rule(size_t seeds) {
  if (seeds == 1) return msg("train.rule.one", fewest_seeds_to_rank);
  return msg(seeds < fewest_seeds_to_rank ? "train.rule.few" : "train.rule", seeds, fewest_seeds_to_rank);
}

Text race_finding(const std::vector<Contestant>& field, const TransformerRecipe& recipe) {
  if (!std::ranges::all_of(field, &Contestant::done))
    return sentences({msg("runs.training"), failures_of(field)});
  const std::vector<SeedScores> trained = tested_at(field, 0);
  if (trained.empty()) return failures_of(field);

  std::vector<Text> parts = {
      standing(trained, msg(recipe.words ? "words.finding" : "train.finding.trained", recipe.length))};
  if (const Text leaks = leaks_of(field); recipe.config.causal && !leaks.empty()) {
    parts.push_back(leaks);
  } else if (const auto longest = tested_at(field, recipe.test_lengths.size() - 1);
             !recipe.words && !longest.empty()) {
    parts.push_back(standing(longest, msg("train.finding.longer", recipe.test_lengths.back())));
  }
  if (trained.size() > 1) parts.push_back(ranking_rule(field[0].runs.size()));
  return sentences({sentences(parts), msg("runs.this_task"), failures_of(field)});
}

}  // namespace poslab
