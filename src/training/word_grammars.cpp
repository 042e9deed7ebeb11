// The sentences of the tasks on words. A link names a model by its recipe, so their order must not change.
#include "base/strings.h"
#include "training/vocabulary.h"
#include "training/word_tasks.h"

namespace poslab {
namespace {

// A sentence and its twin. A digit stands for the word of that number.
struct Pattern {
  std::string_view first;
  std::string_view twin;
};

std::vector<int> tokens_in(WordTask& task, std::string_view words) {
  std::vector<int> tokens;
  for (const std::string_view word : split(words, ' ')) tokens.push_back(token_in(task.vocabulary, word));
  return tokens;
}

std::vector<int> add_kind(WordTask& task, std::string_view words) {
  return task.kinds.emplace_back(tokens_in(task, words));
}

std::vector<int> filled(WordTask& task, std::string_view pattern, const std::vector<int>& words) {
  std::vector<int> tokens;
  for (const std::string_view word : split(pattern, ' ')) {
    const bool is_slot = word[0] >= '0' && word[0] <= '9';
    tokens.push_back(is_slot ? words[word[0] - '0'] : token_in(task.vocabulary, word));
  }
  return tokens;
}

// A fifth of the combinations of words, spread evenly over each word, and the very first.
bool is_held_out(size_t first, size_t second, size_t third) { return (first + second + third) % 5 == 0; }

struct RolesGrammar {
  std::string_view nouns;
  std::string_view verbs;
  std::string_view participles;
  std::array<std::string_view, 4> patterns;  // 0 does it to 1, with the verb 2 or its participle 3
};

WordTask roles_task(const RolesGrammar& grammar) {
  WordTask task{.answers_are_words = true};
  const std::vector<int> nouns = add_kind(task, grammar.nouns);
  const std::vector<int> verbs = add_kind(task, grammar.verbs);
  const std::vector<int> participles = add_kind(task, grammar.participles);
  task.pivots = verbs;
  task.pivots.insert(task.pivots.end(), participles.begin(), participles.end());
  for (const int noun : nouns) task.answers.emplace_back(task.vocabulary[noun]);
  for (const std::string_view pattern : grammar.patterns) {
    std::vector<Twins> all;
    for (size_t v = 0; v < verbs.size(); ++v) {
      for (size_t a = 0; a < nouns.size(); ++a) {
        for (size_t b = a + 1; b < nouns.size(); ++b) {
          const auto sentence = [&](int doer, int done_to) {
            return Sentence{filled(task, pattern, {doer, done_to, verbs[v], participles[v]}), done_to};
          };
          all.push_back(
              {{sentence(nouns[a], nouns[b]), sentence(nouns[b], nouns[a])}, is_held_out(a, b - 1, v)});
        }
      }
    }
    task.patterns.push_back(std::move(all));
  }
  return task;
}

struct SentimentGrammar {
  std::string_view subjects;
  std::string_view praise;
  std::string_view blame;
  std::string_view negation;
  std::array<Pattern, 3> contrasts;  // of the subject 0, with the praise 1 and the blame 2; positive first
  Pattern reason;                    // the same, without praise
};

WordTask sentiment_task(const SentimentGrammar& grammar) {
  WordTask task{.answers = {msg("words.positive"), msg("words.negative")}};
  const std::vector<int> subjects = add_kind(task, grammar.subjects);
  const std::vector<int> praise = add_kind(task, grammar.praise);
  const std::vector<int> blame = add_kind(task, grammar.blame);
  task.pivots = tokens_in(task, grammar.negation);
  const auto add_pattern = [&](const Pattern& pattern, size_t praises) {
    std::vector<Twins> all;
    for (size_t s = 0; s < subjects.size(); ++s) {
      for (size_t p = 0; p < praises; ++p) {
        for (size_t b = 0; b < blame.size(); ++b) {
          const std::vector<int> words = {subjects[s], praise[p], blame[b]};
          all.push_back({{Sentence{filled(task, pattern.first, words), 0},
                          Sentence{filled(task, pattern.twin, words), 1}},
                         is_held_out(s, p, b)});
        }
      }
    }
    task.patterns.push_back(std::move(all));
  };
  for (const Pattern& pattern : grammar.contrasts) add_pattern(pattern, praise.size());
  add_pattern(grammar.reason, 1);
  return task;
}

constexpr RolesGrammar english_roles{
    .nouns = "dog man cat mouse fox girl boy wolf bird snake bear woman",
    .verbs = "bites chases sees catches",
    .participles = "bitten chased seen caught",
    .patterns = {"0 2 1", "the 0 2 the 1", "1 is 3 by 0", "the 1 is 3 by the 0"}};

constexpr RolesGrammar chinese_roles{.nouns = "猫 老鼠 狗 我 小明 你 狐狸 兔子 老虎 小红 猴子 熊",
                                     .verbs = "捉 咬 追 打",
                                     .participles = "捉 咬 追 打",
                                     .patterns = {"0 2 1", "0 2 了 1", "0 把 1 3 了", "1 被 0 3 了"}};

constexpr SentimentGrammar english_sentiment{
    .subjects = "film movie comedy drama",
    .praise = "good great fun moving clever fresh",
    .blame = "bad slow dull boring silly weak",
    .negation = "not",
    .contrasts = {{{"the 0 was 1 , not 2", "the 0 was 2 , not 1"},
                   {"the 0 was not 2 , 1", "the 0 was not 1 , 2"},
                   {"the 0 was not 2 , but 1", "the 0 was not 1 , but 2"}}},
    .reason = {"I do like this 0 because it is not 2", "I do not like this 0 because it is 2"}};

constexpr SentimentGrammar chinese_sentiment{
    .subjects = "电影 片子 动画 喜剧",
    .praise = "精彩 好看 有趣 感人 新颖 生动",
    .blame = "无聊 难看 拖沓 乏味 俗套 沉闷",
    .negation = "不",
    .contrasts = {{{"0 很 1 ， 不 2", "0 不 1 ， 很 2"},
                   {"0 不 2 ， 很 1", "0 很 2 ， 不 1"},
                   {"这部 0 不 2 ， 反而 1", "这部 0 不 1 ， 反而 2"}}},
    .reason = {"我 喜欢 这部 0 ， 因为 它 不 2", "我 不 喜欢 这部 0 ， 因为 它 2"}};

}  // namespace

const WordTask& word_task(std::string_view name, Lang lang) {
  static const std::array all = {roles_task(english_roles), roles_task(chinese_roles),
                                 sentiment_task(english_sentiment), sentiment_task(chinese_sentiment)};
  return all.at((name == "roles" ? 0 : 2) + (lang == Lang::zh ? 1 : 0));
}

}  // namespace poslab
