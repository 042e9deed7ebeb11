// The trial of a word that is drowned by its code.
#include <algorithm>
#include <cmath>

#include "base/numbers.h"
#include "labs/properties/trials.h"
#include "numeric/random.h"

namespace poslab {
namespace {

using namespace marks;

// Untrained vectors are random. At the default width, these lie so that the flat view does not mislead.
constexpr uint64_t map_seed = 638;

// A few words, and a plane through their space in which they can be told apart.
class WordMap {
 public:
  WordMap(Lang lang, int dim)
      : words_(example_words("example.neighbours", lang)),
        vectors_(Random(map_seed).normal(static_cast<int>(words_.size()), dim)),
        axes_(2, dim) {
    // Counting moves a word along (1, 1, ...), so the one that is followed starts behind all the others.
    for (int w = 0; w < count(); ++w) {
      if (sum_of(w) < sum_of(home_)) home_ = w;
    }
    std::swap(words_[0], words_[home_]);
    // The others are weighted round a ring. Those furthest that way stand together, at its upper right.
    constexpr double first_angle = 0.45;
    for (int w = 0; w < count(); ++w) {
      if (w == home_) continue;
      const int rank = rank_of(w);
      const int place = rank % 2 == 0 ? -rank / 2 : (rank + 1) / 2;
      const double angle = first_angle + full_turn * place / (count() - 1);
      add(vectors_.view().row_block(w, 1), axis(0), static_cast<float>(std::cos(angle)));
      add(vectors_.view().row_block(w, 1), axis(1), static_cast<float>(std::sin(angle)));
    }
    // At right angles and of length 1, so that the view is a shadow and exaggerates no distance.
    normalise(0);
    add(axis(0), axis(1), static_cast<float>(-poslab::dot(axes_.row(0), axes_.row(1))));
    normalise(1);
  }

  int count() const { return vectors_.rows(); }
  int home() const { return home_; }
  const std::string& word(int w) const { return words_[w]; }
  std::span<const float> vector(int w) const { return vectors_.row(w); }
  Coord seen(std::span<const float> point) const {
    return {poslab::dot(point, axes_.row(0)), poslab::dot(point, axes_.row(1))};
  }

  /// The followed word, with `code` added.
  Matrix moved_by(Matrix code) const {
    add(vectors_.view().row_block(home_, 1), code);
    return code;
  }

  /// By the full vectors.
  int nearest(std::span<const float> point) const {
    int best = home_;
    for (int w = 0; w < count(); ++w) {
      if (distance(point, vector(w)) < distance(point, vector(best))) best = w;
    }
    return best;
  }

  /// In the view, all within this of word `w` is nearer to it than to any other.
  double room_of(int w) const {
    const Coord at = seen(vector(w));
    double least = HUGE_VAL;
    for (int other = 0; other < count(); ++other) {
      const Coord there = seen(vector(other));
      if (other != w) least = std::min(least, std::hypot(at.x - there.x, at.y - there.y));
    }
    return least / 2;
  }

 private:
  View axis(int index) { return axes_.view().row_block(index, 1); }

  void normalise(int index) {
    constexpr double nothing = 1e-4;  // what is left of the second axis at a width of 1
    const double size = std::sqrt(poslab::dot(axes_.row(index), axes_.row(index)));
    for (float& value : axes_.row(index)) value = size > nothing ? static_cast<float>(value / size) : 0;
  }

  double sum_of(int w) const {
    double sum = 0;
    for (const float value : vector(w)) sum += value;
    return sum;
  }

  // How many words have a larger sum.
  int rank_of(int w) const {
    int rank = 0;
    for (int other = 0; other < count(); ++other) rank += sum_of(other) > sum_of(w) ? 1 : 0;
    return rank;
  }

  Words words_;
  Matrix vectors_;  // words x dim
  Matrix axes_;     // 2 x dim
  int home_ = 0;
};

// The least square that holds all that it was given.
struct Extent {
  Range x{HUGE_VAL, -HUGE_VAL};
  Range y = x;

  void include(Coord at, double radius) {
    x = {std::min(x.low, at.x - radius), std::max(x.high, at.x + radius)};
    y = {std::min(y.low, at.y - radius), std::max(y.high, at.y + radius)};
  }
  double reach() const { return std::max(x.high - x.low, y.high - y.low) / 2; }
  Coord centred(Coord at) const { return {at.x - (x.low + x.high) / 2, at.y - (y.low + y.high) / 2}; }
};

}  // namespace

Trial meaning_trial(const Candidate& candidate) {
  constexpr int most_stops = 24;
  const WordMap map(candidate.lang, candidate.shape.dim);
  const std::string& word = map.word(map.home());
  const Matrix placed = map.moved_by(candidate.code(candidate.position));
  const int nearest = map.nearest(placed.row(0));

  Extent extent;
  std::vector<Coord> trail;  // from the present position back
  for (int p = candidate.position; p >= 0; p -= 1 + candidate.position / most_stops) {
    trail.push_back(map.seen(map.moved_by(candidate.code(p)).row(0)));
    extent.include(trail.back(), 1);
  }
  for (int w = 0; w < map.count(); ++w) extent.include(map.seen(map.vector(w)), map.room_of(w));
  // Far from home the view draws back, and the words become a speck in which only two can be named.
  const Coord home = map.seen(map.vector(map.home()));
  const double moved = std::hypot(trail[0].x - home.x, trail[0].y - home.y);
  const bool is_speck = moved > 20 * map.room_of(map.home());
  extent.include(home, moved / 6);

  Marks parts;
  for (size_t i = 1; i < trail.size(); ++i) {
    const auto stop = static_cast<int>(trail.size() - i);
    parts.push_back(marks::dot(extent.centred(trail[i]))
                        .id(candidate.id("trail"), stop)
                        .sized(5)
                        .role(Role::position)
                        .opacity(0.6F));
  }
  for (int i = 0; i < map.count(); ++i) {
    const int w = (map.home() + i) % map.count();  // the followed word is the first to get room for its tag
    const Coord at = extent.centred(map.seen(map.vector(w)));
    Role role = w == nearest ? Role::bad : Role::muted;
    if (w == map.home()) role = Role::accent;
    const Text name = role == Role::bad ? msg("trial.meaning.nearest", map.word(w)) : Text(map.word(w));
    const double apart = distance(placed.row(0), map.vector(w));
    parts.push_back(disc(at, map.room_of(w)).id(candidate.id("room"), w).role(role));
    parts.push_back(
        marks::dot(at)
            .id(candidate.id("word"), w)
            .sized(11)
            .role(role)
            .tag(is_speck && role == Role::muted ? Text() : name)
            .value(apart)
            .note(msg("trial.meaning.note", map.word(w), format_fixed(apart, 1), word, candidate.position)));
  }
  parts.push_back(curve({extent.centred(home), extent.centred(trail[0])})
                      .id(candidate.id("move"))
                      .headed()
                      .sized(2.6F)
                      .role(Role::position)
                      .tag(msg("trial.meaning.moved", candidate.position)));
  if (nearest != map.home()) {
    parts.push_back(curve({extent.centred(trail[0]), extent.centred(map.seen(map.vector(nearest)))})
                        .id(candidate.id("nearest"))
                        .dashed()
                        .sized(1.6F)
                        .role(Role::bad));
  }
  const Mark remark =
      label(msg("trial.meaning.view", candidate.shape.dim)).small().role(Role::muted).explains("shadow");
  return {.drawing = column({square(extent.reach(), parts).sized(384).at_least(200), remark}).spaced(0, 4),
          .passes = nearest == map.home(),
          .outcome = msg(nearest == map.home() ? "trial.meaning.kept" : "trial.meaning.lost", word,
                         map.word(nearest))};
}

}  // namespace poslab
