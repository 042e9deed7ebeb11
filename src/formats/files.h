// Where files come from: the disk, or in a browser what was dropped and what a model hub holds.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

namespace poslab {

struct FileInfo {
  int64_t size = 0;      // 0 for a pipe, which is not seekable and which `read_file` reads to its end
  bool seekable = true;  // false on a server that ignores byte ranges: all that lies before is sent too
};

/// Thrown by a source that has set out to fetch what was asked for. The job takes the same step again later.
struct NotYet {};

class Files {
 public:
  virtual ~Files() = default;
  virtual std::optional<FileInfo> find(const std::string& path) = 0;
  /// The caller means to read on, in order, up to the byte `until`.
  virtual std::string read(const std::string& path, int64_t offset, int64_t count, int64_t until) = 0;
};

/// This machine's files.
std::unique_ptr<Files> disk_files();

/// Files that are held in memory, in front of those of `source`, if there is one. Threads may share it.
class HeldFiles final : public Files {
 public:
  explicit HeldFiles(std::unique_ptr<Files> source = nullptr) : source_(std::move(source)) {}

  /// Makes `bytes` readable under `name`, as pasted text and standard input are.
  void hold(const std::string& name, std::string bytes);

  std::optional<FileInfo> find(const std::string& path) override;
  std::string read(const std::string& path, int64_t offset, int64_t count, int64_t until) override;

 private:
  std::unique_ptr<Files> source_;
  std::mutex mutex_;
  std::map<std::string, std::string> held_;
};

/// Fails if the file ends too soon.
std::string read_range(Files& files, const std::string& path, int64_t offset, int64_t count,
                       int64_t until = 0);
/// Fails if it is missing, or larger than `most`.
std::string read_file(Files& files, const std::string& path, int64_t most);

/// The last part of a path, for a message.
std::string file_name(std::string_view path);

}  // namespace poslab
