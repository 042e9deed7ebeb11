#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/numbers.h"
#include "labs/relative/picture.h"
#include "labs/shared/pictures.h"
#include "labs/shared/turning.h"
#include "plot/ticks.h"
#include "scene/spec_name.h"

namespace poslab {
namespace {

using namespace marks;

// What a window alone adds to the scores within it.
class NoBias final : public BiasHook {
 public:
  double bias(int64_t /*query*/, int64_t /*key*/, Head /*head*/) const override { return 0; }
  Text formula(int64_t /*query*/, int64_t /*key*/, Head /*head*/) const override { return 0; }
  bool is_relative() const override { return true; }
};

class ArcsPicture {
 public:
  ArcsPicture(const Scene& scene, const Spec& spec, const Words& words, Head head)
      : spec_(spec),
        hook_(spec.bias() ? *spec.bias() : static_cast<const BiasHook&>(no_bias_)),
        words_(words),
        head_(head),
        count_(static_cast<int>(words.size())),
        query_(static_cast<int>(std::min<double>(scene.real("query"), count_ - 1))),
        key_(key_at(scene.count("offset"))),
        window_(Window::around(query_, count_, 12)) {
    // The softmax of the biases alone: the weights, if the words themselves all scored alike.
    for (int t = 0; t < count_; ++t)
      biases_.push_back(is_hidden(t) ? std::nanf("") : static_cast<float>(hook_.bias(query_, t, head)));
    limit_ = largest_bias();
    const double high = finite_range(biases_).high;
    double sum = 0;
    for (const float bias : biases_)
      sum += weights_.emplace_back(std::isfinite(bias) ? std::exp(bias - high) : 0);
    for (double& weight : weights_) weight = sum > 0 ? weight / sum : 0;
  }

  Figure figure() const {
    const Mark worked = worked_formula(
        msg("encodings.picture.bias", excerpt(words_[query_]), excerpt(words_[key_])),
        hook_.formula(query_, key_, head_),
        label(brief_number(biases_[key_])).id("worked").value(biases_[key_]).bold().role(Role::position));
    const Mark rule =
        side_by_side({by_offset(), column({spec_.bias() ? heads() : Mark(), Mark(worked).reveals("biases")})
                                       .spaced(0, 14)
                                       .at_least(312)});
    Figure figure{
        .caption =
            sentences({about_schemes(spec_), hook_.is_relative() ? msg("relative.picture.travels") : Text()}),
        .body = Diagram{.root = column({either({across(), down()}), window_.remark(), rule}).spaced(0, 20),
                        .about = msg("relative.picture.arcs", words_[query_], head_.index)}};
    figure.player = query_player(words_, query_);
    return figure;
  }

 private:
  bool is_too_far(int key) const { return spec_.encoding().is_too_far(query_, key); }
  bool is_hidden(int key) const { return (head_.causal && key > query_) || is_too_far(key); }
  // Of any head, so that the colours of a gentle one look gentle.
  float largest_bias() const {
    std::vector<float> all;
    Head head = head_;
    for (head.index = 0; head.index < head.count; ++head.index) {
      for (int t = 0; t < count_; ++t) {
        if (!is_hidden(t)) all.push_back(static_cast<float>(hook_.bias(query_, t, head)));
      }
    }
    const auto [low, high] = finite_range(all);
    return static_cast<float>(std::max(-low, high));
  }

  bool has_buckets() const { return hook_.buckets() > 0; }

  // The key whose bias is worked out: `offset` ahead of the query if it can be, or else as far behind.
  int key_at(int offset) const {
    if (is_too_far(query_ + offset)) offset = static_cast<int>(spec_.encoding().window) - 1;
    if (query_ + offset < count_ && !is_hidden(query_ + offset)) return query_ + offset;
    if (query_ >= offset || head_.causal) return std::max(query_ - offset, 0);
    return count_ - 1;
  }

  Marks titles() const {
    return {heading(msg("relative.picture.words")), heading(msg("relative.picture.offset")),
            has_buckets() ? heading(msg("axis.bucket")).explains("bucket") : Mark(),
            heading(msg("axis.bias")).role(Role::position).explains("score_bias"),
            heading(msg("relative.picture.weight")).role(Role::weight).explains("weight")};
  }

  // A word, and what its distance from the query comes to.
  Marks facts(int t, bool is_wide) const {
    Mark word = token(words_[t]).id("word", t).on_press({{"query", std::to_string(t)}});
    if (is_wide) word.sized(70, 38);
    if (t == key_) word.role(Role::key);
    if (t == query_) word.role(Role::query).bold();
    const Mark offset = label(with_sign(t - query_)).small().role(Role::muted);
    if (is_hidden(t))
      return {word.opacity(0.45F),
              offset,
              {},
              label("−∞")
                  .small()
                  .role(Role::muted)
                  .note(is_too_far(t) ? msg("readout.window", query_, t, spec_.encoding().window)
                                      : msg("readout.future", query_, t))};
    const std::optional<int> bucket = hook_.bucket(t - query_, head_.causal);
    return {
        word, offset, bucket ? label(*bucket).id("bucket", t).value(*bucket).small() : Mark(),
        cell(biases_[t], limit_, brief_number(biases_[t]))
            .id("bias", t)
            .small()
            .sized(is_wide ? 62 : 46, 28)
            .note(msg("encodings.biases.readout", query_, t, hook_.formula(query_, t, head_), biases_[t])),
        label(whole_percent(weights_[t])).small().bold().role(Role::weight)};
  }

  Mark across() const {
    constexpr float arc_height = 128;
    std::vector<Marks> columns = {titles()};
    Marks arcs;
    for (int t = window_.first; t < window_.end(); ++t) {
      columns.push_back(facts(t, true));
      // By its offset, so that an arc travels with the query.
      if (!is_hidden(t))
        arcs.push_back(arc(mark_id("word", query_), mark_id("word", t), weights_[t])
                           .id("arc", t - query_)
                           .sized(0, arc_height));
    }
    return column({remark(), gap(0, arc_height - 4), transposed_grid(columns).spaced(14, 7)})
        .spaced(0, 0)
        .links(arcs)
        .at_least(600);
  }

  Mark down() const {
    std::vector<Marks> rows = {titles()};
    rows[0].insert(rows[0].begin(), gap(44, 0).at_least(36));
    Marks flows;
    for (int t = window_.first; t < window_.end(); ++t) {
      Marks& line = rows.emplace_back(facts(t, false));
      line.insert(line.begin(), t == query_ ? gap(4, 4).id("source").aligned(Align::left) : Mark());
      if (!is_hidden(t)) flows.push_back(flow("source", mark_id("word", t), weights_[t], Route::across));
    }
    return column({remark(), grid(rows).spaced(8, 3)}).links(flows);
  }

  Mark remark() const {
    return label(msg("relative.picture.alike", words_[query_])).small().role(Role::muted);
  }

  Window some_heads() const { return Window::around(head_.index, head_.count, 8); }

  bool heads_differ() const {
    for (Head other{0, head_.count, head_.causal}; other.index < head_.count; ++other.index) {
      for (int key = 0; key < count_; ++key) {
        if (hook_.bias(query_, key, other) != hook_.bias(query_, key, head_)) return true;
      }
    }
    return false;
  }

  Mark heads() const {
    Marks buttons;
    const Window shown = some_heads();
    for (int h = shown.first; h < shown.end(); ++h) {
      buttons.push_back(token(h)
                            .id("head", h)
                            .role(h == head_.index ? Role::position : Role::muted)
                            .on_press({{"head", std::to_string(h)}}));
    }
    const Text title = msg(heads_differ() ? "relative.picture.heads" : "relative.picture.equal_heads");
    return column({label(title).bold().explains("head"), row(buttons).spaced(6, 6)});
  }

  // The rule itself: the bucket of each offset, or else its bias in each head.
  Mark by_offset() const {
    const int reach = has_buckets() ? 140 : std::max(count_ - 1, 1);
    const int ahead = head_.causal ? 0 : reach;
    Range range;
    Marks parts;
    const auto height = [&](int offset, Head head) -> double {
      return has_buckets() ? hook_.bucket(offset, head.causal).value_or(0)
                           : hook_.bias(reach, reach + offset, head);
    };
    const Window shown = has_buckets() ? Window{.first = head_.index, .count = 1} : some_heads();
    for (Head head{shown.first, head_.count, head_.causal}; head.index < shown.end(); ++head.index) {
      std::vector<Coord> points;
      for (int offset = -reach; offset <= ahead; ++offset) {
        const double y = height(offset, head);
        if (!fits_float(y) || is_too_far(query_ + offset)) continue;
        points.push_back({static_cast<double>(offset), y});
        range = {std::min(range.low, y), std::max(range.high, y)};
      }
      const bool is_chosen = head.index == head_.index;
      parts.push_back(curve(points)
                          .id("rule", head.index)
                          .role(is_chosen ? Role::position : Role::muted)
                          .sized(is_chosen ? 2.6F : 1)
                          .opacity(is_chosen ? 1 : 0.45F));
    }
    const int offset = key_ - query_;
    if (std::abs(offset) <= reach)
      parts.push_back(dot({static_cast<double>(offset), height(offset, head_)})
                          .id("rule.key")
                          .role(Role::key)
                          .tag(words_[key_]));
    if (range.low == range.high) range = {-1, 1};
    const PlaneAxis offsets{.range = {-1.0 * reach, 1.0 * ahead}, .ticks = true, .title = msg("axis.offset")};
    const Text title = msg(has_buckets() ? "encodings.buckets.caption" : "encodings.by_offset");
    const Mark chart = plane(offsets, {.range = range, .ticks = true}, parts).sized(540, 116);
    return column({heading(title).aligned(Align::left), chart}).spaced(0, 4).at_least(280);
  }

  const Spec& spec_;
  NoBias no_bias_;
  const BiasHook& hook_;
  const Words& words_;
  Head head_;
  int count_;
  int query_;
  int key_;
  Window window_;
  std::vector<float> biases_;  // for each key; NaN where it is masked
  std::vector<double> weights_;
  float limit_ = 1;
};

}  // namespace

Figure arcs_picture(const Scene& scene, const Spec& spec, const Words& words, Head head) {
  return ArcsPicture(scene, spec, words, head).figure();
}

}  // namespace poslab
