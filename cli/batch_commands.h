#pragma once

#include "cli/command.h"

namespace skua::cli {

/// `batch` and `report`.
void add_batch_commands(Command& root);

}  // namespace skua::cli
