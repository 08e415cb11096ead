#pragma once

// The orderings of a plan, in words and in JSON.

#include <skua/orderings.h>

#include "support/json.h"

namespace skua::cli {

/// Adds `waits_for`, `end_waits_for` and `window` to each step under the key `plan`, and `orderings` beside
/// it.
void add_orderings(const Orderings& orderings, Json& object);
/// Each line starts with `prefix`.
std::string orderings_text(const TimedPlan& plan, const Orderings& orderings, std::string_view prefix);

}  // namespace skua::cli
