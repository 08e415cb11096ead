#pragma once

#include "planner/timeline/ruin.h"

namespace skua::timeline {

/// Builds a plan goal by goal, going back at random where it gets stuck. It then ruins and recreates the plan
/// under simulated annealing.
class Annealing {
 public:
  /// The task and the budget must outlive it.
  Annealing(const Task& task, std::uint64_t seed, const Budget& budget);

  /// Does a little work. Returns a whole plan, with its probes, if that is the cheapest so far.
  /// If it `may_venture`, it also returns some dearer ones, whose control values may be all that is wrong.
  std::optional<Steps> step(bool may_venture);
  bool is_last_best() const { return is_last_best_; }
  /// Tries the choices of this form of the last plan returned, which has the same steps less the probes.
  void learn_from(const Steps& retimed);
  /// Goes on from this plan, if it can be built again.
  void adopt(const Steps& steps);
  /// The last plan returned is not to count.
  void reject();

  Work work() const { return builder_.schedule.dynamics.work; }
  /// Whether every goal that it has taken on so far has been reached.
  bool is_unbeaten() const { return candidates_ <= 1 && !dispatch_.given_up(); }
  std::size_t candidates() const { return candidates_; }

 private:
  struct Plan {
    Steps steps{};
    std::optional<GoalId> stuck_at = std::nullopt;
    std::size_t faults = SIZE_MAX / 2;  ///< The goals that are open, and the end.
    double cost = HUGE_VAL;
    double rank = HUGE_VAL;  ///< The cost, and a little for what would let it fall.
    Dispatch::Policy policy{};
  };
  struct Record {
    double gain = 1;
    double work = 1;
  };

  Dispatch::Policy draw_policy();
  Ruin::Kind draw_kind();
  void restart();
  void choose_retreat();
  void choose_move();
  void begin(bool may_venture);
  bool follow(const Script::Item& item);
  bool is_hopeless();
  double rank_of(double cost) const;
  std::optional<Steps> conclude();

  const Task& task_;
  Random random_;
  Builder builder_;
  Dispatch dispatch_;
  Ruin ruin_;
  bool may_gain_ = false;  ///< A step may lower the cost, so that of a part of a plan says nothing.

  Plan current_;
  Plan best_;
  Plan best_before_;
  Steps last_returned_;
  bool is_last_best_ = false;
  std::size_t candidates_ = 0;
  std::size_t best_found_at_ = 0;
  std::size_t restarts_ = 0;
  Work restarted_at_ = 0;
  Work advanced_at_ = 0;  ///< When a plan that is not whole last got further than any since the restart.
  IdVector<Ruin::Kind, Record> records_{index(Ruin::Kind::refill) + 1};
  std::optional<Script> lesson_;

  // Of the plan that is being built.
  bool is_building_ = false;
  bool is_lesson_ = false;
  double venture_below_ = -HUGE_VAL;
  Script script_;
  std::size_t next_item_ = 0;
  std::optional<Ruin::Kind> kind_;
  Work began_at_ = 0;
  Dispatch::Policy policy_;
  double threshold_ = HUGE_VAL;
  IdVector<GoalId, bool> is_taken_anew_;
};

}  // namespace skua::timeline
