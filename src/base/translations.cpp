#include "base/translations.h"

#include "base/shipped.h"
#include "base/strings.h"

namespace poslab {
namespace {

// From cmake/messages.ts: a line for each id, and then one for each message.
Messages read_messages(std::string_view text) {
  const std::vector<std::string_view> lines = split(text, '\n');
  const size_t count = lines.size() / 2;
  Messages messages;
  for (size_t i = 0; i < count; ++i) messages[lines[i]] = trim(lines[count + i]);
  return messages;
}

// Null while there is no such text. Each is read once.
template <Lang lang, bool is_whole>
const Messages* messages_of(std::string_view name) {
  const auto text = shipped_text(name);
  if (!text) return nullptr;
  static const Messages messages = read_messages(*text);
  return &messages;
}

template <Lang lang>
const Messages& most_messages(std::string_view whole, std::string_view first) {
  static const Messages none;
  const Messages* messages = messages_of<lang, true>(whole);
  if (!messages) messages = messages_of<lang, false>(first);
  return messages ? *messages : none;
}

}  // namespace

const Messages& messages_in(Lang lang) {
  return lang == Lang::zh ? most_messages<Lang::zh>("zh.all.txt", "zh.txt")
                          : most_messages<Lang::en>("en.all.txt", "en.txt");
}

}  // namespace poslab
