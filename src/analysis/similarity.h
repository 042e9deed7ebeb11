// How alike the rows of a table are.
#pragma once

#include <vector>

#include "encoding/encoding.h"
#include "numeric/matrix.h"

namespace poslab {

/// rows x rows: every dot product. Much quicker when `pairs` make up all the columns.
Matrix row_products(ConstView table, const std::vector<Pair>& pairs = {});

/// The same, for rows whose dot product is known to depend on their offset alone.
Matrix products_by_offset(ConstView table);

std::vector<float> distances_from_first(ConstView table);

/// From each row to the next.
std::vector<float> neighbour_distances(ConstView table);

}  // namespace poslab
