#pragma once

#include "planner/ground/grounder.h"
#include "planner/solver/solver.h"

namespace skua::solver {

inline ground::Options grounding_for(const Options& options,
                                     ground::Encoding encoding = ground::Encoding::clocks) {
  return {.delta = options.time.delta,
          .ranks_plans = options.aim == Aim::optimal || options.aim == Aim::anytime,
          .encoding = encoding};
}

/// A task that is ready to be searched.
struct Prepared {
  Prepared(ground::Task grounded, const Options& options, const Budget& budget);
  Prepared(const Prepared&) = delete;
  Prepared& operator=(const Prepared&) = delete;
  ~Prepared();

  /// After a change to anything but initial values.
  void compile(const Options& options, const Budget& budget);
  bool cost_never_falls() const;

  ground::Task ground;
  std::unique_ptr<dynamics::CompiledTask> compiled;

 private:
  std::optional<bool> cost_never_falls_;  ///< Empty if it depends on the initial values.
};

/// As `solve`, with the grounding given.
Result solve(const pddl::Task& task, const Prepared& prepared, const Options& options, const Budget& budget);

}  // namespace skua::solver
