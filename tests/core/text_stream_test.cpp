#include "tokenizers/text_stream.h"

#include <doctest/doctest.h>

namespace poslab {

TEST_CASE("a character that spans tokens is written when it is whole") {
  TextStream stream;
  CHECK(stream.add("a\xE7") == "a");
  CHECK(stream.add("\x8C").empty());
  CHECK(stream.add("\xAB\xF0\x9F") == "猫");
  CHECK(stream.finish() == "\uFFFD");
  CHECK(stream.finish().empty());
}

// As Python's bytes.decode(errors="replace") gives them.
TEST_CASE("bytes that are no character are replaced") {
  TextStream stream;
  CHECK(stream.add("\xE7\x8C!\x80\xFF") == "\uFFFD!\uFFFD\uFFFD");
  CHECK(stream.add("\xED\xA0\x80") == "\uFFFD\uFFFD\uFFFD");
}

}  // namespace poslab
