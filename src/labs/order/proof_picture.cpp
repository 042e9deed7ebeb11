#include "labs/order/equations.h"
#include "labs/order/picture.h"
#include "labs/order/proof_tables.h"
#include "labs/shared/pictures.h"

namespace poslab {
namespace {

using namespace marks;

constexpr int proof_steps = proof_step_names.size();

std::vector<ProofMoment> proof_moments() {
  std::vector<ProofMoment> all;
  for (int i = 0; i < proof_steps; ++i) {
    const auto step = static_cast<ProofStep>(i);
    all.push_back({step, MovedByP::nothing});
    all.push_back({step, MovedByP::rows});
    if (moves_columns(step)) all.push_back({step, MovedByP::columns});
  }
  return all;
}

// Until the player moves, it stands at the end of the scene's `step`.
int proof_moment_in(const Scene& scene) {
  const std::vector<ProofMoment> all = proof_moments();
  int moment = static_cast<int>(all.size()) - 1;
  if (scene.text("part") == "permuting" && !scene.text("moment").empty()) return moment_in(scene, moment + 1);
  while (scene.text("step") != step_name(all[moment].step)) --moment;
  return moment;
}

Text title_of_step(ProofStep step) { return msg(std::string("order.permuting.") + step_name(step)); }

// A phone has no room for the `equation`, which may be nothing.
Mark step_button(ProofStep step, const Mark& equation, bool holds, bool is_present) {
  const char* name = step_name(step);
  const Mark outcome = row({equation, verdict(holds).id(std::string("holds.") + name)}).spaced(8, 0);
  Mark button = block(column({heading(title_of_step(step)), outcome}).spaced(0, 1))
                    .spaced(equation ? 18 : 6, 6)
                    .on_press({{"step", name}});
  return is_present ? button.role(Role::accent) : button;
}

Figure without_permutation() {
  const Mark way_back =
      block(label(msg("order.permuting.restore"))).role(Role::accent).on_press({{"second", ""}});
  const Text why = msg("order.permuting.impossible");
  return {
      .id = "picture",
      .title = msg("order.permuting"),
      .caption = why,
      .body = Diagram{
          .root = panel(column({label(msg("order.finding.not_reordering")), way_back})).sized(0, 160).grows(),
          .about = why}};
}

}  // namespace

ProofStep proof_step_in(const Scene& scene) { return proof_moments()[proof_moment_in(scene)].step; }

Figure proof_picture(const Scene& scene, const TwoOrders& both) {
  if (!both.matching.is_reordering()) return without_permutation();
  const std::vector<ProofMoment> moments = proof_moments();
  const int moment = proof_moment_in(scene);
  const ProofMoment now = moments[moment];

  Marks buttons;
  Marks small_buttons;
  Text caption;
  for (int i = 0; i < proof_steps; ++i) {
    const auto step = static_cast<ProofStep>(i);
    const bool holds = ProofClaim(both, step).holds();
    buttons.push_back(step_button(step, claim_equation(step), holds, step == now.step));
    small_buttons.push_back(step_button(step, {}, holds, step == now.step));
    if (holds || !caption.empty()) continue;
    const Text here = position_sources(scene.spec(), both, step);
    caption = here.empty() ? msg("order.permuting.breaks_elsewhere", title_of_step(step),
                                 position_sources(scene.spec(), both))
                           : msg("order.permuting.breaks", title_of_step(step), here);
  }
  if (caption.empty()) caption = msg("order.permuting.whole");

  const Mark steps = either({row(buttons).spaced(16, 6).at_least(600), row(small_buttons).spaced(4, 4)});
  constexpr std::array moves = {"order.permuting.step.nothing", "order.permuting.step.rows",
                                "order.permuting.step.columns"};
  const Text doing = msg(moves[static_cast<size_t>(now.moved)], title_of_step(now.step));
  return {.id = "picture",
          .title = msg("order.permuting"),
          .caption = caption,
          .body = Diagram{.root = column({steps, proof_tables(scene, both, now)}).spaced(0, 14),
                          .about = msg("order.permuting.about"),
                          .move = token_mover(both)},
          .player = Player{.key = "moment",
                           .stops = counting(static_cast<int>(moments.size())),
                           .now = static_cast<double>(moment),
                           .label = msg("picture.step", static_cast<int>(now.step) + 1, proof_steps, doing),
                           .seconds = 1.25F}};
}

}  // namespace poslab
