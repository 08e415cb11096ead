#pragma once

// What becomes of a plan when its steps are a little early or late, or take more or less time.

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "planner/slack/latitude.h"
#include "planner/validate/validator.h"
#include "support/random.h"

namespace skua::slack {

class Course;

inline constexpr double kNearShare = 0.9;

enum class Draw : std::uint8_t {
  uniform,       ///< Any time and any duration within the latitude.
  extreme,       ///< Each at one of its two limits.
  near_extreme,  ///< The same, but the slack is cut to `kNearShare` of itself.
  longest,       ///< As `extreme`, with every range at its most.
  shortest,      ///< The same, with every range at its least.
};

/// One way in which a plan may be carried out. Timed effects stay as they are.
struct Delays {
  struct Step {
    double shift = 0;  ///< No step starts before 0.
    double factor = 1;
    std::optional<double> end_shift = std::nullopt;  ///< If the end moves by itself.
  };

  static Delays drawn(const Latitude& latitude, const pddl::Plan& plan, Draw draw, Random& random);

  std::vector<Step> steps{};  ///< Empty for the plan as it is.
  /// A plan that does not end in a wait ends with its last action, unless this is set.
  bool keeps_end = false;
};

inline bool ends_in_wait(const pddl::Plan& plan) {
  return plan.end_time > pddl::just_after(pddl::last_end_of(plan));
}

/// Gives `changed` the end of the plan that it was made from if that is a wait, or else its last action's.
pddl::Plan with_end_of(const pddl::Plan& plan, pddl::Plan changed);

/// Carries out the same steps under many delays. For one thread.
class Rehearsal {
 public:
  /// Both must outlive it.
  Rehearsal(const Latitude& latitude, const Budget& budget);
  ~Rehearsal();

  /// The steps keep their places in the list. A duration that reads the state is worked out anew.
  pddl::Plan carried_out(const pddl::Plan& plan, const Delays& delays = {});

  validation::Checker checker;  ///< For what that returns.

 private:
  const Latitude& latitude_;
  const Budget& budget_;
  std::unique_ptr<Course> course_;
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
  std::size_t trials = 0;
  std::uint64_t seed = 0;
  unsigned threads = 0;
  Draw draw = Draw::uniform;  ///< With ranges, the first two trials take the longest and the shortest.
};

/// The result does not depend on the number of threads.
Survival try_jitter(const Latitude& latitude, const pddl::Plan& plan, const Jitter& jitter,
                    const Budget& budget);

}  // namespace skua::slack
