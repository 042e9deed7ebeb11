// Numbers and words, as people of several countries write them.
#include "base/unicode.h"
#include "formats/array.h"
#include "model/tokens.h"
#include "support.h"
#include "tokenizers/characters.h"

namespace poslab {

TEST_CASE("written forms: the other cells tell thousands from decimals") {
  const auto values = [](const char* text) { return parse_arrays(text, "file").at(0).values; };
  for (const char* text : {"\"1,000\",0.5\n\"2,500\",-7", "\"1,000.0\",.5\n\"2,500\",-7",
                           "1.000;0,5\n2.500;-7", "1.000,0;0,5\n2.500,0;-7", "1 000;0,5\n2\u202F500,0;-7",
                           "1'000;0.5\n2'500;-7", "Title\n\"\"\nvalue\n1000\n0.5\n2500\n-7"}) {
    INFO(std::string(text));
    CHECK(values(text) == std::vector<float>{1000, 0.5F, 2500, -7});
  }
  for (const char* text :
       {"1,000;0,5\n2,500;-7", "\"1,000\",\"0,500\"\n\"2,500\",-7", "1.000,0.5\n2.500,-7"}) {
    INFO(std::string(text));
    CHECK(values(text) == std::vector<float>{1, 0.5F, 2.5F, -7});
  }
  for (const char* text : {"3,7\n\"1,000\",5", "0.5;0,5\n1,000;5"})
    CHECK_THROWS_WITH(values(text), doctest::Contains("Line 2 of “file” has “1,000”"));
  CHECK_THROWS_WITH(values("\"\"\n1\n2"), doctest::Contains("Line 1"));
}

TEST_CASE("written forms: capitals fold as Unicode says, and nothing else changes") {
  CHECK(same_word("ČŁЁŸΆẾȘ", "čłёÿάếș"));
  std::u32string all;
  for (char32_t c = 1; c < 0x2000; ++c) {
    if (c != U'İ') all += c;
  }
  const std::u32string folded = to_utf32(fold_case(to_utf8(all)));
  const std::u32string lower = in_lower_case(all);
  int wrong = 0;
  for (size_t i = 0; i < all.size(); ++i) {
    const bool is_covered = all[i] < 0x180 || (all[i] >= 0x400 && all[i] < 0x590);
    if (folded[i] != lower[i] && (is_covered || folded[i] != all[i])) ++wrong;
  }
  CHECK(wrong == 0);
}

}  // namespace poslab
