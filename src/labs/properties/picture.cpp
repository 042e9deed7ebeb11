#include "labs/properties/picture.h"

#include <algorithm>

#include "labs/properties/rungs.h"
#include "labs/properties/trials.h"

namespace poslab {
namespace {

using namespace marks;

Text rung_title(const Rung& rung) { return msg(std::string("choice.rung.") + rung.id); }

// Upright, it is climbed from the bottom and names its rungs. A phone lays it down, and numbers them.
Mark drawn_ladder(const Rung& chosen, bool upright) {
  const int count = rungs.size();
  const Route along = upright ? Route::down : Route::across;
  const auto wood = [](const std::string& from, const std::string& to, Route route) {
    return flow(from, to, {}, route).sized(4).role(Role::position).opacity(0.45F);
  };
  // The rails reach half a step beyond the first rung and the last.
  std::vector<Marks> rows;
  Marks links = {wood(mark_id("left", -1), mark_id("left", count), along),
                 wood(mark_id("right", -1), mark_id("right", count), along)};
  for (int step = -1; step <= count; ++step) {
    const int i = upright ? count - 1 - step : step;
    Mark chip;
    if (i >= 0 && i < count) {
      const Rung& rung = rungs[i];
      chip = token(upright ? rung_title(rung) : Text(i + 1))
                 .id("rung", i)
                 .sized(upright ? 184 : 32)
                 .at_least(upright ? 184 : 28)
                 .on_press({{"rung", rung.id}})
                 .note(msg(std::string("ladder.") + rung.id));
      if (&rung == &chosen) chip.role(Role::accent).bold();
      links.push_back(wood(mark_id("left", i), mark_id("right", i), upright ? Route::across : Route::down));
    }
    rows.push_back({gap(1, 1).id("left", i), chip, gap(1, 1).id("right", i)});
  }
  return (upright ? grid(rows).spaced(12, 26).at_least(212) : transposed_grid(rows).spaced(7, 7))
      .links(links);
}

Mark outcome_of(const Trial& trial, const std::string& id) {
  const Mark words = label(trial.outcome).sized(356).bold().role(trial.passes ? Role::good : Role::bad);
  return row({verdict(trial.passes).id(id), words}).spaced(8, 0).aligned(Align::left);
}

Mark titled_panel(const Text& title, const Marks& parts) {
  Marks all = {label(title).sized(380).bold().aligned(Align::left)};
  all.insert(all.end(), parts.begin(), parts.end());
  return panel(column(all).spaced(0, 10)).sized(416).at_least(280);
}

Mark trial_panel(const Text& title, const Candidate& candidate, const Trial& trial) {
  return titled_panel(title, {outcome_of(trial, candidate.id("verdict")).reveals("ladder"), trial.drawing});
}

Trial trial_for(Flaw flaw, const Candidate& candidate, const Candidate& suspect) {
  switch (flaw) {
    case Flaw::drowns: return meaning_trial(candidate);
    case Flaw::stretches: return ruler_trial(candidate);
    case Flaw::repeats:
    case Flaw::none: return repeat_trial(candidate, look_alike(suspect));
    case Flaw::alike_speeds: return speed_trial(candidate);
    case Flaw::jumps:
    case Flaw::stalls: break;
  }
  return step_trial(candidate);
}

int last_word(Lang lang) { return static_cast<int>(short_sentence(lang).size()) - 1; }

// The top rung goes through the trials of all the others. Says in `passes` whether it stood them all.
Mark all_trials(const Candidate& sinusoids, bool& passes) {
  constexpr std::array one_of_each = {0, 1, 2, 3, 5};  // the first rung with each kind of trial
  Marks lines;
  for (const int i : one_of_each) {
    Candidate candidate = sinusoids;
    if (rungs[i].flaw == Flaw::stretches)
      candidate.position = std::min(candidate.position, last_word(candidate.lang));
    const Trial trial = trial_for(rungs[i].flaw, candidate, candidate);
    passes = passes && trial.passes;
    lines.push_back(column({heading(rung_title(rungs[i])), outcome_of(trial, mark_id("passes", i))})
                        .spaced(0, 3)
                        .aligned(Align::left));
  }
  return titled_panel(msg("trial.all"), {gap(0, 8), column(lines).spaced(0, 34).aligned(Align::left)});
}

// Every position while the flaw unfolds, and then ever longer strides to the end.
Player position_player(int position, int last, int every_up_to) {
  constexpr float run_seconds = 12;
  Player player{.key = "pos",
                .now = static_cast<double>(position),
                .label = msg("trial.position", position),
                .glides = true};
  for (int p = 0; p < last; p += p < every_up_to ? 1 : p / 4) player.stops.push_back(p);
  player.stops.push_back(last);
  player.seconds = std::min(1.0F, run_seconds / static_cast<float>(player.stops.size()));
  return player;
}

}  // namespace

Figure ladder_picture(const Scene& scene) {
  const Rung& rung = chosen_rung(scene);
  const int last = rung.flaw == Flaw::stretches ? last_word(scene.lang()) : scene.count("length") - 1;
  const int position = static_cast<int>(std::min<int64_t>(scene.whole("pos"), last));
  const auto candidate_of = [&](const char* side, const Rung& of) {
    return Candidate{.side = side,
                     .encoding = of.spec(scene).table(),
                     .shape = {scene.count("length"), scene.count("dim")},
                     .position = position,
                     .lang = scene.lang()};
  };
  const Candidate tried = candidate_of("tried", rung);
  const Candidate sinusoids = candidate_of("sinusoids", rungs.back());
  const Trial trial = trial_for(rung.flaw, tried, tried);
  const Text title = msg(std::string("trial.title.") + rung.id, scene.text("x"));
  bool caption_holds = true;
  const Marks panels = {trial_panel(title, tried, trial),
                        rung.flaw == Flaw::none ? all_trials(sinusoids, caption_holds)
                                                : trial_panel(msg("trial.sinusoids"), sinusoids,
                                                              trial_for(rung.flaw, sinusoids, tried))};
  const Mark both = side_by_side(panels).spaced(14, 12);
  const Mark wide = row({drawn_ladder(rung, /*upright=*/true), both}).spaced(20, 0).at_least(900);
  const Mark narrow = column({column({label(msg("ladder.steps", rungs.size())).small().role(Role::muted),
                                      drawn_ladder(rung, /*upright=*/false)})
                                  .spaced(0, 2),
                              both})
                          .spaced(0, 14);
  Figure figure{
      .id = "picture",
      .title = msg("ladder.title"),
      .caption = msg(caption_holds ? std::string("trial.caption.") + rung.id : "trial.caption.narrow"),
      .body = Diagram{.root = either({wide, narrow}), .about = msg("trial.about", title, trial.outcome)},
      .player = position_player(position, last, rung.flaw == Flaw::drowns ? 16 : 64)};
  if (rung.uses_x()) figure.controls = {"x"};
  return figure;
}

}  // namespace poslab
