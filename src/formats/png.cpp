#include "formats/png.h"

#include <algorithm>
#include <bit>
#include <cstdint>

namespace poslab {
namespace {

std::string big_endian(uint32_t value) {
  return {static_cast<char>(value >> 24U), static_cast<char>(value >> 16U), static_cast<char>(value >> 8U),
          static_cast<char>(value)};
}

std::string chunk(std::string_view type, std::string_view data) {
  const std::string body = std::string(type).append(data);
  uint32_t crc = ~0U;
  for (const char byte : body) {
    crc ^= static_cast<unsigned char>(byte);
    for (int bit = 0; bit < 8; ++bit) crc = crc >> 1U ^ (crc & 1U ? 0xEDB88320 : 0);
  }
  return big_endian(data.size()) + body + big_endian(~crc);
}

class Bits {
 public:
  void put(uint32_t value, int count) {
    for (int i = 0; i < count; ++i, ++used_) {
      if (used_ % 8 == 0) bytes_ += '\0';
      bytes_.back() = static_cast<char>(bytes_.back() | (value >> i & 1U) << used_ % 8);
    }
  }

  // In deflate's fixed Huffman code, which is written from its top bit.
  void symbol(uint32_t value) {
    const auto [code, length] = value < 144   ? std::pair(value + 48, 8)
                                : value < 256 ? std::pair(value + 256, 9)
                                : value < 280 ? std::pair(value - 256, 7)
                                              : std::pair(value - 88, 8);
    for (int i = length - 1; i >= 0; --i) put(code >> i, 1);
  }

  const std::string& bytes() const { return bytes_; }

 private:
  std::string bytes_;
  size_t used_ = 0;
};

// A zlib stream that packs only runs of one byte, which is most of a figure once each line is a difference.
std::string deflated(std::string_view data) {
  Bits bits;
  bits.put(0b011, 3);
  for (size_t at = 0; at < data.size();) {
    uint32_t run = 0;
    while (at > 0 && run < 257 && at + run < data.size() && data[at + run] == data[at - 1]) ++run;
    if (run < 3) {
      bits.symbol(static_cast<unsigned char>(data[at++]));
      continue;
    }
    const int extra = std::max(0, std::bit_width(run - 3) - 3);
    bits.symbol(257 + 4 * extra + ((run - 3) >> extra));
    bits.put(run - 3, extra);
    bits.put(0, 5);  // one byte back
    at += run;
  }
  bits.symbol(256);

  uint32_t low = 1;
  uint32_t high = 0;
  for (const char byte : data) {
    low = (low + static_cast<unsigned char>(byte)) % 65521;
    high = (high + low) % 65521;
  }
  return "\x78\x01" + bits.bytes() + big_endian(high << 16U | low);
}

}  // namespace

std::string write_png(int width, int height, std::string_view pixels, std::string_view palette) {
  const size_t line = pixels.size() / height;
  std::string lines;
  for (size_t at = 0; at < pixels.size(); ++at) {
    if (at % line == 0) lines += '\2';  // each byte less the one above
    lines += static_cast<char>(pixels[at] - (at < line ? 0 : pixels[at - line]));
  }
  const std::string header =
      big_endian(width) + big_endian(height) + std::string{8, palette.empty() ? '\6' : '\3', 0, 0, 0};
  return "\x89PNG\r\n\x1A\n" + chunk("IHDR", header) + (palette.empty() ? "" : chunk("PLTE", palette)) +
         chunk("IDAT", deflated(lines)) + chunk("IEND", "");
}

std::string base64(std::string_view bytes) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string out;
  for (size_t i = 0; i < bytes.size(); i += 3) {
    const size_t count = std::min<size_t>(3, bytes.size() - i);
    uint32_t group = 0;
    for (size_t j = 0; j < 3; ++j)
      group = group << 8U | (j < count ? static_cast<unsigned char>(bytes[i + j]) : 0U);
    for (size_t j = 0; j < 4; ++j) out += j <= count ? digits[group >> (18 - 6 * j) & 63U] : '=';
  }
  return out;
}

}  // namespace poslab
