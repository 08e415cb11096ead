#pragma once

// From a plan that may no longer hold to a valid one, by the cheapest means that works.

#include <memory>

#include "planner/repair/changes.h"
#include "planner/solver/solver.h"

namespace skua::repair {

enum class Means {
  kept,       ///< The old plan is valid.
  retimed,    ///< It has the same steps, with other times, durations or control values.
  repaired,   ///< Some steps were dropped or added.
  replanned,  ///< It was planned afresh.
};

/// `means` and `changes` are set only if it is solved.
struct Result : solver::Result {
  Means means = Means::kept;
  Changes changes{};
};

struct Effort {
  /// After about this much work in all it gives up, with the status `exhausted`.
  Work most = SIZE_MAX;
  bool may_replan = true;
};

class LocalRepair;

/// A solver that may be given an old plan. It can be left after any call and resumed.
///
/// A plan that holds is the solver's to improve. A repaired one is improved only if the options ask for more
/// than one good plan.
class Repairer {
 public:
  /// The model and the budget must outlive it.
  Repairer(model::Model& model, const solver::Options& options, const Budget& budget);
  Repairer(const Repairer&) = delete;
  Repairer& operator=(const Repairer&) = delete;
  ~Repairer();

  /// Before the first `advance`. Unless it `is_intact`, the caller has already had to change the plan.
  void start_from(const pddl::Plan& old, const Effort& effort = {}, bool is_intact = true);
  /// As a solver does.
  bool advance(Work work);
  solver::Result result() const;
  /// By which it has come to its first plan.
  Means means() const { return means_; }

  solver::Solver inner;

 private:
  enum class Stage { solving, retiming, repairing, over };

  bool take(const pddl::Plan& plan);
  void retime();
  void go_on_repairing();
  void replan();

  model::Model& model_;
  const solver::Options options_;
  const Budget& budget_;
  pddl::Plan old_;
  Effort effort_;
  Stage stage_ = Stage::solving;
  Means means_ = Means::kept;
  std::unique_ptr<LocalRepair> local_;
  Work spent_ = 0;
  std::optional<solver::Status> limit_;
};

/// A valid plan is returned as it is. Throws as `solver::solve` does.
Result repair(const pddl::Task& task, const pddl::Plan& old, const solver::Options& options = {},
              const Effort& effort = {}, const Budget& budget = Budget());

}  // namespace skua::repair
