#pragma once

// Linear functions of the state that no step lowers by more than it costs, and that are at most 0 at the
// goal.
//
// Each is the dual of a linear program over how often each step is taken: the changes must add up to what the
// goal needs, and leave every fact and fluent in its range. One program takes as long as hundreds of states
// do, but its dual then serves them all.

#include "planner/lp/linear_program.h"
#include "planner/optimal/step_task.h"

namespace skua::optimal {

class Potentials {
 public:
  /// It has none yet. Its work, now and later, is added to `work`.
  Potentials(const StepTask& task, Work effort, const Budget& budget, Work& work);

  /// Not if a program would take more than the effort, nor without numbers, where pattern databases do the
  /// same for less.
  bool suits_task() const { return suits_task_; }
  /// Solves the program for a reachable state, and keeps its dual if that beats `known`. Returns whether it
  /// did.
  bool learn(StateView state, double known);
  /// Never more than the cost that is left from a reachable state.
  double estimate(StateView state);

 private:
  /// A literal or a threshold that holds at the end of every plan.
  struct Balance {
    std::optional<Literal> literal;  ///< It counts as 1 where it holds.
    Threshold threshold;
    std::vector<std::pair<ActionId, double>> gains;  ///< The most that each step adds to it.
  };
  struct Potential {
    double constant = 0;
    std::vector<std::pair<Literal, double>> literals;
    Weights fluents;
    std::uint64_t used_at = 0;

    double in(StateView state) const;
  };

  void add_balance(const Threshold& threshold);
  void add_literal_balances();
  std::optional<std::vector<double>> prices_for(StateView state);
  /// Scales them down until they keep to every step's cost, since the solver is not trusted. False if none
  /// does.
  bool make_admissible(std::vector<double>& prices) const;

  const StepTask& task_;
  Work& work_;
  std::vector<Balance> balances_;
  std::size_t entries_ = 0;
  bool suits_task_ = false;
  lp::Solver solver_;
  std::vector<Potential> potentials_;
  std::uint64_t estimates_ = 0;
};

}  // namespace skua::optimal
