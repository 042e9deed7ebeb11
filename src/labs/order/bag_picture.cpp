#include <algorithm>

#include "base/numbers.h"
#include "labs/order/bag.h"
#include "labs/order/picture.h"
#include "labs/order/pooled_outputs.h"
#include "labs/shared/pictures.h"
#include "labs/shared/vivid_limit.h"
#include "scene/spec_name.h"

namespace poslab {
namespace {

using namespace marks;

// Sentence 0 is the reader's, and sentence 1 the one whose words are dragged.
class BagPicture {
 public:
  enum Step : uint8_t { vectors, attending, bags, means };

  BagPicture(const Scene& scene, const TwoOrders& both, int moment)
      : both_(both),
        spec_(scene.spec()),
        moment_(moment),
        followed_(std::min(scene.count("token"), both.first.count() - 1)),
        partners_(equal_outputs(both)),
        few_(std::max(both.first.count(), both.second.count()) <= 4),
        whole_block_(scene.text("through") == "block"),
        output_limit_(vivid_limit(both.first.pass.output)) {}

  Diagram whole() const {
    const std::array panels = {sentence_panel(0), sentence_panel(1)};
    const Mark first_bag = one_bag() ? bag(0, {contents(0), contents(1)}) : bag(0, {contents(0)});
    const Mark second_bag = one_bag() ? Mark() : bag(1, {contents(1)});
    const Mark pooled = pooled_outputs(both_).opacity(shown(means));
    const Mark said = bag_verdict();
    const std::string second_end = mark_id("bag", one_bag() ? 0 : 1);

    // Equal wings keep the one bag in the middle.
    const auto wing = [](const Mark& content) { return column({gap(340, 0), content}); };
    Mark below = one_bag() ? row({wing(said), first_bag, wing(pooled)})
                           : row({first_bag, column({said, pooled}).spaced(0, 10), second_bag});
    const Mark wide =
        column({side_by_side({panels[0], panels[1]}), gap(0, 20), below.spaced(48, 8)})
            .at_least(few_ ? 620 : 780)
            .links({fall("sentence.0", "bag.0").headed(), fall("sentence.1", second_end).headed()});
    // The first sentence's way to its bag leads past the second.
    const auto bend = [](const char* name) {
      return row({gap(8, 1).id(name).at_least(8), gap(0, 1).grows()});
    };
    const Mark narrow =
        column({panels[0], bend("bend.0"), row({gap(10, 0).at_least(10), panels[1]}).spaced(6, 0),
                bend("bend.1"), gap(0, 40), row({first_bag, second_bag}), gap(0, 10), said, gap(0, 10),
                pooled})
            .spaced(0, 2)
            .links({fall("bend.0", "bend.1"), fall("bend.1", "bag.0").headed(),
                    fall("sentence.1", second_end).headed()});
    const Mark remarks = wrapping({label(msg("order.bag.cells")).small().role(Role::muted),
                                   window(window(0).is_whole() ? 1 : 0).remark()});
    return {.root = column({either({wide, narrow}), remarks}).spaced(0, 6),
            .about = msg("order.bag.about"),
            .move = token_mover(both_, window(1).first)};
  }

  Text caption() const {
    if (!both_.matching.is_reordering()) return msg("order.bag.other_words");
    if (std::ranges::equal(both_.first.tokens, both_.second.tokens, same_word))
      return msg("order.finding.same_order");
    const bool encoded = spec_.table() || spec_.encoding().acts_in_attention();
    if (one_bag()) return encoded ? msg("order.bag.still_blind", short_name(spec_)) : msg("order.bag.blind");
    return msg("order.bag.noticed", position_sources(spec_, both_));
  }

 private:
  const OrderedSentence& sentence(int s) const { return s == 0 ? both_.first : both_.second; }
  bool one_bag() const { return !partners_.empty(); }
  float shown(Step step) const { return from_step(moment_, step); }

  // Of the word with this id. It is past the end if the sentence lacks the word.
  int place_of(int s, int id) const {
    return static_cast<int>(std::ranges::find(sentence(s).ids, id) - sentence(s).ids.begin());
  }
  Window window(int s) const {
    return Window::around(place_of(s, followed_), sentence(s).count(), most_ordered_tokens);
  }

  // By the word and not by its place, so that the mark travels with the word.
  std::string id_of(const char* name, int s, int t) const {
    return mark_id(mark_id(name, s), sentence(s).ids[t]);
  }
  // Until the outputs fall, they bear the ids that they will have in the bag.
  std::string output_id(int s, int t) const { return id_of(moment_ < bags ? "held" : "output", s, t); }

  Mark vector_strip(const Matrix& all, int t, float limit) const {
    return strip(all.row(t), limit, few_ ? 8 : 4).sized(few_ ? 112 : 62, 26).at_least(few_ ? 44 : 36);
  }

  Mark fall(std::string_view from, std::string_view to) const {
    return flow(from, to, {}, Route::down).sized(2.2F).opacity(shown(bags));
  }

  // Into the followed word, and faintly into the others if they are few.
  Marks attention_flows(int s) const {
    const OrderedSentence& one = sentence(s);
    const Window drawn = window(s);
    Marks flows;
    for (int query = drawn.first; query < drawn.end(); ++query) {
      const bool followed = one.ids[query] == followed_;
      for (int key = drawn.first; key < drawn.end() && (followed || few_); ++key) {
        if (both_.attention.mask.hides(query, key) || spec_.encoding().is_too_far(query, key)) continue;
        const float weight = one.pass.heads[both_.head].weights(query, key);
        Mark line = flow(mark_id(mark_id("code", s), key), output_id(s, query), weight, Route::down)
                        .id(id_of("weight", s, query), one.ids[key])
                        .opacity(shown(attending) * (followed ? 1 : 0.16F));
        if (followed)
          line.note(
              msg("order.bag.weight", one.tokens[query], one.tokens[key], whole_percent(weight), both_.head));
        flows.push_back(line);
      }
    }
    return flows;
  }

  Mark sentence_panel(int s) const {
    const OrderedSentence& one = sentence(s);
    const Matrix codes = difference(one.pass.input, one.pass.embeddings);
    const float limit = std::max(vivid_limit(both_.first.pass.embeddings), vivid_limit(codes));
    const bool adds_codes = spec_.table() != nullptr;
    const Window drawn = window(s);
    std::vector<Marks> lanes;
    for (int t = drawn.first; t < drawn.end(); ++t) {
      const Role role = one.ids[t] == followed_ ? Role::accent : Role::plain;
      Mark word = token(one.tokens[t]).id(id_of("word", s, t)).role(role).focus("token", one.ids[t]);
      if (few_) word.large().sized(112, 42);
      if (s == 1) word.sorts(t - drawn.first);
      lanes.push_back({word, vector_strip(one.pass.embeddings, t, limit).id(id_of("vector", s, t)),
                       // A code belongs to the place, and stays there.
                       vector_strip(codes, t, limit)
                           .id(mark_id("code", s), t)
                           .role(adds_codes ? Role::position : Role::plain)
                           .opacity(adds_codes ? 1 : 0.45F),
                       gap(0, 46),
                       vector_strip(one.pass.output, t, output_limit_)
                           .id(output_id(s, t))
                           .role(role)
                           .opacity(shown(attending))});
    }
    const Mark bare = transposed_grid(lanes).spaced(few_ ? 18 : 4, 6);

    Mark mixing =
        heading(msg(whole_block_ ? "order.bag.block" : "order.bag.attention")).explains("attention");
    const Mark inside = spec_.encoding().acts_in_attention()
                            ? heading(msg("order.bag.plus", inside_attention(spec_))).role(Role::position)
                            : Mark();
    const char* lacking = inside ? "order.bag.no_codes" : "order.bag.no_positions";
    Mark outputs = heading(msg("order.bag.outputs")).opacity(shown(attending));
    if (s == 0) outputs.reveals("outputs");
    lanes.insert(
        lanes.begin(),
        {heading(msg("order.bag.tokens")).explains("token"),
         heading(msg("order.bag.vectors")).explains("vector"),
         heading(msg(adds_codes ? "order.bag.codes" : lacking))
             .role(adds_codes ? Role::position : Role::muted)
             .explains("code"),
         column({mixing.role(Role::weight), inside}).spaced(0, 0).opacity(shown(attending)), outputs});
    const Mark labelled = transposed_grid(lanes).spaced(few_ ? 18 : 4, 6);
    const Mark title = label(msg(s == 0 ? "order.first" : "order.second")).bold();
    return panel(column({title, either({labelled, bare})}))
        .id("sentence", s)
        .spaced(12, 12)
        .grows()
        .links(attention_flows(s));
  }

  // The places of the words in a bag. Where both have the same words, they lie alike, to be compared.
  int held_place(int s, int t) const {
    if (s == 0 || !both_.matching.is_reordering()) return t;
    return one_bag() ? partners_[t] : place_of(1, t);
  }

  // A heap, which is widest at the bottom.
  Mark contents(int s) const {
    const Window drawn = window(both_.matching.is_reordering() ? 0 : s);
    const int across = few_ ? 2 : 4;
    Marks layers;
    Marks layer;
    for (int i = drawn.first; i < drawn.end(); ++i) {
      const int t = held_place(s, i);
      Mark held = vector_strip(sentence(s).pass.output, t, output_limit_);
      if (moment_ >= bags) held.id(id_of("held", s, t));
      const Mark name =
          token(sentence(s).tokens[t]).small().sized(0, 20).opacity(one_bag() && s == 1 ? 0 : 1);
      layer.push_back(column({name, held}).spaced(0, 2));
      if ((drawn.end() - 1 - i) % across != 0) continue;
      layers.push_back(row(layer).spaced(8, 6));
      layer.clear();
    }
    return column(layers).spaced(0, 6).opacity(moment_ >= bags ? 1 : 0);
  }

  Mark bag(int s, const Marks& held) const {
    const bool parted = s == 1 && both_.matching.is_reordering();
    return bag_of(held)
        .id("bag", s)
        .role(parted ? Role::position : Role::muted)
        .opacity(std::max(0.4F, shown(bags)));
  }

  // Untrained outputs part by little beside their size, so what parts them has a scale of its own.
  Mark differences() const {
    Matrix apart = both_.first.pass.output;
    for (int t = 0; t < apart.rows(); ++t)
      add(both_.second.pass.output.view().row_block(held_place(1, t), 1), apart.view().row_block(t, 1), -1);
    const float limit = vivid_limit(apart);
    const Window drawn = window(0);
    Marks words;
    for (int t = drawn.first; t < drawn.end(); ++t) {
      const float most = one_bag() ? 0 : largest(apart.view().row_block(t, 1));
      // A strip of zeros would look as if it had not loaded.
      Mark change = one_bag() ? cell(0, 1, "0").bold().at_least(36) : vector_strip(apart, t, limit);
      change.id("apart", t)
          .sized(few_ ? 80 : 44, 26)
          .role(is_rounding(most, both_.size) ? Role::plain : Role::position)
          .note(msg("order.bag.apart.note", both_.first.tokens[t], format_number(most, 2)));
      words.push_back(
          column({change, token(both_.first.tokens[t]).small().sized(few_ ? 0 : 44, 20)}).spaced(0, 2));
    }
    return column({heading(msg(one_bag() ? "order.bag.apart.none" : "order.bag.apart")),
                   row(words).spaced(5, 4)})
        .spaced(0, 5);
  }

  Mark bag_verdict() const {
    return column({label(msg(one_bag() ? "order.bag.one" : "order.bag.two")).large().bold().explains("bag"),
                   both_.matching.is_reordering() ? differences() : Mark()})
        .spaced(0, 6)
        .opacity(shown(bags));
  }

  const TwoOrders& both_;
  Spec spec_;
  int moment_;
  int followed_;    // the id of a word
  Order partners_;  // see `equal_outputs`
  bool few_;        // so few words that they are drawn large
  bool whole_block_;
  float output_limit_;
};

}  // namespace

Figure bag_picture(const Scene& scene, const TwoOrders& both) {
  std::vector<Text> steps;
  for (const char* step : {"vectors", "attending", "bags", "means"})
    steps.push_back(msg(std::string("order.bag.step.") + step));
  Player player = step_player(scene, steps);
  player.seconds = 2;
  const BagPicture picture(scene, both, static_cast<int>(player.now));
  return {.id = "picture",
          .title = msg("order.bag"),
          .caption = picture.caption(),
          .body = picture.whole(),
          .player = player};
}

}  // namespace poslab
