#pragma once

#include "planner/structure/deadline_search.h"

namespace skua::structure {

/// A lower bound on the cost of a project of landmarks. Its makespan is bounded at once by the critical path
/// and the work of each resource, and then by refuting ever later deadlines.
class ProjectBound {
 public:
  /// No valid plan ends before `earliest_end`.
  ProjectBound(const Project& landmarks, double earliest_end);
  ProjectBound(const ProjectBound&) = delete;
  ProjectBound& operator=(const ProjectBound&) = delete;

  double cost() const { return cost_of(least_); }
  /// The part of that which is the price of time.
  double cost_of_time() const { return cost() - fixed_cost_; }
  /// Whether more steps may raise it.
  bool can_rise(double known_cost) const { return search_ && least_ < ceiling_for(known_cost); }
  /// `known_cost` is that of a valid plan.
  void step(double known_cost);
  Work work() const { return work_ + (search_ ? search_->work : 0); }

 private:
  using Ticks = RelaxedProject::Ticks;

  double cost_of(Ticks makespan) const;
  Ticks ceiling_for(double known_cost) const;

  RelaxedProject relaxed_;
  std::optional<DeadlineSearch> search_;
  double fixed_cost_;
  double cost_per_time_;
  double earliest_end_;
  double tolerance_;  ///< By which a valid plan may be shorter than a schedule.
  Ticks least_ = 0;
  Ticks met_ = INT64_MAX;
  std::optional<Ticks> deadline_;
  Ticks stride_ = 0;
  Work work_ = 0;
  Work gives_up_at_ = 0;
};

}  // namespace skua::structure
