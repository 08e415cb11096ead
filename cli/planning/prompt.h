#pragma once

#include <istream>

#include "cli/planning/commands.h"

namespace skua::cli {

/// The facts, the values, what is running and what is applicable.
std::string state_text(const Simulator& state);
void save_plan(const Task& task, const Simulator& state, const std::string& path);

/// Takes commands up to `quit` or the end of the input, and returns the last state. Off a terminal, each
/// command is echoed.
Simulator run_prompt(const Task& task, Simulator state, const SimulateArguments& arguments,
                     std::istream& input, bool is_terminal);

}  // namespace skua::cli
