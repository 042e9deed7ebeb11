#include "labs/start/picture.h"

#include <algorithm>

#include "labs/shared/pictures.h"
#include "labs/shared/vivid_limit.h"
#include "labs/start/switch_mark.h"

namespace poslab {
namespace {

using namespace marks;

using SentenceTokens = std::array<std::vector<int>, 2>;

// Words are numbered through both sentences. One that is carried out of its own stops at the end of it.
SentenceTokens with_word_moved(SentenceTokens tokens, int from, int to) {
  const auto first_count = static_cast<int>(tokens[0].size());
  const int start = from < first_count ? 0 : first_count;
  std::vector<int>& sentence = tokens.at(from < first_count ? 0 : 1);
  to = std::clamp(to - start, 0, static_cast<int>(sentence.size()) - 1);
  const int word = sentence[from - start];
  sentence.erase(sentence.begin() + from - start);
  sentence.insert(sentence.begin() + to, word);
  return tokens;
}

// In both sentences, so that they keep the same words. If `other` is there already, the two trade places.
SentenceTokens with_word_replaced(SentenceTokens tokens, int word, int other) {
  for (std::vector<int>& sentence : tokens) {
    for (int& token : sentence) {
      if (token == word || token == other) token = token == word ? other : word;
    }
  }
  return tokens;
}

class StartPicture {
 public:
  StartPicture(const Scene& scene, const TwoSentences& both)
      : both_(both),
        task_(*both.task),
        tokens_(both.tokens()),
        limit_(vivid_limit(both.embeddings)),
        few_(std::max(count(0), count(1)) <= 4) {
    if (!scene.text("word").empty() && scene.count("word") < count(0) + count(1))
      tapped_ = scene.count("word");
  }

  Diagram whole() const {
    const Mark wide = column({side_by_side({sentence_panel(0, false), sentence_panel(1, false)}), choices(),
                              positions_switch(), models()})
                          .spaced(0, 14)
                          .at_least(few_ ? 640 : 860);
    // The other words come right under the one that was tapped.
    const bool in_first = tapped_ && *tapped_ < count(0);
    const Mark narrow =
        column({sentence_panel(0, true), in_first ? choices() : Mark(), sentence_panel(1, true),
                in_first ? Mark() : choices(), positions_switch(), models()})
            .spaced(0, 8);
    return {.root = either({wide, narrow}), .about = about(), .move = [both = both_](int from, int to) {
              return both.writing(with_word_moved(both.tokens(), from, to));
            }};
  }

 private:
  int count(int s) const { return static_cast<int>(tokens_.at(s).size()); }
  int number_of(int s, int t) const { return s * count(0) + t; }
  int tapped_token() const {
    return *tapped_ < count(0) ? tokens_[0][*tapped_] : tokens_[1][*tapped_ - count(0)];
  }

  // By the word and not by its place, so that the mark travels with the word.
  std::string id_of(const char* name, int s, int t) const {
    const std::vector<int>& tokens = tokens_.at(s);
    const auto repeat = std::count(tokens.begin(), tokens.begin() + t, tokens[t]);
    return mark_id(mark_id(mark_id(name, s), tokens[t]), static_cast<int>(repeat));
  }

  // The place of the word whose attention is drawn: the one that was tapped, or else the verb or "not".
  int query(int s) const {
    const std::vector<int>& tokens = tokens_.at(s);
    const auto is_query = [&](int token) {
      return tapped_ ? token == tapped_token() : std::ranges::count(task_.pivots, token) > 0;
    };
    const auto found = std::ranges::find_if(tokens, is_query);
    return found == tokens.end() ? count(s) / 2 : static_cast<int>(found - tokens.begin());
  }

  Marks arcs(int s, float height) const {
    const Reading& reading = both_.readings.at(s);
    const Words words = task_.spelled(reading.tokens);
    const int from = query(s);
    Marks all;
    for (int key = 0; key < count(s) && both_.trained; ++key) {
      if (key == from) continue;
      double weight = 0;
      for (const Matrix& head : reading.weights)
        weight += head(from, key) / static_cast<double>(reading.weights.size());
      all.push_back(arc(id_of("word", s, from), id_of("word", s, key), weight)
                        .id(id_of("weight", s, key))
                        .sized(0, height)
                        .note(msg("start.weight", words[from], words[key], whole_percent(weight))));
    }
    return all;
  }

  // A word, its vector, and the code of its place.
  Marks lane(int s, int t, bool compact) const {
    const int word = tokens_.at(s)[t];
    const int number = number_of(s, t);
    const auto vector_strip = [&](std::span<const float> numbers, float limit) {
      return strip(numbers, limit, few_ ? 8 : 4)
          .sized(few_ ? 112 : 50, compact ? 18 : 24)
          .at_least(few_ ? 56 : 34);
    };
    Mark chip = token(task_.vocabulary[word]).id(id_of("word", s, t)).sorts(number);
    chip.note(msg("start.word", task_.vocabulary[word], t))
        .on_press({{"word", tapped_ == number ? "" : std::to_string(number)}});
    if (tapped_ && word == tapped_token()) chip.role(Role::accent);
    if (few_) chip.large().sized(112, compact ? 36 : 46);
    if (!few_ && compact) chip.small();
    return {chip, vector_strip(both_.embeddings.row(word), limit_).id(id_of("vector", s, t)),
            vector_strip(both_.codes.row(t), 1)
                .id(mark_id("code", s), t)
                .role(both_.has_positions ? Role::position : Role::muted)
                .opacity(both_.has_positions ? 1 : 0.3F)};
  }

  Mark words(int s, bool compact) const {
    const float rise = compact ? 22 : 40;
    Mark word_name = heading(msg("start.vector")).explains("vector").aligned(Align::left);
    Mark code_name = heading(msg(both_.has_positions ? "start.code" : "start.no_code")).aligned(Align::left);
    code_name.role(both_.has_positions ? Role::position : Role::muted).explains("code").sized(76);
    std::vector<Marks> lanes;
    Marks stacks;
    for (int t = 0; t < count(s); ++t) {
      lanes.push_back(lane(s, t, compact));
      stacks.push_back(column(lanes.back()).spaced(0, 3));
      lanes.back().insert(lanes.back().begin(), gap(0, rise));
    }
    const auto in_line = [&] {
      return transposed_grid(lanes).spaced(few_ ? 16 : 5, compact ? 3 : 6).links(arcs(s, rise));
    };
    const Mark key = row({word_name, code_name}).spaced(6, 0);
    const Mark bare = column({in_line(), key}).spaced(0, 2);
    lanes.insert(
        lanes.begin(),
        {heading(msg("start.attention")).role(Role::weight).explains("attention").aligned(Align::left),
         {},
         word_name,
         code_name});
    return either({in_line(), bare, column({wrapping(stacks).spaced(5, 8), key}).spaced(0, 2)});
  }

  Text question(int s) const {
    if (!task_.answers_are_words) return msg("start.question.review");
    const std::vector<int>& verbs = task_.kinds[1];
    const std::vector<int>& participles = task_.kinds[2];
    for (size_t v = 0; v < verbs.size(); ++v) {
      if (std::ranges::count(tokens_.at(s), verbs[v]) + std::ranges::count(tokens_.at(s), participles[v]) > 0)
        return msg("start.question.verb", task_.vocabulary[participles[v]]);
    }
    return msg("start.question.any");
  }

  // The likeliest, in the order of the vocabulary, so that they keep their rows while the words move.
  std::vector<int> shown_answers(int s) const {
    constexpr size_t most = 3;
    const std::vector<float>& chances = both_.readings.at(s).chances;
    std::vector<int> answers = task_.candidates(tokens_.at(s));
    while (answers.size() > most)
      answers.erase(std::ranges::min_element(answers, {}, [&](int answer) { return chances[answer]; }));
    return answers;
  }

  // Whether it is right, where the grammar can tell.
  Mark judgement(int s) const {
    const Twins* twins = task_.twins_of(tokens_.at(s));
    if (!both_.trained) return label("…").small().role(Role::muted);
    if (!twins) return label(msg("start.strange")).small().role(Role::muted).note(msg("start.strange.note"));
    constexpr float toss_up = 0.55F;
    if (std::ranges::max(both_.readings.at(s).chances) < toss_up)
      return label(msg("start.undecided")).small().role(Role::muted);
    const bool is_right = both_.readings.at(s).answer() == task_.answer_to(tokens_.at(s));
    return row({verdict(is_right).id("right", s), label(msg(is_right ? "start.right" : "start.wrong"))
                                                      .small()
                                                      .role(is_right ? Role::good : Role::bad)})
        .spaced(4, 0)
        .note(msg(twins->held_out ? "start.unseen" : "start.seen"));
  }

  Mark answers(int s, bool compact) const {
    const Reading& reading = both_.readings.at(s);
    std::vector<Marks> rows;
    for (const int answer : shown_answers(s)) {
      const double chance = both_.trained ? reading.chances[answer] : 0;
      Mark figure = label(both_.trained ? whole_percent(chance) : "…").sized(50).aligned(Align::right);
      if (both_.trained && answer == reading.answer()) figure.bold();
      rows.push_back({label(task_.answers[answer]).sized(62).aligned(Align::left),
                      bar(chance)
                          .id(mark_id("chance", s), answer)
                          .role(Role::accent)
                          .sized(84, compact ? 14 : 22)
                          .grows(),
                      figure});
    }
    const Mark asked = row({label(question(s)).bold(), gap(0, 1).grows(), judgement(s)});
    return column({asked, grid(rows).spaced(8, compact ? 0 : 8)}).spaced(0, compact ? 2 : 8);
  }

  Mark sentence_panel(int s, bool compact) const {
    return panel(column({words(s, compact), answers(s, compact)}).spaced(0, compact ? 6 : 18))
        .spaced(compact ? 12 : 22, compact ? 8 : 16)
        .grows();
  }

  // The words that may stand in for the one that was tapped.
  Mark choices() const {
    if (!tapped_) return {};
    const int word = tapped_token();
    const auto kind = std::ranges::find_if(
        task_.kinds, [&](const auto& words) { return std::ranges::count(words, word) > 0; });
    if (kind == task_.kinds.end())
      return label(msg("start.no_choices", task_.vocabulary[word])).small().role(Role::muted);
    Marks chips = {heading(msg("start.choices", task_.vocabulary[word]))};
    for (const int other : *kind) {
      if (other == word) continue;
      Fields change = both_.writing(with_word_replaced(tokens_, word, other));
      change.emplace_back("word", std::to_string(*tapped_));
      chips.push_back(token(task_.vocabulary[other]).id("choice", other).on_press(change));
    }
    return wrapping(chips).spaced(6, 6);
  }

  Mark positions_switch() const {
    const Text state = msg(both_.has_positions ? "start.on" : "start.off");
    return row({switch_mark(both_.has_positions).id("switch").role(Role::position),
                label(state).large().bold().sized(130).aligned(Align::left)})
        .spaced(12, 0)
        .on_press({{"positions", both_.has_positions ? "false" : "true"}, {"trained", "with"}});
  }

  // Each with its score on the sentences that it never saw.
  Mark models() const {
    const auto card = [&](bool second, std::optional<double> score) {
      const Text name = msg(second ? "start.model.without" : "start.model.with");
      const char* scored =
          second || both_.has_positions || both_.second_model ? "start.score" : "start.score.off";
      Mark result = label(score ? msg(scored, whole_percent(*score)) : "…").small().role(Role::muted);
      if (score)
        result.id("score", second ? 1 : 0).value(*score).note(msg("start.score.note", both_.held_out));
      const bool chosen = second == both_.second_model;
      Mark whole =
          block(column({label(name).small().bold().role(chosen ? Role::accent : Role::plain), result})
                    .spaced(0, 0));
      if (chosen) whole.role(Role::accent);
      return whole.sized(330).at_least(150).on_press({{"trained", second ? "without" : "with"}});
    };
    const bool switched_off = !both_.has_positions && !both_.second_model;
    return side_by_side({card(false, switched_off ? both_.positions_removed : both_.with_positions),
                         card(true, both_.trained_without)})
        .spaced(8, 8);
  }

  Text about() const {
    std::vector<Text> parts = {msg("start.about")};
    for (const Reading& reading : both_.readings) {
      if (!both_.trained) break;
      parts.push_back(msg("start.about.answer", task_.written(reading.tokens),
                          task_.answers[reading.answer()], whole_percent(reading.chances[reading.answer()])));
    }
    return sentences(parts);
  }

  const TwoSentences& both_;
  const WordTask& task_;
  SentenceTokens tokens_;
  float limit_;
  bool few_;                   // so few words that they are drawn large
  std::optional<int> tapped_;  // the number of a word
};

Text caption(const TwoSentences& both) {
  const auto& [first, second] = both.readings;
  if (!both.trained) return msg("start.caption.training");
  if (first.tokens == second.tokens) return msg("start.caption.same_order");
  if (!both.is_one_bag()) return msg("start.caption.other_words");
  if (both.second_model) return msg("start.caption.never");
  if (!both.has_positions) return msg("start.caption.off");
  return msg(first.answer() == second.answer() ? "start.caption.alike" : "start.caption.on");
}

}  // namespace

Figure start_picture(const Scene& scene, const TwoSentences& both) {
  Figure figure{.id = "picture",
                .title = msg("start.picture"),
                .caption = caption(both),
                .body = StartPicture(scene, both).whole()};
  for (const std::string& task : scene.find("task")->choices)
    figure.views.push_back({msg("start.example." + task), {{"task", task}}, task == scene.text("task")});
  return figure;
}

}  // namespace poslab
