#pragma once

#include "planner/timeline/builder.h"
#include "planner/timeline/mending.h"

namespace skua::timeline {

/// What the builder's steps lack on a track, such as charge or heat, is mended. Where that does not suffice,
/// it is supplied by further steps, which may go back into the list.
class Supply {
 public:
  explicit Supply(Builder& builder);

  /// Leaves no violation. If that fails, any step may have changed.
  /// It gives up once `patience` has been spent in vain, and `least_tries` suppliers have been tried.
  bool settle(Work patience, int least_tries);

  /// How many more ways to supply a shortfall are tried after one has done.
  int further_tries = 0;

 private:
  /// One round of supplying a violation.
  struct Round {
    Margin violation;
    Tolerated tolerated;
    Steps before;
    std::size_t same = 0;  ///< How many steps of the schedule are still those from before.
    std::optional<Steps> best = std::nullopt;
    std::pair<double, double> best_rank{};
    int tries_left = 0;
    bool has_gone_round = false;
    bool is_outermost = true;  ///< It is not for the sake of another supplier.
  };
  struct Try {
    RuleId supplier;
    std::size_t place;
    std::optional<GoalId> goal;
    double lateness = 0;
    double lead = 0;  ///< By how much it comes before that.
    double share = 0;
  };

  bool settle(const Tolerated& tolerated, const Margin* wanted);
  bool supply(const Margin& violation, const std::vector<Margin>& binding, bool only_binding);
  std::vector<std::size_t> places_for(const Margin& margin);
  std::vector<RuleId> choose_suppliers(const Margin& margin, bool is_plain);
  bool draws_on(RuleId rule, const Margin& margin);
  std::vector<Margin> targets_for(const Margin& violation, const std::vector<Margin>& binding,
                                  bool only_binding);
  double delay_caused(StepIndex supplier, const Round& round) const;
  void keep_gains(Tolerated& tolerated, SubsystemId subsystem);
  void keep_if_best(const Action& supplier, Round& round);
  bool try_supplier(const Try& attempt, Round& round);
  void try_ways(Try attempt, const Margin& target, bool is_direct, Round& round);
  std::vector<StepIndex> suspects_of(const Margin& violation);
  void try_other_means(const std::vector<StepIndex>& suspects, Round& round);
  bool may_go_on(const Round& round) const;
  void go_back(Round& round, std::size_t count);

  Builder& builder_;
  Schedule& schedule_;
  Suppliers& suppliers_;
  Weights& weights_;
  const Task& task_;
  lp::Solver solver_;
  Mending mending_;
  std::vector<Margin> being_supplied_;
  int failures_left_ = 0;
  int tries_owed_ = 0;
  Work patience_ = 0;
  Work gives_up_at_ = 0;
  Work last_chance_ = 0;
};

}  // namespace skua::timeline
