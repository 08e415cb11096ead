#pragma once

#include "planner/library/start.h"
#include "planner/repair/repair.h"

namespace skua::library {

/// The plan to start from, as far as it still means anything, and how other plans differ from it.
class OldPlan {
 public:
  /// From a state, the plan may begin with the steps so far, and its other steps may be overdue.
  OldPlan(const Task& task, const TimedPlan& given, const std::optional<Start>& start);

  /// The repairer must outlive this.
  void hand_to(repair::Repairer& repairer);
  /// For a plan with the steps that are left, at the times of the whole run.
  Result::Repair changes_to(const pddl::Plan& plan) const;
  const std::vector<Message>& warnings() const { return warnings_; }

 private:
  void leave_out_the_past(const Start& start);

  Task task_;
  pddl::Plan known_;
  pddl::Plan handed_;
  std::vector<TimedStep> stale_;
  bool is_overdue_ = false;
  std::vector<Message> warnings_;
  const repair::Repairer* repairer_ = nullptr;
};

}  // namespace skua::library
