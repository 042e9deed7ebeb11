// The parameters that mean the same in every lab. A lab chooses their defaults.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "base/parameter.h"
#include "model/tokens.h"

namespace poslab::common {

Parameter encoding(const std::string& initial);
Parameter compare(const std::string& initial);
Parameter text(const std::string& example_id);
Parameter split();
Parameter length(int initial, int most);
Parameter dim(int initial, int most);
Parameter start();
Parameter heads(int initial);
Parameter head();
Parameter causal();
Parameter file(const std::string& key, Placement placement = Placement::main);

/// A place in a figure that a click pins. One that lies outside the figure moves to its edge.
Parameter pin(const std::string& key, int initial);

/// What every scene has: `figures`, `controls`, `open`, `zoom`, and the reader's keys.
std::vector<Parameter> presentation();

/// These stay as they are from lab to lab, and from slide to slide.
inline constexpr std::array<std::string_view, 6> readers_keys = {"lang", "theme", "size",
                                                                 "tour", "slide", "tour_mode"};
bool is_readers_key(std::string_view key);

Parameter placed(Placement placement, Parameter parameter);

bool is_key(std::string_view key);
Lang lang_of(const Fields& fields);
/// As the parameter `lang` spells it.
const char* lang_code(Lang lang);
const char* other_lang_code(Lang lang);

/// The tokens of `text`, divided as the parameter `split` says.
Words tokens(const Values& values, std::string_view text, int most);

}  // namespace poslab::common
