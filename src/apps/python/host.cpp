#include "apps/python/host.h"

#include <cstdlib>

#include "base/error.h"
#include "formats/packing.h"

extern "C" {
/// Returns the size of the answer, which `take_answer` then copies.
[[clang::import_module("poslab"), clang::import_name("ask")]] size_t put_question(const char* packed);
[[clang::import_module("poslab"), clang::import_name("take")]] void take_answer(char* bytes);
}

namespace poslab::host {

Message ask(const Message& question) {
  const std::string packed = pack(question);
  std::string answer(put_question(packed.data()), '\0');
  if (answer.empty()) return {};
  take_answer(answer.data());
  return unpack<Message>(answer);
}

std::optional<FileInfo> PythonFiles::find(const std::string& path) {
  const Message found = ask({"find", path});
  if (found.empty()) return {};
  if (found[0] == "stream") return FileInfo{.size = 0, .seekable = false};
  return FileInfo{std::strtoll(found[0].c_str(), nullptr, 10)};
}

std::string PythonFiles::read(const std::string& path, int64_t offset, int64_t count, int64_t /*until*/) {
  Message answer = ask({"read", path, std::to_string(offset), std::to_string(count)});
  if (answer[0] == "failed") fail("error.cannot_read", file_name(path), answer[1]);
  return std::move(answer[1]);
}

void write_file(const std::string& path, std::string_view bytes) {
  const Message answer = ask({"write", path, std::string(bytes)});
  if (answer[0] == "read_only") fail("error.read_only", path);
  if (answer[0] == "failed") fail("error.cannot_write", path, answer[1]);
}

}  // namespace poslab::host
