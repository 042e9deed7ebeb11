#include "labs/context/picture.h"

#include <algorithm>
#include <cmath>

#include "analysis/context_reach.h"
#include "base/numbers.h"
#include "encoding/rope_options.h"
#include "labs/shared/config_reading.h"
#include "labs/shared/pictures.h"
#include "scene/spec_name.h"

namespace poslab {
namespace {

using namespace marks;

constexpr std::string_view own_remedy = "own";

Text count_text(int64_t count) { return format_fixed(static_cast<double>(count)); }

// The slowest hands move by far less than a degree.
Text arc_text(double radians) {
  const double degrees = 360 * radians / full_turn;
  return format_number(degrees, degrees < 10 ? 2 : 1 + static_cast<int>(std::log10(degrees))) + "°";
}

// The ruler and the dials speak one language: solid for what training saw, and dashed for what is new.
Mark as_seen(Mark line) { return line.role(Role::good); }
Mark as_new(Mark line) { return line.role(Role::bad).dashed(); }

class DialsPicture {
 public:
  /// `rows` is the RoPE without scaling, and then perhaps with one.
  DialsPicture(const std::vector<Stretch>& rows, int64_t position)
      : rows_(rows), plain_(rows[0]), position_(position), pairs_(static_cast<int>(plain_.before.size())) {}

  Mark whole() const {
    // Evenly spaced, so that the share of slow pairs among them is about that among all.
    constexpr int most_dials = 7;
    const int count = std::min(pairs_, most_dials);
    std::vector<Marks> all;
    std::vector<Marks> every_other;
    for (int i = 0; i < count; ++i) {
      const int pair = i * (pairs_ - 1) / std::max(count - 1, 1);
      Marks cells = {name_of(pair)};
      for (size_t r = 0; r < rows_.size(); ++r) cells.push_back(dial_of(r, pair));
      all.push_back(cells);
      if (i % 2 == 0 || i == count - 1) every_other.push_back(cells);
    }
    const Mark speeds = row({heading(msg("context.picture.fast")).id("fast").explains("pair"),
                             gap(24, 0).grows(), heading(msg("context.picture.slow")).id("slow")})
                            .links({arrow("fast", "slow").opacity(0.5F)});
    return column({ruler(), pairs_ > 1 ? speeds : Mark(),
                   either({table(all).at_least(620), table(every_other)})})
        .spaced(0, 6);
  }

 private:
  double seen_angle(int pair) const {
    return full_turn * rotations_over(plain_.before[pair], plain_.trained);
  }

  Mark ruler() const {
    const auto trained = static_cast<double>(plain_.trained);
    const auto length = static_cast<double>(plain_.length);
    const Mark line =
        plane({.range = {0, std::max(trained, length)}}, {},
              {as_seen(curve({{0, 0}, {trained, 0}})).sized(8),
               length > trained ? as_new(curve({{trained, 0}, {length, 0}})).sized(8) : Mark(),
               dot({static_cast<double>(position_), 0}).id("position").role(Role::position).sized(18)})
            .id("ruler")
            .sized(0, 22)
            .grows()
            .drags([length](Coord at, Coord /*moved*/) {
              return Fields{{"moment", std::to_string(std::llround(std::clamp(at.x, 0.0, length)))}};
            });
    const Mark seen = heading(msg("context.picture.trained", count_text(plain_.trained))).role(Role::good);
    const Mark target = heading(msg("context.picture.target", count_text(plain_.length)))
                            .role(length > trained ? Role::bad : Role::muted);
    const Mark titles = row({seen, gap(12, 0).grows(), target});
    return column({titles, row({gap(4, 0), line, gap(4, 0)}).spaced(0, 0)}).spaced(0, 2);
  }

  Mark name_of(int pair) const {
    const Text arc = msg("context.picture.saw", arc_text(std::min(seen_angle(pair), full_turn)));
    return column({heading(msg("context.picture.pair", pair)).role(Role::plain),
                   label(arc).small().role(Role::good)})
        .spaced(0, 0);
  }

  Mark dial_of(size_t r, int pair) const {
    const Stretch& stretch = rows_[r];
    const Pair& turning = stretch.after[pair];
    const std::string id = mark_id(r == 0 ? "plain" : "scaled", pair);
    const double seen = std::min(seen_angle(pair), full_turn);
    const double angle = full_turn * rotations_over(turning, position_);
    const bool is_new = std::ranges::count(stretch.unseen_at(position_), pair) > 0;
    const double reached = is_new ? std::min(angle, full_turn) : seen;
    const double slowdown = plain_.before[pair].frequency / turning.frequency;
    const Mark face =
        dial({sector(0, seen).id(id + ".seen").role(Role::good).opacity(0.6F), as_seen(rim(0, seen)),
              sector(seen, reached).id(id + ".new").role(Role::bad), as_new(rim(seen, reached)),
              hand(angle, 0.94).id(id + ".hand").role(Role::position).sized(2.6F)})
            .id(id)
            .sized(dial_size)
            .at_least(60)
            .focus("pair", pair)
            .note(msg("context.picture.note", pair, rotations_over(plain_.before[pair], plain_.trained),
                      rotations_over(turning, position_)));
    const Mark added = is_new ? heading(msg("context.picture.new", arc_text(reached - seen))).role(Role::bad)
                              : label(msg("context.picture.nothing_new")).small().role(Role::muted);
    const Text speed = slowdown == 1 ? msg("context.picture.same_speed")
                                     : msg("context.picture.slower", format_number(slowdown, 3));
    return column({face, gap(0, 5), added, r > 0 ? label(speed).small().role(Role::position) : Mark()})
        .spaced(0, 0);
  }

  // Of all the pairs, and not only of those that are drawn.
  Mark tally(size_t r) const {
    const Stretch& stretch = rows_[r];
    const size_t unseen = stretch.unseen_at(position_).size();
    const Text count = unseen == 0
                           ? msg("context.picture.tally.none", pairs_)
                           : msg("context.picture.tally", unseen, pairs_, stretch.overshoot_at(position_));
    return wrapping(
               {label(stretch.name).bold().reveals("reach"), label(count)
                                                                 .id(r == 0 ? "plain.count" : "scaled.count")
                                                                 .value(static_cast<double>(unseen))
                                                                 .role(unseen == 0 ? Role::good : Role::bad)})
        .spaced(16, 0)
        .aligned(Align::left);
  }

  // Each line is a row of equal shares, so that its cells stand under those of the line above.
  Mark table(const std::vector<Marks>& columns) const {
    const auto line = [&](size_t index) {
      Marks cells;
      for (const Marks& of_pair : columns)
        cells.push_back(column({gap(dial_size + 8, 0), of_pair[index]}).at_least(60).grows());
      return side_by_side(cells).spaced(4, 0);
    };
    Marks lines = {row({gap(4, 0), line(0), gap(4, 0)}).spaced(0, 0)};
    for (size_t r = 0; r < rows_.size(); ++r)
      lines.push_back(panel(column({tally(r), line(r + 1)}).spaced(0, 8)).spaced(8, 8));
    return column(lines).spaced(0, 8);
  }

  static constexpr float dial_size = 120;

  const std::vector<Stretch>& rows_;
  const Stretch& plain_;
  int64_t position_;
  int pairs_;
};

// Training gets a good part of the run, however short it is beside the target.
Player length_player(const Stretch& stretch, int64_t position) {
  Player player{.key = "moment",
                .stops = {0},
                .now = static_cast<double>(position),
                .label = msg("context.picture.position", count_text(position)),
                .seconds = 0.25F,
                .glides = true};
  const auto run_to = [&](int64_t end, int steps) {
    const double start = player.stops.back();
    for (int step = 1; step <= steps; ++step) {
      const double stop = std::round(std::lerp(start, static_cast<double>(end), 1.0 * step / steps));
      if (stop > player.stops.back()) player.stops.push_back(stop);
    }
  };
  if (stretch.trained < stretch.length) run_to(stretch.trained, 10);
  run_to(stretch.length, 32);
  return player;
}

Text dials_caption(const std::vector<Stretch>& rows) {
  const Stretch& plain = rows[0];
  const Stretch& scaled = rows.back();
  if (plain.unseen.empty()) return msg("context.picture.caption.within", count_text(plain.length));
  Text effect;
  if (scaled.unseen.empty()) {
    effect = msg("context.picture.caption.all_back");
  } else if (scaled.overshoot() < plain.overshoot()) {
    effect = msg("context.picture.caption.partly_back");
  }
  return sentences({msg("context.picture.caption", plain.unseen.size(), plain.before.size()), effect});
}

// The scalings that can be tried on this RoPE.
std::vector<std::string> remedies_for(const Stretch& own) {
  std::vector<std::string> remedies;
  if (own.spec.text() != unstretched(own.spec).text()) remedies.emplace_back(own_remedy);
  if (own.takes_scalings() && own.length > own.trained)
    remedies.insert(remedies.end(), {"linear", "ntk", "yarn", "llama3"});
  return remedies;
}

// The models lab measures what this scaling does to a real model's recall.
Action to_models_lab(const Spec& rope) {
  constexpr double most_factor = 128;
  Fields fields = {{"lab", "models"}, {"view", "distance"}};
  const std::string scaling = is_scalable(rope) ? rope.options().text("scaling") : "";
  if (scaling == "linear" || scaling == "ntk" || scaling == "yarn" || scaling == "llama3") {
    const double factor = std::clamp(rope.options().real("factor"), 1.0, most_factor);
    fields.insert(fields.end(), {{"scaling", scaling}, {"factor", format_number(factor)}});
  }
  return {msg("context.to_models"), fields};
}

}  // namespace

Parameter remedy_parameter() {
  return {.key = "remedy",
          .kind = Kind::choice,
          .initial = own_remedy,
          .choices = {std::string(own_remedy), "linear", "ntk", "yarn", "llama3"},
          .placement = Placement::hidden};
}

Figure dials_picture(const Scene& scene, const Stretch& own) {
  std::vector<Stretch> rows = {own.with(msg("context.picture.plain"), unstretched(own.spec))};
  const std::vector<std::string> remedies = remedies_for(own);
  const bool is_offered = std::ranges::count(remedies, scene.text("remedy")) > 0;
  std::vector<Action> views;
  for (const std::string& remedy : remedies) {
    const bool is_own = remedy == own_remedy;
    const bool selected = is_offered ? remedy == scene.text("remedy") : views.empty();
    views.push_back({msg("choice.remedy." + remedy), {{"remedy", remedy}}, selected});
    if (!selected) continue;
    const Spec spec = is_own ? own.spec : own.scaled_to_target(remedy);
    rows.push_back(
        own.with(msg(is_own ? "context.picture.own" : "context.picture.tried", short_name(spec)), spec));
  }
  if (views.size() == 1) views.clear();
  const int64_t position =
      scene.text("moment").empty() ? own.length : std::min(scene.whole("moment"), own.length);
  const Text caption = dials_caption(rows);
  return {.id = "picture",
          .title = msg("context.picture", own.name),
          .caption = caption,
          .body = Diagram{.root = DialsPicture(rows, position).whole(),
                          .about = sentences({msg("context.picture.about"), caption})},
          .actions = scene.chosen("figures").empty() ? std::vector{to_models_lab(rows.back().spec)}
                                                     : std::vector<Action>(),
          .player = length_player(own, position),
          .views = views};
}

Text beyond_sentence(const ModelPositions& model) {
  if (model.layers.empty() || model.layers[0].spec.empty() || model.scheme == "none") return {};
  return msg("context.other." + model.scheme, model.layers[0].longest);
}

Figure no_dials_picture(const ModelPositions& model) {
  const Text scheme = scheme_sentence(model);
  const Text beyond = beyond_sentence(model);
  Text caption = msg(model.layers.empty() ? "context.picture.unknown" : "context.picture.no_rope");
  if (model.scheme == "rope2d") caption = scheme;
  const Mark words = column({label(scheme).large().bold().reveals("settings"), label(beyond)});
  return {.id = "picture",
          .title = msg("lab.context.question"),
          .caption = caption,
          .body = Diagram{.root = panel(words).spaced(24, 40).grows(), .about = sentences({scheme, beyond})}};
}

}  // namespace poslab
