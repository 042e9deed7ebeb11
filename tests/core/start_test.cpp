#include <set>

#include "pictures.h"
#include "short_jobs.h"

namespace poslab {

TEST_CASE("word tasks: twins have the same words and other answers, and a fifth are never trained on") {
  for (const char* name : {"roles", "sentiment"}) {
    for (const Lang lang : {Lang::en, Lang::zh}) {
      const WordTask& task = word_task(name, lang);
      std::set<std::vector<int>> distinct;
      double pairs = 0;
      double held_out = 0;
      bool are_twins = true;
      for (const std::vector<Twins>& pattern : task.patterns) {
        CHECK(pattern[0].held_out);
        CHECK(task.read(task.written(pattern[0].sentences[1].tokens)) == pattern[0].sentences[1].tokens);
        for (const Twins& twins : pattern) {
          const auto& [first, second] = twins.sentences;
          are_twins = are_twins && std::ranges::is_permutation(first.tokens, second.tokens) &&
                      first.answer != second.answer;
          distinct.insert({first.tokens, second.tokens});
          ++pairs;
          held_out += twins.held_out ? 1 : 0;
        }
      }
      CHECK(are_twins);
      CHECK(static_cast<double>(distinct.size()) == 2 * pairs);  // so none is both held out and trained on
      CHECK(std::abs(held_out / pairs - 0.2) < 0.01);
    }
  }
}

TEST_CASE("word tasks: the grammar's answers are a reader's, however the sentence is typed") {
  const auto answer = [](const char* name, const char* text) {
    const WordTask& task = word_task(name, language_of(text).value_or(Lang::en));
    return task.answers.at(task.answer_to(task.read(text)).value_or(-1)).in(Lang::en);
  };
  CHECK(answer("roles", " The DOG bites the man.") == "man");
  CHECK(answer("roles", "fox is chased by bear") == "fox");
  CHECK(answer("roles", "猫捉老鼠。") == "老鼠");
  CHECK(answer("roles", "我 打了 小明") == "小明");
  CHECK(answer("roles", "小明被我打了") == "小明");
  CHECK(answer("roles", "小明把我打了") == "我");
  CHECK(answer("sentiment", "the film was good, not bad") == "positive");
  CHECK(answer("sentiment", "the film was not good, but bad") == "negative");
  CHECK(answer("sentiment", "I do not like this film because it is slow") == "negative");
  CHECK(answer("sentiment", "电影不无聊,很精彩") == "positive");
  CHECK(refusal([&] { answer("roles", "dog bites zebra"); }) ==
        Contains("\"zebra\". It knows only: dog, man"));
  CHECK(refusal([&] { answer("roles", "猫吃掉老鼠"); }) == Contains("\"吃掉\""));
}

TEST_CASE("start: the bars are the model's own, and are equal for twins exactly when it has no positions") {
  ShortJobs jobs;
  const auto chances = [&](const std::string& keys) {
    const Report report = jobs.report(catalog().scene(read_link("lab=start" + keys)));
    return std::pair(mark_in(report, "chance.0.1").values[0], mark_in(report, "chance.1.1").values[0]);
  };
  const TransformerRequest request = TransformerRequest::from({{"task", "roles"}, {"steps", "1"}});
  const auto run = transformer_run(request, TableStore());
  JobState<TrainingResult> state;
  while (!state.done) run->step(state);
  const TransformerRecipe recipe = TransformerRecipe::from(request);
  Tape tape(false);
  const Matrix logits =
      recipe.model(state.result.weights)
          ->forward(tape, recipe.words->read("dog bites man"), {.positions = Positions::consecutive(3)})
          ->value;

  const auto [first, second] = chances("");
  CHECK(first == Approx(1 / (1 + std::exp(logits(0, 0) - logits(0, 1)))));  // "man" against "dog"
  CHECK(std::abs(first - second) > 1e-3);
  for (const char* blind : {"&positions=false", "&trained=without"}) {
    const auto [one, other] = chances(blind);
    CHECK(std::abs(one - other) < 1e-6);
  }
}

TEST_CASE("start: words are dragged within their sentence, and replaced in both") {
  ShortJobs jobs;
  const Report report = jobs.report(catalog().scene(read_link("lab=start&word=0")));
  CHECK(picture(report).move(0, 2) == Fields{{"text", "bites man dog"}, {"second", "man bites dog"}});
  CHECK(picture(report).move(5, 0) == Fields{{"text", "dog bites man"}, {"second", "dog man bites"}});
  CHECK(mark_in(report, "choice.2").change ==
        Fields{{"text", "cat bites man"}, {"second", "man bites cat"}, {"word", "0"}});
  CHECK(layout_faults(report, Lang::en) == "");
}

}  // namespace poslab
