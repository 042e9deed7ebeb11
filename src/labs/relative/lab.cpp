// How do RoPE, ALiBi and T5 see distance?
#include <algorithm>
#include <cmath>

#include "analysis/rope_scores.h"
#include "base/error.h"
#include "encoding/head_biases.h"
#include "figure/kinds/heatmap.h"
#include "figure/kinds/lines.h"
#include "labs/relative/picture.h"
#include "labs/shared/arithmetic_text.h"
#include "labs/shared/axes.h"
#include "labs/shared/costly_codes.h"
#include "labs/shared/encoding_figures.h"
#include "labs/shared/own_schemes.h"
#include "labs/shared/settings.h"
#include "runtime/lab.h"
#include "scene/common.h"
#include "scene/spec_name.h"

namespace poslab {
namespace {

KnownScores add_sliding(const Scene& scene, const WordPair& words, const Spec& rope, Report& report) {
  constexpr int positions = last_query_position + 1;
  const Spec added = Spec::parse("sinusoidal").with({{"base", scene.text("base")}});
  const Spec other = rope.with({{"pairs", scene.text("pairs") == "halves" ? "adjacent" : "halves"}});
  const std::vector<float> rotated = words.slide(rope.encoding(), 0, positions).scores;
  const std::vector<float> summed = words.slide(added.encoding(), 0, positions).scores;
  const std::vector<double> x = counting(positions);
  const Axis query{.title = msg("axis.query_place"), .link = "pos"};
  const Axis score{.title = msg("axis.score")};
  const Series own{msg("scheme.rope"), x, rotated, colour_of(rope)};
  report.add({.id = "slide",
              .title = msg("relative.slide"),
              .caption = msg("relative.slide.caption", words.query_word, words.key_word, words.offset),
              .span = 6,
              .body = Lines{query, score, {own, {msg("relative.added"), x, summed, colour_of(added)}}}});

  const auto [rotated_low, rotated_high] = std::ranges::minmax(rotated);
  const auto [low, high] = std::ranges::minmax(summed);
  const float swapped = words.slide(other.encoding(), 0, 1).scores.front();
  report.measures = {{"rope_drift", rotated_high - rotated_low},
                     {"added_drift", high - low},
                     {"rope_score", rotated[0]},
                     {"other_pairing_score", swapped}};
  report.finding = msg("relative.finding", last_query_position, rotated[0],
                       gap_text(rotated_high - rotated_low, std::abs(rotated[0])), low, high);
  report.figures.push_back({.id = "pairings",
                            .title = msg("relative.pairings"),
                            .body = Note{msg("relative.pairings.note", rotated[0], swapped)}});
  return {.rotated = rotated, .summed = summed};
}

Figure decay(const Scene& scene, const Spec& rope) {
  constexpr int offsets = 257;
  const ScoresByOffset scores =
      scores_by_offset(*rope.rotation(), scene.count("dim"), offsets, scene.whole("seed"));
  const std::vector<double> x = counting(offsets);
  return {.id = "decay",
          .title = msg("relative.decay"),
          .caption = msg("relative.decay.caption"),
          .span = 6,
          .body = Lines{{.title = msg("axis.apart"), .link = "apart"},
                        {.title = msg("axis.score")},
                        {{msg("relative.ones"), x, scores.ones, 1},
                         {msg("relative.gaussian"), x, scores.gaussian, 5},
                         {msg("relative.typical"), x, scores.typical, 10, Stroke::dashed}}}};
}

Figure pairing(const Scene& scene, const Spec& rope, const std::string& pairs) {
  constexpr int dim = 8;
  Matrix rotated(dim, dim);
  for (int c = 0; c < dim; ++c) {
    rotated(c, c) = 1;
    rope.with({{"pairs", pairs}})
        .encoding()
        .rotate(rotated.view().row_block(c, 1), Positions({scene.whole("pos")}));
  }
  return {.id = "pairings." + pairs,
          .title = msg("relative.pairing", msg("choice.pairs." + pairs), scene.count("pos")),
          .caption = msg("relative.pairing." + pairs),
          .span = 6,
          .body = Heatmap{.values = share(transposed(rotated)),
                          .limit = 1,
                          .rows = {.title = msg("axis.row"), .link = "row"},
                          .cols = column_axis()}};
}

void add_biases(const Words& words, Head head, Report& report) {
  const auto length = static_cast<int>(words.size());
  const auto alibi = Spec::parse("alibi").bias();
  const auto t5 = Spec::parse("t5").bias();
  const auto on_sentence = [&](Matrix values, Meaning meaning, const std::function<Text(int, int)>& explain) {
    Heatmap map{share(std::move(values)), meaning, 0, token_axis(msg("axis.query"), "query", words),
                token_axis(msg("axis.key"), "key", words)};
    if (head.causal) map.masked = hides_future;
    map.explain = [=](int query, int key) {
      return head.causal && key > query ? msg("readout.future", query, key) : explain(query, key);
    };
    return map;
  };
  Matrix buckets(length, length);
  for (int query = 0; query < length; ++query) {
    for (int key = 0; key < length; ++key)
      buckets(query, key) = static_cast<float>(t5->bucket(key - query, head.causal).value_or(0));
  }

  report.add({.id = "biases",
              .title = msg("relative.biases"),
              .body = Note{msg(head.causal ? "relative.biases.note.causal" : "relative.biases.note")},
              .controls = {"text", "head", "causal"}});
  report.add(
      {.id = "biases.alibi",
       .title = msg("relative.alibi", head.index),
       .span = 6,
       .body = on_sentence(bias_matrix(*alibi, head, length), Meaning::signed_value, [=](int q, int k) {
         return msg("encodings.biases.readout", q, k, alibi->formula(q, k, head), alibi->bias(q, k, head));
       })});
  report.add({.id = "biases.t5",
              .title = msg("relative.t5"),
              .span = 6,
              .body = on_sentence(std::move(buckets), Meaning::distance, [=](int q, int k) {
                return msg("relative.t5.readout", k - q, t5->bucket(k - q, head.causal).value_or(0));
              })});
  report.add({.id = "biases.slopes",
              .title = msg("relative.slopes"),
              .span = 6,
              .body = bias_lines(*alibi, head, std::max(length, 2))});
  report.add({.id = "biases.buckets",
              .title = msg("encodings.buckets"),
              .caption = msg("encodings.buckets.caption"),
              .span = 6,
              .body = bucket_lines(*t5, head.causal, 141)});
}

// The scene's `encoding`, with the lab's own `base` and `pairs` where it does not set them itself.
Spec pictured_spec(const Scene& scene, Spec spec) {
  if (spec.is_mix()) return spec.with_terms([&](const Spec& term) { return pictured_spec(scene, term); });
  for (const char* key : {"base", "pairs"}) {
    if (spec.options().find(key) && field(spec.options().changed(), key).empty())
      spec = spec.with({{key, scene.text(key)}});
  }
  return spec;
}

// The usual schemes, and after them the scene's own if it is another.
std::vector<Action> scheme_tabs(const std::string& chosen) {
  std::vector<Action> tabs;
  for (const std::string name : {"rope", "alibi", "t5", "shaw", "xl", "bias", "sinusoidal"}) {
    // All of them must fit in two rows on a phone.
    Text title = msg((name == "shaw" || name == "xl" ? "relative.tab." : "scheme.") + name);
    if (name == "sinusoidal") title = msg("relative.picture.added");
    tabs.push_back({.label = title, .change = {{"encoding", name}}, .selected = name == chosen});
  }
  if (std::ranges::none_of(tabs, &Action::selected))
    tabs.push_back({.label = msg("scheme." + chosen), .selected = true});
  return tabs;
}

Figure offsets_picture(const Scene& scene, const Spec& spec, const Words& words, const WordPair& pair) {
  Figure figure = (spec.encoding().offsets->clip() ? clip_picture : parts_picture)(scene, spec, words, pair);
  if (spec.terms().size() > 1)
    figure.caption = sentences({figure.caption, msg("relative.picture.offsets_alone")});
  return figure;
}

Figure scheme_picture(const Scene& scene, const Spec& own, const Words& words, const WordPair& pair,
                      const KnownScores& known, Head head) {
  Figure figure;
  try {
    const Spec spec = pictured_spec(scene, own);
    const bool only_biases = spec.bias() ? spec.encoding().hooks() == 1
                                         : spec.encoding().hooks() == 0 && spec.encoding().window > 0;
    if (spec.encoding().offsets) {
      figure = offsets_picture(scene, spec, words, pair);
    } else {
      figure = only_biases ? arcs_picture(scene, spec, words, head)
                           : arrows_picture(scene, spec, pair, known, head);
    }
  } catch (const Error& error) {
    // The other figures do not depend on the encoding, so the scene stands.
    figure = {.caption = msg("relative.picture.unfit"),
              .body = Diagram{.root = marks::panel(marks::label(error.text())), .about = error.text()}};
  }
  const std::string name = own.scheme().name;
  figure.id = picture_id;
  figure.title = msg("relative.picture", scheme_title(own));
  figure.views = scheme_tabs(name);
  if (name == "bias") {
    figure.actions.push_back(
        {msg("relative.race"),
         {{"lab", "train"}, {"task", "fill"}, {"encoding", own.text()}, {"compare", "alibi"}}});
  }
  return figure;
}

Report show_relative(const Scene& scene, const Spec& spec) {
  (void)spec.encoding();  // refuses a stack
  const Words words = tokenize(scene.text("text"), 64);
  const Spec rope =
      Spec::parse("rope").with({{"base", scene.text("base")}}).with({{"pairs", scene.text("pairs")}});
  Report report;
  report.hints["dim"].stops = even_widths(128);
  // The picture's tabs set it too. As a control it would bring a second `base`.
  if (spec.options().find("base") && spec.uses("base")) report.unused({"encoding"});
  report.pins["pos"] = scene.real("pos");
  const Head head{chosen_head(scene, scene.count("heads"), report), scene.count("heads"),
                  scene.flag("causal")};
  const WordPair pair(scene, words);
  const KnownScores known = add_sliding(scene, pair, rope, report);
  if (scene.wants("decay")) report.figures.insert(report.figures.begin() + 1, decay(scene, rope));
  if (scene.wants("pairings")) {
    for (const char* pairs : {"adjacent", "halves"}) report.add(pairing(scene, rope, pairs));
  }
  if (scene.wants("biases")) add_biases(words, head, report);
  if (scene.wants(picture_id)) report.add(scheme_picture(scene, spec, words, pair, known, head));
  if (spec.text() != "rope" && spec.text() != "sinusoidal")
    report.finding = msg("relative.for_comparison", report.finding);
  report.finding = sentences({report.finding, no_grid_remark(scene)});
  return report;
}

Report run_relative(const Scene& scene, Assets& assets) {
  return with_costly_codes(scene, assets, show_relative);
}

}  // namespace

Lab relative_lab() {
  constexpr Placement more = Placement::more;
  constexpr Placement figure = Placement::figure;
  return {.id = "relative",
          .group = "learn",
          .parameters = {{.key = "pos",
                          .kind = Kind::integer,
                          .initial = 7,
                          .range = {0, last_query_position},
                          .label = "param.position"},
                         {.key = "offset", .kind = Kind::integer, .initial = 3, .range = {0, farthest_key}},
                         base_option(),
                         {.key = "pairs",
                          .kind = Kind::choice,
                          .initial = "adjacent",
                          .choices = {"adjacent", "halves"},
                          .placement = more},
                         common::placed(more, common::dim(64, 128)),
                         seed_parameter(),
                         common::heads(8),
                         common::placed(figure, common::text("example.relative")),
                         common::placed(figure, common::head()),
                         common::placed(figure, common::causal()),
                         common::pin("query", 1),
                         common::pin("key", 4),
                         common::pin("row", 0),
                         common::pin("column", 0),
                         common::placed(more, common::encoding("rope")),
                         {.key = "pair",
                          .kind = Kind::integer,
                          .range = {0, 63},
                          .placement = Placement::hidden,
                          .label = "axis.pair"}},
          .presets = {{"far", {{"offset", 60}}},
                      {"halves", {{"pairs", "halves"}}, "pairings"},
                      {"causal", {{"causal", "true"}}, "biases"},
                      myth("decay", {}),
                      {"shaw", {{"encoding", "shaw(clip=3)"}, {"query", 4}}},
                      {"xl", {{"encoding", "xl"}}},
                      {"kerple_log", {{"encoding", own_schemes::kerple_log}}},
                      {"kerple_power", {{"encoding", own_schemes::kerple_power}}},
                      {"window", {{"encoding", own_schemes::sliding_window}}},
                      {"stilled", {{"encoding", own_schemes::stilled_rope}, {"pair", 20}}}},
          .figures = {"slide", "decay", "pairings", "biases", "picture"},
          .sections = {{"scores", {"slide", "decay"}}, {"pairings", {"pairings"}}, {"biases", {"biases"}}},
          .upfront = {"text", "offset", "encoding.expression"},
          .run = run_relative};
}

}  // namespace poslab
