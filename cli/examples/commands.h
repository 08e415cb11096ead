#pragma once

#include "cli/command.h"

namespace skua::cli {

void add_example_commands(Command& root);

}  // namespace skua::cli
