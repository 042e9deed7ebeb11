// The page's `shipped_text`: what web/page/texts.ts has downloaded so far.
#pragma once

#include <string>

namespace poslab {

void provide_text(const std::string& name, const std::string& text);

}  // namespace poslab
