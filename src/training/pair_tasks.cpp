#include "training/pair_tasks.h"

#include <algorithm>

#include "base/error.h"
#include "base/strings.h"
#include "base/unicode.h"
#include "training/grammar.h"
#include "training/vocabulary.h"

namespace poslab {
namespace {

class Letters final : public PairTask {
 public:
  explicit Letters(bool backwards) {
    reversed = backwards;
    for (char letter = 'a'; letter < 'a' + 20; ++letter) source_words.emplace_back(1, letter);
    target_words = source_words;
    longest = 12;
    steps = 1500;
    usual_tests = {2, 4, 6, 8, 10, 12, 14, 16};
  }

  Pairs training_batch(Random& random, int count) const override {
    return draw(random, count, 2 + random.below(longest - 1));
  }
  std::vector<Pairs> exam(Random& random, int length) const override {
    return {draw(random, 64, length), draw(random, 64, length)};
  }

 private:
  Pairs draw(Random& random, int count, int length) const {
    Pairs pairs{Sequences(count, std::vector<int>(length))};
    for (std::vector<int>& source : pairs.sources) {
      for (int& token : source) token = random.below(static_cast<int>(source_words.size()));
      pairs.targets.push_back(reversed ? std::vector(source.rbegin(), source.rend()) : source);
    }
    return pairs;
  }
};

std::vector<int> numbered(const Words& sentence, Words& vocabulary) {
  std::vector<int> tokens;
  for (const std::string& word : sentence) tokens.push_back(token_in(vocabulary, word));
  return tokens;
}

class Translation final : public PairTask {
 public:
  Translation() {
    target_words = {"[end]"};
    end = 0;
    longest = 6;
    steps = 600;
    usual_tests = {3, 4, 6};
    for (const std::vector<SentencePair>& pattern : toy_sentences()) {
      seen_.emplace_back();
      unseen_.emplace_back();
      for (const auto& [chinese, english, held_out] : pattern) {
        Pairs& pairs = held_out ? unseen_.back() : seen_.back();
        pairs.sources.push_back(numbered(chinese, source_words));
        pairs.targets.emplace_back(numbered(english, target_words)).push_back(*end);
      }
    }
  }

  Pairs training_batch(Random& random, int count) const override {
    const Pairs& pattern = seen_[random.below(static_cast<int>(seen_.size()))];
    Pairs pairs;
    for (int i = 0; i < count; ++i) {
      const int picked = random.below(static_cast<int>(pattern.sources.size()));
      pairs.sources.push_back(pattern.sources[picked]);
      pairs.targets.push_back(pattern.targets[picked]);
    }
    return pairs;
  }

  std::vector<Pairs> exam(Random& /*random*/, int length) const override {
    std::vector<Pairs> batches = unseen_;
    std::erase_if(batches, [&](const Pairs& pairs) { return std::ssize(pairs.sources[0]) != length; });
    return batches;
  }

 private:
  std::vector<Pairs> seen_, unseen_;  // by pattern
};

}  // namespace

std::vector<int> PairTask::read(std::string_view text) const {
  constexpr int most = 32;
  std::vector<int> tokens;
  const std::string plain = lowercase(to_half_width(text));
  const std::string unstopped = plain.substr(0, plain.find_last_not_of(".!? ") + 1);
  for (const std::string& piece : tokenize(unstopped, most, Split::spaces)) {
    for (std::string_view rest = piece; !rest.empty();) {
      const std::string_view word = known_prefix(rest, source_words);
      if (word.empty()) {
        // Where the writer has spaced the words, the unknown one is the whole piece.
        const bool is_spaced = end && piece != trim(unstopped);
        fail("error.unknown_word", excerpt(is_spaced ? piece : unknown_prefix(rest, source_words)),
             join(source_words, " "));
      }
      tokens.push_back(static_cast<int>(std::ranges::find(source_words, word) - source_words.begin()));
      rest.remove_prefix(word.size());
    }
  }
  if (tokens.size() > most) fail("error.too_many_tokens", tokens.size(), most);
  return tokens;
}

const PairTask& find_pair_task(std::string_view name) {
  if (name == "translate") {
    static const Translation translation;
    return translation;
  }
  static const Letters reverse(true);
  static const Letters copy(false);
  return name == "reverse" ? reverse : copy;
}

}  // namespace poslab
