// Each trial looks for one flaw in an encoding, draws what it finds, and judges it from the codes.
#pragma once

#include <memory>
#include <string>

#include "encoding/table_hook.h"
#include "labs/shared/pictures.h"
#include "model/tokens.h"

namespace poslab {

/// An encoding on trial, at one position.
struct Candidate {
  std::string side;  // begins the id of each of its marks
  std::shared_ptr<const TableHook> encoding;
  Shape shape;
  int position = 0;
  Lang lang = Lang::en;

  std::string id(std::string_view name) const { return side + "." + std::string(name); }
  Matrix code(int at) const { return encoding->codes(shape, at, 1); }
};

struct Trial {
  Mark drawing;
  bool passes = false;
  Text outcome;
};

/// The words of the message `id`, as its spaces divide them.
inline Words example_words(const char* id, Lang lang) {
  constexpr int most = 99;
  return tokenize(msg(id).in(lang), most, Split::spaces);
}

// meaning_trial.cpp

/// Is a word, with its code added, still nearest to itself?
Trial meaning_trial(const Candidate& candidate);

// ruler_trial.cpp

/// Does a word keep its code when its sentence grows? The position must lie within `short_sentence`.
Trial ruler_trial(const Candidate& candidate);
Words short_sentence(Lang lang);

// wave_trials.cpp

/// Is each step to the next position as long as every other?
Trial step_trial(const Candidate& candidate);

/// Can the position be told from `other`? That is a distant look-alike, or else its neighbour.
Trial repeat_trial(const Candidate& candidate, int other);
/// The position at which the first hand comes round closest to where it is now, or else a neighbour.
int look_alike(const Candidate& candidate);

/// Do the hands' speeds spread evenly over the scales?
Trial speed_trial(const Candidate& candidate);

}  // namespace poslab
