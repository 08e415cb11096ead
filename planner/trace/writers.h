#pragma once

#include <string>

#include "planner/validate/trace.h"

namespace skua::validation {

std::string write_csv(const Trace& trace);

/// One chart for each fluent that changes, under a Gantt chart of the actions and events.
std::string write_svg(const Trace& trace, const std::string& title);

}  // namespace skua::validation
