#include "base/text.h"

#include <stdexcept>

#include "base/numbers.h"
#include "base/translations.h"

namespace poslab {
namespace {

Text joined(std::string_view joiner, const std::vector<Text>& parts) {
  Text whole;
  for (const Text& part : parts) {
    if (!part.empty()) whole = whole.empty() ? part : msg(joiner, whole, part);
  }
  return whole;
}

}  // namespace

struct Text::Content {
  std::string body;  // the literal, the digits or the id
  std::optional<double> number;
  bool is_message = false;
  std::vector<Text> arguments;
};

Text Text::holding(Content&& content) {
  Text text;
  text.content_ = std::make_shared<const Content>(std::move(content));
  return text;
}

Text::Text(std::string literal) : Text(holding({.body = std::move(literal)})) {}
Text::Text(std::string_view literal) : Text(std::string(literal)) {}
Text::Text(const char* literal) : Text(std::string(literal)) {}
Text::Text(double number) : Text(from_digits(format_number(number), number)) {}
Text::Text(std::string id, std::vector<Text> arguments)
    : Text(holding({.body = std::move(id), .is_message = true, .arguments = std::move(arguments)})) {}
Text::Text(const Text& other) noexcept = default;
Text::Text(Text&& other) noexcept = default;
Text& Text::operator=(const Text& other) noexcept = default;
Text& Text::operator=(Text&& other) noexcept = default;
Text::~Text() = default;

Text Text::from_digits(std::string digits, double number) {
  return holding({.body = std::move(digits), .number = number});
}

const Text::Content& Text::content() const {
  static const Content nothing;
  return content_ ? *content_ : nothing;
}

std::optional<double> Text::number() const { return content().number; }
const std::vector<Text>& Text::arguments() const { return content().arguments; }
bool Text::empty() const { return content().body.empty(); }
std::string_view Text::id() const { return content().is_message ? std::string_view(content().body) : ""; }

std::string Text::in(Lang lang) const { return shown(lang, Digits::in_prose); }
std::string Text::plain(Lang lang) const { return shown(lang, Digits::plain); }

std::string Text::shown(Lang lang, Digits digits) const {
  const auto& [body, number, is_message, arguments] = content();
  if (number && digits != Digits::plain) return as_written(body, digits == Digits::in_prose);
  if (!is_message) return body;
  // A page may have only the language that it shows. The other is asked for just to check or to log a text.
  const Lang other = lang == Lang::zh ? Lang::en : Lang::zh;
  const Messages& messages = messages_in(messages_in(lang).empty() ? other : lang);
  const auto entry = messages.find(body);
  if (entry == messages.end()) throw std::logic_error("no message " + body);
  const std::string_view pattern = entry->second;
  if (digits == Digits::in_prose && pattern.find_first_of("=^") != std::string_view::npos)
    digits = Digits::in_formula;
  std::string result;
  size_t copied = 0;
  for (size_t i = 0; i + 2 < pattern.size(); ++i) {
    if (pattern[i] != '{' || pattern[i + 2] != '}') continue;
    result += pattern.substr(copied, i - copied);
    result += arguments.at(pattern[i + 1] - '0').shown(lang, digits);
    copied = i + 3;
  }
  result += pattern.substr(copied);
  return result;
}

Text filled_message(std::string_view id, std::initializer_list<Text> arguments) {
  return {std::string(id), std::vector<Text>(arguments)};
}

Text significant(double number, int digits) {
  return Text::from_digits(format_number(number, digits), number);
}

Text sentences(const std::vector<Text>& parts) { return joined("join.sentences", parts); }
Text clauses(const std::vector<Text>& parts) { return joined("join.clauses", parts); }
Text listed(const std::vector<Text>& items) { return joined("join.list", items); }
Text listed(const std::vector<std::string>& items) {
  return listed(std::vector<Text>(items.begin(), items.end()));
}

}  // namespace poslab
