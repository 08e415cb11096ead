#pragma once

#include <map>
#include <span>

#include "planner/pddl/plan.h"
#include "planner/timeline/step.h"

namespace skua::repair {

/// The old plan in the terms of a task on timelines.
class OldSteps {
 public:
  /// The task must outlive it.
  OldSteps(const timeline::Task& task, const pddl::Plan& plan);

  /// The first of the actions that a plan cannot tell from this one, since lowering has added arguments.
  timeline::ActionId shown_as(timeline::ActionId action) const { return shown_as_[action]; }
  /// All of those, for an action of the old plan. Otherwise none.
  std::span<const timeline::ActionId> forms_of(timeline::ActionId action) const;
  /// How many old steps it has.
  int count_of(timeline::ActionId action) const { return counts_[shown_as_[action]]; }
  /// Whether a plan shows its steps.
  bool is_shown(timeline::ActionId action) const { return is_shown_[action]; }

  struct Difference {
    std::vector<std::size_t> dropped;  ///< Places among the old steps.
    std::vector<std::size_t> added;    ///< Places among the new.
  };
  Difference difference_to(const timeline::Steps& others) const;

  /// Those that the task still allows, in order of time. Each waits for the time that it has.
  timeline::Steps steps;
  std::size_t impossible = 0;  ///< How many others there were.
  double end_time = 0;

 private:
  IdVector<timeline::ActionId, timeline::ActionId> shown_as_;
  IdVector<timeline::ActionId, int> counts_;
  IdVector<timeline::ActionId, bool> is_shown_;
  std::map<timeline::ActionId, std::vector<timeline::ActionId>> forms_;
};

/// Whether a process makes it matter when the step comes, and not only in which order.
bool minds_time(const timeline::Task& task, const timeline::Step& step);

/// The steps with each connector put off in the list until just before the step that it leads up to, which is
/// how the builder expects them.
timeline::Steps in_groups(const timeline::Task& task, const timeline::Steps& steps);

}  // namespace skua::repair
