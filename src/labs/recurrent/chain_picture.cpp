// The RNN unrolled, and one word fading along it.
#include <algorithm>
#include <cmath>

#include "labs/recurrent/picture.h"

namespace poslab {
namespace {

using namespace marks;

// The sentence is read as it is, and again with other vectors in the place of one word. How far the states
// then differ is how much of that word they hold.
class ChainReading {
 public:
  ChainReading(const Scene& scene, const Words& words, int followed)
      : weights_(scene.whole("seed")),
        vectors_(embed(words, unrolled_dim, scene.whole("seed"))),
        followed_(followed) {
    std::vector<Tensor> inputs;
    for (int t = 0; t < vectors_.rows(); ++t) {
      Matrix batch(1 + stand_ins, unrolled_dim);
      if (t == followed)
        batch = Random(scene.whole("seed")).stream("stand-ins").normal(batch.rows(), unrolled_dim);
      for (int r = 0; r < (t == followed ? 1 : batch.rows()); ++r)
        std::ranges::copy(vectors_.row(t), batch.row(r).begin());
      inputs.push_back(tape_.constant(std::move(batch)));
    }
    states_ = RecurrentCell(weights_, "cell", cell_named(scene.text("cell")), unrolled_dim, unrolled_dim)
                  .unroll(tape_, inputs);
  }

  std::span<const float> vector(int t) const { return vectors_.row(t); }
  std::span<const float> state(int t) const { return states_[t].hidden->value.row(0); }
  /// As a share of what the state held just after the word.
  double left(int t) const { return spread(t) / spread(followed_); }
  /// It is never nothing, though float rounding may lose it.
  Text percent_left(int t) const { return whole_percent(std::max(left(t), 1e-9)); }

 private:
  static constexpr int stand_ins = 8;

  double spread(int t) const {
    double sum = 0;
    for (const Tensor part : {states_[t].hidden, states_[t].memory}) {
      for (int r = 1; part && r <= stand_ins; ++r) {
        for (int c = 0; c < unrolled_dim; ++c) {
          const double apart = part->value(r, c) - part->value(0, c);
          sum += apart * apart;
        }
      }
    }
    return std::sqrt(sum);
  }

  Weights weights_;
  Tape tape_;
  Matrix vectors_;  // tokens x dim
  int followed_;
  std::vector<CellState> states_;  // each (1 + stand_ins) x dim
};

struct ChainPicture {
  const Words& words;
  const ChainReading& reading;
  Window window;
  int followed;
  Text name;  // of that word, with its place if the sentence has it twice
  int read;

  float shown(int t) const { return from_step(read - 1, t); }

  Mark word(int t) const {
    return token(words[t])
        .id("word", t)
        .role(t == followed ? Role::accent : Role::plain)
        .focus("token", t)
        .note(msg("recurrent.chain.follow", words[t]));
  }

  Mark vector(int t) const { return strip(reading.vector(t), 2, 4).id("vector", t).opacity(shown(t)); }

  Mark cell(int t) const {
    Mark box = block(column({indexed("h", t + 1), state_strip(reading.state(t), window.count)}).spaced(0, 2));
    if (t == read - 1) box.role(Role::accent).reveals("unrolled");
    return box.id("state", t).opacity(shown(t)).note(msg("recurrent.chain.state", words[t]));
  }

  // A post of the band, whose width is what is left of the word.
  Mark post(int t, bool upright) const {
    if (t < followed) return {};
    const float share = std::min(1.0F, static_cast<float>(reading.left(t)));
    const float length = std::max(1.0F, share * (upright ? 150.0F : 64.0F));
    const Point size = upright ? Point{6, length} : Point{length, 5};
    return bar(1)
        .id("post", t)
        .sized(size.x, size.y)
        .at_least(size.x)
        .role(Role::accent)
        .opacity(t < read ? 1 : 0);
  }

  Mark share(int t) const {
    if (t < followed) return {};
    const Text percent = reading.percent_left(t);
    return label(percent)
        .id("left", t)
        .value(reading.left(t))
        .bold()
        .role(Role::accent)
        .opacity(t < read ? 1 : 0)
        .note(msg("recurrent.chain.left.note", name, words[t], percent));
  }

  Mark left_title() const {
    return heading(msg("recurrent.chain.left", name)).role(Role::accent).explains("trace");
  }

  Marks arrows(Route along) const {
    Marks links;
    for (int t = window.first; t < window.end(); ++t) {
      links.push_back(arrow(mark_id("word", t), mark_id("vector", t)).opacity(shown(t)));
      links.push_back(arrow(mark_id("vector", t), mark_id("state", t)).opacity(shown(t)));
      if (along == Route::down)
        links.back() = arrow(mark_id("word", t), mark_id("state", t)).opacity(shown(t));
      links.push_back(arrow(mark_id("state", t - 1), mark_id("state", t), along)
                          .sized(2.4F)
                          .role(Role::accent)
                          .opacity(shown(t)));
      links.push_back(funnel(mark_id("post", t - 1), mark_id("post", t), along).role(Role::accent));
    }
    return links;
  }

  // What the first cell that is drawn is handed.
  Mark handed() const { return indexed("h", window.first, Role::muted).id("state", window.first - 1); }

  Mark wide() const {
    const auto title = [](const char* name, const char* term) {
      return heading(msg(std::string("recurrent.chain.") + name)).explains(term);
    };
    std::vector<Marks> columns = {{title("words", "token"), title("vectors", "vector"),
                                   title("states", "state"), left_title().sized(92)},
                                  {{}, {}, handed(), gap(0, 150)}};
    for (int t = window.first; t < window.end(); ++t) {
      columns.push_back({word(t), vector(t), cell(t), column({post(t, true)}), share(t)});
    }
    return transposed_grid(columns)
        .spaced(window.count > 8 ? 26 : 44, 26)
        .at_least(130 + 74.0F * static_cast<float>(window.count))
        .links(arrows(Route::across));
  }

  Mark narrow() const {
    std::vector<Marks> rows = {{heading(msg("recurrent.chain.words")).explains("token"),
                                heading(msg("recurrent.chain.states")).explains("state"), left_title()}};
    for (int t = window.first; t < window.end(); ++t)
      rows.push_back({word(t), cell(t), post(t, false), share(t)});
    return grid(rows).spaced(22, 20).links(arrows(Route::down));
  }

  Mark rule(const std::string& kind) const {
    const Mark x = indexed("x", read);
    const Mark before = indexed("h", read - 1, Role::accent);
    const Mark step = kind == "rnn"
                          ? group({label("tanh"), brackets({variable("W"), x, label("+"), variable("U"),
                                                            before, label("+"), variable("b")})})
                          : group({label(msg("choice.cell." + kind)), brackets({x, label(","), before})});
    return panel(wrapping({formula({indexed("h", read, Role::accent), label("="), step}),
                           label(sentences({kind == "rnn" ? Text() : msg("recurrent.cell." + kind),
                                            msg("recurrent.chain.rule"), drawn_of(window, "words")}))
                               .small()
                               .role(Role::muted)})
                     .spaced(28, 4))
        .spaced(16, 8)
        .grows();
  }
};

}  // namespace

Figure chain_picture(const Scene& scene, const Words& words, int read) {
  constexpr int most = 10;
  const auto count = static_cast<int>(words.size());
  const int followed = std::min(scene.count("token"), count - 1);
  // A long sentence opens on the word that is followed, where there is something to see.
  if (scene.text("read").empty()) read = std::min(count, followed + most);
  const ChainReading reading(scene, words, followed);
  const bool repeats = std::ranges::count(words, words[followed]) > 1;
  const ChainPicture chain{.words = words,
                           .reading = reading,
                           .window = Window::around(read - most / 2, count, most),
                           .followed = followed,
                           .name = repeats ? msg("recurrent.chain.which", words[followed], followed + 1)
                                           : msg("quoted", words[followed]),
                           .read = read};
  const int now = read - 1;
  const Text fading =
      now > followed ? msg("recurrent.chain.fading", chain.name, reading.percent_left(now), read) : Text();
  return {
      .title = msg("choice.part.chain"),
      .caption = sentences({msg("recurrent.chain.caption"), fading}),
      .body = Diagram{.root = column({either({chain.wide(), chain.narrow()}), chain.rule(scene.text("cell"))})
                                  .spaced(0, 16),
                      .about = msg("recurrent.chain.about")},
      .player = word_player("read", count, read, msg("recurrent.chain.reading", read, count, words[now]))};
}

}  // namespace poslab
