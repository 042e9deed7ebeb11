// Shaw's vectors: each word is led to the vector of its offset, and the far ones to the same.
#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/numbers.h"
#include "labs/relative/picture.h"
#include "labs/shared/pictures.h"
#include "labs/shared/vivid_limit.h"
#include "numeric/kernels.h"

namespace poslab {
namespace {

using namespace marks;

class ClipPicture {
 public:
  ClipPicture(const Scene& scene, const Spec& spec, const Words& words, const WordPair& pair)
      : spec_(spec),
        words_(words),
        count_(static_cast<int>(words.size())),
        query_(static_cast<int>(std::min<double>(scene.real("query"), count_ - 1))),
        clip_(static_cast<int>(spec.encoding().offsets->clip().value_or(0))),
        causal_(scene.flag("causal")),
        window_(Window::around(query_, count_, 12)),
        askers_{words[query_], other_word(words, query_)} {
    std::vector<int64_t> offsets(count_);
    for (int t = 0; t < count_; ++t) offsets[t] = t - query_;
    vectors_ = with_stand_ins(spec.encoding().offsets, 1, pair.shape.dim)->vectors(offsets, 0).r;
    terms_ = product(pair.queries_of(askers_), vectors_, {.transpose_b = true});
    for (float& term : terms_.values()) term /= std::sqrt(static_cast<float>(pair.shape.dim));
  }

  Figure figure() const {
    const Mark rule = side_by_side({Mark(score_formula()).at_least(280), clips().at_least(280)});
    return {.caption = msg("relative.clip.caption", clip_),
            .body = Diagram{.root = column({either({across(), down()}), window_.remark(), rule,
                                            label(msg("relative.clip.legend")).small().role(Role::muted)})
                                        .spaced(0, 16),
                            .about = msg("relative.clip.about", words_[query_], clip_)},
            .player = query_player(words_, query_)};
  }

 private:
  bool is_hidden(int t) const { return causal_ && t > query_; }
  // The word under which the vector of word `t` is drawn.
  int owner(int t) const { return std::clamp(t, query_ - clip_, query_ + clip_); }

  Marks titles(bool is_wide) const {
    const auto asker = [&](const char* id, int i) {
      return (is_wide ? heading(msg(id, excerpt(askers_[i]))) : token(askers_[i]).small().sized(48, 26))
          .role(Role::query);
    };
    return {heading(msg("relative.picture.offset")),
            heading(msg("relative.picture.words")),
            is_wide ? gap(0, 52) : gap(24, 0).at_least(20),
            heading(msg("relative.clip.vector")).role(Role::position).explains("vector"),
            asker("relative.clip.term", 0),
            asker("relative.clip.term.other", 1)};
  }

  Marks facts(int t, bool is_wide) const {
    Mark word = token(words_[t]).id("word", t).on_press({{"query", std::to_string(t)}});
    if (is_wide) word.sized(66, 38);
    if (t == query_) word.role(Role::query).bold();
    const Mark offset = label(with_sign(t - query_)).small().role(Role::muted);
    if (is_hidden(t)) return {offset, word.opacity(0.45F).note(msg("readout.future", query_, t))};
    Marks all = {offset, word, {}, {}};
    if (owner(t) == t) {
      // By its offset, so that a vector travels with the query.
      all.back() = strip(vectors_.row(t), vivid_limit(vectors_), 4)
                       .id("vector", t - query_)
                       .role(Role::position)
                       .sized(is_wide ? 66 : 56, is_wide ? 34 : 24)
                       .note(msg("relative.clip.vector.note", with_sign(t - query_)));
    }
    for (int i = 0; i < terms_.rows(); ++i) {
      all.push_back(
          cell(terms_(i, t), largest(terms_), brief_number(terms_(i, t)))
              .id(i == 0 ? "term" : "other", t)
              .small()
              .sized(is_wide ? 62 : 44, is_wide ? 32 : 26)
              .note(msg("relative.clip.term.note", askers_[i], with_sign(owner(t) - query_), terms_(i, t))));
    }
    return all;
  }

  // The grid's lines, and a flow from each word to its vector.
  Mark laid_out(bool is_wide) const {
    std::vector<Marks> lines = {titles(is_wide)};
    Marks links;
    for (int t = window_.first; t < window_.end(); ++t) {
      lines.push_back(facts(t, is_wide));
      if (is_hidden(t)) continue;
      const bool is_clipped = std::abs(t - query_) >= clip_;
      links.push_back(flow(mark_id("word", t), mark_id("vector", owner(t) - query_), {},
                           is_wide ? Route::down : Route::across)
                          .id("lookup", t)
                          .role(is_clipped ? Role::position : Role::muted));
    }
    return (is_wide ? transposed_grid(lines).spaced(10, 7) : grid(lines).spaced(6, 4)).links(links);
  }
  Mark across() const { return laid_out(true).at_least(640); }
  Mark down() const {
    return column({label(msg("relative.clip.columns")).small().role(Role::muted), laid_out(false)});
  }

  static Mark score_formula() {
    const Mark key =
        brackets({variable("k").role(Role::key), label("+"), variable("r").role(Role::position)});
    const Mark product = group({variable("q").role(Role::query), label("·"), key});
    return panel(formula({label(msg("axis.score")), label("="), fraction(product, root(variable("d")))}));
  }

  Mark clips() const {
    Marks buttons;
    for (const int clip : {1, 2, 3, 4, 8}) {
      const Spec changed = spec_.with_terms([clip](const Spec& term) {
        return term.options().find("clip") ? term.with({{"clip", std::to_string(clip)}}) : term;
      });
      buttons.push_back(token(clip)
                            .id("clip", clip)
                            .role(clip == clip_ ? Role::position : Role::muted)
                            .on_press({{"encoding", changed.text()}}));
    }
    return column({label(msg("param.clip")).bold().explains("clip"), row(buttons).spaced(6, 6)});
  }

  const Spec& spec_;
  const Words& words_;
  int count_;
  int query_;
  int clip_;
  bool causal_;
  Window window_;
  Words askers_;    // the query's word, and another in its place
  Matrix vectors_;  // words x dim: that of each one's offset
  Matrix terms_;    // askers x words: what it adds to the scaled score
};

}  // namespace

Figure clip_picture(const Scene& scene, const Spec& spec, const Words& words, const WordPair& pair) {
  return ClipPicture(scene, spec, words, pair).figure();
}

}  // namespace poslab
