// Every message, from base/messages and the messages.txt of each lab.
#pragma once

#include <string_view>
#include <unordered_map>

#include "base/text.h"

namespace poslab {

using Messages = std::unordered_map<std::string_view, std::string_view>;

/// By id. Empty on a page that has not downloaded this language.
const Messages& messages_in(Lang lang);

}  // namespace poslab
