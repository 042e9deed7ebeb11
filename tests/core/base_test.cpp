#include <set>

#include "base/numbers.h"
#include "base/translations.h"
#include "base/unicode.h"
#include "numeric/random.h"
#include "support.h"

namespace poslab {

TEST_CASE("both languages of a message take the same arguments") {
  const auto arguments = [](std::string_view pattern) {
    std::set<char> used;
    for (size_t at = pattern.find('{'); at != std::string_view::npos; at = pattern.find('{', at + 1))
      used.insert(pattern[at + 1]);
    return used;
  };
  REQUIRE(!messages_in(Lang::en).empty());
  for (const auto& entry : messages_in(Lang::en)) {
    INFO(std::string(entry.first));
    const std::string_view chinese = messages_in(Lang::zh).at(entry.first);
    CHECK(arguments(entry.second) == arguments(chinese));
    CHECK(is_utf8(chinese));
  }
}

TEST_CASE("an argument is never read as a pattern") { CHECK(msg("quoted", "{0}").in(Lang::zh) == "“{0}”"); }

TEST_CASE("numbers are written for reading and for storing") {
  CHECK(format_number(0.841470984) == "0.8415");
  CHECK(format_number(60611.48) == "60611");
  CHECK(format_number(-2.4e-7) == "-2.4e-7");
  CHECK(exact_number(10000.0) == "10000");
  CHECK(exact_number(0.1) == "0.1");
  Random random(1);
  for (int i = 0; i < 300; ++i) {
    const double value = random.normal() * std::pow(10, random.below(40) - 20);
    CHECK(parse_number(exact_number(value)) == value);
    CHECK(std::stof(exact_number(static_cast<float>(value))) == static_cast<float>(value));
  }
  for (const char* bad : {"", "nan", "inf", "1e999", "0x10", "1.2.3", "--1"}) CHECK_FALSE(parse_number(bad));
}

TEST_CASE("UTF-8 round-trips, and damage is found") {
  for (const char32_t c : {U'a', U'é', U'猫', U'😀', U'\uFFFD'}) {
    std::string text;
    append_utf8(text, c);
    CHECK(is_utf8(text));
    CHECK(first_codepoint(text) == c);
  }
  for (const char* bad : {"\xE7\x8C", "\xC0\x80", "\xED\xA0\x80", "\xFF", "a\x80"}) CHECK_FALSE(is_utf8(bad));
}

}  // namespace poslab
