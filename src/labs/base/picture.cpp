#include "labs/base/picture.h"

#include <algorithm>
#include <cmath>

#include "analysis/context_reach.h"
#include "base/numbers.h"
#include "labs/shared/pictures.h"

namespace poslab {
namespace {

using namespace marks;

// The end of the axis. The bases set it, so that it stands still while the searches come in.
double farthest_offset(const Bases& bases) {
  double farthest = 100;
  for (const ComparedBase& base : bases) {
    const double slowest_turn = std::min(full_turn * base.value, static_cast<double>(base.horizon));
    while (farthest < slowest_turn) farthest *= 10;
    while (farthest < static_cast<double>(base.reach().value_or(0))) farthest *= 10;
  }
  return farthest;
}

class ReachPicture {
 public:
  ReachPicture(const Bases& bases, double offset, double farthest)
      : bases_(bases),
        chosen_(bases.front()),
        offset_(offset),
        farthest_(farthest),
        likeness_(mean_cosine(chosen_.pairs, offset)) {}

  Mark whole() const {
    const Mark numbers = panel(column({comparison(), arithmetic()}).spaced(0, 22)).sized(340);
    return column({panel(either({hands(12, 72).at_least(720), hands(6, 64)})).grows(),
                   side_by_side({panel(curves()).grows(), numbers}).spaced(14, 12)})
        .spaced(0, 14);
  }

 private:
  static Role role_of(int index) { return index == 0 ? Role::position : Role::muted; }

  // At most `most` of the chosen base's hands, evenly spread from the fastest to the slowest.
  Mark hands(int most, float size) const {
    const auto pairs = static_cast<int>(chosen_.pairs.size());
    const int count = std::min(most, pairs);
    Marks dials;
    Marks turns;
    int lapped = 0;
    for (int i = 0; i < count; ++i) {
      const int rank = i * (pairs - 1) / std::max(count - 1, 1);
      const int pair = chosen_.value < 1 ? pairs - 1 - rank : rank;
      const double frequency = chosen_.pairs[pair].frequency;
      const double angle = offset_ * frequency;
      const double made = angle / full_turn;
      if (made >= 1) ++lapped;
      const Role role = made < 1 ? Role::position : Role::muted;
      dials.push_back(dial({sector(0, angle).id("swept", i).role(role).opacity(made < 1 ? 1 : 0.4F),
                            hand(angle).id("hand", i).role(role)})
                          .id("dial", i)
                          .sized(size)
                          .focus("pair", pair)
                          .note(msg("base.picture.hand", pair, full_turn / frequency)));
      const Text number = made > 0 && made < 0.005 ? "<0.01" : format_fixed(made, made < 10 ? 2 : 0);
      turns.push_back(label(made < 1e4 ? number : format_number(made, 1)).id("turns", i).small().role(role));
    }
    const auto bracket = [&](const char* name, int first, int end, Role role) {
      if (first == end) return Mark();
      return brace(mark_id("turns", first), mark_id("turns", end - 1))
          .id(name)
          .below()
          .role(role)
          .tag(msg(std::string("base.picture.") + name));
    };
    const Mark title = label(msg("base.picture.hands", chosen_.text, format_fixed(offset_))).bold();
    const Mark some =
        heading(msg(count < pairs ? "base.picture.some" : "base.picture.all", count, pairs)).explains("pair");
    return column({wrapping({title, some}).spaced(16, 2), grid({dials, turns}).spaced(14, 2), gap(0, 22)})
        .links(
            {bracket("lapped", 0, lapped, Role::muted), bracket("measuring", lapped, count, Role::position)});
  }

  // A line down to the reach. Beyond it the values scatter, so they are dots, and only the chosen base's.
  void add_curve(int index, Marks& parts, double& lowest) const {
    const ComparedBase& base = bases_[index];
    const auto reach = static_cast<double>(base.reach().value_or(INT64_MAX));
    const Text note = msg("base.picture.curve", base.text, base.reach_text());
    std::vector<Coord> line;
    int scattered = 0;
    for (const Coord at : likeness_curve(base.pairs, index == 0 ? farthest_ : std::min(reach, farthest_))) {
      if (at.x < reach && (line.empty() || line.back().y >= 0)) {
        line.push_back(at);
      } else if (index == 0 && ++scattered % 2 == 0) {
        parts.push_back(dot(at).id("scatter", scattered).sized(4).role(Role::position).opacity(0.55F));
      } else {
        continue;
      }
      lowest = std::min(lowest, at.y);
    }
    if (base.reach()) {
      line.push_back({reach, mean_cosine(base.pairs, reach)});
      lowest = std::min(lowest, line.back().y);
      const Text name = index == 0 ? Text() : base.name();
      parts.push_back(dot(line.back()).id("reach", index).role(role_of(index)).tag(name).note(note));
      // The chosen base's name stands on a pole, clear of its dots.
      if (index == 0)
        parts.push_back(curve({line.back(), {reach, 0.8}})
                            .id("pole")
                            .sized(1)
                            .role(Role::position)
                            .tag(msg("base.picture.reach", base.text, base.reach_text())));
    }
    parts.push_back(curve(line)
                        .id("likeness", index)
                        .sized(index == 0 ? 3 : 1.6F)
                        .role(role_of(index))
                        .tag(base.reach() ? Text() : base.name())
                        .note(note));
  }

  Mark curves() const {
    Marks parts;
    double lowest = std::min(-0.25, likeness_);
    for (int i = 0; i < std::ssize(bases_); ++i) add_curve(i, parts, lowest);
    // In quarters, so that the plot seldom rescales while the marker moves.
    lowest = std::floor(4 * lowest) / 4;
    parts.push_back(region({1, lowest}, {farthest_, 0}).id("unrelated").role(Role::muted));
    parts.push_back(
        place({farthest_, 0.75 * lowest}, row({heading(msg("base.picture.unrelated")), gap(1, 0)})));
    if (offset_ >= 1 && offset_ <= farthest_) {
      const Drag slide = [last = farthest_](Coord at, Coord /*moved*/) {
        return Fields{{"pos", exact_number(std::round(std::clamp(at.x, 1.0, last)))}};
      };
      parts.push_back(curve({{offset_, lowest}, {offset_, 1}}).id("cursor").sized(1).dashed());
      parts.push_back(dot({offset_, likeness_}).id("now").sized(15).role(Role::position).drags(slide));
    }
    const PlaneAxis across{
        .range = {1, farthest_}, .ticks = true, .logarithmic = true, .title = msg("axis.apart")};
    return column({label(msg("base.picture.curves")).bold().explains("likeness").aligned(Align::left),
                   plane(across, {.range = {lowest, 1}, .ticks = true}, parts).sized(420, 240).grows()})
        .at_least(290);
  }

  // The scene's list, with base `index` first.
  std::string choosing(int index) const {
    std::string list = bases_[index].text;
    for (int i = 0; i < std::ssize(bases_); ++i) {
      if (i != index) list += "," + bases_[i].text;
    }
    return list;
  }

  Mark comparison() const {
    std::vector<Marks> rows = {{heading(msg("param.base")),
                                heading(msg("base.picture.now", format_fixed(offset_))).explains("likeness"),
                                heading(msg("base.reach")).explains("reach")}};
    constexpr double repeating = 0.9;  // so alike that the code has all but come round again
    const bool crowded = bases_.size() > 4;
    for (int i = 0; i < std::ssize(bases_); ++i) {
      const ComparedBase& base = bases_[i];
      const double alike = mean_cosine(base.pairs, offset_);
      Mark chip = token(base.text).id("base", i).sized(0, crowded ? 24 : 32);
      if (i > 0) chip.on_press({{"bases", choosing(i)}});
      const Role role = i == 0 ? Role::position : Role::plain;
      // Past the reach, a high number is a far position that passes for a near one, and earns no bar.
      Mark gauge = bar(alike).role(role_of(i));
      if (base.reach() && offset_ >= static_cast<double>(*base.reach()))
        gauge = label(msg(alike > repeating ? "base.picture.repeats" : "base.picture.past"))
                    .small()
                    .role(Role::bad)
                    .value(alike);
      rows.push_back({chip.role(role),
                      row({gauge.id("alike", i).sized(88).at_least(74),
                           number_label(alike).role(role).sized(46).at_least(46).aligned(Align::right)})
                          .spaced(4, 0),
                      label(base.reach_text()).id("reach.number", i).bold().role(role)});
    }
    rows[1][2].reveals("reach");
    return grid(rows).spaced(20, crowded ? 4 : 13);
  }

  Mark arithmetic() const {
    const size_t pairs = chosen_.pairs.size();
    const Mark speed = power(label(chosen_.text), group({variable("i"), label("/"), label(pairs)}));
    const Mark angle = fraction(label(format_fixed(offset_)).role(Role::position), speed);
    return formula({group({fraction(label(1), label(pairs)), sum_over(variable("i"))}),
                    group({label("cos"), brackets({angle})}),
                    group({label("="), number_label(likeness_).id("mean").role(Role::position)})});
  }

  const Bases& bases_;
  const ComparedBase& chosen_;
  double offset_;
  double farthest_;
  double likeness_;
};

}  // namespace

Figure reach_picture(const Bases& bases, int64_t offset) {
  constexpr float run_seconds = 14;
  const auto now = static_cast<double>(offset);
  const double farthest = farthest_offset(bases);
  const std::vector<double> stops = spread_to(static_cast<int64_t>(farthest), 20);
  return {.id = "picture",
          .title = msg("base.picture"),
          .caption = msg(bases[0].pairs.size() > 1 ? "base.picture.caption" : "base.picture.caption.one"),
          .body = Diagram{.root = ReachPicture(bases, now, farthest).whole(),
                          .about = msg("base.picture.about", bases[0].text, format_fixed(now))},
          .player = Player{.key = "pos",
                           .stops = stops,
                           .now = now,
                           .label = msg("base.picture.offset", format_fixed(now)),
                           .seconds = run_seconds / static_cast<float>(stops.size()),
                           .glides = true}};
}

}  // namespace poslab
