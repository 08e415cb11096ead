#pragma once

// Between the game and the planner: a scene to a task of domains/birds.

#include <string_view>

#include "agent/birds/problem_form.h"
#include "physics/birds/game.h"
#include "planner/pddl/plan.h"

namespace skua::birds {

/// The text of domains/birds/domain.pddl.
std::string_view domain_text();

const pddl::Task& usual_domain();

/// `domain` is an edited copy of the usual one.
pddl::Task to_task(const Scene& scene, const Rules& rules, ProblemForm form,
                   const pddl::Task* domain = nullptr);

}  // namespace skua::birds
