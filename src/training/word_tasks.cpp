#include "training/word_tasks.h"

#include <algorithm>
#include <numeric>

#include "base/error.h"
#include "base/strings.h"
#include "base/unicode.h"
#include "training/vocabulary.h"

namespace poslab {

std::optional<int> Twins::which(const std::vector<int>& tokens) const {
  for (const int s : {0, 1}) {
    if (sentences.at(s).tokens == tokens) return s;
  }
  return {};
}

int WordTask::longest() const {
  size_t most = 0;
  for (const std::vector<Twins>& pattern : patterns)
    most = std::max(most, pattern[0].sentences[0].tokens.size());
  return static_cast<int>(most);
}

const Twins* WordTask::twins_of(const std::vector<int>& tokens) const {
  for (const std::vector<Twins>& pattern : patterns) {
    for (const Twins& twins : pattern) {
      if (twins.which(tokens)) return &twins;
    }
  }
  return nullptr;
}

std::optional<int> WordTask::answer_to(const std::vector<int>& tokens) const {
  const Twins* twins = twins_of(tokens);
  return twins ? std::optional(twins->sentences.at(*twins->which(tokens)).answer) : std::nullopt;
}

std::vector<int> WordTask::candidates(std::span<const int> tokens) const {
  std::vector<int> all(answers.size());
  std::iota(all.begin(), all.end(), 0);
  std::vector<int> present = all;
  std::erase_if(present, [&](int answer) { return std::ranges::count(tokens, answer) == 0; });
  return answers_are_words && !present.empty() ? present : all;
}

std::vector<int> WordTask::read(std::string_view text) const {
  constexpr int most_pieces = 4 * most_words;  // a Chinese word may come as several

  // As it is compared: without capitals, and with one kind of comma.
  Words plain;
  for (const std::string& word : vocabulary) plain.push_back(fold_case(to_half_width(word)));
  std::vector<int> tokens;
  const auto add = [&](std::string_view word) {
    const auto found = std::ranges::find(plain, word);
    if (found == plain.end()) fail("words.unknown", excerpt(word), listed(vocabulary));
    tokens.push_back(static_cast<int>(found - plain.begin()));
  };

  Words pieces;
  for (const std::string& piece : tokenize(fold_case(to_half_width(text)), most_pieces)) {
    const bool goes_on = !pieces.empty() && is_ideograph(first_codepoint(pieces.back())) &&
                         is_ideograph(first_codepoint(piece));
    (goes_on ? pieces.back() : pieces.emplace_back()) += piece;
  }
  if (pieces.size() > 1 && (pieces.back() == "." || pieces.back() == "。" || pieces.back() == "!"))
    pieces.pop_back();
  for (std::string_view piece : pieces) {
    while (!piece.empty()) {
      std::string_view word = is_ideograph(first_codepoint(piece)) ? known_prefix(piece, plain) : piece;
      if (word.empty()) word = unknown_prefix(piece, plain);
      add(word);
      piece.remove_prefix(word.size());
    }
  }
  if (std::ssize(tokens) > most_words) fail("error.too_many_tokens", tokens.size(), most_words);
  return tokens;
}

Words WordTask::spelled(const std::vector<int>& tokens) const {
  Words words;
  for (const int token : tokens) words.push_back(vocabulary[token]);
  return words;
}

Batch batch_of(const std::vector<const Twins*>& pairs) {
  Batch batch;
  for (const Twins* twins : pairs) {
    for (const Sentence& sentence : twins->sentences) {
      batch.tokens.insert(batch.tokens.end(), sentence.tokens.begin(), sentence.tokens.end());
      batch.targets.push_back(sentence.answer);
    }
  }
  return batch;
}

std::optional<Lang> language_of(std::string_view text) {
  if (trim(text).empty()) return {};
  while (!text.empty()) {
    if (is_ideograph(take_codepoint(text))) return Lang::zh;
  }
  return Lang::en;
}

}  // namespace poslab
