// A tour is a list of scenes with words for each, and its file is plain text. docs/tours.md has the format.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "base/parameter.h"

namespace poslab {

/// The "key: value" lines of a slide, or of the tour's own head. KEY.en and KEY.zh are for one language.
struct TourEntries {
  Fields lines;

  /// In that language, or else for all, or else in the other.
  std::string text(const std::string& key, Lang lang) const;
  /// Changes what `text` gives in that language.
  void set(const std::string& key, Lang lang, std::string_view value);
};

/// What a slide may say beside its `scene`. The `answer` to its `question` shows on the next slide.
inline constexpr std::array slide_words = {"title", "caption", "try", "question", "answer"};

struct Tour {
  TourEntries head;  // `title`, and the `size` of its type
  std::vector<TourEntries> slides;

  int count() const { return static_cast<int>(slides.size()); }
  /// Slides count from 1. Fails if there is no such slide.
  const TourEntries& slide(int number) const;
  /// The scene of that slide, without the keys that are the reader's to choose.
  Fields scene(int number, Lang lang) const;
  /// What that slide shows, in order and by key: the last slide's `answer`, and then its own words.
  Fields words_on(int number, Lang lang) const;
  /// Without its words in the other language.
  Tour only_in(Lang lang) const;
};

/// Whether a file is meant as a tour, even if it is a broken one.
bool is_tour_file(std::string_view name, std::string_view bytes);

/// Fails with the line and the cause.
Tour read_tour(std::string_view text);
std::string write_tour(const Tour& tour);
/// The words of its title, joined by hyphens, with nothing that a file system could mind.
std::string tour_file_name(const Tour& tour, Lang lang);

/// The value of the key `tour` for a file's bytes. Fails as `read_tour` does, or if no link could hold it.
std::string tour_in_file(std::string_view bytes);

}  // namespace poslab
