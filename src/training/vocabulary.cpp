#include "training/vocabulary.h"

#include <algorithm>

#include "base/unicode.h"

namespace poslab {

int token_in(Words& vocabulary, std::string_view word) {
  const auto found = std::ranges::find(vocabulary, word);
  if (found != vocabulary.end()) return static_cast<int>(found - vocabulary.begin());
  vocabulary.emplace_back(word);
  return static_cast<int>(vocabulary.size()) - 1;
}

std::string_view known_prefix(std::string_view run, const Words& vocabulary) {
  std::string_view longest;
  for (const std::string& word : vocabulary) {
    if (word.size() > longest.size() && run.starts_with(word)) longest = word;
  }
  return longest;
}

std::string_view unknown_prefix(std::string_view run, const Words& vocabulary) {
  std::string_view rest = run;
  while (!rest.empty() && known_prefix(rest, vocabulary).empty()) take_character(rest);
  return run.substr(0, run.size() - rest.size());
}

}  // namespace poslab
