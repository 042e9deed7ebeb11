#include "diagnosis/differences.h"

#include <algorithm>
#include <cmath>

#include "base/numbers.h"
#include "diagnosis/partners.h"
#include "diagnosis/phasors.h"
#include "diagnosis/rope_fit.h"

namespace poslab {
namespace {

// With no commas, which would read as separators.
Text whole_text(int64_t number) { return as_written(std::to_string(number), false); }

Difference titled(const std::string& key, const Text& found, const Text& expected, const Text& place) {
  return {.key = key, .title = msg("differs." + key), .found = found, .expected = expected, .place = place};
}

Text partner_text(const PairRule* rule, int column) {
  if (!rule) return msg("differs.no_partner");
  return msg("place.column", rule->first == column ? rule->second : rule->first);
}

std::optional<Difference> partner_difference(const Slice& slice, const Recipe& measured,
                                             const Recipe& expected) {
  const std::vector<bool> changed = changed_columns(slice);
  for (const PairRule& rule : measured.pairs) {
    const PairRule* meant = rule_with(expected, rule.first);
    const bool is_same = meant && meant->first == rule.first && meant->second == rule.second;
    if (!is_same && (changed[rule.first] || changed[rule.second]))
      return titled("partner", partner_text(&rule, rule.first), partner_text(meant, rule.first),
                    msg("place.column", rule.first));
  }
  return {};
}

// In a pair that should keep its length, and has no other partners that do.
std::optional<Difference> length_difference(const Slice& slice, const Recipe& measured,
                                            const Recipe& expected) {
  std::vector<const PairRule*> broken;
  for (const PairRule& rule : expected.pairs) {
    if (rule.first >= 0 && !rule_with(measured, rule.first)) broken.push_back(&rule);
  }
  for (int r = 0; r < slice.rows() && !broken.empty(); ++r) {
    for (const PairRule* rule : broken) {
      const Phasor at = phasor_in(slice, r, *rule);
      if (std::abs(at.length - std::abs(rule->scale)) > at.length_error)
        return number_difference("lengths", at.length, std::abs(rule->scale),
                                 msg("place.columns", r, rule->first, rule->second));
    }
  }
  return {};
}

// Those that were found with the columns that they should have, or all of them if they are as many.
std::vector<std::pair<int, const PairRule*>> matched_pairs(const Recipe& measured, const Recipe& expected) {
  std::vector<std::pair<int, const PairRule*>> matched;
  for (int i = 0; i < std::ssize(expected.pairs); ++i) {
    const PairRule& meant = expected.pairs[i];
    const PairRule* rule = rule_with(measured, std::max(meant.first, meant.second));
    if (measured.pairs.size() == expected.pairs.size()) {
      matched.emplace_back(i, &measured.pairs[i]);
    } else if (rule && rule->first == meant.first) {
      matched.emplace_back(i, rule);
    }
  }
  return matched;
}

std::optional<Difference> speed_difference(const PairRule& rule, const PairRule& meant, int pair) {
  const auto is_near = [&](double frequency) {
    return std::abs(rule.frequency - frequency) <= rule.drift + meant.drift;
  };
  const auto direction = [](const PairRule& one) {
    return msg(one.frequency < 0 ? "choice.direction.backward" : "choice.direction.forward");
  };
  const Text place = msg("place.pair", pair);
  if (is_near(meant.frequency)) return {};
  if (is_near(-meant.frequency))
    return Difference{"direction", msg("param.direction"), direction(rule), direction(meant), place};
  const double found = std::abs(rule.frequency) <= rule.drift ? 0 : rule.frequency;
  return number_difference("frequency", found, meant.frequency, place);
}

}  // namespace

Difference number_difference(const std::string& key, double found, double expected, const Text& place) {
  int digits = 4;
  while (digits < float32_digits && format_number(found, digits) == format_number(expected, digits)) ++digits;
  Text own = significant(found, digits);
  const double ratio = round_to_digits(found / expected, digits - 1);
  if (key == "frequency" && std::isnormal(ratio) && ratio != 1)
    own = msg("differs.ratio", own, significant(ratio, digits - 1));
  return titled(key, own, significant(expected, digits), place);
}

void add_first_off(const std::string& key, Diagnosis& found) {
  if (!found.first_off) return;
  const auto [row, column] = *found.first_off;
  found.differences.push_back(number_difference(key, found.given(row, column), found.reference(row, column),
                                                msg("place.cell", row, column)));
}

bool has_difference(const std::vector<Difference>& differences, std::string_view key) {
  return std::ranges::count(differences, key, &Difference::key) > 0;
}

std::vector<Difference> pair_differences(const Slice& slice, const Measurement& measured,
                                         const Recipe& expected) {
  std::vector<Difference> all;
  const auto add = [&](const std::optional<Difference>& one) {
    if (one && !has_difference(all, one->key)) all.push_back(*one);
  };
  if (slice.is_rotation()) add(partner_difference(slice, measured.recipe, expected));
  add(length_difference(slice, measured.recipe, expected));
  for (const auto& [i, rule] : matched_pairs(measured.recipe, expected)) {
    const PairRule& meant = expected.pairs[i];
    if (rule->scale != meant.scale)
      add(number_difference("scale", rule->scale, meant.scale, msg("place.pair", i)));
    if (measured.has_frequencies) add(speed_difference(*rule, meant, i));
  }
  return all;
}

std::optional<Difference> position_difference(const FoundPositions& found,
                                              std::span<const int64_t> expected) {
  if (2 * std::ranges::count(found, std::optional<int64_t>()) > std::ssize(found)) return {};
  for (size_t r = 0; r < found.size(); ++r) {
    if (found[r].value_or(expected[r]) == expected[r]) continue;
    // A long list is shown from just before the place.
    constexpr size_t shown_whole = 8;
    const auto from = static_cast<ptrdiff_t>(r < shown_whole ? 0 : r - 1);
    const Text before = from > 0 ? Text("…") : Text();
    const auto shown = [&](const FoundPositions& part) { return sentences({before, runs_text(part)}); };
    return titled("positions", shown({found.begin() + from, found.end()}),
                  shown({expected.begin() + from, expected.end()}), msg("place.row", r));
  }
  return {};
}

std::vector<Difference> option_differences(const Spec& found, const Expectation& expected, Subject subject) {
  const auto is_hidden = [&](const std::string& key) {
    // The measured scale and direction speak for these.
    if (key == "attention_factor" || key.starts_with("mscale") || key == "direction") return true;
    if (key == "fraction") return !shows_fractions(subject, found, expected.spec);
    return key == "pairs" && subject != Subject::rotation;
  };
  std::vector<Difference> all;
  for (const Parameter& option : found.scheme().options) {
    const std::string& key = option.key;
    const auto shown = [&](const Spec& spec) {
      const std::string& value = spec.options().text(key);
      if (value.empty()) return msg("differs.unset");
      if (option.kind == Kind::choice) return option.title_of(value);
      return option.kind == Kind::real ? significant(spec.options().real(key), float32_digits) : Text(value);
    };
    if (is_hidden(key) || !found.uses(key) || !expected.spec.uses(key)) continue;
    if (found.options().text(key) == expected.spec.options().text(key)) continue;
    all.push_back({.key = key,
                   .title = option.title(),
                   .found = shown(found),
                   .expected = with_source(shown(expected.spec), key, expected.layers)});
  }
  return all;
}

Text with_source(const Text& value, const std::string& option, const LayerPositions& layers) {
  for (const Setting& setting : layers.settings) {
    if (setting.name.id() == "param." + option) return msg("differs.source", value, setting.source);
  }
  return value;
}

Text runs_text(const FoundPositions& numbers) {
  constexpr size_t most_items = 10;
  constexpr size_t shortest_run = 4;
  const auto run_from = [&](size_t first, int step) {
    size_t end = first + 1;
    while (end < numbers.size() && numbers[end - 1] && numbers[end] == *numbers[end - 1] + step) ++end;
    return end - first;
  };
  std::vector<Text> items;
  bool follows_run = false;
  size_t at = 0;
  while (at < numbers.size() && items.size() < most_items) {
    const size_t run = std::max(run_from(at, 1), run_from(at, -1));
    const size_t count = run < shortest_run ? 1 : run;
    Text item = numbers[at] ? whole_text(*numbers[at]) : "?";
    if (count > 1) item = msg("runs.range", item, whole_text(numbers[at + count - 1].value_or(0)));
    items.push_back(follows_run ? msg("runs.then", item) : item);
    follows_run = count > 1;
    at += count;
  }
  if (at < numbers.size()) items.emplace_back("…");
  return clauses(items);
}

}  // namespace poslab
