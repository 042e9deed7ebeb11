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

}  // namespace

const Messages& messages_in(Lang lang) {
  static const Messages none;
  const auto text = shipped_text(lang == Lang::zh ? "zh.txt" : "en.txt");
  if (!text) return none;
  if (lang == Lang::zh) {
    static const Messages chinese = read_messages(*text);
    return chinese;
  }
  static const Messages english = read_messages(*text);
  return english;
}

}  // namespace poslab
