// What we ask of utf8proc, simdutf and printf, against published values.
#include "base/numbers.h"
#include "base/unicode.h"
#include "formats/png.h"
#include "support.h"
#include "tokenizers/characters.h"

namespace poslab {

TEST_CASE("a byte order mark says how a file's text is decoded") {
  using namespace std::string_view_literals;
  CHECK(decode_text("\xEF\xBB\xBF猫") == "猫");
  CHECK(decode_text("\xFF\xFE\x31\x00\x2B\x73\x3D\xD8\x00\xDE"sv) == "1猫😀");
  CHECK(decode_text("\xFE\xFF\x00\x31\x73\x2B\xD8\x3D\xDE\x00"sv) == "1猫😀");
  CHECK(decode_text("\xFF\xFE").empty());
}

TEST_CASE("damaged text costs a file none of its numbers") {
  using namespace std::string_view_literals;
  CHECK(decode_text("\xFF\xFE\x3D\xD8\x31\x00"sv) == "�1");  // half of a pair
  CHECK(decode_text("\xFF\xFE\x31\x00\x0A"sv) == "1");       // half of a unit
  CHECK(decode_text("caf\xE9,1") == "caf\xE9,1");            // a header in Latin-1
  std::string_view cut = "\xE7\x8C,";
  CHECK(take_codepoint(cut) == U'�');
  CHECK(cut == "\x8C,");
}

TEST_CASE("normal form C is that of Python's unicodedata") {
  const auto same = [](std::u32string_view text, std::u32string_view wanted) {
    return composed(text) == wanted;
  };
  CHECK(same(U"", U""));
  CHECK(same(U"\u0301e\u0301", U"\u0301\u00E9"));
  CHECK(same(U"\u1E0B\u0323", U"\u1E0D\u0307"));  // marks are put in order first
  CHECK(same(U"\u212B\uF900", U"\u00C5\u8C48"));  // one character for another
  CHECK(same(U"\u0958", U"\u0915\u093C"));        // never composed
  CHECK(same(U"\uFF0C\uFB01", U"\uFF0C\uFB01"));  // full widths and ligatures stay
  CHECK(same(U"\u1100\u1161\u11A8", U"\uAC01"));
  CHECK(same(U"\uAC00\u11A7", U"\uAC00\u11A7"));
}

TEST_CASE("characters have Unicode's categories, decompositions and lower case") {
  for (const char32_t c : std::u32string(U" \t\r\x85\u00A0\u2028\u3000"))
    CHECK(category_of(c) == Category::space);
  for (const char32_t c : std::u32string(U"aŁ猫ʰ")) CHECK(category_of(c) == Category::letter);
  for (const char32_t c : std::u32string(U"7Ⅷ½")) CHECK(category_of(c) == Category::number);
  for (const char32_t c : std::u32string(U"_¿。")) CHECK(category_of(c) == Category::punctuation);
  for (const char32_t c : std::u32string(U"\x1C\u200B\uE000")) CHECK(category_of(c) == Category::control);
  for (const char32_t c : std::u32string(U"+😀\u0301\uFFFF")) CHECK(category_of(c) == Category::other);
  CHECK(to_utf8(without_accents(U"éᾂ한ﬁ\u093E")) == "eα\u1112\u1161\u11ABﬁ\u093E");
  CHECK(to_utf8(in_lower_case(U"ŁΣẞİ")) == "łσßi\u0307");
}

TEST_CASE("base64 gives the examples of RFC 4648") {
  CHECK(base64("").empty());
  CHECK(base64("f") == "Zg==");
  CHECK(base64("fo") == "Zm8=");
  CHECK(base64("foobar") == "Zm9vYmFy");
}

TEST_CASE("numbers take an exponent only when tiny or huge") {
  CHECK(format_number(9999.6) == "10000");
  CHECK(format_number(0.0001) == "0.0001");
  CHECK(format_number(0.00001) == "1e-5");
  CHECK(exact_number(999999999999.0) == "999999999999");
  CHECK(exact_number(1.5e12) == "1.5e12");
}

}  // namespace poslab
