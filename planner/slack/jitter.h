#pragma once

// What becomes of a plan when its steps are a little early or late.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "planner/validate/validator.h"
#include "support/random.h"

namespace skua::slack {

/// One way in which a plan may be carried out. Durations and timed effects stay as they are.
struct Delays {
  std::vector<double> shifts;  ///< For each step. None starts before 0.
  /// A plan that does not end in a wait ends with its last action, unless this is set.
  bool keeps_end = false;

  /// Each step moves by any amount up to `most`.
  static Delays uniform(std::size_t steps, double most, Random& random);
  /// Each step moves by all of `most`, one way or the other.
  static Delays extreme(std::size_t steps, double most, Random& random);
  /// The steps keep their places in the list.
  pddl::Plan applied_to(pddl::Plan plan) const;
};

struct Breakage {
  std::optional<std::size_t> step;  ///< Empty for the goal or a constraint.
  std::size_t trials = 0;
  // Of the first of those trials.
  Delays delays{};
  validation::Verdict example{};
};

struct Survival {
  std::size_t trials = 0;
  std::size_t survived = 0;
  std::vector<Breakage> breakages;  ///< The commonest comes first.
};

struct Jitter {
  double most = 0;
  std::size_t trials = 0;
  std::uint64_t seed = 0;
  unsigned threads = 0;
  Delays (*draw)(std::size_t, double, Random&) = Delays::uniform;
};

/// The result does not depend on the number of threads.
Survival try_jitter(const pddl::Task& task, const pddl::Plan& plan, const pddl::TimeModel& time,
                    const Jitter& jitter, const Budget& budget);

}  // namespace skua::slack
