#include "formats/files.h"

#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <map>
#include <mutex>

#include "base/error.h"
#include "base/numbers.h"

namespace poslab {
namespace {

class Disk final : public Files {
 public:
  void remember(const std::string& name, std::string bytes) {
    const std::scoped_lock lock(mutex_);
    remembered_[name] = std::move(bytes);
  }

  std::optional<FileInfo> find(const std::string& path) override {
    const std::scoped_lock lock(mutex_);
    if (remembered_.contains(path)) return FileInfo{std::ssize(remembered_[path])};
    struct stat status{};
    if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return {};
    return FileInfo{status.st_size};
  }

  std::string read(const std::string& path, int64_t offset, int64_t count, int64_t /*until*/) override {
    const std::scoped_lock lock(mutex_);
    if (remembered_.contains(path)) return remembered_[path].substr(offset, count);
    std::string bytes(count, '\0');
    std::FILE* file = std::fopen(path.c_str(), "rb");
    if (!file) fail("error.cannot_read", file_name(path), std::strerror(errno));
    bytes.resize(fseeko(file, offset, SEEK_SET) == 0 ? std::fread(bytes.data(), 1, bytes.size(), file) : 0);
    std::fclose(file);
    return bytes;
  }

 private:
  std::mutex mutex_;
  std::map<std::string, std::string> remembered_;
};

Disk& disk() {
  static Disk only;
  return only;
}

Files* replacement = nullptr;
Files& files() { return replacement ? *replacement : disk(); }

}  // namespace

void use_files(Files* source) { replacement = source; }
void remember_file(const std::string& name, std::string bytes) { disk().remember(name, std::move(bytes)); }
std::optional<FileInfo> find_file(const std::string& path) { return files().find(path); }

std::string read_range(const std::string& path, int64_t offset, int64_t count, int64_t until) {
  std::string bytes = count == 0 ? "" : files().read(path, offset, count, std::max(until, offset + count));
  if (std::ssize(bytes) != count)
    fail("error.cut_short", file_name(path), offset + count, offset + std::ssize(bytes));
  return bytes;
}

std::string read_file(const std::string& path, int64_t most) {
  const auto found = find_file(path);
  if (!found) fail("error.no_file", file_name(path));
  if (found->size > most)
    fail("error.file_too_large", file_name(path), found->size, most, format_bytes(static_cast<double>(most)));
  return read_range(path, 0, found->size);
}

std::string file_name(std::string_view path) {
  while (path.size() > 1 && path.back() == '/') path.remove_suffix(1);
  return excerpt(path.substr(path.rfind('/') + 1));
}

}  // namespace poslab
