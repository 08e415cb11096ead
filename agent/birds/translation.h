#pragma once

// Between the game and the planner: a scene to a task of domains/birds, and a plan to a shot.

#include <string_view>

#include "physics/birds/game.h"
#include "planner/pddl/plan.h"

namespace skua::birds {

enum class ProblemForm {
  full,         ///< Every bird; kill all the pigs.
  single_shot,  ///< The next bird; kill at least one pig.
  no_blocks,    ///< As single-shot, with only pigs and platforms.
};

inline constexpr auto kProblemFormNames =
    std::to_array<std::string_view>({"full", "single-shot", "no-blocks"});

inline std::string_view name(ProblemForm form) {
  return kProblemFormNames[index(form)];
}

/// The text of domains/birds/domain.pddl.
std::string_view domain_text();

pddl::Task to_task(const Scene& scene, const Rules& rules, ProblemForm form);

/// The plan's first release, if it has one.
std::optional<Shot> first_shot(const pddl::Plan& plan);

/// Where the first bird flies if the model is right. `flying` is the predicate that holds of it meanwhile.
std::vector<Point> predicted_path(const pddl::Task& task, const pddl::Plan& plan, const std::string& flying);

}  // namespace skua::birds
