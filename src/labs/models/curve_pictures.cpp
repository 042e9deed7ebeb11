// The pictures of loss against distance: across a gap, and along a long text.
#include <algorithm>
#include <cmath>

#include "base/numbers.h"
#include "labs/models/decoder_views.h"
#include "labs/shared/pictures.h"

namespace poslab {
namespace {

using namespace marks;

// A line at the trained length and a tint beyond it, if the plane reaches that far.
Marks past_training(const DecoderResults& results, Coord corner, bool is_named) {
  const auto trained = static_cast<double>(results.trained);
  if (trained >= corner.x) return {};
  Mark line = curve({{trained, 0}, {trained, corner.y}}).dashed().sized(1.2F).role(Role::position);
  if (is_named) line.id("trained").tag(msg("models.trained_length"));
  return {region({trained, 0}, corner).role(Role::position).opacity(0.6F), line};
}

// A sentence counts as recalled while its repeat costs less than this share of the first saying.
constexpr double recalled_share = 0.5;

// The largest gap up to which every repeat is recalled.
std::optional<double> recall_reach(const DecoderResults& results, size_t index) {
  std::optional<double> reach;
  for (size_t g = 0; g < results.gaps.size(); ++g) {
    if (!(results.treated[index].losses[g] < recalled_share * results.no_recall)) break;
    reach = results.gaps[g];
  }
  return reach;
}

Text reach_text(const DecoderResults& results, size_t index) {
  const std::optional<double> reach = recall_reach(results, index);
  if (!reach) return msg("models.recall.never");
  return msg(*reach == results.gaps.back() ? "models.recall.always" : "models.recall.up_to", *reach);
}

std::vector<Coord> recall_points(const DecoderResults& results, size_t index) {
  std::vector<Coord> points;
  for (size_t g = 0; g < results.gaps.size(); ++g) {
    const float loss = results.treated[index].losses[g];
    if (!std::isnan(loss)) points.push_back({results.gaps[g], loss});
  }
  return points;
}

Mark recall_panel(const DecoderScene& shown, int index, Coord corner) {
  const DecoderResults& results = shown.results;
  const std::string& scaling = shown.treatments[index].scaling;
  const Role role = index == 0 ? Role::plain : Role::accent;
  Marks parts = past_training(results, corner, index == 0);
  if (const double level = results.no_recall; level > 0) {
    parts.push_back(curve({{0, level}, {corner.x, level}}).dashed().sized(1.4F).role(Role::bad));
    // A dot's tag stands under it, where a curve without recall leaves room.
    if (index == 0)
      parts.push_back(
          dot({0.7 * corner.x, level}).id("no_recall").sized(1).role(Role::bad).tag(msg("models.no_recall")));
  }
  if (index > 0)
    parts.push_back(curve(recall_points(results, 0)).role(Role::muted).sized(1.4F).opacity(0.55F));
  parts.push_back(curve(recall_points(results, index)).id("recall." + scaling).role(role).sized(2.4F));
  for (const Coord at : recall_points(results, index))
    parts.push_back(dot(at).role(role).sized(7).note(
        msg("models.recall.note", shown.name(index), at.x, format_fixed(at.y, 2))));

  const Mark plot = plane({.range = {0, corner.x}, .ticks = true, .title = msg("models.axis.gap")},
                          {.range = {0, corner.y}, .ticks = true, .title = msg("models.axis.repeat")}, parts)
                        .sized(280, 210);
  const Mark outcome = label(shown.done ? reach_text(results, index) : "…").small();
  Mark whole =
      panel(column({column({label(shown.name(index)).bold().role(role), outcome}).spaced(0, 2), plot}))
          .spaced(10, 10)
          .at_least(200);
  return scaling == shown.scene.text("scaling") ? whole.role(Role::accent) : whole;
}

Mark repeat_scheme() {
  const auto part = [](const char* message, Role role) { return label(msg(message)).bold().role(role); };
  const auto then = [] { return label("›").role(Role::muted); };
  return wrapping({part("models.scheme.once", Role::plain), then(), part("models.scheme.gap", Role::position),
                   then(), part("models.scheme.again", Role::plain)})
      .spaced(8, 4);
}

// Means over equal stretches of the text, each at its middle.
std::vector<Coord> stretch_means(const DecoderScene& shown, size_t index, size_t stretch) {
  const size_t known = shown.results.treated[index].losses.size();
  std::vector<Coord> points;
  // A few tokens at the end would make a spike, so they join the last stretch.
  for (size_t first = 0; first + stretch <= known; first += stretch) {
    const size_t end = first + 2 * stretch > known ? known : first + stretch;
    points.push_back({static_cast<double>(first + end + 1) / 2, shown.loss(index, first, end)});
  }
  return points;
}

}  // namespace

DecoderPicture recall_picture(const DecoderScene& shown) {
  constexpr double headroom = 1.2;
  const DecoderResults& results = shown.results;
  double highest = std::max(1.0, results.no_recall);
  for (size_t i = 0; i < results.treated.size(); ++i) {
    for (const Coord at : recall_points(results, i)) highest = std::max(highest, at.y);
  }
  const Coord corner{results.gaps.back(), std::ceil(headroom * highest)};
  Marks panels;
  for (int i = 0; i < std::ssize(results.treated); ++i) panels.push_back(recall_panel(shown, i, corner));
  const auto count = texts_of(shown.scene).size();
  const Text key =
      sentences({msg("models.recall.key", results.trained), msg("models.stands_in"),
                 count > 1 ? msg("models.recall.sentences", count) : Text(),
                 count > 1 && !shown.done ? msg("models.recall.so_far", results.sentences) : Text()});
  DecoderPicture picture{.root = column({repeat_scheme(), side_by_side(panels).spaced(8, 8),
                                         label(key).small().role(Role::muted)})
                                     .spaced(0, 10)};
  if (!shown.done) return picture;

  picture.measures = {{"no_recall", results.no_recall}, {"trained", results.trained}};
  std::vector<Text> parts;
  for (size_t i = 0; i < results.treated.size(); ++i) {
    const std::string& scaling = shown.treatments[i].scaling;
    if (const auto reach = recall_reach(results, i))
      picture.measures.emplace_back("reach_" + scaling, *reach);
    if (i == 0 || scaling == shown.scene.text("scaling"))
      parts.push_back(msg(i == 0 ? "models.recall.trained" : "models.recall.scaled", shown.name(i),
                          reach_text(results, i)));
  }
  picture.verdict = sentences(parts);
  return picture;
}

DecoderPicture long_text_picture(const DecoderScene& shown) {
  constexpr int most_stretches = 48;
  const DecoderResults& results = shown.results;
  const int stretch = (results.tokens - 1 + most_stretches - 1) / most_stretches;
  Marks curves;
  Marks names;
  double highest = 1;
  for (int i = 0; i < std::ssize(results.treated); ++i) {
    const std::vector<Coord> points = stretch_means(shown, i, stretch);
    const Role role = i == 0 ? Role::plain : Role::accent;
    curves.push_back(curve(points).id("loss", i).role(role).sized(2.2F));
    // The curves often end together, where tags would cover them.
    names.push_back(row({bar(1).sized(22, 3), label(shown.name(i)).bold()}).spaced(6, 0).role(role));
    for (const Coord at : points) {
      highest = std::max(highest, at.y);
      curves.push_back(dot(at).role(role).sized(4).note(
          msg("models.long.note", shown.name(i), std::round(at.x), format_fixed(at.y, 2))));
    }
  }
  const Coord corner{static_cast<double>(results.tokens), std::floor(highest) + 2};
  Marks parts = past_training(results, corner, true);
  parts.insert(parts.end(), curves.begin(), curves.end());
  Mark plot = plane({.range = {0, corner.x}, .ticks = true, .title = msg("axis.position")},
                    {.range = {0, corner.y}, .ticks = true, .title = msg("models.axis.loss")}, parts);
  const Text key = sentences({msg("models.long.key", stretch, results.trained),
                              results.is_cut ? msg("models.cut", results.tokens) : Text()});
  DecoderPicture picture{.root = column({wrapping(names).spaced(24, 4), plot.sized(1000, 320),
                                         label(key).small().role(Role::muted)})};
  if (!shown.done) return picture;

  // Loss i is that of the token at position i + 1.
  const auto within = static_cast<size_t>(std::max<int64_t>(results.trained - 1, 1));
  const bool goes_past = results.treated[0].losses.size() > within;
  std::vector<Text> verdicts;
  for (size_t i = 0; i < results.treated.size(); ++i) {
    const std::string ending = i == 0 ? "" : "_scaled";
    picture.measures.emplace_back("perplexity_within" + ending, std::exp(shown.loss(i, 0, within)));
    if (goes_past) picture.measures.emplace_back("perplexity_past" + ending, std::exp(shown.loss(i, within)));
    verdicts.push_back(goes_past ? msg("models.long.past", shown.name(i), shown.perplexity(i, 0, within),
                                       shown.perplexity(i, within))
                                 : msg("models.long.within", shown.name(i), shown.perplexity(i)));
  }
  if (!goes_past) verdicts.push_back(msg("models.long.short"));
  picture.verdict = sentences(verdicts);
  return picture;
}

}  // namespace poslab
