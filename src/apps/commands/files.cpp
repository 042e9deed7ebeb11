#include "apps/commands/files.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>

#include "base/error.h"

namespace poslab {
namespace {

// A link may name a file that does not exist yet.
std::string behind_links(std::filesystem::path path) {
  for (std::error_code no_link;;) {
    const std::filesystem::path target = std::filesystem::read_symlink(path, no_link);
    if (no_link) return path;
    path = path.parent_path() / target;
  }
}

bool write_and_close(std::FILE* file, std::string_view bytes) {
  const bool written = file && write_all(file, bytes);
  return file && std::fclose(file) == 0 && written;
}

bool replace_whole(const std::string& path, std::string_view bytes, const struct stat* old) {
  const std::string neighbour = path + ".part" + std::to_string(getpid());
  std::FILE* file = std::fopen(neighbour.c_str(), "wbx");
  if (!file) return false;
  if (old) {
    // As far as this user and this file system allow.
    (void)!fchown(fileno(file), geteuid() == 0 ? old->st_uid : geteuid(), old->st_gid);
    (void)fchmod(fileno(file), old->st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
  }
  if (write_and_close(file, bytes) && std::rename(neighbour.c_str(), path.c_str()) == 0) return true;
  const int cause = errno;
  std::remove(neighbour.c_str());
  errno = cause;
  return false;
}

}  // namespace

bool write_all(std::FILE* file, std::string_view bytes) {
  return std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() && std::fflush(file) == 0;
}

void write_file(const std::string& path, std::string_view bytes) {
  struct stat old{};
  bool written = false;
  if (stat(path.c_str(), &old) != 0) {
    written = errno == ENOENT && replace_whole(behind_links(path), bytes, nullptr);
  } else if (!S_ISREG(old.st_mode)) {
    written = write_and_close(std::fopen(path.c_str(), "wb"), bytes);  // a pipe or a device
  } else if ((old.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) == 0) {
    fail("error.read_only", path);  // even for root, whom the system would let through
  } else {
    written = access(path.c_str(), W_OK) == 0 && replace_whole(behind_links(path), bytes, &old);
  }
  if (!written) fail("error.cannot_write", path, std::strerror(errno));
}

}  // namespace poslab
