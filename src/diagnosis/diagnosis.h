// What a user's own numbers are: a convention, a mistake, or neither.
//
// A diagnosis first replays what was expected on every number (replay.h). Where that fails, it measures what
// the numbers do (measurement.h), compares that with the expectation (differences.h), and only then names a
// mistake (examination.h).
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "diagnosis/evidence.h"
#include "diagnosis/mistakes.h"

namespace poslab {

/// The most columns that are searched for waves.
inline constexpr int widest_waves = 1 << 14;

/// What the numbers were taken to be. The last three are no encoding.
enum class Subject : uint8_t {
  table,
  frequencies,
  slopes,
  rotation,
  cache,
  bias,
  window,
  mask,
  positions,
  zeros
};
inline bool is_encoding(Subject subject) { return subject < Subject::mask; }
enum class Conclusion : uint8_t { convention, mistake, unknown };
// As JSON and message ids spell them.
std::string id_of(Subject subject);
std::string id_of(Conclusion conclusion);

struct CellPlace {
  int row = 0;
  int column = 0;
};

/// One setting or measure that is not as expected.
struct Difference {
  std::string key;
  Text title;
  Text found;
  Text expected;
  Text place;  // where it first shows, if that is one place

  Text sentence() const;
};

struct Diagnosis {
  Subject subject = Subject::table;
  Mistake mistake = Mistake::none;
  std::string spec;  // that reproduces the numbers, or for a mistake the one that was meant
  std::vector<Text> remarks;
  std::vector<std::pair<std::string, Text>> fitted;  // each titled by the message param.KEY
  Matrix given;                                      // of several heads, the first that is off
  Matrix reference;                                  // what `spec` gives, or else the nearest textbook form

  /// Every number was checked, against an expectation of which nothing was assumed.
  bool is_cleared = false;
  std::vector<std::string> assumed;  // the ids of the notes that alone rule that out
  Text lead;                         // the first sentence, where the usual one would mislead
  Text unless;                       // when the same numbers are no mistake, and how to tell
  std::string follows;               // the spec that a mistake's numbers follow, if there is one
  std::vector<Difference> differences;
  std::optional<CellPlace> first_off;             // in `given`
  std::vector<std::optional<int64_t>> positions;  // found for the rows of `given`
  std::vector<std::vector<int64_t>> coordinates;  // or with several axes, those of each axis
  std::vector<Text> notes;                        // assumptions, and what a config or a file adds
  double other_error = 0;                         // the largest in the heads that `given` leaves out

  bool has_mistake() const { return mistake != Mistake::none; }
  /// A mistake of which only the differences are known.
  bool is_unnamed() const { return mistake == Mistake::differs || mistake == Mistake::changed_lengths; }
  bool is_explained() const { return verdict() != Conclusion::unknown && !is_unnamed(); }
  Conclusion verdict() const;
  double max_error() const;
  Text headline() const;
  Text explanation() const;

  void blame(Mistake found, const Text& sound_if = {});
  /// As the verdict, or beside the mistake that is the verdict already.
  void add_mistake(Mistake found);
  /// For an agreement with the expected `spec` in every number.
  void clear();
  /// For a doubt that is no assumption, so that settling those in `assumed` would not clear it either.
  void rule_out_clearing();
  /// For where nothing was expected, so that a spec which fits clears nothing.
  void describe_only();
  /// Notes something that was taken for granted, which rules out an all-clear.
  void assume(const Text& note);
  /// Makes the verdict `unknown`. What was measured stays.
  void withhold(const Text& reason);
  /// The same, where the comparison itself means nothing. All that is said is the spec `followed`, if any.
  void withhold_comparison(const Text& reason, const std::string& followed);
};

Diagnosis diagnose(const Evidence& evidence);

}  // namespace poslab
