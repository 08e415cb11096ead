#pragma once

// Planning: a task, options and a budget in; a status, a plan and statistics out. There is no global state,
// so any number of solvers may run at once.
//
// A run is a row of phases, which the portfolio lists. In each, the scheduler gives turns to some subsolvers,
// and what they report goes into the pool. Only the pool says that a plan is optimal, or that there is none.

#include <memory>

#include "planner/solver/options.h"
#include "support/budget.h"

namespace skua::model {
class Model;
}

namespace skua::solver {

/// It can be left after any call and resumed. The model and the budget must outlive it.
class Solver {
 public:
  /// The model must have been made for the time and the horizon of the options. Throws std::invalid_argument
  /// for options out of range.
  Solver(model::Model& model, Options options, const Budget& budget);
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;
  ~Solver();

  /// Goes on for about this much work. True once nothing is left to do, or a limit has been reached. It
  /// throws as `solve` does, and has then ended.
  bool advance(Work work);
  /// Validates a plan from elsewhere, and puts it into the pool if it is valid.
  validation::Verdict offer(const pddl::Plan& plan);
  /// Null if there is none yet.
  const Solution* best() const;
  /// No valid plan has a better metric. Empty if none is known.
  std::optional<double> bound() const;
  Statistics statistics() const;
  /// As things stand. Before the end and without a plan, the status is `exhausted`.
  Result result() const;

 private:
  class Run;
  std::unique_ptr<Run> run_;
};

std::string_view name(Status status);
Status status_of(StopReason reason);

/// Throws InputError if the task is too large to ground, or if a fault of the model such as an endless event
/// stands in the way of every plan, or if there is no plan and an initial fact was left out for its types;
/// and std::invalid_argument for options out of range.
Result solve(const pddl::Task& task, const Options& options = {}, const Budget& budget = Budget());

}  // namespace skua::solver
