#pragma once

#include "cli/command.h"

namespace skua::cli {

void add_execute_command(Command& root);

}  // namespace skua::cli
