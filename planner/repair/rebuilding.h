#pragma once

#include "planner/repair/old_steps.h"
#include "planner/timeline/dispatch.h"

namespace skua::repair {

/// A step that a plan should have, and what to do if the steps before it leave it no time.
struct Wish {
  enum class Mode : std::uint8_t {
    insist,    ///< What it needs is added.
    skip,      ///< It is left out.
    postpone,  ///< It is taken as soon as a later step has made way for it.
    goal,      ///< It is a goal's probe, and the dispatcher is to reach that goal here.
  };
  timeline::Step step;
  Mode mode = Mode::insist;
};

/// How to build a plan.
struct Recipe {
  timeline::Steps front{};  ///< These steps are taken as they are, with their times.
  std::vector<Wish> wishes{};
  timeline::Dispatch::Policy policy{};
  /// What a step lacks on a track is supplied at once, rather than after all the wishes.
  bool settles_early = true;
  std::size_t most_changes = SIZE_MAX;  ///< A plan with more is not finished.
};

/// A plan, which is whole if it has no faults.
struct Attempt {
  timeline::Steps steps{};  ///< With probes.
  std::size_t faults = SIZE_MAX;
  std::size_t changes = SIZE_MAX;
  double cost = HUGE_VAL;
  std::optional<timeline::GoalId> stuck_at = std::nullopt;
};

/// Builds plans from recipes, with the builder of the timeline search. To that, an old step is nearly free.
class Rebuilding {
 public:
  /// All must outlive it.
  Rebuilding(const timeline::Task& task, const OldSteps& old, Random& random, const Budget& budget);

  /// These steps and no others, with such times, durations and control values as make a whole plan. Empty if
  /// it finds none.
  std::optional<timeline::Steps> retime(const timeline::Steps& steps);
  /// Empty if it has too many changes.
  std::optional<Attempt> build(Recipe recipe);

  Work work() const { return builder_.schedule.dynamics.work; }

 private:
  bool place(timeline::Step step);
  void place_postponed();
  void count_steps();
  std::size_t added_so_far();
  void follow(const Wish& wish);
  bool settle(std::size_t sound_count);
  Attempt conclude();

  const timeline::Task& task_;
  const OldSteps& old_;
  timeline::Builder builder_;
  timeline::Schedule& schedule_ = builder_.schedule;
  timeline::Dispatch dispatch_;
  IdVector<timeline::ActionId, double> prices_;
  // By the action that a plan shows, and only for those of the old plan.
  IdVector<timeline::ActionId, int> placed_;
  IdVector<timeline::ActionId, int> wished_;
  timeline::Steps postponed_;
};

}  // namespace skua::repair
