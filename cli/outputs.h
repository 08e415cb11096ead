#pragma once

// Sees to it that a closed pipe costs no output file, and that no old file passes for a new one.

#include <string>
#include <vector>

#include "cli/exit_status.h"

namespace skua::cli {

/// Call it once, with the files that the command is to write, before it runs.
void watch_outputs(const std::vector<std::string>& paths);

/// The last thing before the process ends. It reports a failure to print, and each of those files that was
/// there already and has not been written. Returns the status with which to end.
ExitStatus account_for_outputs(ExitStatus status);

}  // namespace skua::cli
