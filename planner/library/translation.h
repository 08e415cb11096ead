#pragma once

// What a call of the solver needs of the library: its options, the caller's callbacks, the closest plan, and
// the result in public terms. Tasks, states and worlds all go through it.

#include "planner/library/closest.h"
#include "planner/library/old_plan.h"

namespace skua::library {

class Translation {
 public:
  Translation(Task given, SolveOptions chosen, std::optional<Start> state = std::nullopt)
      : task(std::move(given)),
        start(std::move(state)),
        options(std::move(chosen)),
        budget(options.limits),
        closest_(lifted, options, budget.get()) {}

  /// The task that the solver is given.
  const pddl::Task& planned() const { return start ? start->restated() : lifted; }
  std::optional<double> horizon() const;
  /// They point at this object.
  solver::Options inner_options();
  /// Gives it the plan to start from, if there is one. It must last as long as results are asked for.
  void begin(repair::Repairer& repairer);
  /// Throws Error if the plan is invalid.
  void offer(const TimedPlan& plan, solver::Solver& solver) const;

  Solution public_solution(solver::Solution inner) const;
  Result public_result(const solver::Result& inner) const;
  /// The same, with the closest plan if there is no other.
  Result result_of(const solver::Result& inner) const;

  const Task task;
  const pddl::Task& lifted = task.data().task;
  const std::optional<Start> start;
  const SolveOptions options;
  WorkingBudget budget;
  /// If the caller has given the solver another task than `planned`: makes a solution of that one of this.
  std::function<void(solver::Solution&)> raise = nullptr;

 private:
  Result result_with(const solver::Solution& solution) const;
  void set_changes(Result& result, const pddl::Plan& inner) const;
  void on_plan(const solver::Solution& solution, const solver::Statistics& now);
  void on_bound(std::optional<double> bound, bool comes_with_plan);
  void set_bound(Result& result, std::optional<double> bound) const;

  ClosestPlans closest_;
  std::optional<OldPlan> old_;
  std::optional<Closest> unproved_;
  std::optional<double> unproved_metric_;
  std::optional<double> bound_;
  Result announced_;  ///< The latest plan, if the caller wants to hear of its bound.
};

}  // namespace skua::library
