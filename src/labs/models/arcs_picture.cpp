#include <algorithm>

#include "base/numbers.h"
#include "labs/models/picture.h"
#include "labs/models/stages.h"
#include "labs/shared/pictures.h"
#include "pretrained/prediction.h"

namespace poslab {
namespace {

using namespace marks;

int strongest_key(const Matrix& weights, int query) { return top_indices(weights.row(query), 1)[0]; }

// A head that follows position is best described by where it looks, and not by the word that is there.
Text key_name(const Words& tokens, int query, int key) {
  if (key == query) return msg("models.picture.itself");
  if (key == query - 1) return msg("models.picture.previous");
  return key == query + 1 ? msg("models.picture.next") : msg("quoted", tokens[key]);
}

class ArcsPicture {
 public:
  ArcsPicture(const Scene& scene, const WatchedHead& watched, int query)
      : scene_(scene),
        watched_(watched),
        run_(watched.run),
        tokens_(run_.sentences[0].tokens),
        query_(query),
        window_(Window::around(query, static_cast<int>(tokens_.size()), 12)) {}

  Mark whole() const {
    const Mark wide = column({stage_panel(0), stage_panel(1)}).spaced(0, 8);
    const Mark narrow =
        column({mirrored(),
                side_by_side({answers(0, stage_name(scene_, 0)), answers(1, stage_name(scene_, 1))})})
            .spaced(0, 16);
    const Mark key = label(msg("models.picture.key", tokens_[query_])).small().role(Role::muted);
    const Mark pickers = wrapping({picker(true), picker(false)}).spaced(36, 6);
    return column(
               {either({column({pickers, wide, key}), column({narrow, pickers}).spaced(0, 14)}), left_out()})
        .spaced(0, 2);
  }

 private:
  static std::string id_in(const char* name, int stage, int t) { return mark_id(mark_id(name, stage), t); }
  float weight(int stage, int key) const { return run_.attention[stage](query_, key); }
  bool is_hidden(int key) const { return run_.kind == OutputKind::next_token && key > query_; }

  // How much of a head's attention goes to one fixed offset.
  float steadiness(int layer, int head) const {
    return std::ranges::max(run_.offset_weights[0].row(layer * run_.heads + head));
  }

  // The layers, each as strong as its steadiest head, or the heads of the chosen layer.
  Mark picker(bool of_layers) const {
    const int chosen = of_layers ? watched_.layer : watched_.head;
    const std::string link = of_layers ? "layer" : "head";
    const Window window = Window::around(chosen, of_layers ? run_.layers : run_.heads, 12);
    Marks cells;
    for (int i = window.first; i < window.end(); ++i) {
      float strength = of_layers ? 0 : steadiness(watched_.layer, i);
      for (int head = 0; of_layers && head < run_.heads; ++head)
        strength = std::max(strength, steadiness(i, head));
      cells.push_back(
          column({token(i).id(link, i).small().sized(28, 26).role(i == chosen ? Role::accent : Role::muted),
                  bar(strength).sized(24, 4).role(Role::position)})
              .spaced(0, 2)
              .focus(link, i)
              .note(msg("models.picture.steady." + link, i, whole_percent(strength))));
    }
    Mark title = heading(msg("param." + link)).sized(0, 26).reveals("heads");
    if (!of_layers) title.explains("head");
    return side_by_side({title, wrapping(cells).spaced(3, 4)}).spaced(10, 2).aligned(Align::left);
  }

  Mark word(int stage, int t) const {
    return token(tokens_[t])
        .id(id_in("word", stage, t))
        .role(t == query_ ? Role::query : Role::plain)
        .focus("query", t);
  }

  Mark weight_label(int stage, int t) const {
    if (is_hidden(t)) return label("–").small().role(Role::muted).note(msg("readout.future", query_, t));
    const Text share = whole_percent(weight(stage, t));
    Mark text = label(share)
                    .small()
                    .role(Role::weight)
                    .note(msg("models.picture.note", tokens_[query_], tokens_[t], share));
    return t == strongest_key(run_.attention[stage], query_) ? text.bold() : text;
  }

  Mark position_label(int stage, int t) const {
    if (stage == 1 && run_.positions.empty()) return label("×").small().role(Role::muted);
    return label(format_fixed(stage == 0 ? t : run_.positions[t])).small().role(Role::position);
  }

  Mark arcs(int stage) const {
    constexpr float rise = 80;
    Marks words = {{}};
    Marks weights = {heading(msg("models.picture.weight")).role(Role::weight).explains("weight")};
    Marks positions = {heading(msg("axis.position")).role(Role::position)};
    Marks links;
    for (int t = window_.first; t < window_.end(); ++t) {
      const std::string here = id_in("word", stage, t);
      words.push_back(word(stage, t).sized(0, 36));
      weights.push_back(weight_label(stage, t));
      positions.push_back(position_label(stage, t));
      if (!is_hidden(t))
        links.push_back(arc(id_in("word", stage, query_), here, weight(stage, t))
                            .id(id_in("arc", stage, t))
                            .sized(0, rise));
      if (t != query_)
        links.push_back(arc(here, id_in("word", stage, strongest_key(run_.attention[stage], t)))
                            .headed()
                            .sized(1.1F, 0.6F * rise)
                            .opacity(0.55F));
    }
    const Mark title = label(stage_name(scene_, stage)).bold().aligned(Align::left).reveals("attention");
    return column(
               {title, gap(0, rise), grid({words, weights, positions}).spaced(window_.count > 9 ? 6 : 28, 3)})
        .spaced(0, 0)
        .grows()
        .links(links);
  }

  Mark answers(int stage, const Text& title) const {
    Marks lines = {heading(title).reveals("prediction")};
    for (const auto& [question, answer, probability] : watched_.answers[stage]) {
      Marks parts = {label(question).small().role(Role::muted), label(answer).bold()};
      if (probability) parts.push_back(bar(*probability).sized(210, 6).role(Role::accent));
      lines.push_back(column(parts).spaced(0, 2));
    }
    return column({gap(210, 0), column(lines).spaced(0, 6)}).spaced(0, 0).aligned(Align::left).at_least(140);
  }

  Mark stage_panel(int stage) const {
    return panel(side_by_side({arcs(stage), answers(stage, msg("models.picture.says")).at_least(190)}))
        .spaced(16, 10);
  }

  // On a phone the sentence runs downwards, between the two runs.
  Mark mirrored() const {
    const auto source = [&](int stage, int t) {
      return t == query_ ? token(tokens_[t]).id("source", stage).small().role(Role::query).sized(52) : Mark();
    };
    std::vector<Marks> rows;
    Marks links;
    for (int t = window_.first; t < window_.end(); ++t) {
      Marks shares;
      for (const int stage : {0, 1}) {
        shares.push_back(weight_label(stage, t).id(id_in("share", stage, t)).sized(40).at_least(40));
        if (!is_hidden(t))
          links.push_back(
              flow(mark_id("source", stage), id_in("share", stage, t), weight(stage, t), Route::across)
                  .id(id_in("arc", stage, t)));
      }
      rows.push_back({source(0, t), gap(50, 0), shares[0], word(0, t).small().sized(0, 28), shares[1],
                      gap(50, 0), source(1, t)});
    }
    const Mark titles =
        row({label(stage_name(scene_, 0)).bold(), gap(12, 0).grows(), label(stage_name(scene_, 1)).bold()});
    return column({titles, grid(rows).spaced(2, 4)}).links(links);
  }

  Mark left_out() const {
    if (window_.is_whole()) return {};
    ByStage<double> outside = {};
    for (int t = 0; t < window_.total; ++t) {
      if (t >= window_.first && t < window_.end()) continue;
      for (const int stage : {0, 1}) outside[stage] += weight(stage, t);
    }
    return label(sentences(
                     {msg("picture.window", window_.first, window_.end() - 1, window_.total),
                      msg("models.picture.outside", whole_percent(outside[0]), whole_percent(outside[1]))}))
        .id("outside")
        .value(outside[0])
        .value(outside[1])
        .small()
        .role(Role::muted);
  }

  const Scene& scene_;
  const WatchedHead& watched_;
  const ModelRun& run_;
  const Words& tokens_;
  int query_;
  Window window_;
};

}  // namespace

Figure arcs_picture(const Scene& scene, const WatchedHead& watched) {
  const Words& tokens = watched.run.sentences[0].tokens;
  const ByStage<Matrix>& weights = watched.run.attention;
  const auto count = static_cast<int>(tokens.size());
  const auto query = static_cast<int>(std::min<int64_t>(scene.whole("query"), count - 1));
  const int key = strongest_key(weights[0], query);
  const Text fault = fault_name(scene);
  const Text caption = sentences(
      {msg("models.picture.caption", tokens[query], whole_percent(weights[0](query, key)),
           key_name(tokens, query, key)),
       fault.empty() ? Text()
                     : msg("models.picture.caption.after", fault, whole_percent(weights[1](query, key)))});
  constexpr float whole_run = 12;  // seconds
  return {.id = "picture",
          .title = msg("models.head_name", watched.layer, watched.head),
          .caption = caption,
          .body = Diagram{.root = ArcsPicture(scene, watched, query).whole(),
                          .about = sentences({msg("models.picture.about"), caption})},
          .player = Player{.key = "query",
                           .stops = counting(count),
                           .now = static_cast<double>(query),
                           .label = msg("models.picture.token", query, tokens[query]),
                           .seconds = std::clamp(whole_run / static_cast<float>(count), 0.3F, 1.2F)}};
}

}  // namespace poslab
