// The command line, for the native program and for the Python package's.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "formats/files.h"

namespace poslab {

/// Saves what `-o` asks for, or fails.
using WriteFile = std::function<void(const std::string& path, std::string_view bytes)>;

/// `words` follow the program's name. It uses the standard streams, and returns the exit status.
int run_command_line(std::span<const std::string> words, std::unique_ptr<Files> files,
                     const WriteFile& write);

}  // namespace poslab
