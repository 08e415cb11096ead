#pragma once

// DOMAIN and PROBLEM may be one file, named once. Each of these fills in the problem, and moves a plan that
// stands in its place. They throw std::invalid_argument if a file is then still missing.

#include "cli/planning/commands.h"

namespace skua::cli {

void settle_files(TaskArguments& arguments);
void settle_files(CheckArguments& arguments);
void settle_files(ValidateArguments& arguments);
void settle_files(SimulateArguments& arguments);
void settle_files(FitArguments& arguments);

}  // namespace skua::cli
