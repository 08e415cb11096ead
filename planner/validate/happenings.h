#pragma once

// The steps of a plan as snap actions, and what it takes to carry those out. The plan checker and the public
// simulator both use it, so they cannot disagree.

#include <memory>
#include <span>

#include "planner/validate/execution.h"
#include "planner/validate/interference.h"

namespace skua::validation {

/// Snap actions that are closer than this belong to one happening.
inline constexpr double kSameHappening = 2e-9;

/// An action, one end of a durative action, or a timed effect.
struct Snap {
  using Cause = Trace::Cause;

  double time = 0;
  Cause cause = Cause::action;
  std::string name;
  Test condition{};
  Change change{};
  /// Comparisons of the duration, on the left, with its bounds.
  Test duration{};
  std::string defect{};  ///< Why it can never be applied, if so.
  std::shared_ptr<Activity> activity{};
  std::shared_ptr<Snap> end{};
  bool is_instant = false;  ///< The end of an action that takes no time, which follows straight on its start.

  std::vector<std::pair<pddl::PreferenceId, Test>> preferences{};
  /// With hidden parameters, the action under each binding. The first that applies is taken.
  std::vector<Snap> completions{};
  std::optional<std::size_t> step = std::nullopt;  ///< Its place in the plan.

  std::string title() const;
  /// By time. Within an instant: what the problem schedules, then ends, then the rest.
  std::pair<double, int> rank() const;
};

/// The action, or the start of the durative action with its end.
Snap snap_of(World& world, const pddl::PlanStep& step, std::optional<std::size_t> place = std::nullopt);
Snap snap_of(World& world, const pddl::TimedEffect& timed);

/// The comparison that a bound comes to with the present values of its object fluents. Null if one is
/// undefined.
const Test* present_bound(const Test& bound, const Judge& judge);
/// Narrows a range of durations by the bounds that this end of an action reads.
void narrow_duration(const Snap& snap, const Judge& judge, double& shortest, double& longest);

/// An execution that is moved on by snap actions. Its functions throw Failure.
class Timeline {
 public:
  /// With a `slack`, steps that interfere must stay apart even if each moves by that much.
  Timeline(const World& world, const pddl::TimeModel& model, Trace* trace, const Budget& budget,
           double slack = 0);

  /// Fires the events of the initial state.
  void begin();
  /// Lets time pass up to each of the snap actions in turn, which are in order of rank, and carries it out.
  void run(std::span<Snap* const> snaps);
  void pass(double until);

  Execution execution;
  InterferenceCheck interference;
  /// When events last fired in answer to a happening. An action that relies on them must come later.
  std::optional<double> last_cascade;

 private:
  void happen(std::span<Snap* const> snaps);
  void catch_up(const Snap& snap);
  Snap resolved(const Snap& snap) const;
  void check(const Snap& snap);
  void check_effects_and_conditions(const Snap& snap);
  void check_duration(const Snap& snap) const;

  pddl::TimeModel model_;
};

}  // namespace skua::validation
