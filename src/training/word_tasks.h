// Two tasks on sentences from a small grammar, in which the same words in another order have another answer.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"
#include "model/tokens.h"
#include "training/tasks.h"

namespace poslab {

inline constexpr int most_words = 12;  // of a sentence that the reader types

struct Sentence {
  std::vector<int> tokens;
  int answer = 0;
};

/// The same words in two orders, with different answers. A model that is blind to order gets at most one.
struct Twins {
  std::array<Sentence, 2> sentences;
  bool held_out = false;  // never trained on

  /// 0 or 1, if one of the two has these tokens.
  std::optional<int> which(const std::vector<int>& tokens) const;
};

/// `roles` asks who it is done to, and `sentiment` whether a review is positive.
struct WordTask {
  Words vocabulary;
  std::vector<Text> answers;
  bool answers_are_words = false;  // answer i is then token i
  /// Tokens that can stand in for one another. Those of `roles` are its nouns, verbs and participles.
  std::vector<std::vector<int>> kinds;
  std::vector<int> pivots;  // those on which the answer turns: the verbs, or "not"
  /// Every sentence of the grammar, by pattern. Those of a pattern are equally long, and its first are held
  /// out.
  std::vector<std::vector<Twins>> patterns;

  /// The pair that the labs open on.
  const Twins& example() const { return patterns[0][0]; }
  int longest() const;
  /// These two have nothing for a sentence that is not in the grammar.
  const Twins* twins_of(const std::vector<int>& tokens) const;
  std::optional<int> answer_to(const std::vector<int>& tokens) const;

  /// The answers that it may choose among: for `roles`, the nouns that the sentence has, if it has any.
  std::vector<int> candidates(std::span<const int> tokens) const;

  /// Chinese needs no spaces. Fails on a word that is not in the vocabulary, or on too many.
  std::vector<int> read(std::string_view text) const;
  Words spelled(const std::vector<int>& tokens) const;
  std::string written(const std::vector<int>& tokens) const { return untokenize(spelled(tokens)); }
};

const WordTask& word_task(std::string_view name, Lang lang);

/// They must be of one pattern.
Batch batch_of(const std::vector<const Twins*>& pairs);

/// The language whose vocabulary `text` is meant for, if it has any words.
std::optional<Lang> language_of(std::string_view text);

}  // namespace poslab
