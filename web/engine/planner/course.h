#pragma once

#include "planner/validate/trace.h"
#include "support/json.h"

namespace skua::web {

/// A trace as one series for each fluent and fact, without the rows in which it does not change.
Json course_of(const validation::Trace& trace);

}  // namespace skua::web
