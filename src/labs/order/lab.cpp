// Does attention notice word order?
#include <algorithm>

#include "analysis/permutation.h"
#include "analysis/symmetry.h"
#include "figure/kinds/heatmap.h"
#include "figure/kinds/token_row.h"
#include "labs/order/equations.h"
#include "labs/order/picture.h"
#include "labs/shared/arithmetic_text.h"
#include "labs/shared/axes.h"
#include "labs/shared/costly_layers.h"
#include "labs/shared/encoding_figures.h"
#include "labs/shared/pictures.h"
#include "labs/shared/settings.h"
#include "numeric/random.h"
#include "runtime/lab.h"
#include "scene/common.h"
#include "scene/spec_name.h"

namespace poslab {
namespace {

Axis rows_of(const OrderedSentence& side, const std::string& title = "axis.token") {
  return token_axis(msg(title), "token", side.tokens, side.ids);
}

TokenRow token_row(const OrderedSentence& side, const std::vector<int>& unmatched) {
  std::vector<Tone> tones(side.tokens.size(), Tone::plain);
  for (const int place : unmatched) tones[place] = Tone::bad;
  return {.tokens = side.tokens, .tones = tones, .axis = rows_of(side)};
}

// Another order than the present one, and the same every time for a given scene.
Order shuffled(const Order& present, int count) {
  Random random = Random(0).stream(order_text(present));
  Order order = random.permutation(count);
  while (count > 2 && (order == present || order == identity_order(count))) order = random.permutation(count);
  return count == 2 && order == present ? Order{present[1], present[0]} : order;
}

void add_sentences(const TwoOrders& both, Report& report) {
  const auto count = static_cast<int>(both.first.tokens.size());
  TokenRow movable = token_row(both.second, both.matching.only_second);
  movable.move = token_mover(both);
  Order backwards = identity_order(count);
  std::ranges::reverse(backwards);
  report.add({.id = "tokens.first",
              .title = msg("order.first"),
              .span = 6,
              .body = token_row(both.first, both.matching.only_first)});
  report.add(
      {.id = "tokens.second",
       .title = msg("order.second"),
       .span = 6,
       .body = movable,
       .actions = {{msg("order.shuffle"), {{"permute", order_text(shuffled(both.matching.order, count))}}},
                   {msg("order.reverse"), {{"permute", order_text(backwards)}}}}});
}

Heatmap token_by_token(const TwoOrders& both, const OrderedSentence& side, Matrix values, Meaning meaning,
                       float limit) {
  Heatmap map{share(std::move(values)), meaning, limit, rows_of(side, "axis.query"),
              token_axis(msg("axis.key"), "key", side.tokens, side.ids)};
  if (meaning == Meaning::probability) map.masked = hidden_cells(both.attention.mask.causal, both.window);
  return map;
}

Heatmap token_by_column(const OrderedSentence& side, Matrix values, float limit) {
  return {share(std::move(values)), Meaning::signed_value, limit, rows_of(side), column_axis()};
}

void add_weights(const TwoOrders& both, Report& report) {
  const Matrix& first = both.first.pass.heads[both.head].weights;
  const Matrix& second = both.second.pass.heads[both.head].weights;
  const float top = std::max(largest(first), largest(second));
  report.add({.id = "weights.first",
              .title = msg("order.weights.first", both.head),
              .span = 6,
              .body = token_by_token(both, both.first, first, Meaning::probability, top)});
  report.add({.id = "weights.second",
              .title = msg("order.weights.second", both.head),
              .span = 6,
              .body = token_by_token(both, both.second, second, Meaning::probability, top)});
}

void add_outputs(const TwoOrders& both, Report& report) {
  report.add({.id = "outputs.first",
              .title = msg("order.output.first"),
              .span = 4,
              .body = token_by_column(both.first, both.first.pass.output, both.size)});
  report.add({.id = "outputs.second",
              .title = msg("order.output.second"),
              .span = 4,
              .body = token_by_column(both.second, both.second.pass.output, both.size)});
}

void add_proof(const Scene& scene, const TwoOrders& both, Report& report) {
  const ProofStep step = proof_step_in(scene);
  const ProofClaim claim(both, step);
  report.measures.emplace_back("step_error", claim.gap);
  if (!scene.wants("proof")) return;

  const std::string name = step_name(step);
  const bool square = moves_columns(step);
  std::vector<Action> steps = choice_actions(scene, "step");
  for (size_t i = 0; i < steps.size(); ++i) steps[i].selected = name == proof_step_names[i];
  const Text verdict =
      msg(claim.holds() ? "order.proof.holds" : "order.proof.fails", gap_text(claim.gap, claim.size));
  report.add({.id = "proof",
              .title = msg("order.proof"),
              .body = Note{sentences({msg("order.proof." + name), verdict})},
              .actions = steps});

  const auto heatmap = [&](const OrderedSentence& side, const Matrix& values) {
    if (!square) return token_by_column(side, values, claim.size);
    return token_by_token(both, side, values,
                          step == ProofStep::weights ? Meaning::probability : Meaning::signed_value,
                          claim.size);
  };
  Heatmap predicted = heatmap(both.second, claim.claimed);
  if (predicted.masked)
    predicted.masked = [order = both.matching.order, hidden = predicted.masked](int query, int key) {
      return hidden(order[query], order[key]);
    };
  const Text letter = matrix_letter(step);
  report.add({.id = "proof.original",
              .title = msg("order.proof.original", letter),
              .span = 4,
              .body = heatmap(both.first, claim.original)});
  report.add({.id = "proof.claimed",
              .title = msg(square ? "order.proof.claimed_both" : "order.proof.claimed_rows", letter),
              .span = 4,
              .body = predicted});
  report.add({.id = "proof.actual",
              .title = msg("order.proof.actual", letter),
              .span = 4,
              .body = heatmap(both.second, claim.actual)});
}

Text reordering_finding(const Scene& scene, const TwoOrders& both, Report& report) {
  Matrix gaps =
      difference(both.second.pass.output, reordered_rows(both.first.pass.output, both.matching.order));
  const float gap = largest(gaps);
  report.measures.emplace_back("equivariance_error", gap);
  report.add({.id = "difference",
              .title = msg("order.difference"),
              .caption = msg("order.difference.caption"),
              .span = 4,
              .body = token_by_column(both.second, std::move(gaps), both.size)});
  add_proof(scene, both, report);

  const Spec spec = scene.spec();
  const bool unencoded = !spec.table() && !spec.encoding().acts_in_attention();
  const Text subject = msg("order.subject." + scene.text("through"));
  if (std::ranges::equal(both.first.tokens, both.second.tokens, same_word))
    return msg("order.finding.same_order");
  if (!is_rounding(gap, both.size)) {
    const Text sources = position_sources(spec, both);
    return equal_outputs(both).empty() ? msg("order.finding.noticed", subject, gap, sources)
                                       : msg("order.finding.copies_swapped", sources);
  }
  if (unencoded) return msg("order.finding.blind", subject, gap_text(gap, both.size));
  const bool reversal = std::ranges::is_sorted(both.matching.order, std::greater{});
  const bool symmetric =
      reversal && sees_only_distance(spec.encoding(), both.attention.heads, both.first.count());
  return sentences({msg("order.finding.still_blind", short_name(spec), gap_text(gap, both.size)),
                    symmetric ? msg(spec.bias() ? "order.finding.symmetric" : "window.symmetric") : Text()});
}

Text pooled_finding(const TwoOrders& both, Report& report) {
  const Matrix first = mean_row(both.first.pass.output);
  const Matrix second = mean_row(both.second.pass.output);
  const Matrix gaps = difference(second, first);
  Matrix rows(3, first.cols());
  copy(first, rows.view().row_block(0, 1));
  copy(second, rows.view().row_block(1, 1));
  copy(gaps, rows.view().row_block(2, 1));
  const Axis means{.title = msg("axis.mean"), .link = "mean", .labels = {"O", "O′", "O′ − O"}};
  report.add(
      {.id = "difference",
       .title = msg("order.pooled"),
       .caption = msg("order.pooled.caption"),
       .span = 4,
       .body = Heatmap{share(std::move(rows)), Meaning::signed_value, both.size, means, column_axis()}});
  report.measures.emplace_back("pooled_difference", largest(gaps));

  const auto only = [](const char* id, const OrderedSentence& side, const std::vector<int>& places) {
    constexpr size_t most = 12;
    std::vector<Text> words;
    for (const int place : places)
      words.push_back(words.size() < most ? msg("quoted", side.tokens[place]) : "…");
    words.resize(std::min(words.size(), most + 1));
    return places.empty() ? Text() : msg(id, listed(words));
  };
  return sentences({msg("order.finding.not_reordering"),
                    only("order.finding.only_first", both.first, both.matching.only_first),
                    only("order.finding.only_second", both.second, both.matching.only_second),
                    msg("order.finding.pooled", gap_text(largest(gaps), both.size))});
}

Text repeated_word_finding(const TwoOrders& both, Report& report) {
  const Words& tokens = both.first.tokens;
  const ConstView output = both.first.pass.output;
  for (int later = 1; later < output.rows; ++later) {
    for (int earlier = 0; earlier < later; ++earlier) {
      if (!same_word(tokens[earlier], tokens[later])) continue;
      const float gap = largest(difference(output.row_block(earlier, 1), output.row_block(later, 1)));
      report.measures.emplace_back("repeat_difference", gap);
      return msg(is_rounding(gap, both.size) ? "order.finding.repeat_same" : "order.finding.repeat_differs",
                 tokens[earlier], earlier, later, gap_text(gap, both.size));
    }
  }
  return {};
}

Report compare_orders(const Scene& scene, const Spec& spec, Assets& assets) {
  Report report;
  const TwoOrders both = run_both_orders(scene, spec, assets, report);
  keep_heads_dividing(scene, scene.count("dim"), scene.count("heads"), report);
  if (scene.wants("tokens")) add_sentences(both, report);
  if (scene.wants("weights")) add_weights(both, report);
  if (scene.wants("outputs")) add_outputs(both, report);
  const Text main =
      both.matching.is_reordering() ? reordering_finding(scene, both, report) : pooled_finding(both, report);
  report.finding = sentences({main, repeated_word_finding(both, report)});
  if (scene.wants(picture_id)) {
    Figure picture = scene.text("part") == "bag" ? bag_picture(scene, both) : proof_picture(scene, both);
    picture.views = choice_actions(scene, "part");
    report.add(std::move(picture));
  }
  report.finding = sentences({report.finding, no_grid_remark(scene)});
  return report;
}

Report run_order(const Scene& scene, Assets& assets) {
  return with_costly_layers(scene, assets, compare_orders);
}

}  // namespace

Lab order_lab() {
  Parameter text = common::text("example.order");
  text.resets = {"permute"};
  Parameter split = common::split();
  split.resets = {"permute"};
  constexpr Placement more = Placement::more;
  return {
      .id = "order",
      .group = "learn",
      .parameters = {text,
                     {.key = "second", .resets = {"permute"}},
                     common::encoding("none"),
                     {.key = "through",
                      .kind = Kind::choice,
                      .initial = "attention",
                      .choices = {"attention", "block"}},
                     {.key = "permute", .placement = more, .resets = {"second"}},
                     common::placed(more, common::causal()),
                     common::placed(more, common::dim(16, 256)),
                     common::heads(2),
                     common::placed(more, common::head()),
                     seed_parameter(),
                     split,
                     {.key = "step",
                      .kind = Kind::choice,
                      .initial = "x",
                      .choices = {proof_step_names.begin(), proof_step_names.end()},
                      .placement = Placement::hidden,
                      .resets = {"moment"}},
                     common::pin("token", 0),
                     common::pin("key", 1),
                     common::pin("column", 0),
                     part_parameter({"bag", "permuting"}),
                     moment_parameter()},
      .presets =
          {{"sinusoids", {{"encoding", "sinusoidal"}}},
           {"block",
            {{"through", "block"}, {"text", msg("example.film")}, {"second", msg("example.film_swapped")}}},
           {"alibi", {{"encoding", "alibi"}, {"text", msg("example.reversible")}, {"permute", "2,1,0"}}},
           {"repeat", {{"text", msg("example.repeat")}}},
           myth("unchanged", {{"text", "dog bites man"}, {"step", "s"}}),
           {"rope_proof",
            {{"part", "permuting"},
             {"encoding", "rope"},
             {"step", "q"},
             {"permute", "3,1,2,0"},
             {"text", msg("example.order_words")}}}},
      .figures = {"tokens", "weights", "outputs", "difference", "proof", "picture"},
      .sections = {{"weights", {"tokens", "weights"}},
                   {"outputs", {"outputs", "difference"}},
                   {"proof", {"proof"}}},
      .upfront = {"text", "encoding", "causal"},
      .run = run_order};
}

}  // namespace poslab
