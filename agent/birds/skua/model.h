#pragma once
#include "agent/birds/problem_form.h"
#include "physics/birds/game.h"
#include "planner/pddl/plan.h"

// A scene as a task of domains/birds/detailed.pddl.

namespace skua::birds::detailed {

std::string_view domain_text();

pddl::Task to_task(const Scene& scene, const Rules& rules, ProblemForm form);

/// Two birds, of which the first must take one of `openings`.
pddl::Task to_follow_up_task(const Scene& scene, const Rules& rules, ProblemForm form,
                             const std::vector<Shot>& openings);

}  // namespace skua::birds::detailed
