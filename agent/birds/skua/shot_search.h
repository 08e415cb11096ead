#pragma once

// The search through the shots of the detailed model: every pull, angle and tap, on the planner's compiled
// dynamics. The task is grounded once, and a later bird is searched from the state that a plan has left.

#include "agent/birds/shot_reader.h"
#include "agent/birds/skua/course.h"
#include "planner/dynamics/compiled_task.h"

namespace skua::birds {

/// A plan, and what its last shot does.
struct Leg {
  Shot shot;
  double tap_x = 0;
  double harm = 0;     ///< What the model expects: about one for each pig.
  bool kills = false;  ///< By the end of the plan, the model holds a pig for dead.
  pddl::Plan plan{};
  Course course{};
  std::vector<dynamics::Word> state{};  ///< At the end of the plan.
};

/// The angles that are tried: all at the wide step, and down to the narrow one beside those that do harm.
struct Spacing {
  double wide_deg;
  double narrow_deg;
};

class ShotSearch {
 public:
  /// The task's goal must hold after any shot. The survey and the budget must outlive it. Throws Stopped.
  ShotSearch(const pddl::Task& task, const Survey& survey, const Budget& budget);
  ShotSearch(const ShotSearch&) = delete;
  ShotSearch& operator=(const ShotSearch&) = delete;

  /// The empty plan.
  const Leg& start() const { return start_; }
  /// The next bird's shots that do any harm, by angle. They do not depend on the threads.
  std::vector<Leg> shots_after(const Leg& before, const Spacing& spacing, unsigned threads) const;

 private:
  class Flight;

  const Survey& survey_;
  const Budget& budget_;
  ground::Task ground_;
  dynamics::CompiledTask compiled_;
  CourseReader courses_;
  ShotReader shots_;
  Leg start_;
};

}  // namespace skua::birds
