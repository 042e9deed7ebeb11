// RoPE's scalings as they are written in a spec.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "encoding/spec.h"

namespace poslab {

/// `scaling`, and the options of every scaling.
std::vector<Parameter> scaling_options();
/// Whether `key` has any effect under the scaling that `options` choose.
bool scaling_uses(const Values& options, std::string_view key);

/// Whether it is a rotation with RoPE's options, which the scalings and the fits need. Not every rotation is.
bool is_scalable(const Spec& spec);
/// Whether its slow pairs stand still, in place of columns being left out of the rotation.
bool is_proportional(const Spec& spec);
/// RoPE as it was before it was stretched. Any other encoding as it is. This and the next two go through a
/// mix.
Spec unstretched(const Spec& spec);
/// Whether its scaling needs the original length, and it names none.
bool lacks_original(const Spec& spec);
/// With `length` as its original length, if it lacks one.
Spec with_original_or(const Spec& spec, int64_t length);
/// The spelling for where nothing takes the place of a default, so that the usual original length is left
/// out.
std::string shortest_text(const Spec& spec);
/// As Transformers holds them: with proportional rotation, the pairs that stand still are there as zeros.
std::vector<double> inverse_frequencies(const Spec& rope, Shape head);
/// "[1,1.5,2]"
std::string list_option(const std::vector<double>& numbers);

}  // namespace poslab
