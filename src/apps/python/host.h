// Python, as the module sees it. poslab/_runtime.py is the other side.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formats/files.h"

namespace poslab::host {

/// A question or an answer: strings of any bytes, which travel packed.
using Message = std::vector<std::string>;

/// The first string says what is asked.
Message ask(const Message& question);

/// What Python holds in memory, and what it may read from the disk.
class PythonFiles final : public Files {
 public:
  std::optional<FileInfo> find(const std::string& path) override;
  std::string read(const std::string& path, int64_t offset, int64_t count, int64_t until) override;
};

void write_file(const std::string& path, std::string_view bytes);

}  // namespace poslab::host
