#pragma once

#include <cstdio>
#include <string>
#include <string_view>

namespace poslab {

bool write_all(std::FILE* file, std::string_view bytes);

/// Through a neighbour that is renamed once whole, so a failure leaves no partial file.
void write_file(const std::string& path, std::string_view bytes);

}  // namespace poslab
