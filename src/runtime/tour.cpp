#include "runtime/tour.h"

#include <algorithm>

#include "base/error.h"
#include "base/limits.h"
#include "base/strings.h"
#include "base/unicode.h"
#include "scene/common.h"
#include "scene/link.h"

namespace poslab {
namespace {

constexpr std::string_view signature = "poslab tour";
constexpr std::string_view version = "1";

std::string in_language(const std::string& key, Lang lang) { return key + "." + common::lang_code(lang); }

// As it is compared: whatever the capitals, the keyboard and the spaces around it.
std::string plain(std::string_view text) { return lowercase(trim(to_half_width(text))); }

std::vector<std::string> keys_of(bool is_slide) {
  if (!is_slide) return {"title", "size", "scene"};
  std::vector<std::string> keys(slide_words.begin(), slide_words.end());
  keys.emplace_back("scene");
  return keys;
}

struct Line {
  std::string key;  // empty if the line does not start with one word and a colon
  std::string_view value;

  explicit Line(std::string_view line) : value(trim(line)) {
    constexpr std::string_view wide_colon = "：";
    const size_t colon = std::min(line.find(':'), line.find(wide_colon));
    if (colon == std::string_view::npos) return;
    const std::string word = plain(line.substr(0, colon));
    const std::string_view rest = line.substr(colon + (line[colon] == ':' ? 1 : wide_colon.size()));
    const bool is_address = rest.starts_with("//");
    if (word.find_first_not_of("abcdefghijklmnopqrstuvwxyz._-") != std::string::npos || is_address) return;
    key = word;
    value = trim(rest);
  }

  std::string bare_key() const {
    return key.ends_with(".zh") || key.ends_with(".en") ? key.substr(0, key.size() - 3) : key;
  }
};

class TourReader {
 public:
  void take(std::string_view text, size_t number) {
    if (trim(text).empty() || trim(text).starts_with('#')) {
      goes_on_ = false;
      return;
    }
    const Line line(text);
    const std::vector<std::string> known = keys_of(!tour_.slides.empty());
    const bool is_known = std::ranges::count(known, line.bare_key()) > 0;
    const bool is_indented = text[0] == ' ' || text[0] == '\t';
    if (goes_on_ && !is_known && (line.key.empty() || is_indented)) return append(trim(text));
    if (line.key.empty()) fail("tour.error.no_key", number, excerpt(text));
    if (!is_known && std::ranges::count(keys_of(true), line.bare_key()) > 0)
      fail("tour.error.before_scene", number, line.key);
    if (!is_known) fail("tour.error.key", number, excerpt(line.key), suggestion(line.key, known));

    if (line.key == "scene") tour_.slides.emplace_back();
    if (std::ranges::count(lines(), line.key, &Fields::value_type::first) > 0)
      fail("tour.error.twice", number, line.key);
    lines().emplace_back(line.key, line.value);
    goes_on_ = std::ranges::count(slide_words, line.bare_key()) > 0;
  }

  Tour finish() {
    if (tour_.slides.empty()) fail("tour.error.empty");
    return std::move(tour_);
  }

 private:
  Fields& lines() { return tour_.slides.empty() ? tour_.head.lines : tour_.slides.back().lines; }

  // Chinese is wrapped between characters, and has no space there.
  void append(std::string_view more) {
    std::string& value = lines().back().second;
    if (!value.empty() && !is_ideograph(first_codepoint(more))) value += ' ';
    value += more;
  }

  Tour tour_;
  bool goes_on_ = false;  // the line before was prose, which this one may continue
};

}  // namespace

std::string TourEntries::text(const std::string& key, Lang lang) const {
  const std::string other = field(lines, in_language(key, lang == Lang::zh ? Lang::en : Lang::zh));
  return field(lines, in_language(key, lang), field(lines, key, other));
}

void TourEntries::set(const std::string& key, Lang lang, std::string_view value) {
  auto found = std::ranges::find(lines, in_language(key, lang), &Fields::value_type::first);
  if (found == lines.end()) found = std::ranges::find(lines, key, &Fields::value_type::first);
  if (found == lines.end()) found = lines.emplace(lines.end(), key, "");
  found->second = trim(value);
  std::ranges::replace_if(found->second, [](char c) { return c == '\n' || c == '\r'; }, ' ');
}

const TourEntries& Tour::slide(int number) const {
  if (number < 1 || number > count()) fail("tour.error.no_slide", number, count());
  return slides[number - 1];
}

Fields Tour::scene(int number, Lang lang) const {
  Fields fields = read_link(slide(number).text("scene", lang));
  std::erase_if(fields, [](const auto& item) { return common::is_readers_key(item.first); });
  return fields;
}

Fields Tour::words_on(int number, Lang lang) const {
  Fields words = {{"answer", number > 1 ? slide(number - 1).text("answer", lang) : ""}};
  for (const char* key : {"title", "caption", "try", "question"})
    words.emplace_back(key, slide(number).text(key, lang));
  std::erase_if(words, [](const auto& item) { return item.second.empty(); });
  return words;
}

Tour Tour::only_in(Lang lang) const {
  Tour tour;
  for (const char* key : {"title", "size"}) tour.head.set(key, lang, head.text(key, lang));
  for (const TourEntries& slide : slides) {
    TourEntries& copy = tour.slides.emplace_back();
    copy.set("scene", lang, slide.text("scene", lang));
    for (const char* key : slide_words) copy.set(key, lang, slide.text(key, lang));
  }
  return tour;
}

bool is_tour_file(std::string_view name, std::string_view bytes) {
  constexpr size_t looked_at = 1024;
  // UTF-16 has a zero beside each of these letters.
  std::string start = lowercase(bytes.substr(0, looked_at));
  std::erase(start, '\0');
  return lowercase(name).ends_with(".tour") || start.find(signature) != std::string::npos;
}

Tour read_tour(std::string_view text) {
  const std::vector<std::string_view> lines = split_lines(text);
  // Whatever stands above the first line of the format is somebody's own heading.
  const auto version_in = [](std::string_view line) {
    const std::string words = plain(line);
    const std::string_view rest =
        words.starts_with(signature) ? trim(std::string_view(words).substr(signature.size())) : "";
    return rest.find_first_not_of("0123456789.") == std::string_view::npos ? std::string(rest) : "";
  };
  const auto first =
      std::ranges::find_if(lines, [&](std::string_view line) { return !version_in(line).empty(); });
  if (first == lines.end()) fail("tour.error.signature", version);
  if (version_in(*first) != version) fail("tour.error.version", excerpt(version_in(*first)), version);

  TourReader reader;
  for (size_t i = first - lines.begin() + 1; i < lines.size(); ++i) reader.take(lines[i], i + 1);
  return reader.finish();
}

std::string write_tour(const Tour& tour) {
  std::string text = "PosLab tour " + std::string(version) + "\n";
  const auto write = [&](const TourEntries& entries) {
    for (const auto& [key, value] : entries.lines) {
      if (!value.empty() || key == "scene") text += key + ": " + value + "\n";
    }
  };
  write(tour.head);
  for (const TourEntries& slide : tour.slides) {
    text += "\n";
    write(slide);
  }
  return text;
}

std::string tour_file_name(const Tour& tour, Lang lang) {
  constexpr size_t most_bytes = 80;
  const std::string title = tour.head.text("title", lang);
  std::string name;
  bool is_between_words = false;
  for (std::string_view rest = title; !rest.empty() && name.size() < most_bytes;) {
    const char32_t c = take_codepoint(rest);
    const bool is_letter = c > ' ' && c != 0x7F && !is_space(c) && !is_symbol(c);
    if (is_letter && is_between_words && !name.empty()) name += '-';
    if (is_letter) append_utf8(name, c);
    is_between_words = !is_letter;
  }
  return (name.empty() ? "poslab" : name) + ".tour";
}

std::string tour_in_file(std::string_view bytes) {
  if (bytes.size() > limits::tour_bytes) fail("tour.error.too_large", limits::link_bytes);
  const std::string text = decode_text(bytes);
  if (!is_utf8(text)) fail("tour.error.not_unicode");
  return write_tour(read_tour(text));
}

}  // namespace poslab
