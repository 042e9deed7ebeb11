#include "labs/order/two_orders.h"

#include <algorithm>
#include <cmath>

#include "base/limits.h"
#include "labs/shared/costly_layers.h"
#include "labs/shared/settings.h"
#include "scene/common.h"
#include "scene/spec_name.h"

namespace poslab {
namespace {

const Matrix& matrix_at(ProofStep step, const LayerPass& pass, int head) {
  switch (step) {
    case ProofStep::input: return pass.input;
    case ProofStep::queries: return pass.heads[head].q;
    case ProofStep::scores: return pass.heads[head].scaled;
    case ProofStep::weights: return pass.heads[head].weights;
    case ProofStep::output: break;
  }
  return pass.output;
}

bool acts_at(ProofStep step, const Encoding& term) {
  switch (step) {
    case ProofStep::input: return term.table != nullptr;
    case ProofStep::queries: return term.rotation != nullptr;
    case ProofStep::scores: return term.bias || term.offsets;
    case ProofStep::weights: return term.window > 0;
    case ProofStep::output: break;
  }
  return false;
}

}  // namespace

TwoOrders run_both_orders(const Scene& scene, const Spec& spec, Assets& assets, Report& report) {
  const Words first = common::tokens(scene, scene.text("text"), limits::screen_tokens);
  const auto count = static_cast<int>(first.size());
  Words second;
  Matching matching;
  if (scene.text("second").empty()) {
    const std::string& typed = scene.text("permute");
    matching.order = typed.empty() ? swapped_around_second(count) : parse_order(typed, count);
    second = reordered(first, matching.order);
    report.hints["second"].placeholder = untokenize(second);
  } else {
    second = common::tokens(scene, scene.text("second"), limits::screen_tokens);
    matching = match(first, second);
  }
  if (matching.is_reordering()) report.hints["permute"].placeholder = order_text(matching.order);

  std::vector<int> ids = matching.order;
  for (const int place : matching.only_second) ids[place] = count + place;
  LayerSetup setup = LayerSetup::of(scene, first, std::max(count, static_cast<int>(second.size())));
  const int head = chosen_head(scene, scene.count("heads"), report);
  setup.whole_block = scene.text("through") == "block";
  setup.traced_head = head;
  const auto pass_of = [&](const Words& words) {
    setup.words = words;
    return layer_pass(setup, spec, assets);
  };
  TwoOrders both{.first = {first, identity_order(count), pass_of(first)},
                 .second = {second, ids, pass_of(second)},
                 .matching = matching,
                 .attention = setup.options().attention,
                 .window = spec.encoding().window,
                 .head = head};
  both.size = std::max(largest(both.first.pass.output), largest(both.second.pass.output));
  return both;
}

std::function<Fields(int from, int to)> token_mover(const TwoOrders& both, int first_drawn) {
  return [reordering = both.matching.is_reordering(), order = both.matching.order,
          tokens = both.second.tokens, first_drawn](int from, int to) {
    const auto moved = [&](auto items) {
      const auto item = items[first_drawn + from];
      items.erase(items.begin() + first_drawn + from);
      items.insert(items.begin() + first_drawn + to, item);
      return items;
    };
    return reordering ? Fields{{"permute", order_text(moved(order))}}
                      : Fields{{"second", untokenize(moved(tokens))}};
  };
}

Order equal_outputs(const TwoOrders& both) {
  if (!both.matching.is_reordering()) return {};
  const auto agree = [&](float a, float b) { return is_rounding(std::abs(a - b), both.size); };
  Order partners;
  Order unused = identity_order(both.second.count());
  for (int t = 0; t < both.first.count(); ++t) {
    const auto partner = std::ranges::find_if(unused, [&](int other) {
      return std::ranges::equal(both.first.pass.output.row(t), both.second.pass.output.row(other), agree);
    });
    if (partner == unused.end()) return {};
    partners.push_back(*partner);
    unused.erase(partner);
  }
  return partners;
}

Text position_sources(const Spec& spec, const TwoOrders& both, std::optional<ProofStep> step) {
  Text names;
  const auto add = [&](const Text& name) {
    names = names.empty() ? name : msg("order.cause.more", names, name);
  };
  for (const Spec& term : spec.terms()) {
    const Encoding encoding = term.encoding();
    if (step ? acts_at(*step, encoding) : encoding.table || encoding.acts_in_attention())
      add(short_name(term));
  }
  if (both.attention.mask.causal && step.value_or(ProofStep::weights) == ProofStep::weights)
    add(msg("order.cause.mask"));
  return names;
}

ProofClaim::ProofClaim(const TwoOrders& both, ProofStep step)
    : original(matrix_at(step, both.first.pass, both.head)),
      actual(matrix_at(step, both.second.pass, both.head)),
      claimed((moves_columns(step) ? reordered_both : reordered_rows)(original, both.matching.order)),
      size(std::max(largest(original), largest(actual))),
      gap(largest(difference(actual, claimed))) {}

}  // namespace poslab
