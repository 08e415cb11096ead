#pragma once

#include <memory>

#include "planner/ground/grounder.h"
#include "planner/lower/lower.h"
#include "planner/search/transition_system.h"

namespace skua::model {

/// What a search is asked to reach.
enum class Goal : std::uint8_t {
  whole,
  /// Without the preferences, which can keep a search from the goal if they conflict.
  hard,
  /// The hard goal, once every timed effect has happened. Other validators apply the timed effects that
  /// follow a plan's last action before they test the goal, and such a plan is valid under both readings.
  lasting,
};

/// One of the ways in which a task can be grounded.
struct Form {
  Goal goal = Goal::whole;
  ground::Encoding encoding = ground::Encoding::clocks;
  double delta = 1;
  /// A search that sees all its states has seen the best plan at the step. It may have far more states.
  bool ranks_plans = false;
};

enum class Symmetries : bool { kept, pruned };

/// A task in one form, ready to be searched. Any number of threads may share it.
struct Grounding {
  /// After a change to anything in `ground` but initial values.
  void compile(const Budget& budget);
  /// After any change to `ground`.
  void forget_tables();

  /// Makes a plan of `ground` one of the task as the user wrote it.
  pddl::Plan raise(pddl::Plan plan) const { return lowered ? lowered->raise(std::move(plan)) : plan; }
  /// The reverse, as far as control values go. Empty if this form lacks some step's values.
  std::optional<pddl::Plan> with_samples(pddl::Plan plan) const {
    return lowered ? lowered->with_samples(std::move(plan)) : plan;
  }
  /// For one subsolver.
  heuristics::Context context(double delta, const Budget& budget) const {
    return {ground, *compiled, delta, budget, tables};
  }
  std::unique_ptr<search::TransitionSystem> make_system(double delta, Symmetries symmetries,
                                                        const Budget& budget) const;
  /// For a task without clocks: its moves as those of a task without time, whose plans may have no schedule.
  std::unique_ptr<search::TransitionSystem> make_unscheduled_system(const Budget& budget) const;

  Form form;
  pddl::TimeModel time;
  std::optional<double> horizon;
  const pddl::Task* lifted = nullptr;       ///< What was grounded.
  const lower::Lowered* lowered = nullptr;  ///< If that has been lowered.
  /// It serves many problems, so whatever depends on the start or the goal is paid for at each.
  bool is_reused = false;
  ground::Task ground{};
  std::unique_ptr<dynamics::CompiledTask> compiled{};
  bool cost_never_falls = false;
  bool has_varying_costs = true;
  std::shared_ptr<TypeCache> tables{};
};

}  // namespace skua::model
