#pragma once

#include <functional>

#include "planner/model/timelines.h"
#include "planner/repair/edits.h"
#include "planner/timeline/retiming.h"

namespace skua::repair {

/// Repair on timelines. It first tries the old steps at other times. It then builds them again with what they
/// lack, and anneals the number of changes.
class LocalRepair {
 public:
  /// Validates a plan, and takes it if it is valid.
  using Take = std::function<bool(const pddl::Plan&)>;

  /// The source and the budget must outlive it.
  LocalRepair(const model::Timelines& source, const pddl::Plan& old, std::uint64_t seed,
              const Budget& budget);

  /// Whether a plan with the old steps was taken.
  bool retime(const Take& take);
  /// Tries one more plan.
  void step();
  /// Goes on from this plan. False if it cannot be built again with as few changes.
  bool adopt(const pddl::Plan& plan, std::size_t changes);
  /// Of the best whole plan so far.
  std::size_t fewest_changes() const { return records_.empty() ? SIZE_MAX : records_.back().changes; }
  /// No plan has fewer.
  std::size_t unavoidable_changes() const { return old_.impossible; }
  /// Whether further tries are unlikely to pay, if it may spend about this much on them.
  bool is_stale(Work patience) const;
  /// Offers the plans that it has found, from that with the fewest changes on. False if none was taken.
  bool hand_over(const Take& take);

  Work work() const { return rebuilding_.work() + retiming_.work(); }

 private:
  std::optional<timeline::Steps> at_old_times(const timeline::Steps& built);
  bool offer(const timeline::Steps& built, const Take& take);

  const model::Timelines& source_;
  const timeline::Task& task_ = source_.task;
  OldSteps old_;
  Random random_;
  Rebuilding rebuilding_;
  Edits edits_;
  timeline::Retiming retiming_;
  Attempt current_;
  std::vector<Attempt> records_;  ///< Whole plans, each better than those before it.
  std::size_t tries_ = 0;
  std::size_t tries_at_gain_ = 0;
  Work work_at_gain_ = 0;
};

}  // namespace skua::repair
