// Tokens back into text. A byte-level token may hold only part of a character.
#pragma once

#include <string>
#include <string_view>

namespace poslab {

class TextStream {
 public:
  /// Takes a token's bytes, and returns the characters that they complete. What can be none is U+FFFD.
  std::string add(std::string_view bytes);
  /// U+FFFD if a character has been begun, or else nothing.
  std::string finish();

 private:
  std::string begun_;
};

}  // namespace poslab
