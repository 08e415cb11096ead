#include "planner/solver/solver.h"

#include <array>

#include "planner/lower/lower.h"
#include "planner/solver/lowering.h"
#include "planner/solver/solver_run.h"

namespace skua::solver {
namespace {

void check(const Options& options) {
  const auto require = [](bool holds, const char* rule) {
    if (!holds) throw std::invalid_argument(rule);
  };
  require(options.time.delta >= kFinestDelta && std::isfinite(options.time.delta),
          "the step must be at least 0.000001");
  require(options.time.epsilon >= kFinestDelta && std::isfinite(options.time.epsilon),
          "epsilon must be at least 0.000001");
  require(options.horizon.value_or(0) >= 0, "the horizon must not be negative");
  require(options.plans > 0, "at least one plan must be asked for");
  require(options.plans == 1 || (options.aim != Aim::anytime && options.aim != Aim::optimal),
          "several plans go with neither of the aims 'anytime' and 'optimal'");
}

Result solve_from(const pddl::Task& task, const Prepared* prepared, const Options& options,
                  const Budget& budget) {
  check(options);
  Result result;
  try {
    Solver(task, prepared, options, budget, result).run();
  } catch (const Stopped& stopped) {
    result.status = status_of(stopped.reason());
  } catch (const std::bad_alloc&) {
    result.status = Status::memory;
  }
  return result;
}

}  // namespace

std::size_t extra_expansions(const Statistics& statistics) {
  constexpr std::size_t kLeastExpansions = 100'000;
  return std::max(kLeastExpansions, 4 * statistics.expanded);
}

std::string_view name(Status status) {
  constexpr std::array kNames = {"solved", "unsolvable", "exhausted", "timeout", "memory", "interrupted"};
  return kNames[index(status)];
}

Status status_of(StopReason reason) {
  if (reason == StopReason::timeout) return Status::timeout;
  return reason == StopReason::memory ? Status::memory : Status::interrupted;
}

Result solve(const pddl::Task& task, const Options& options, const Budget& budget) {
  return lower::is_needed(task) ? solve_lowered(task, options, budget)
                                : solve_from(task, nullptr, options, budget);
}

Result solve(const pddl::Task& task, const Prepared& prepared, const Options& options, const Budget& budget) {
  return solve_from(task, &prepared, options, budget);
}

}  // namespace skua::solver
