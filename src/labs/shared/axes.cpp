#include "labs/shared/axes.h"

namespace poslab {

Axis position_axis(int64_t first) { return {.title = msg("axis.position"), .link = "pos", .first = first}; }

Axis column_axis() { return {.title = msg("axis.column"), .link = "column"}; }

Axis offset_axis() { return {.title = msg("axis.offset"), .link = "signed_offset"}; }

Axis token_axis(const Text& title, const std::string& link, const Words& tokens,
                const std::vector<int>& ids) {
  return {.title = title, .link = link, .labels = tokens, .ids = ids};
}

}  // namespace poslab
