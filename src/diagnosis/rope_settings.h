// What the RoPE settings that were found mean: the mistake in them, and what to say of them.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "diagnosis/rope_fit.h"

namespace poslab {

/// For frequencies and caches, which cover only the columns that rotate.
Spec rotated_part(const Spec& rope);

/// A base that nobody chooses comes of a slip in the formula.
Mistake mistake_in_base(const Spec& rope);
/// With the usual base in place of such a one.
Spec sound_rope(const Spec& rope);
Mistake mistake_in_settings(const Spec& found, const Spec& expected);

/// For `Diagnosis::fitted`. `dim` is the width of the head.
std::vector<std::pair<std::string, Text>> rope_settings(const Spec& rope, int dim, Subject subject);
/// What the likeliest of `found` cannot be told from.
void add_rope_doubts(const std::vector<RopeFit>& found, std::vector<Text>& remarks);
/// The well-known models that have these frequencies, or start from them.
Text model_remark(const Spec& spec, int dim);

}  // namespace poslab
