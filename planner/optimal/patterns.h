#pragma once

// Which variables to project on: each goal alone, each with one variable that its steps depend on, and larger
// patterns that grow where their own plans fail in the task (Rovner, Sievers and Helmert, 2019).

#include "planner/dynamics/simulator.h"
#include "planner/optimal/projection.h"
#include "support/random.h"

namespace skua::optimal {

/// The words of a reachable state.
using Sample = std::vector<dynamics::Word>;

class Patterns {
 public:
  /// Its work, now and later, is added to `work`.
  Patterns(const StepTask& task, Variables& variables, dynamics::Simulator& simulator, const Costs& costs,
           const Sample& start, Work& work);

  /// Of one variable at first, and then of two. Empty at the end of the list, which then starts again.
  std::optional<Pattern> next_small();
  /// Null if it is too large.
  std::unique_ptr<Projection> project(Pattern pattern, std::size_t largest);
  /// One that suits this state, from a random goal. It may be null.
  std::unique_ptr<Projection> grow(const Sample& state, std::size_t largest);

 private:
  void list_pairs(VariableId goal);
  std::vector<VariableId> unmet(const Needs& needs) const;
  /// The variables that tell why the projection's plan fails.
  std::vector<VariableId> flaws_of(const Projection& projection, const Sample& state);

  const StepTask& task_;
  Variables& variables_;
  dynamics::Simulator& simulator_;
  const Costs& costs_;
  Work& work_;
  Values start_;
  std::vector<VariableId> goals_;
  std::vector<Pattern> small_;
  std::size_t next_ = 0;
  std::size_t paired_goals_ = 0;
  Random random_{0};
};

}  // namespace skua::optimal
