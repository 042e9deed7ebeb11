// The trial of a word whose code changes with the length of its sentence.
#include <algorithm>
#include <array>
#include <cmath>

#include "base/numbers.h"
#include "labs/properties/trials.h"

namespace poslab {
namespace {

using namespace marks;

// A column that only rises over so many positions can be read as a ruler. Failing that, the first.
int rising_column(const Matrix& codes) {
  for (int c = 0; c < codes.cols(); ++c) {
    int r = 1;
    while (r < codes.rows() && codes(r, c) > codes(r - 1, c)) ++r;
    if (r == codes.rows()) return c;
  }
  return 0;
}

}  // namespace

Words short_sentence(Lang lang) { return example_words("example.ruler", lang); }

Trial ruler_trial(const Candidate& candidate) {
  const int position = candidate.position;
  std::array words = {short_sentence(candidate.lang), short_sentence(candidate.lang)};
  for (const std::string& word : example_words("example.ruler.more", candidate.lang))
    words[1].push_back(word);
  const std::array codes = {candidate.encoding->codes({std::ssize(words[0]), candidate.shape.dim}),
                            candidate.encoding->codes({std::ssize(words[1]), candidate.shape.dim})};
  const int read = rising_column(codes[1]);
  const double low = std::ranges::min(column_of(codes[1], read)) < 0 ? -1 : 0;

  const Drag to_nearest_tick = [ticks = column_of(codes[0], read)](Coord at, Coord /*moved*/) {
    size_t best = 0;
    for (size_t t = 1; t < ticks.size(); ++t) {
      if (std::abs(ticks[t] - at.x) < std::abs(ticks[best] - at.x)) best = t;
    }
    return Fields{{"pos", std::to_string(best)}};
  };

  Marks parts;
  Marks sentences;
  for (int s = 0; s < 2; ++s) {
    const double y = s == 0 ? 1 : -1;
    const std::string name = candidate.id(s == 0 ? "short" : "long");
    const double end = std::ranges::max(column_of(codes[s], read));
    parts.push_back(region({low, y}, {end, 1.45 * y}).role(Role::position));
    for (int t = 0; t < codes[s].rows(); ++t) {
      const double x = codes[s](t, read);
      parts.push_back(
          curve({{x, y}, {x, 1.3 * y}}).id(name, t).sized(t == position ? 3.5F : 1.5F).role(Role::position));
      if (s == 1 || t == position) continue;
      parts.push_back(
          curve({{x, 1}, {codes[1](t, read), -1}}).sized(1).dashed().role(Role::muted).opacity(0.6F));
    }
    const double value = codes[s](position, read);
    parts.push_back(place({value, 1.95 * y}, token(words[s][position] + " " + format_fixed(value, 2))
                                                 .id(name)
                                                 .value(value)
                                                 .bold()
                                                 .role(Role::position)));
    if (s == 0) parts.back().drags(to_nearest_tick);
    sentences.push_back(
        column({heading(msg("trial.ruler.length", words[s].size())), label(untokenize(words[s])).sized(380)})
            .spaced(0, 0));
  }
  parts.push_back(curve({{codes[0](position, read), 1}, {codes[1](position, read), -1}})
                      .id(candidate.id("change"))
                      .headed()
                      .sized(3)
                      .role(Role::position));
  const bool keeps = distance(codes[0].row(position), codes[1].row(position)) == 0;
  const PlaneAxis across{.range = {low, 1}};
  return {.drawing = column({sentences[0], plane(across, {.range = {-2.4, 2.4}}, parts).sized(380, 270),
                             sentences[1], label(msg("trial.ruler.column", read)).small().role(Role::muted)}),
          .passes = keeps,
          .outcome = msg(keeps ? "trial.ruler.kept" : "trial.ruler.lost", words[0][position])};
}

}  // namespace poslab
