#pragma once

#include <tuple>

#include "planner/library/task_data.h"
#include "planner/validate/validator.h"

namespace skua::library {

/// Validates what the searches offer as their closest plans, and keeps the best.
class ClosestPlans {
 public:
  ClosestPlans(const pddl::Task& task, const SolveOptions& options, const Budget& budget);

  /// Whether it is time to look at the search again, in case a limit ends it.
  bool is_due() const { return budget_.elapsed() >= due_; }
  void consider(const solver::Impasse& impasse);
  void copy_into(Result& result) const;

 private:
  validation::Verdict judge(const pddl::Plan& plan, bool finds_causes) const;
  void consider(pddl::Plan plan);
  void keep(const pddl::Plan& plan, const validation::Verdict& verdict);
  void try_one_goal();
  void press_on();

  const pddl::Task& task_;
  const SolveOptions& options_;
  const Budget& budget_;
  Seconds due_;
  bool has_tried_one_goal_ = false;
  std::tuple<std::size_t, bool, bool> rank_;  ///< Of the closest plan. Lower is better.
  std::optional<Closest> closest_;
  pddl::Plan plan_;            ///< The closest.
  validation::Causes causes_;  ///< Of what it misses.
  /// What stands in the way before any step is taken, and so whatever the plan.
  std::optional<validation::Causes> at_start_;
  std::optional<Diagnostic> fault_;
  std::vector<std::pair<std::string, std::size_t>> fatal_events_;
};

}  // namespace skua::library
