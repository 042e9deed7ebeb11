// The scene's `encoding` chooses the picture, and changes nothing else.
#pragma once

#include "labs/relative/word_pair.h"
#include "labs/shared/turning.h"

namespace poslab {

/// The scores that the lab has found already, for every position of the query.
struct KnownScores {
  std::vector<float> rotated;  // with RoPE
  std::vector<float> summed;   // with added sinusoids
};

/// The positions of the query that are drawn with the scene's `pos`.
PositionPage query_page(const Scene& scene);

/// The row of slots in which the two words are dragged.
Mark word_slots(const WordPair& words, const PositionPage& page);

/// Takes the query through the sentence, if that has more than one word.
std::optional<Player> query_player(const Words& words, int query);

/// "+3", "0" or "−3".
Text with_sign(int offset);

/// A word to put in the place of word `t`: the next one that is neither that nor `taken`, or else a letter.
std::string other_word(const Words& words, int t, std::string_view taken = {});

/// Two words in a row of slots, their arrows, and their score. Fails if `spec` has no code for one of them.
Figure arrows_picture(const Scene& scene, const Spec& spec, const WordPair& words, const KnownScores& known,
                      Head head);

/// Arcs over the sentence, for a `spec` with a bias or a window.
Figure arcs_picture(const Scene& scene, const Spec& spec, const Words& words, Head head);

/// The vector of each word's offset, for a `spec` with an offset hook that clips.
Figure clip_picture(const Scene& scene, const Spec& spec, const Words& words, const WordPair& pair);

/// The score as four parts, for one that does not.
Figure parts_picture(const Scene& scene, const Spec& spec, const Words& words, const WordPair& pair);

}  // namespace poslab
