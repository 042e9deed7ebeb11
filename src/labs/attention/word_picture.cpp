#include <algorithm>

#include "labs/attention/picture.h"
#include "labs/attention/word_marks.h"

namespace poslab {
namespace {

using namespace marks;

class WordPicture : public WordMarks {
 public:
  using WordMarks::WordMarks;

  Mark whole() const {
    const std::span<const float> all = trace_.weights.row(query_);
    const auto strongest = static_cast<int>(std::ranges::max_element(all) - all.begin());
    const std::string share = mark_id("share", strongest);
    const Mark made = label(msg("attention.picture.made")).small().role(Role::muted).sized(300);
    const Mark worked = arithmetic(strongest);
    return column({either({wide(), narrow()}), window_.remark(),
                   either({row({made, worked}).at_least(760), column({worked, made})})})
        .spaced(0, 12)
        .links({backdrop(share, share).id("worked").role(Role::weight).opacity(shown(weights))});
  }

 private:
  Mark result() const {
    return strip(trace_.output.row(query_), head_limit_, 4)
        .id("output")
        .role(Role::accent)
        .sized(88, height_ + 8)
        .reveals("output");
  }

  Mark result_title() const {
    return heading(msg("attention.picture.output", word(query_))).role(Role::accent);
  }

  // Where each kind of scheme enters. The scene's own are in the colour of positions.
  Mark entry(const std::string& hook, bool is_used) const {
    std::string name = hook;
    if (hook == "bias" && has_offsets()) name = sentence_.adds_to_values() ? "offsets_and_values" : "offsets";
    return label(msg("attention.picture.enters." + name))
        .id("enters." + hook)
        .small()
        .role(is_used ? Role::position : Role::muted);
  }

  Marks value_flows(std::string_view end) const {
    Marks flows;
    for (int t = window_.first; t < window_.end(); ++t) {
      flows.push_back(
          flow(mark_id("value", t), end, weight(t), Route::across).id("gather", t).opacity(shown(output)));
    }
    return flows;
  }

  Mark wide() const {
    std::vector<Marks> rows = {
        {title("words", Role::muted, vectors).explains("token"),
         title("vectors", Role::muted, vectors).explains("vector"),
         title("positions", adds_codes() ? Role::position : Role::muted, positions).explains("code"),
         title("query", Role::query, scores).explains("query"),
         gap(26, 0),
         title("keys", Role::key, scores).explains("key"),
         title("scores", Role::muted, scores).explains("score"),
         bias_title(),
         title("weights", Role::weight, weights).explains("weight"),
         {},
         values_title(),
         gap(30, 0),
         result_title().opacity(shown(output))}};
    const std::string input = adds_codes() ? "code" : "vector";
    Marks links = {backdrop(mark_id("word", query_), mark_id(input, query_)).id("followed"),
                   arrow(mark_id(input, query_), "query").role(Role::query).opacity(shown(scores))};
    for (int t = window_.first; t < window_.end(); ++t) {
      const bool followed = t == query_;
      rows.push_back({word_of(t),
                      vector_of(t),
                      code_of(t),
                      followed ? query_of() : Mark(),
                      {},
                      key_of(t),
                      score_of(t),
                      bias_of(t),
                      weight_of(t),
                      is_hidden(t) ? Mark() : label("×").role(Role::muted).opacity(shown(values)),
                      value_of(t),
                      {},
                      followed ? result().opacity(shown(output)) : Mark()});
      links.push_back(arrow(mark_id("word", t), mark_id("vector", t)));
      links.push_back(arrow(mark_id("offer", t), mark_id("score", t)).opacity(shown(scores)));
      links.push_back(arrow(mark_id(adds_to_scores() ? "bias" : "score", t), mark_id("weight", t))
                          .opacity(shown(weights)));
      if (!followed)
        links.push_back(
            guide(mark_id(input, t), mark_id("key", t)).role(Role::key).opacity(0.35F * shown(scores)));
      if (!is_hidden(t))
        links.push_back(
            flow("asking", mark_id("key", t), {}, Route::across).role(Role::query).opacity(shown(scores)));
    }
    // The notes are wider than the columns that they point at, so they stand in a row of their own.
    rows.push_back({{},
                    {},
                    gap(1, 1).id("tip.table"),
                    {},
                    {},
                    gap(1, 1).id("tip.rotation"),
                    gap(1, 1).id(adds_to_scores() ? "" : "tip.bias"),
                    gap(1, 1).id(adds_to_scores() ? "tip.bias" : "")});
    const auto pointer = [&](const std::string& hook, bool is_used) {
      links.push_back(flow("enters." + hook, "tip." + hook, {}, Route::down)
                          .headed()
                          .role(is_used ? Role::position : Role::muted));
      return entry(hook, is_used);
    };
    const Encoding& encoding = sentence_.spec.encoding();
    const Mark entries =
        row({pointer("table", adds_codes()), pointer("rotation", encoding.rotation != nullptr),
             pointer("bias", adds_to_scores()), gap(110, 0)})
            .spaced(40, 0);
    return column({grid(rows).spaced(18, window_.count <= 6 ? 11 : 6), entries})
        .spaced(0, window_.count <= 6 ? 30 : 22)
        .at_least(760)
        .links(links)
        .links(value_flows("output"));
  }

  // The word's own path stands above, and leads to its query, which stands over the keys that it meets.
  Mark narrow() const {
    const Mark path = grid(
        {{title("words", Role::muted, vectors).explains("token"),
          title("vectors", Role::muted, vectors).explains("vector"),
          adds_codes() ? title("positions", Role::position, positions).explains("code") : Mark()},
         {token(word(query_)).id("followed.word").role(Role::accent), vector_of(query_), code_of(query_)}});
    std::vector<Marks> rows = {{title("query", Role::query, scores).explains("query"), query_of()},
                               {gap(0, 8)},
                               {{},
                                title("keys", Role::key, scores).id("keys").explains("key"),
                                bias_title(),
                                title("weights", Role::weight, weights).explains("weight"),
                                values_title()}};
    for (int t = window_.first; t < window_.end(); ++t)
      rows.push_back({word_of(t), key_of(t), bias_of(t), weight_of(t), value_of(t)});
    const auto into_query = [&](const char* from) {
      return flow(mark_id(from, query_), "query", {}, Route::down)
          .headed()
          .role(Role::query)
          .opacity(shown(scores));
    };
    const Marks links = {arrow("followed.word", mark_id("vector", query_)), into_query("vector"),
                         adds_codes() ? into_query("code") : Mark(),
                         arrow("asking", "keys", Route::down).role(Role::query).opacity(shown(scores)),
                         arrow("sum", "output", Route::down).role(Role::weight).opacity(shown(output))};
    const Encoding& encoding = sentence_.spec.encoding();
    const Mark sum = label("Σ").large().id("sum").role(Role::weight).opacity(shown(output));
    return column({path, gap(0, 14), row({grid(rows).spaced(8, 5), sum}).spaced(54, 0),
                   row({result_title(), result()}).aligned(Align::right).opacity(shown(output)),
                   encoding.rotation ? entry("rotation", true) : Mark(),
                   adds_to_scores() ? entry("bias", true) : Mark()})
        .links(links)
        .links(value_flows("sum"));
  }

  Mark arithmetic(int key) const {
    const Mark product = group({variable("q").role(Role::query), label("·"), variable("k").role(Role::key)});
    Marks score = {fraction(product, root(variable("d")))};
    if (has_offsets())
      score.insert(score.end(),
                   {label("+"), label(msg("attention.picture.offset_terms")).role(Role::position)});
    if (sentence_.spec.bias()) score.insert(score.end(), {label("+"), variable("b").role(Role::position)});
    return panel(formula({label(msg("attention.picture.formula", word(query_), word(key), key)), label("="),
                          group({label("softmax").explains("softmax"), brackets(score)}),
                          group({label("="), number_label(weight(key)).id("strongest").role(Role::weight)})}))
        .spaced(16, 4)
        .grows()
        .opacity(shown(weights))
        .reveals("weights");
  }
};

}  // namespace

Figure word_picture(const Scene& scene, const TracedSentence& sentence) {
  const int query = sentence.followed_in(scene);
  const std::string& word = sentence.tokens[query];
  std::vector<Text> steps;
  for (const char* step : {"vectors", "positions", "scores", "weights", "values", "output"})
    steps.push_back(msg(std::string("attention.picture.step.") + step, word));
  if (!sentence.spec.table()) steps[WordPicture::positions] = msg("attention.picture.step.no_codes");
  const Player player = step_player(scene, steps);
  Text caption =
      msg(sentence.attention.mask.causal ? "attention.picture.caption.causal" : "attention.picture.caption",
          word);
  if (const int64_t window = sentence.spec.encoding().window; window > 0)
    caption = msg(sentence.attention.mask.causal ? "window.word.causal" : "window.word", word, window);
  if (sentence.spec.bias() || sentence.spec.encoding().offsets)
    caption = sentences({caption, msg("attention.picture.caption.biased")});
  return {.id = "picture",
          .title = msg("attention.picture", word),
          .caption = caption,
          .body = Diagram{.root = WordPicture(sentence, query, static_cast<int>(player.now)).whole(),
                          .about = msg("attention.picture.about", word, sentence.words)},
          .player = player};
}

}  // namespace poslab
