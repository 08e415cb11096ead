#pragma once

#include <string_view>

#include <skua/model.h>

#include "planner/pddl/problem_data.h"

namespace skua::library {

/// Throws InputError if a file cannot be read.
pddl::ProblemData load_data(const ReadOptions& options);

/// From `FILE.csv`, `FILE.csv:steps` or `FILE.csv:linear`.
FunctionTable table_in(std::string_view function, std::string_view file);
/// From `FILE.csv` or `FILE.csv:symmetric`.
DataSheet sheet_in(std::string_view name, std::string_view file);

}  // namespace skua::library
