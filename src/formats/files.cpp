#include "formats/files.h"

#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>

#include "base/error.h"
#include "base/numbers.h"

namespace poslab {
namespace {

class Disk final : public Files {
 public:
  std::optional<FileInfo> find(const std::string& path) override {
    struct stat status{};
    if (stat(path.c_str(), &status) != 0 || S_ISDIR(status.st_mode)) return {};
    return S_ISREG(status.st_mode) ? FileInfo{status.st_size} : FileInfo{.size = 0, .seekable = false};
  }

  std::string read(const std::string& path, int64_t offset, int64_t count, int64_t /*until*/) override {
    if (const auto found = find(path); found && !found->seekable) return from_stream(path, offset, count);
    std::FILE* file = opened(path);
    std::string bytes(count, '\0');
    bytes.resize(fseeko(file, offset, SEEK_SET) == 0 ? std::fread(bytes.data(), 1, bytes.size(), file) : 0);
    std::fclose(file);
    return bytes;
  }

 private:
  static std::FILE* opened(const std::string& path) {
    std::FILE* file = std::fopen(path.c_str(), "rb");
    if (!file) fail("error.cannot_read", file_name(path), std::strerror(errno));
    return file;
  }

  // A pipe gives its bytes only once, and several jobs may ask for them.
  std::string from_stream(const std::string& path, int64_t offset, int64_t count) {
    std::string& bytes = streams_[path];
    if (bytes.empty()) {
      std::FILE* file = opened(path);
      std::array<char, 1 << 16> buffer{};
      while (std::ssize(bytes) < offset + count && !std::feof(file) && !std::ferror(file))
        bytes.append(buffer.data(), std::fread(buffer.data(), 1, buffer.size(), file));
      std::fclose(file);
    }
    return bytes.substr(std::min<size_t>(offset, bytes.size()), count);
  }

  std::map<std::string, std::string> streams_;
};

}  // namespace

std::unique_ptr<Files> disk_files() { return std::make_unique<Disk>(); }

void HeldFiles::hold(const std::string& name, std::string bytes) {
  const std::scoped_lock lock(mutex_);
  held_[name] = std::move(bytes);
}

std::optional<FileInfo> HeldFiles::find(const std::string& path) {
  const std::scoped_lock lock(mutex_);
  if (const auto held = held_.find(path); held != held_.end()) return FileInfo{std::ssize(held->second)};
  return source_ ? source_->find(path) : std::nullopt;
}

std::string HeldFiles::read(const std::string& path, int64_t offset, int64_t count, int64_t until) {
  const std::scoped_lock lock(mutex_);
  if (const auto held = held_.find(path); held != held_.end()) return held->second.substr(offset, count);
  return source_ ? source_->read(path, offset, count, until) : "";
}

std::string read_range(Files& files, const std::string& path, int64_t offset, int64_t count, int64_t until) {
  std::string bytes = count == 0 ? "" : files.read(path, offset, count, std::max(until, offset + count));
  if (std::ssize(bytes) != count)
    fail("error.cut_short", file_name(path), offset + count, offset + std::ssize(bytes));
  return bytes;
}

std::string read_file(Files& files, const std::string& path, int64_t most) {
  const auto found = files.find(path);
  if (!found) throw Error(msg("error.no_file", file_name(path)), Fault::missing_file);
  if (found->size == 0 && !found->seekable) {
    std::string bytes = files.read(path, 0, most + 1, most + 1);
    if (std::ssize(bytes) > most)
      fail("error.stream_too_large", file_name(path), format_bytes(static_cast<double>(most)));
    return bytes;
  }
  if (found->size > most)
    fail("error.file_too_large", file_name(path), found->size, most, format_bytes(static_cast<double>(most)));
  return read_range(files, path, 0, found->size);
}

std::string file_name(std::string_view path) {
  while (path.size() > 1 && path.back() == '/') path.remove_suffix(1);
  return excerpt(path.substr(path.rfind('/') + 1));
}

}  // namespace poslab
