#include <algorithm>
#include <cmath>

#include "analysis/permutation.h"
#include "base/error.h"
#include "base/numbers.h"
#include "labs/relative/picture.h"
#include "labs/shared/settings.h"
#include "labs/shared/turning.h"
#include "plot/ticks.h"

namespace poslab {
namespace {

using namespace marks;

// A few pairs, from fast to slow. Of those with much the same speed, it takes the one whose angle is easiest
// to see: its arrows are alike in length, and well apart. That is judged at one offset, so that the dials
// stay the same ones while a word is dragged.
std::vector<int> legible_pairs(const std::vector<Pair>& pairs, const Slide& plain) {
  constexpr int usual_offset = 3;
  const auto legibility = [&](int i) {
    const Coord q{plain.queries(0, pairs[i].first), plain.queries(0, pairs[i].second)};
    const Coord k{plain.keys(0, pairs[i].first), plain.keys(0, pairs[i].second)};
    const double ratio = std::hypot(q.x, q.y) / std::hypot(k.x, k.y);
    const double between = std::atan2(k.y, k.x) - std::atan2(q.y, q.x) + usual_offset * pairs[i].frequency;
    return std::min(ratio, 1 / ratio) * std::min(1.0, 1 - std::cos(between));
  };
  std::vector<int> chosen = spread_pairs(static_cast<int>(pairs.size()), 5);
  const int stride = chosen.size() > 1 ? chosen[1] : 1;
  for (int& best : chosen) {
    const int end = best + stride;
    for (int i = best + 1; i < end; ++i) {
      if (legibility(i) > legibility(best)) best = i;
    }
  }
  return chosen;
}

class ArrowsPicture {
 public:
  ArrowsPicture(const Scene& scene, const Spec& spec, const WordPair& words, const KnownScores& known,
                Head head)
      : spec_(spec), words_(words), page_(query_page(scene)) {
    const auto first = static_cast<int>(page_.first);
    if (const auto table = spec.table()) {
      // A table may end within the page, and the words then slide only so far.
      const int64_t room = table->rows().value_or(words.shape.length) - words.offset - first;
      page_.count = static_cast<int>(std::clamp<int64_t>(room, page_.row() + 1, page_.count));
      check_steps(*table, {2 * int64_t{page_.count}, words.shape.dim});
    }
    slide_ = words.slide(spec.encoding(), first, page_.count);
    for (int r = 0; spec.bias() && r < page_.count; ++r)
      slide_.scores[r] += static_cast<float>(spec.bias()->bias(first + r, first + r + words.offset, head));
    if (!all_finite(slide_.scores)) fail("relative.picture.infinite");
    other_ = std::span(spec.table() ? known.rotated : known.summed).subspan(first, page_.count);
    if (spec.rotation()) {
      pairs_ = spec.rotation()->pairs(words.shape);
    } else {
      for (int c = 0; c + 1 < words.shape.dim; c += 2) pairs_.push_back({.first = c, .second = c + 1});
    }
    shown_ = legible_pairs(pairs_, words.slide({}, 0, 1));
    // The fastest pair turns too far in one step for the eye to follow.
    const bool is_chosen = !scene.text("pair").empty();
    chosen_ = is_chosen ? std::min(scene.count("pair"), static_cast<int>(pairs_.size()) - 1)
                        : shown_[1 % shown_.size()];
  }

  Figure figure() const {
    const Mark one = column({with_room_for_tags(large_dial()), arithmetic()}).spaced(0, 0).at_least(280);
    const Mark all = column({small_dials(), gap(0, 2), scores()}).at_least(312);
    const Mark legend = label(msg("relative.picture.legend")).small().role(Role::muted);
    return {
        .caption = caption(),
        .body =
            Diagram{
                .root = column({word_slots(words_, page_), side_by_side({one, all}), legend}).spaced(0, 8),
                .about = msg("relative.picture.about", words_.query_word, page_.now, words_.key_word,
                             page_.now + words_.offset, brief_number(slide_.scores[page_.row()]))},
        .player = page_.player()};
  }

 private:
  static constexpr float chart_height = 118;

  // One pair of columns of the query and of the key.
  struct Arrows {
    double query_angle = 0, between = 0;
    double query_length = 0, key_length = 0;
    double longest = 0;  // of either, within the page
    double share = 0;    // of the score

    double key_angle() const { return query_angle + between; }
    double reach(double length) const { return longest > 0 ? 0.96 * length / longest : 0; }
  };

  Arrows arrows(int index, int row) const {
    const Pair& pair = pairs_[index];
    Arrows found;
    double angle = 0;
    for (int r = 0; r < page_.count; ++r) {
      const Coord q{slide_.queries(r, pair.first), slide_.queries(r, pair.second)};
      const Coord k{slide_.keys(r, pair.first), slide_.keys(r, pair.second)};
      // Step by step, so that an arrow turns on past a full turn, and does not swing back.
      angle += std::remainder(std::atan2(q.y, q.x) - angle, full_turn);
      found.longest = std::max({found.longest, std::hypot(q.x, q.y), std::hypot(k.x, k.y)});
      if (r != row) continue;
      found = {.query_angle = angle,
               .between = std::remainder(std::atan2(k.y, k.x) - angle, full_turn),
               .query_length = std::hypot(q.x, q.y),
               .key_length = std::hypot(k.x, k.y),
               .longest = found.longest,
               .share = (q.x * k.x + q.y * k.y) / std::sqrt(words_.shape.dim)};
    }
    return found;
  }

  Text caption() const {
    if (spec_.encoding().is_too_far(0, words_.offset))
      return msg("window.key_outside", words_.offset, spec_.encoding().window);
    if (spec_.encoding().hooks() == 0) return msg("relative.picture.still");
    if (spec_.rotation() && !spec_.table() && pairs_[chosen_].frequency == 0)
      return msg("relative.picture.stilled", chosen_);
    const auto [low, high] = finite_range(slide_.scores);
    if (is_rounding(high - low, std::abs(high)))
      return msg(spec_.table() ? "relative.picture.level" : "relative.picture.turning");
    return msg(spec_.table() ? "relative.picture.drifting" : "relative.picture.drifting_bias",
               brief_number(low), brief_number(high));
  }

  static Marks hands(const Arrows& pair, const std::string& id, float thickness, double wedge) {
    return {
        sector(pair.query_angle, pair.key_angle(), wedge).id(id + ".between").role(Role::weight),
        hand(pair.query_angle, pair.reach(pair.query_length))
            .id(id + ".query")
            .role(Role::query)
            .sized(thickness),
        hand(pair.key_angle(), pair.reach(pair.key_length)).id(id + ".key").role(Role::key).sized(thickness)};
  }

  Mark large_dial() const {
    const Arrows now = arrows(chosen_, page_.row());
    Marks parts = hands(now, "large", 4, 0.34);
    parts[0].tag(in_degrees(std::abs(now.between)));
    parts[1].tag(msg("relative.picture.query", excerpt(words_.query_word))).note(msg("term.query"));
    parts[2].tag(msg("relative.picture.key", excerpt(words_.key_word))).note(msg("term.key"));
    // Where they pointed one and two positions earlier.
    for (int back = 1; back <= std::min(2, page_.row()); ++back) {
      const Marks before = hands(arrows(chosen_, page_.row() - back), mark_id("before", back), 2, 0);
      for (Mark arrow : {before[1], before[2]})
        parts.push_back(arrow.opacity(0.26F / static_cast<float>(back)));
    }
    Mark face = dial(parts).id("large").sized(278);
    if (spec_.table() || !spec_.rotation()) return face;
    // Whichever arrow is nearer follows the pointer.
    return face.drags([now, page = page_, speed = pairs_[chosen_].frequency](Coord at, Coord moved) {
      const auto nearness = [&](double angle) { return at.x * std::cos(angle) + at.y * std::sin(angle); };
      const bool is_key = nearness(now.key_angle()) > nearness(now.query_angle);
      return page.turning(is_key ? now.key_angle() : now.query_angle, speed)(at, moved);
    });
  }

  Mark arithmetic() const {
    const Arrows now = arrows(chosen_, page_.row());
    const Mark product = group({label(brief_number(now.query_length)).role(Role::query), label("×"),
                                label(brief_number(now.key_length)).role(Role::key), label("× cos"),
                                label(in_degrees(std::abs(now.between))).role(Role::weight)});
    return wrapping(
        {heading(msg("name.pair", chosen_)).explains("pair"),
         fraction(product, root(label(words_.shape.dim))),
         group({label("="), label(brief_number(now.share)).id("share").value(now.share).bold()})});
  }

  Mark small_dials() const {
    Marks terms;
    double rest = slide_.scores[page_.row()];
    for (const int i : shown_) {
      const Arrows pair = arrows(i, page_.row());
      const Text name = msg("name.pair", i);
      const Role role = i == chosen_ ? Role::accent : Role::muted;
      terms.push_back(
          column({label(name).small().role(role), dial(hands(pair, mark_id("pair", i), 2.2F, 0.5)).sized(78),
                  label(brief_number(pair.share)).id("share", i).value(pair.share).small().bold()})
              .spaced(0, 2)
              .id("term", i)
              .on_press({{"pair", std::to_string(i)}}));
      rest -= pair.share;
    }
    const float score = slide_.scores[page_.row()];
    const bool has_rest = 2 * std::ssize(shown_) < words_.shape.dim || spec_.bias();
    const Text lead =
        has_rest ? msg("relative.picture.rest", brief_number(rest)) : msg("relative.picture.sum");
    const Mark sum =
        wrapping({label(lead).small().role(Role::muted),
                  label(brief_number(score)).id("score").value(score).bold().role(Role::weight)});
    const Text title = msg(spec_.rotation() ? "relative.picture.speeds" : "relative.picture.pairs");
    return column({label(title).bold().aligned(Align::left), row(terms).spaced(36, 8).grows(), sum})
        .links({backdrop(mark_id("term", chosen_), mark_id("term", chosen_)).id("chosen").opacity(0.6F)});
  }

  // Each beside the end of its curve, and pushed apart where the two end close together.
  Mark names(Range range) const {
    constexpr double least_apart = 0.32;
    const auto share = [&](double score) { return (score - range.low) / (range.high - range.low); };
    const double own = share(slide_.scores.back());
    const double other = share(other_.back());
    const double half = std::copysign(std::max(std::abs(own - other), least_apart) / 2, own - other);
    const double middle = std::clamp((own + other) / 2, std::abs(half), 1 - std::abs(half));
    const auto name = [](double height, const Text& text, Role role) {
      return place({0, height}, heading(text).role(role).aligned(Align::left).sized(80));
    };
    return plane({}, {.range = {0, 1}},
                 {name(middle + half, msg("scheme." + spec_.scheme().name), Role::weight),
                  name(middle - half, msg(spec_.table() ? "scheme.rope" : "relative.added"), Role::muted)})
        .sized(80, chart_height);
  }

  Mark scores() const {
    std::vector<Coord> own;
    std::vector<Coord> other;
    for (int r = 0; r < page_.count; ++r) {
      own.push_back({page_.first + r, slide_.scores[r]});
      other.push_back({page_.first + r, other_[r]});
    }
    const Range mine = finite_range(slide_.scores);
    const Range theirs = finite_range(other_);
    const Range both{std::min(mine.low, theirs.low), std::max(mine.high, theirs.high)};
    const double margin = std::max(0.15 * (both.high - both.low), 0.1);
    const PlaneAxis heights{.range = {both.low - margin, both.high + margin}, .ticks = true};
    const Marks parts = {curve(own).id("scores").role(Role::weight).sized(3.4F),
                         curve(other).id("others").role(Role::muted).sized(1.6F),
                         dot(other[page_.row()]).role(Role::muted).sized(8),
                         dot(own[page_.row()]).id("now").role(Role::weight).sized(13)};
    const PlaneAxis positions{.range = {page_.first, std::max(page_.last(), page_.first + 1)},
                              .ticks = true,
                              .title = msg("axis.query_place")};
    return column({label(msg("relative.picture.scores")).bold().aligned(Align::left).reveals("slide"),
                   row({plane(positions, heights, parts)
                            .id("chart")
                            .sized(0, chart_height)
                            .grows()
                            .drags(page_.sliding()),
                        names(heights.range)})
                       .spaced(4, 0)})
        .spaced(0, 4);
  }

  const Spec& spec_;
  const WordPair& words_;
  PositionPage page_;
  Slide slide_;
  std::span<const float> other_;  // the scores to compare with
  std::vector<Pair> pairs_;
  std::vector<int> shown_;
  int chosen_ = 0;
};

}  // namespace

Figure arrows_picture(const Scene& scene, const Spec& spec, const WordPair& words, const KnownScores& known,
                      Head head) {
  return ArrowsPicture(scene, spec, words, known, head).figure();
}

}  // namespace poslab
