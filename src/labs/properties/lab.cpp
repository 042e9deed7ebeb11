// What makes an encoding good?
#include <algorithm>
#include <cmath>

#include "base/numbers.h"
#include "figure/kinds/lines.h"
#include "figure/kinds/table.h"
#include "figure/kinds/token_row.h"
#include "labs/properties/ladder.h"
#include "labs/properties/picture.h"
#include "labs/shared/axes.h"
#include "labs/shared/costly_codes.h"
#include "labs/shared/scorecard.h"
#include "labs/shared/settings.h"
#include "runtime/lab.h"
#include "scene/common.h"
#include "scene/spec_name.h"

namespace poslab {
namespace {

Cell cell_of(const Scorecard& card, std::string_view property) {
  const Verdict* verdict = card.verdict(property);
  if (!verdict) return {.text = card.done() ? "!" : "…", .tone = Tone::muted, .words = msg("found.nothing")};
  const Text found = in_few_words(property, *verdict);
  if (!verdict->holds) return {.text = "–", .tone = Tone::muted, .words = found};
  return {.text = verdict->mark(),
          .detail = significant(verdict->value, 2),
          .tone = *verdict->holds ? Tone::good : Tone::bad,
          .words = found};
}

Figure scorecard_figure(const std::vector<Spec>& specs, const std::vector<Scorecard>& cards, size_t chosen,
                        const std::string& property) {
  Table table{.header = {msg("param.property")}};
  for (const Spec& spec : specs) table.header.push_back(short_name(spec));
  for (const std::string_view name : property_names) {
    std::vector<Cell>& row = table.rows.emplace_back(1, Cell{msg("choice.property." + std::string(name))});
    for (size_t i = 0; i < cards.size(); ++i) {
      Cell& cell = row.emplace_back(cell_of(cards[i], name));
      cell.change = {{"inspect", std::to_string(i)}, {"property", std::string(name)}};
      cell.reveal = "evidence";
      cell.selected = i == chosen && name == property;
    }
  }
  return {.id = "scorecard",
          .title = msg("properties.scorecard"),
          .caption = msg("properties.scorecard.caption"),
          .hint = msg("properties.scorecard.hint"),
          .body = std::move(table)};
}

void add_evidence(const Spec& spec, const Scorecard& card, const std::string& property, Report& report) {
  const Verdict* verdict = card.verdict(property);
  const Text title = msg("properties.evidence", short_name(spec), msg("choice.property." + property));
  Text outcome = card.done() ? card.error() : msg("finding.measuring");
  if (verdict)
    outcome =
        sentences({verdict->holds ? msg(*verdict->holds ? "properties.holds" : "properties.fails") : Text(),
                   verdict->story});
  report.add({.id = "evidence",
              .title = title,
              .caption = msg("property." + property),
              .span = 5,
              .body = Note{outcome}});
  if (!verdict || verdict->curves.empty()) return;

  Lines lines{.x = {.title = verdict->x_axis, .link = "evidence"}, .y = {.title = verdict->y_axis}};
  for (const Curve& curve : verdict->curves) {
    const bool first = lines.series.empty();
    lines.series.push_back({curve.name,
                            curve.x,
                            {curve.y.begin(), curve.y.end()},
                            first ? 0 : 1,
                            first ? Stroke::solid : Stroke::dashed});
  }
  report.add(
      {.id = "evidence.plot", .title = msg("properties.witness"), .span = 7, .body = std::move(lines)});
}

// The same two words, in a sentence and in that sentence made longer.
void add_two_sentences(const Scene& scene, const TableHook& encoding, Report& report) {
  const int dim = scene.count("dim");
  for (const std::string which : {"short", "long"}) {
    const Words tokens = tokenize(msg("example.friends_" + which).in(scene.lang()), 99);
    if (std::cmp_less(encoding.rows().value_or(99), tokens.size())) return;
    const Matrix table = encoding.codes({std::ssize(tokens), dim});
    const double apart = distance(table.row(0), table.row(2)) / std::sqrt(dim);
    std::vector<Tone> tones(tokens.size(), Tone::muted);
    tones[0] = tones[2] = Tone::good;
    report.measures.emplace_back("apart_when_" + which, apart);
    report.add(
        {.id = "evidence." + which,
         .title = msg("properties.two_words", tokens[0], tokens[2], format_number(apart, 3), tokens.size()),
         .span = 6,
         .body = TokenRow{tokens, tones, token_axis({}, "token", tokens)}});
  }
}

Text finding(const std::vector<Spec>& specs, const std::vector<Scorecard>& cards, size_t chosen,
             Shape shape) {
  if (!std::ranges::all_of(cards, &Scorecard::done)) return msg("finding.measuring");
  std::vector<Text> flawless;
  for (size_t i = 0; i < cards.size(); ++i) {
    if (cards[i].error().empty() && cards[i].failures().empty()) flawless.push_back(short_name(specs[i]));
  }
  const Text best = flawless.empty()
                        ? msg("properties.finding.none", shape.length, shape.dim)
                        : msg("properties.finding.flawless", shape.length, shape.dim, listed(flawless));
  const std::vector<std::string> failed = cards[chosen].failures();
  return sentences({best, cards[chosen].error(),
                    failed.empty()
                        ? Text()
                        : msg("properties.finding.fails", short_name(specs[chosen]), property_list(failed))});
}

Report run_properties(const Scene& scene, Assets& assets) {
  const Shape shape{scene.count("length"), scene.count("dim")};
  const std::vector<Spec> specs = compared_specs(scene, 8);
  const size_t chosen = std::min<size_t>(scene.count("inspect"), specs.size() - 1);
  const std::string& property = scene.text("property");
  // The reader's own encoding is tried at once, so that a typing mistake keeps the last good scene.
  if (const auto own = specs[0].table()) own->codes(shape, 0, std::min(4, scene.count("length")));

  std::vector<Scorecard> cards;
  for (const Spec& spec : specs) cards.emplace_back(assets, spec, shape, scene.flag("causal"));

  Report report{.finding = finding(specs, cards, chosen, shape)};
  if (scene.wants("scorecard")) report.add(scorecard_figure(specs, cards, chosen, property));
  if (scene.wants("evidence")) add_evidence(specs[chosen], cards[chosen], property, report);
  if (specs[chosen].table() && (property == "stable" || property == "relative")) {
    Report fuller = report;
    const auto add = [&](const Spec& spec) { add_two_sentences(scene, *spec.table(), fuller); };
    if (use_costly_codes(specs[chosen], assets, add)) report = std::move(fuller);
  }
  if (scene.shows("figures", "ladder")) add_ladder(scene, assets, report);
  if (scene.wants(picture_id)) report.add(ladder_picture(scene));
  return report;
}

}  // namespace

Lab properties_lab() {
  Parameter length = common::length(100, 4096);
  length.range.low = length.slider.low = 4;
  Parameter encoding = common::encoding("sinusoidal");
  encoding.resets = {"inspect"};
  std::vector<Parameter> parameters = {encoding,
                                       length,
                                       common::dim(64, 1024),
                                       common::compare("integer; normalized; binary; learned; rope; alibi"),
                                       common::placed(Placement::more, common::causal()),
                                       {.key = "property",
                                        .kind = Kind::choice,
                                        .initial = "decays",
                                        .choices = {property_names.begin(), property_names.end()},
                                        .placement = Placement::hidden},
                                       common::pin("inspect", 0)};
  for (const Parameter& parameter : ladder_parameters()) parameters.push_back(parameter);
  return {
      .id = "properties",
      .group = "experiment",
      .parameters = parameters,
      .presets = {{"formula", {{"encoding", "formula"}, {"compare", "sinusoidal"}}, "scorecard"},
                  {"drown",
                   {{"encoding", "integer"},
                    {"compare", "sinusoidal"},
                    {"length", 1001},
                    {"property", "keeps_meaning"}},
                   "evidence"},
                  {"stretch",
                   {{"encoding", "normalized"}, {"compare", "sinusoidal"}, {"property", "stable"}},
                   "evidence"},
                  {"collide",
                   {{"encoding", "sinusoidal(base=1)"}, {"compare", "sinusoidal"}, {"property", "unique"}},
                   "evidence"}},
      .figures = {"scorecard", "evidence", "ladder", "picture"},
      .sections = {{"scorecard", {"scorecard", "evidence"}}, {"ladder", {"ladder"}}},
      .upfront = {"length", "dim"},
      .run = run_properties};
}

}  // namespace poslab
