#include "tokenizers/text_stream.h"

#include "base/unicode.h"

namespace poslab {

// Whether these bytes are a character, or the start of one.
static bool can_be_character(const std::string& bytes) {
  constexpr size_t longest = 4;
  for (const char filler : {'\x80', '\xBF'}) {
    for (std::string filled = bytes; filled.size() <= longest; filled += filler) {
      if (is_utf8(filled)) return true;
    }
  }
  return false;
}

std::string TextStream::add(std::string_view bytes) {
  std::string text;
  for (const char byte : bytes) {
    if (!can_be_character(begun_ + byte)) text += finish();
    begun_ += byte;
    if (is_utf8(begun_)) {
      text += begun_;
      begun_.clear();
    } else if (!can_be_character(begun_)) {
      text += finish();
    }
  }
  return text;
}

std::string TextStream::finish() {
  if (begun_.empty()) return {};
  begun_.clear();
  return "\uFFFD";
}

}  // namespace poslab
