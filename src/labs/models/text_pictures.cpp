// The pictures that are made of text: continuations side by side, and a passage painted by its loss.
#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/numbers.h"
#include "base/strings.h"
#include "base/unicode.h"
#include "labs/models/decoder_views.h"
#include "labs/shared/pictures.h"

namespace poslab {
namespace {

using namespace marks;

enum class Harm : uint8_t { slight, worse, broken };
constexpr std::array<const char*, 3> harm_names = {"slight", "worse", "broken"};

bool can_judge(const DecoderScene& shown) {
  constexpr size_t fewest_tokens = 5;
  return shown.done && shown.results.treated[0].losses.size() >= fewest_tokens;
}

// By how many times the perplexity has grown.
Harm harm_of(const DecoderScene& shown, size_t index) {
  // A model finds its own words especially likely, so even a harmless change costs something there.
  const double worse_from = decoder_view_of(shown.scene) == DecoderView::generate ? 1.5 : 1.25;
  constexpr double broken_from = 3;
  const double growth = std::exp(shown.loss(index) - shown.loss(0));
  if (growth < worse_from) return Harm::slight;
  return growth < broken_from ? Harm::worse : Harm::broken;
}

std::string harm_name(Harm harm) { return harm_names.at(static_cast<size_t>(harm)); }

Text mending_verdict(const DecoderScene& shown) {
  const Text scaling = treatment_name(shown.scene, {.scaling = shown.treatments[2].scaling});
  const Harm before = harm_of(shown, 1);
  const Harm after = harm_of(shown, 2);
  const char* outcome = before == Harm::slight  ? "needless"
                        : after == Harm::slight ? "whole"
                        : after < before        ? "partly"
                                                : "not";
  const bool keeps_bad_cache =
      after != Harm::slight && shown.scene.text("view") == "generate" && shown.scene.text("cache") != "keep";
  return sentences({msg(std::string("models.mended.") + outcome, scaling, shown.perplexity(2)),
                    keeps_bad_cache ? msg("models.mended.cache") : Text()});
}

DecoderPicture judged(const DecoderScene& shown, const Mark& root) {
  DecoderPicture picture{.root = root};
  if (!shown.done) return picture;
  const size_t count = shown.treatments.size();
  const std::array names = {"perplexity_before", "perplexity_after", "perplexity_scaled"};
  for (size_t i = 0; i < count; ++i) picture.measures.emplace_back(names.at(i), std::exp(shown.loss(i)));
  if (count == 1) {
    picture.verdict = msg("models.verdict.alone", shown.perplexity(0));
  } else if (!can_judge(shown)) {
    picture.verdict = msg("models.verdict.too_few");
  } else {
    picture.verdict = sentences({msg("models.verdict." + harm_name(harm_of(shown, 1)), shown.name(1),
                                     shown.perplexity(0), shown.perplexity(1)),
                                 count > 2 ? mending_verdict(shown) : Text()});
  }
  return picture;
}

// A treatment's name, its perplexity, and what that means.
Mark score_card(const DecoderScene& shown, int index) {
  Mark number = label(shown.done ? shown.perplexity(index) : "…").id("perplexity", index).large().bold();
  if (shown.done) number.value(std::exp(shown.loss(index)));
  Marks score = {label(msg("models.perplexity")).small().role(Role::muted).explains("perplexity"), number};
  if (can_judge(shown) && index > 0) {
    const Harm harm = harm_of(shown, index);
    const Role role = harm == Harm::slight ? Role::good : harm == Harm::worse ? Role::plain : Role::bad;
    Mark word = label(msg("models.harm." + harm_name(harm))).bold().role(role);
    score.push_back(row({harm == Harm::worse ? Mark() : verdict(harm == Harm::slight), word}).spaced(4, 0));
  }
  return column({label(shown.name(index)).bold().reveals("losses"), wrapping(score).spaced(10, 2)})
      .spaced(0, 4);
}

// Line breaks are shown as signs, since a broken model may write nothing else.
std::string on_one_line(std::string_view text) {
  std::string line;
  for (const char c : text) {
    const bool is_control = static_cast<unsigned char>(c) < ' ';
    line += c == '\n' ? " ¶ " : std::string(1, is_control ? ' ' : c);
  }
  return std::string(trim(line));
}

Text line_break_key(std::string_view text) {
  return text.find('\n') == std::string_view::npos ? Text() : msg("models.line_break");
}

Mark gap_sign(const DecoderScene& shown) {
  const Text text = msg("models.gap_sign", shown.scene.whole("gap"));
  return block(label(text).small().bold().role(Role::position))
      .role(Role::position)
      .spaced(8, 3)
      .note(msg("models.stands_in"));
}

bool has_gap_at(const DecoderScene& shown, int token) {
  return shown.scene.whole("gap") != 0 && token == shown.results.gap_at;
}

Mark prompt_line(const DecoderScene& shown) {
  Marks parts = {heading(msg("models.prompt"))};
  std::string text;
  for (int t = 0; t < std::ssize(shown.results.pieces); ++t) {
    if (has_gap_at(shown, t))
      parts.insert(parts.end(), {label(on_one_line(std::exchange(text, {}))), gap_sign(shown)});
    text += shown.results.pieces[t];
  }
  parts.push_back(label(on_one_line(text)));
  return wrapping(parts).spaced(10, 4);
}

Mark continuation(const DecoderScene& shown, int index) {
  constexpr float height_per_token = 1.1F;  // at the picture's whole width
  const Treated& treated = shown.results.treated[index];
  Mark text = label(on_one_line(treated.written)).id("written", index);
  for (const int id : treated.generated) text.value(id);
  const Mark end = treated.has_ended ? label(msg("models.ended")).small().role(Role::muted) : Mark();
  // The text has room from the start, so that the buttons below hold still while it grows.
  const auto tokens = static_cast<float>(shown.scene.count("generate") * std::ssize(shown.treatments));
  const float room = std::min(height_per_token * tokens, 280.0F);
  const Mark body =
      side_by_side({gap(0, room), column({text.sized(260).grows(), end}).spaced(0, 4)}).spaced(0, 0);
  return column(
      {panel(column({score_card(shown, index), body}).spaced(0, 10)).sized(320).at_least(250).grows()});
}

constexpr float full_colour = 7;  // nats: about 1,000 times less likely

Mark painted_token(double harm, const Text& text) { return cell(harm, full_colour, text).sized(8, 24); }

Text chance_of(double loss) { return significant(100 * std::exp(-loss), 2); }

// The tokens from `first` to `last` make one piece of text, and share their loss.
Mark painted_piece(const DecoderScene& shown, int first, int last) {
  const std::string text = on_one_line(shown.results.pieces[last]);
  const std::vector<Treated>& all = shown.results.treated;
  const std::vector<float>& after = all[std::min<size_t>(1, all.size() - 1)].losses;
  // Nothing predicts the first token.
  if (last == 0 || last > std::ssize(after)) return painted_token(0, text).opacity(last == 0 ? 1 : 0.45F);
  std::array<double, 2> sums = {};
  for (int t = std::max(first, 1); t <= last; ++t) {
    sums[0] += all[0].losses[t - 1];
    sums[1] += after[t - 1];
  }
  return painted_token(sums[1] - sums[0], text)
      .id("token", last)
      .note(sentences({msg("models.token.note", text, chance_of(sums[0]), chance_of(sums[1])),
                       line_break_key(shown.results.pieces[last])}));
}

Mark painted_passage(const DecoderScene& shown) {
  constexpr int most_pieces = 240;  // what the first screen holds
  const Words& pieces = shown.results.pieces;
  Marks words;
  Marks word;  // its pieces stay together
  int first = 0;
  for (int t = 0, count = 0; t < std::ssize(pieces) && count < most_pieces; ++t) {
    if (pieces[t].empty() && !has_gap_at(shown, t)) continue;
    const char32_t start = pieces[t].empty() ? U' ' : first_codepoint(pieces[t]);
    if (!word.empty() && (is_space(start) || is_ideograph(start) || has_gap_at(shown, t)))
      words.push_back(row(std::exchange(word, {})).spaced(1, 3));
    if (has_gap_at(shown, t)) words.push_back(gap_sign(shown));
    if (pieces[t].empty()) continue;
    word.push_back(painted_piece(shown, std::exchange(first, t + 1), t));
    ++count;
  }
  if (!word.empty()) words.push_back(row(word).spaced(1, 3));
  const Window painted{.count = first, .total = shown.results.tokens};
  return column({wrapping(words).spaced(3, 4), painted.remark()});
}

Mark colour_key() {
  Marks parts = {label(msg("models.key")).role(Role::muted),
                 painted_token(-std::log(10), msg("models.key.likelier")),
                 painted_token(0, msg("models.key.same"))};
  for (const int times : {10, 100, 1000})
    parts.push_back(painted_token(std::log(times), msg("models.key.less", times)));
  return wrapping(parts).spaced(6, 4).small();
}

}  // namespace

DecoderPicture continuations_picture(const DecoderScene& shown) {
  Marks panels;
  std::vector<Text> texts;
  for (int i = 0; i < std::ssize(shown.treatments); ++i) {
    panels.push_back(continuation(shown, i));
    texts.push_back(msg("models.writes", shown.name(i), on_one_line(shown.results.treated[i].written)));
  }
  std::string on_show = shown.scene.text("text");
  for (const Treated& treated : shown.results.treated) on_show += treated.written;
  const Text key = sentences({msg("models.generate.key"), line_break_key(on_show),
                              shown.scene.whole("gap") != 0 ? msg("models.stands_in") : Text()});
  Mark root =
      column({prompt_line(shown), side_by_side(panels).spaced(12, 10), label(key).small().role(Role::muted)});
  DecoderPicture picture = judged(shown, root.spaced(0, 12).aligned(Align::left));
  picture.about = sentences(texts);
  return picture;
}

DecoderPicture passage_picture(const DecoderScene& shown) {
  Marks cards;
  for (int i = 0; i < std::ssize(shown.treatments); ++i)
    cards.push_back(panel(score_card(shown, i)).sized(320).at_least(250).grows());
  const Mark cut = shown.results.is_cut
                       ? label(msg("models.cut", shown.results.tokens)).small().role(Role::muted)
                       : Mark();
  return judged(shown, column({side_by_side(cards).spaced(12, 8), painted_passage(shown),
                               cards.size() > 1 ? colour_key() : Mark(), cut})
                           .spaced(0, 14)
                           .aligned(Align::left));
}

}  // namespace poslab
