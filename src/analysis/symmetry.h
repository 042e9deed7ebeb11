#pragma once

#include "encoding/encoding.h"

namespace poslab {

/// Whether all that it gives a model without a mask, over `length` tokens, is a window that hides some of the
/// others, or a bias that is the same to the left as to the right.
bool sees_only_distance(const Encoding& encoding, int head_count, int length);

}  // namespace poslab
