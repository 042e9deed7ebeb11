#include <algorithm>
#include <cmath>

#include "analysis/permutation.h"
#include "base/error.h"
#include "base/numbers.h"
#include "labs/attention/picture.h"
#include "labs/shared/pictures.h"
#include "labs/shared/vivid_limit.h"

namespace poslab {
namespace {

using namespace marks;

// The layer is run on what is written so far, and on nothing else. So it is measured, and not assumed, that
// the earlier rows stay as they were one token ago.
class WritingPicture {
 public:
  WritingPicture(const Scene& scene, const TracedSentence& sentence, int newest, Assets& assets)
      : sentence_(sentence),
        newest_(newest),
        window_(Window::around(newest - 2, sentence.words, 8)),
        pass_(written(scene, newest + 1, assets)) {
    if (newest == 0) return;
    const Matrix before = written(scene, newest, assets).output;
    change_ = largest(difference(pass_.output.view().row_block(0, newest), before));
    rows_stay_ = is_rounding(change_, largest(before));
  }

  bool rows_stay() const { return rows_stay_; }

  Mark whole() const {
    const float side = std::min(76.0F, 344 / static_cast<float>(window_.count));
    const float narrow_side = std::min(48.0F, 250 / static_cast<float>(window_.count));
    const auto beside = [&](float cell_side) {
      return side_by_side({sentence_panel(), triangle_panel(cell_side)});
    };
    return column({either({beside(side).at_least(760), beside(narrow_side)}), window_.remark(),
                   label(msg("attention.writing.untrained")).small().role(Role::muted)});
  }

 private:
  LayerPass written(const Scene& scene, int count, Assets& assets) const {
    LayerSetup setup =
        LayerSetup::of(scene, {sentence_.tokens.begin(), sentence_.tokens.begin() + count}, count);
    setup.causal = true;
    setup.traced_head = sentence_.head;
    setup.every_stage = false;
    return layer_pass(setup, sentence_.spec, assets);
  }

  float weight(int query, int key) const { return pass_.heads[sentence_.head].weights(query, key); }
  bool is_too_far(int query, int key) const { return sentence_.spec.encoding().is_too_far(query, key); }
  float once_written(int t) const { return t <= newest_ ? 1 : 0.25F; }
  Mark word(int t) const {
    return token(sentence_.tokens[t])
        .role(t == newest_ ? Role::accent : Role::plain)
        .opacity(once_written(t));
  }

  Mark sentence_panel() const {
    const float width = std::min(104.0F, 440 / static_cast<float>(window_.count));
    const auto in_lane = [&](Mark mark, float height) {
      return mark.sized(width, height).at_least(0.55F * width);
    };
    // The first token attends only to itself, so its output gives a scale that no later token changes.
    const float limit = vivid_limit(Matrix(pass_.output.view().row_block(0, 1)));
    std::vector<Marks> words;
    Marks outputs;
    Marks links;
    for (int t = window_.first; t < window_.end(); ++t) {
      Mark chip = in_lane(word(t), 44).id("word", t);
      words.push_back({window_.count > 4 ? chip : chip.large()});
      if (t > newest_) {
        outputs.push_back(in_lane(gap(0, 0), 32));
        continue;
      }
      Mark share = label(whole_percent(weight(newest_, t))).id("share", t).bold().role(Role::weight);
      words.back().push_back(window_.count > 4 ? share.small() : share);
      outputs.push_back(in_lane(strip(pass_.output.row(t), limit, 4), 32)
                            .id("output", t)
                            .role(t == newest_ ? Role::accent : Role::plain));
      if (is_too_far(newest_, t)) continue;
      links.push_back(arc(mark_id("word", newest_), mark_id("word", t), weight(newest_, t))
                          .id(mark_id("look", newest_), t)
                          .sized(0, 165)
                          .note(weight_note(newest_, t)));
    }
    if (newest_ + 1 < window_.end()) {
      links.push_back(backdrop(mark_id("word", newest_ + 1), mark_id("word", window_.end() - 1))
                          .id("future")
                          .role(Role::muted)
                          .tag(msg("attention.writing.future")));
    }
    if (newest_ > window_.first) {
      links.push_back(brace(mark_id("output", window_.first), mark_id("output", newest_ - 1))
                          .id("earlier")
                          .below()
                          .role(rows_stay_ ? Role::good : Role::bad)
                          .tag(rows_stay_ ? msg("attention.writing.stay")
                                          : msg("attention.writing.move", format_number(change_, 2))));
    }
    const Mark title = label(msg("attention.writing.sees", sentence_.tokens[newest_])).bold();
    return panel(column({title, gap(0, 150), transposed_grid(words).spaced(8, 6), gap(0, 24),
                         heading(msg("attention.writing.outputs")).id("change").value(change_),
                         row(outputs).spaced(8, 0), gap(0, 30)}))
        .grows()
        .links(links);
  }

  Text weight_note(int query, int key) const {
    return msg("attention.writing.weight", sentence_.tokens[query], sentence_.tokens[key],
               whole_percent(weight(query, key)));
  }

  Mark entry(int query, int key, float side) const {
    if (query > newest_) return cell(std::nan(""), 1).opacity(0.2F);
    if (key > query) return cell(std::nan(""), 1, "×").note(msg("readout.future", query, key));
    if (is_too_far(query, key)) return cell(std::nan(""), 1, "×").note(sentence_.why_hidden(query, key));
    const Text share = side >= 40 ? whole_percent(weight(query, key)) : Text();
    return cell(weight(query, key), 1, share, Meaning::probability).note(weight_note(query, key));
  }

  Mark triangle_panel(float side) const {
    std::vector<Marks> rows = {{heading(msg("attention.picture.query")).role(Role::query)}};
    for (int query = window_.first; query < window_.end(); ++query) {
      rows[0].push_back(word(query).role(Role::key).small().sized(side, 26).at_least(side));
      Marks line = {word(query)
                        .role(Role::query)
                        .id("row", query)
                        .small()
                        .sized(side >= 40 ? 60 : 44, std::min(side, 30.0F))};
      for (int key = window_.first; key < window_.end(); ++key)
        line.push_back(entry(query, key, side)
                           .id(mark_id("weight", query), key)
                           .small()
                           .sized(side, std::min(side, 330 / static_cast<float>(window_.count)))
                           .at_least(side));
      rows.push_back(line);
    }
    const Mark newest_row =
        backdrop(mark_id("row", newest_), mark_id(mark_id("weight", newest_), window_.end() - 1))
            .id("newest");
    return panel(column({label(msg("attention.writing.triangle")).bold().explains("causal_mask"),
                         heading(msg("attention.picture.keys")).role(Role::key),
                         grid(rows).spaced(3, 3).links({newest_row})})
                     .spaced(0, 5))
        .spaced(12, 12)
        .grows();
  }

  const TracedSentence& sentence_;
  int newest_;
  Window window_;
  LayerPass pass_;
  float change_ = 0;  // the most that the newest token changed an earlier output
  bool rows_stay_ = true;
};

}  // namespace

Figure writing_picture(const Scene& scene, const TracedSentence& sentence, Assets& assets) {
  const int newest = moment_in(scene, sentence.words);
  const std::string& word = sentence.tokens[newest];
  constexpr float whole_run = 9;  // seconds
  Figure figure{.id = "picture",
                .title = msg("attention.writing"),
                .player = Player{.key = "moment",
                                 .stops = counting(sentence.words),
                                 .now = static_cast<double>(newest),
                                 .label = msg("attention.writing.step", newest + 1, sentence.words, word),
                                 .seconds = std::min(2.0F, whole_run / static_cast<float>(sentence.words))}};
  try {
    const WritingPicture picture(scene, sentence, newest, assets);
    figure.caption =
        msg(picture.rows_stay() ? "attention.writing.caption" : "attention.writing.caption.moving");
    figure.body = Diagram{.root = picture.whole(), .about = msg("attention.writing.about", newest + 1, word)};
  } catch (const Error& error) {
    // A formula such as pos / (n - 1) has codes for the sentence and none for its start. The player goes on.
    figure.caption = msg("attention.writing.no_codes");
    figure.body = Diagram{.root = panel(label(error.text())).sized(0, 160).grows(), .about = error.text()};
  }
  return figure;
}

}  // namespace poslab
