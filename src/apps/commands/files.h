#pragma once

#include <cstdio>
#include <string>
#include <string_view>

namespace poslab {

bool write_all(std::FILE* file, std::string_view bytes);

/// Through a neighbour that is renamed once whole, so a failure leaves no partial file. It follows links,
/// keeps the permissions of a file that is there, and refuses one that is read-only.
void write_file(const std::string& path, std::string_view bytes);

}  // namespace poslab
