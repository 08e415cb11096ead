#pragma once

// Between the game and the planner: a scene to a task of domains/birds, and a plan to a shot.

#include <string_view>

#include "agent/birds/problem_form.h"
#include "physics/birds/game.h"
#include "planner/pddl/plan.h"

namespace skua::birds {

/// The text of domains/birds/domain.pddl.
std::string_view domain_text();

pddl::Task to_task(const Scene& scene, const Rules& rules, ProblemForm form);

/// The plan's first release, if it has one.
std::optional<Shot> first_shot(const pddl::Plan& plan);

}  // namespace skua::birds
