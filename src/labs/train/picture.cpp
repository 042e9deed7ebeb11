#include "labs/train/picture.h"

#include <algorithm>

#include "analysis/symmetry.h"
#include "base/numbers.h"
#include "encoding/rope_options.h"
#include "labs/shared/pictures.h"
#include "labs/train/contestant_recipe.h"
#include "labs/train/exam.h"
#include "labs/train/results.h"
#include "labs/train/word_race.h"

namespace poslab {
namespace {

using namespace marks;

class RacePicture {
 public:
  RacePicture(const std::vector<Lane>& lanes, const TransformerRecipe& recipe)
      : lanes_(lanes), recipe_(recipe), paper_(recipe), count_(static_cast<int>(lanes.size())) {}

  Mark whole() const {
    const bool repeated = lanes_[0].contestant->runs.size() > 1;
    const bool tested = std::ranges::all_of(lanes_, &Lane::is_settled);
    const Text remark = sentences({msg("train.picture.chance", whole_percent(chance())), why_it_guesses(),
                                   msg(tested ? "train.picture.tested" : "train.picture.untested"),
                                   repeated ? msg("train.picture.seeds") : Text(), why_tests_differ()});
    // Both layouts hold the same marks.
    std::array<Marks, 2> answers;
    for (int i = 0; i < count_; ++i) {
      const Snapshot* snapshot = lanes_[i].snapshot;
      for (const int half : {0, 1})
        answers.at(half).push_back(
            paper_.marked(half, snapshot ? snapshot->answers : std::span<const int>(), i, lane_height()));
    }
    return column({label(msg("train.task", msg("train.picture.task." + recipe_.task->name))).bold(),
                   either({wide(answers), side_by_side({narrow(0, answers[0]), narrow(1, answers[1])})}),
                   label(remark).id("remark").small().role(Role::muted)})
        .spaced(0, is_crowded() ? 6 : 12);
  }

 private:
  double chance() const { return 1.0 / static_cast<double>(recipe_.task->answers.size()); }

  // To such a model a sequence and its mirror image are the same, and their answers are opposite.
  Text why_it_guesses() const {
    constexpr double luck = 0.1;
    for (const Lane& lane : lanes_) {
      if (!recipe_.task->pooled || !lane.tested || mean_of(lane.scores[0]) > chance() + luck) continue;
      const TransformerRecipe own = recipe_of(*lane.contestant);
      const Spec& spec = own.spec;
      const auto is_symmetric = [&](const Encoding& block) {
        return sees_only_distance(block, recipe_.config.heads, recipe_.length);
      };
      if (!own.config.causal && std::ranges::all_of(spec.encodings(), is_symmetric))
        return msg(spec.bias() && spec.bias()->trainable() ? "train.picture.symmetric_start"
                                                           : "train.picture.symmetric",
                   lane.contestant->name);
    }
    return {};
  }

  // A model that is tested otherwise than it was trained seems to forget all, which needs a word.
  Text why_tests_differ() const {
    for (const Lane& lane : lanes_) {
      const TransformerRecipe own = recipe_of(*lane.contestant);
      if (own.leak && own.config.causal) return msg("train.picture.leak");
      if (unstretched(own.spec).text() != own.spec.text()) return msg("train.picture.stretched");
      if (own.config.layers != recipe_.config.layers) return msg("train.picture.depths");
    }
    return {};
  }

  bool is_crowded() const { return count_ > 6; }
  int length(int half) const { return half == 0 ? recipe_.length : recipe_.test_lengths.back(); }

  // With the gap below it, each takes its share of the room for lanes.
  float lane_pitch() const {
    const float room = recipe_.task->pooled ? 258.0F : 288.0F;
    const float for_guessing = is_crowded() ? 0 : 24;
    return std::min(60.0F, (room - for_guessing) / static_cast<float>(count_));
  }
  float lane_gap() const { return is_crowded() ? 2 : 7; }
  float lane_height() const { return lane_pitch() - lane_gap(); }

  Mark title(int half) const {
    const int first = half == 0 ? 0 : recipe_.length;
    const Text where = recipe_.task->pooled ? msg("name.length", length(half))
                                            : msg("train.picture.positions", first, length(half) - 1);
    return heading(msg(half == 0 ? "train.picture.within" : "train.picture.beyond", where))
        .id("title", half)
        .role(half == 0 ? Role::position : Role::plain)
        .grows();
  }

  // Among many there is room for only one line.
  Mark name(int i, int half) const {
    const Text& text = lanes_[i].contestant->name;
    Mark mark = is_crowded() ? token(text).sized(0, lane_height()) : label(text).bold();
    return mark.id(mark_id("name", i), half)
        .small()
        .sized(is_crowded() ? 170 : 150)
        .at_least(110)
        .note(text)
        .on_press({{"inspect", std::to_string(i)}})
        .reveals("probe");
  }

  Mark score(int i, int half, bool one_line) const {
    const Lane& lane = lanes_[i];
    const std::vector<double>& scores = lane.scores.at(half);
    if (scores.empty()) {
      const Text error = lane.contestant->error();
      return label(half == 0 ? "" : lane.status())
          .small()
          .role(error.empty() ? Role::muted : Role::bad)
          .note(error);
    }
    const double share = mean_of(scores);
    Marks parts = {label(whole_percent(share)).small().bold().sized(44).at_least(44),
                   seed_bar(scores).id(mark_id("score", i), half).sized(one_line ? 44 : 76, 8)};
    Mark both = one_line ? row(parts).spaced(2, 0) : column(parts).spaced(0, 3);
    if (i == 0 && half == 0) both.reveals(lane.tested ? "scores" : "curves");
    return both.role(lane.tested ? Role::accent : Role::muted)
        .note(msg(lane.tested ? "train.picture.score" : "train.picture.batches", lane.contestant->name,
                  percent(share), length(half)));
  }

  static Mark score_title(int length) {
    return heading(msg("train.picture.accuracy", length)).sized(80).at_least(70);
  }

  Mark wide(const std::array<Marks, 2>& answers) const {
    const ExamHalf& within = paper_.half(0);
    const ExamHalf& beyond = paper_.half(1);
    std::vector<Marks> rows = {{{}, title(0), title(1)},
                               {heading(msg("train.input")).explains("token"), within.input, beyond.input},
                               {gap(0, recipe_.task->pooled ? 12 : 30)},
                               {heading(msg("train.wanted")), within.wanted, beyond.wanted,
                                score_title(length(0)), score_title(length(1))}};
    for (int i = 0; i < count_; ++i)
      rows.push_back(
          {name(i, 0), answers[0][i], answers[1][i], score(i, 0, is_crowded()), score(i, 1, is_crowded())});
    rows.back()[1].id("last");
    if (!is_crowded()) {
      const Mark guessed =
          column({heading(whole_percent(chance())), bar(chance()).sized(76, 8).role(Role::muted)})
              .spaced(0, 0);
      rows.push_back({heading(msg("train.picture.guessing")), {}, {}, guessed, guessed});
    }
    return grid(rows)
        .spaced(16, lane_gap())
        .at_least(900)
        .links({backdrop("title.0", "last").role(Role::position)})
        .links(within.arrows)
        .links(beyond.arrows)
        .links(within.far_arrows)
        .links(beyond.far_arrows);
  }

  // Each half by itself, with the names over their answers.
  Mark narrow(int half, const Marks& answers) const {
    const ExamHalf& paper = paper_.half(half);
    Marks parts = {title(half), label(msg("train.picture.paper")).small().role(Role::muted), paper.input,
                   gap(0, 20), paper.wanted};
    for (int i = 0; i < count_; ++i) {
      parts.push_back(row({name(i, half).aligned(Align::left), gap(0, 26).grows(), score(i, half, true)}));
      parts.push_back(answers[i]);
    }
    Mark whole = panel(column(parts).spaced(0, 3).links(paper.arrows)).spaced(6, 10).at_least(296);
    return half == 0 ? whole.role(Role::position) : whole;
  }

  const std::vector<Lane>& lanes_;
  const TransformerRecipe& recipe_;
  ExamPaper paper_;
  int count_;
};

Text race_caption(const std::vector<Lane>& lanes, bool is_over, bool on_words) {
  if (!is_over) return msg(on_words ? "words.caption.learning" : "train.picture.caption.learning");
  std::vector<double> scores;
  for (const Lane& lane : lanes) {
    if (!lane.scores[1].empty()) scores.push_back(mean_of(lane.scores[1]));
  }
  if (scores.empty())
    return msg(std::ranges::any_of(lanes, &Lane::tested) ? "train.picture.caption.short"
                                                         : "train.picture.caption.failed");
  const auto [worst, best] = std::ranges::minmax(scores);
  const bool level = whole_percent(best).in(Lang::en) == whole_percent(worst).in(Lang::en);
  if (on_words)
    return msg(level ? "words.caption.level" : "words.caption", whole_percent(best), whole_percent(worst));
  if (scores.size() == 1) return msg("train.picture.caption.alone", whole_percent(best));
  if (level) return msg("train.picture.caption.level", whole_percent(best));
  return msg("train.picture.caption", whole_percent(best), whole_percent(worst));
}

}  // namespace

Figure race_picture(const Scene& scene, const std::vector<Contestant>& field,
                    const TransformerRecipe& recipe) {
  const int last = recipe.schedule.steps;
  const int wanted = moment_in(scene, last + 1);
  Player player{.key = "moment", .seconds = 0.6F};
  for (const int step : recipe.snapshot_steps()) {
    player.stops.push_back(step);
    if (step <= wanted) player.now = step;
  }
  const auto step = static_cast<int>(player.now);
  const bool done = std::ranges::all_of(field, &Contestant::done);
  player.label = step == last && !done ? msg("runs.training")
                                       : msg("train.picture.replay", format_fixed(step), format_fixed(last));

  std::vector<Lane> lanes;
  lanes.reserve(field.size());
  for (const Contestant& contestant : field) lanes.emplace_back(contestant, recipe, step);
  return {.id = "picture",
          .title = msg("train.picture"),
          .caption = race_caption(lanes, done && step == last, recipe.words != nullptr),
          .body = recipe.words ? word_race(lanes, recipe)
                               : Diagram{.root = RacePicture(lanes, recipe).whole(),
                                         .about = msg("train.picture.about")},
          .player = player};
}

}  // namespace poslab
