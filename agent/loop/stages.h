#pragma once

// Planning in stages: ever simpler forms of a problem, each with its own time limit. It knows no game.

#include <functional>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "planner/solver/solver.h"

namespace skua::loop {

inline constexpr Seconds kDefaultStageTimeout{30};
/// What an agent calls its move when no stage has found a plan.
inline constexpr std::string_view kDefaultStageName = "default";

inline auto solving_with(const solver::Options& options) {
  return [options](const pddl::Task& task, const Budget& budget) {
    return solver::solve(task, options, budget);
  };
}

struct Stage {
  std::string name;
  /// Called only if the stage is reached, and counted in its time.
  std::function<pddl::Task()> make_task;
  std::function<solver::Result(const pddl::Task&, const Budget&)> solve = solving_with({});
  Seconds timeout = kDefaultStageTimeout;
};

struct Attempt {
  std::string stage;
  solver::Status status;
  Seconds time;
};

struct StagedPlan {
  std::string stage;
  pddl::Task task;
  pddl::Plan plan;
  std::optional<double> metric;
  std::vector<solver::Solution> alternatives;
};

struct Deliberation {
  std::vector<Attempt> attempts;
  std::optional<StagedPlan> found;
};

/// A domain whose text is built into the program. `path` is for messages.
pddl::Task read_built_in_domain(const std::string& path, std::string_view text);

/// Tries the stages in order until one finds a plan. A stage that runs out of states gives way at once. A
/// stop request throws Stopped.
Deliberation plan_in_stages(std::span<const Stage> stages, const std::stop_token& stop = {});

}  // namespace skua::loop
