// One function for each kind of numbers. `expected` is null where nothing is.
#pragma once

#include <functional>
#include <optional>
#include <span>

#include "diagnosis/diagnosis.h"
#include "diagnosis/dump.h"

namespace poslab {

bool are_whole(std::span<const float> values);
/// A mask, position ids or zeros, which no encoding is.
std::optional<Diagnosis> diagnose_other(const Array& array, const Expectation* expected);
/// Nothing, unless it is a bias on the scores, or one is expected.
std::optional<Diagnosis> diagnose_bias(const Specimen& specimen, const Expectation* expected);
Diagnosis diagnose_shortened(Specimen specimen, const Expectation* expected);

/// What GGUF divides the frequency of a pair by that is to stand still.
inline constexpr float still_divisor = 1e30F;
Diagnosis diagnose_frequencies(std::span<const float> values, const MeantPositions& meant,
                               const Expectation* expected);

/// Whether the given slopes, made positive, are these within their rounding.
using SlopeTest = std::function<bool(const std::vector<double>&)>;
Diagnosis judge_slopes(const std::vector<double>& slopes, const SlopeTest& agrees,
                       const Expectation* expected);
Diagnosis diagnose_slopes(std::span<const float> values, const Expectation* expected);
std::vector<double> slopes_of(const Spec& alibi, int heads);

/// Vectors before and after rotation.
Diagnosis diagnose_rotation(const Specimen& specimen, const Expectation* expected);
/// From one array, or from two. Nothing, unless they hold the cosines and sines of some angles.
std::optional<Diagnosis> diagnose_cache(const Specimen& specimen, const Expectation* expected);
/// Whether it may be half of a cache.
bool looks_like_cosines(ConstView table);
/// Vectors or a cache, with nothing expected.
Diagnosis diagnose_rope_unaided(const std::vector<Dump>& orders, MeantPositions meant);

Diagnosis diagnose_tables(const Specimen& specimen, const Expectation* expected);

}  // namespace poslab
