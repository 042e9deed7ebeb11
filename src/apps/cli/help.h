// --help, generated from the parameter tables.
#pragma once

#include <string>

#include "apps/commands/command.h"

namespace poslab {

std::string general_help(Lang lang);

/// With `lab` set, the settings of that lab too.
std::string command_help(const Command& command, const std::string& lab, Lang lang);

}  // namespace poslab
