#include "apps/commands/files.h"

#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "base/error.h"

namespace poslab {

bool write_all(std::FILE* file, std::string_view bytes) {
  return std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() && std::fflush(file) == 0;
}

void write_file(const std::string& path, std::string_view bytes) {
  const std::string neighbour = path + ".part" + std::to_string(getpid());
  std::FILE* file = std::fopen(neighbour.c_str(), "wbx");
  const bool written = file && write_all(file, bytes);
  const bool closed = file && std::fclose(file) == 0;
  if (written && closed && std::rename(neighbour.c_str(), path.c_str()) == 0) return;
  const std::string cause = std::strerror(errno);
  std::remove(neighbour.c_str());
  fail("error.cannot_write", path, cause);
}

}  // namespace poslab
