// The tables that `table(id)` names. An id says how its table is made, so an entry never changes, and one
// store can serve the whole program.
#pragma once

#include <memory>
#include <string>

#include "encoding/encoding.h"

namespace poslab {

void store_table(const std::string& id, Matrix table);

/// A table of one's own as an encoding, with no id.
std::shared_ptr<const TableEncoding> fixed_table(Matrix table);
/// For when the files behind them may have changed.
void forget_tables();
/// Null if it is not here yet.
std::shared_ptr<const Matrix> stored_table(const std::string& id);

}  // namespace poslab
