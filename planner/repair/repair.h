#pragma once

// From a plan that may no longer hold to a valid one, by the cheapest means that works.

#include <memory>

#include "planner/ground/grounder.h"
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

class Deviations;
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
  enum class Stage { solving, retiming, rebuilding, deviating, polishing, over };

  bool take(const pddl::Plan& plan);
  void retime();
  void rebuild();
  void begin_deviating();
  void deviate();
  void hand_over();
  Work patience() const;
  bool is_spent() const;

  model::Model& model_;
  const solver::Options options_;
  const Budget& budget_;
  pddl::Plan old_;
  Effort effort_;
  Stage stage_ = Stage::solving;
  Means means_ = Means::kept;
  std::unique_ptr<LocalRepair> local_;
  std::optional<ground::Encoding> encoding_;  ///< If the task allows a search for deviations.
  std::unique_ptr<Deviations> deviations_;
  std::optional<pddl::Plan> deviated_;  ///< The best plan of that search.
  Work spent_ = 0;
  Work granted_ = 0;  ///< To the solver, if the effort has a limit.
  Work deviating_since_ = 0;
  Work gained_at_ = 0;
  std::optional<solver::Status> limit_;
};

/// A valid plan is returned as it is. Throws as `solver::solve` does.
Result repair(const pddl::Task& task, const pddl::Plan& old, const solver::Options& options = {},
              const Effort& effort = {}, const Budget& budget = Budget());

}  // namespace skua::repair
