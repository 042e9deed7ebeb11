// NumPy's .npz: a zip archive of .npy files, of which only those that are picked are read.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_ZLIB
#define STBI_SUPPORT_ZLIB
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_SIMD
#define STBI_NO_FAILURE_STRINGS
#include <stb/stb_image.h>

#include <algorithm>
#include <cstring>

#include "base/error.h"
#include "formats/named_arrays.h"

namespace poslab {
namespace {

// The sizes and offsets in this file are those of PKWARE's APPNOTE, section 4.3.
class ZipArchive {
 public:
  struct Member {
    std::string name;
    int64_t method = 0;
    int64_t size = 0;
    int64_t packed_size = 0;
    int64_t offset = 0;  // of its own header
    bool is_encrypted = false;
  };

  ZipArchive(Files& files, const std::string& path)
      : files_(files), path_(path), size_(files.find(path).value_or(FileInfo{}).size) {}

  std::vector<Member> members() const {
    const std::string directory = read_directory();
    std::vector<Member> all;
    for (std::string_view rest = directory; !rest.empty();) {
      constexpr int64_t fixed = 46;
      const int64_t name_size = field(rest, 28, 2);
      const int64_t extra_size = field(rest, 30, 2);
      const int64_t whole = fixed + name_size + extra_size + field(rest, 32, 2);
      require(rest.starts_with("PK\x01\x02") && whole <= std::ssize(rest));
      Member member{.name = std::string(rest.substr(fixed, name_size)),
                    .method = field(rest, 10, 2),
                    .size = field(rest, 24, 4),
                    .packed_size = field(rest, 20, 4),
                    .offset = field(rest, 42, 4),
                    .is_encrypted = field(rest, 8, 2) % 2 == 1};
      widen(member, rest.substr(fixed + name_size, extra_size));
      all.push_back(std::move(member));
      rest.remove_prefix(whole);
    }
    return all;
  }

  /// The caller has bounded `member.size`.
  std::string unpacked(const Member& member) const {
    constexpr int64_t stored = 0;
    constexpr int64_t deflated = 8;
    constexpr int64_t best_ratio = 1032;  // that deflate can reach
    constexpr int64_t header_size = 30;
    constexpr int64_t overhead = 1024;
    if (member.is_encrypted || (member.method != stored && member.method != deflated))
      fail("error.zip_method", file_name(path_));
    require(member.packed_size <= 2 * member.size + overhead &&
            member.size <= best_ratio * member.packed_size);
    const std::string header = range(member.offset, header_size);
    require(header.starts_with("PK\x03\x04"));
    const int64_t start = member.offset + header_size + field(header, 26, 2) + field(header, 28, 2);
    if (member.method == stored) {
      require(member.size == member.packed_size);
      return range(start, member.size);
    }
    // stb reads a little ahead. The directory always follows, so there is that much.
    constexpr int64_t look_ahead = 8;
    const std::string packed = range(start, member.packed_size + look_ahead);
    std::string bytes(member.size, '\0');
    require(stbi_zlib_decode_noheader_buffer(bytes.data(), static_cast<int>(bytes.size()), packed.data(),
                                             static_cast<int>(packed.size())) == member.size);
    return bytes;
  }

 private:
  static constexpr int64_t see_zip64 = 0xFFFFFFFF;

  void require(bool holds) const {
    if (!holds) fail("error.zip_damaged", file_name(path_));
  }

  int64_t field(std::string_view bytes, size_t at, size_t width) const {
    constexpr uint64_t largest = uint64_t{1} << 50;  // so that sums and products of a few cannot overflow
    require(at + width <= bytes.size());
    uint64_t value = 0;
    std::memcpy(&value, bytes.data() + at, width);
    require(value < largest);
    return static_cast<int64_t>(value);
  }

  std::string range(int64_t offset, int64_t count) const {
    require(offset + count <= size_);
    return read_range(files_, path_, offset, count);
  }

  std::string read_directory() const {
    constexpr int64_t locator_size = 20;
    constexpr int64_t longest_tail = locator_size + 22 + 0xFFFF;  // with a comment
    const int64_t tail_size = std::min(size_, longest_tail);
    const std::string tail = range(size_ - tail_size, tail_size);
    const size_t end = tail.rfind("PK\x05\x06");
    require(end != std::string::npos);
    int64_t count = field(tail, end + 12, 4);
    int64_t offset = field(tail, end + 16, 4);
    if (end >= locator_size && tail.compare(end - locator_size, 4, "PK\x06\x07") == 0) {
      const std::string end64 = range(field(tail, end - locator_size + 8, 8), 56);
      count = field(end64, 40, 8);
      offset = field(end64, 48, 8);
    }
    require(count <= limits::json_bytes);
    return range(offset, count);
  }

  // What does not fit in 32 bits stands in the extra field of kind 1.
  void widen(Member& member, std::string_view extra) const {
    for (size_t at = 0; at + 4 <= extra.size(); at += 4 + field(extra, at + 2, 2)) {
      if (field(extra, at, 2) != 1) continue;
      size_t next = at + 4;
      for (int64_t* value : {&member.size, &member.packed_size, &member.offset}) {
        if (*value == see_zip64) *value = field(extra, std::exchange(next, next + 8), 8);
      }
    }
  }

  Files& files_;
  const std::string& path_;
  int64_t size_;
};

}  // namespace

std::vector<Array> read_npz(Files& files, const std::string& path, int64_t most) {
  constexpr std::string_view extension = ".npy";
  constexpr int64_t longest_header = 4096;
  const std::string name = file_name(path);
  const ZipArchive archive(files, path);
  const std::vector<ZipArchive::Member> members = archive.members();
  std::vector<NamedArray> found;
  for (const ZipArchive::Member& member : members) {
    if (!member.name.ends_with(extension) || member.name.starts_with("__MACOSX/")) continue;
    const auto read = [&] {
      if (member.size > most * int64_t{sizeof(double)} + longest_header)
        fail("error.too_many_numbers", name, most);
      const std::string bytes = archive.unpacked(member);
      if (!bytes.starts_with(npy_magic)) fail("error.npy_header", name);
      if (npy_numbers(bytes, name) > most) fail("error.too_many_numbers", name, most);
      return parse_npy(bytes, name);
    };
    found.push_back({member.name.substr(0, member.name.size() - extension.size()), read});
  }
  if (found.empty()) fail("error.archive", name);
  return pick_arrays(found, Naming::keys, name);
}

}  // namespace poslab
