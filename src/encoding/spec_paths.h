// The path in table("file=...") or table("folder=..."), which must reach the disk as it was typed.
#pragma once

#include <string>
#include <string_view>

namespace poslab {

/// Writes as %XX whatever in such a path the reader of specs or of links would change. A %XX stays as it is.
std::string with_paths_escaped(std::string_view specs);

}  // namespace poslab
