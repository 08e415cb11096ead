#pragma once

#include "planner/timeline/supply.h"
#include "support/random.h"

namespace skua::timeline {

/// Decides which goal is taken next and by whom, as a dispatcher would.
class Dispatch {
 public:
  struct Policy {
    Weights weights{};
    double urgency = 1;           ///< The weight of a goal's deadline, in usual prices.
    int alternatives = 0;         ///< How many other agents are tried after one has reached the goal.
    int further_tries = 0;        ///< As in Supply.
    bool keeps_way_back = false;  ///< No goal counts as reached if its agents could not be parked after it.
  };

  Dispatch(Builder& builder, Random& random);

  /// For a new plan.
  void begin(const Policy& policy);
  /// Reaches one more goal or gives it up, and returns it. Empty if none is open.
  std::optional<GoalId> take_next(bool takes_parking = true);
  /// False if it is given up, and the schedule is then as it was.
  bool take(GoalId goal);
  /// As the builder does, within the patience.
  bool settle();
  /// Adds the end. The plan is whole if that can be done.
  bool finish();

  /// The goal that `take_next` has failed to reach, if there is one.
  std::optional<GoalId> given_up() const { return given_up_; }
  std::size_t count_open();
  /// Makes the goal seem more urgent from now on.
  void hasten(GoalId goal);
  Step probe_of(GoalId goal) const;
  /// The object that these steps have most to do with, apart from those of their goal.
  std::optional<pddl::ObjectId> agent_of(std::span<const Step> steps, std::optional<GoalId> goal);

  /// The work after which no further supplier is tried, unless some have done good.
  Work patience = kWorkPerSecond / 200;

 private:
  /// How a goal stood when it was last looked at.
  struct Standing {
    std::size_t version = SIZE_MAX;
    double horizon = 0;
    std::optional<Margin> violation = std::nullopt;
    bool holds_at_first = false;
    int times_taken = 0;
    double head_start = 0;
  };

  bool reach(GoalId goal);
  std::optional<pddl::ObjectId> choose_to_shun(GoalId goal, std::size_t front);
  bool is_open(GoalId goal);
  bool can_wait(GoalId goal) const;
  GoalId choose_from(const std::vector<GoalId>& open);
  /// Its price and its deadline.
  std::pair<double, double> estimate(GoalId goal);

  Builder& builder_;
  Supply supply_{builder_};
  Schedule& schedule_;
  const Task& task_;
  Random& random_;
  Policy policy_;
  IdVector<GoalId, Standing> standings_;
  std::optional<GoalId> given_up_;
  bool has_finished_ = false;
};

}  // namespace skua::timeline
