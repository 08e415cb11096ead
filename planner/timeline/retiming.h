#pragma once

#include "planner/lp/linear_program.h"
#include "planner/timeline/schedule.h"

namespace skua::timeline {

/// Sets the times, the durations and the control values of a whole plan to the best that its order allows, by
/// one linear program if all is linear, and otherwise by a sequence of them within a trust region.
class Retiming {
 public:
  /// The task and the budget must outlive it.
  Retiming(const Task& task, const Budget& budget) : schedule_(task, budget), task_(task) {}

  /// The last step must be the end, and no other a probe. Each keeps its place in the list. Returns the cost.
  /// No further program is begun after `most_work`.
  double optimise(Steps& steps, double most_work = HUGE_VAL);
  /// With one step in place of each run of steps of one action that follow at once, if there is such a run.
  /// The outcome may fail.
  std::optional<Steps> fused(const Steps& steps) const;
  /// With times and choices that are multiples of `grain`, if that can be had at about the same cost.
  std::optional<Steps> rounded(const Steps& steps, double grain);
  /// With the durations that their actions now allow, and put off as far as their order asks. Empty if they
  /// cannot keep it.
  std::optional<Steps> stretched(Steps steps);

  Work work() const { return schedule_.dynamics.work; }

 private:
  /// One point is at least `gap` after another. A point without a step is at the time 0.
  struct Precedence {
    Point earlier;
    Point later;
    double gap;
  };
  struct Columns {
    lp::Column start{};
    std::optional<lp::Column> duration = std::nullopt;
    lp::Column first_control{};
  };
  struct Slopes {
    Margin margin;
    std::vector<lp::Term> terms{};
  };

  double time_of(const Steps& steps, Point point) const;
  void order(Point earlier, double earlier_time, Point later, double later_time, double gap);
  void order_line(const Line& line);
  void find_order();
  void linearise(SubsystemId id, std::vector<Slopes>& rows, IdVector<lp::Column, double>& costs);
  void add_order_rows(lp::Program& program) const;
  /// From the steps of the schedule. Each margin is to survive rounding to `grain`. Returns the largest
  /// change.
  std::optional<double> solve(double radius, double grain, Steps& steps);
  bool keep_order(Steps& steps, double grain);
  std::optional<Steps> snapped(Steps steps, double grain, bool is_strict);

  Schedule schedule_;
  const Task& task_;
  lp::Solver solver_;
  std::vector<Precedence> order_;
  std::vector<Columns> columns_;
  std::vector<Margin> margins_;
  double foreseen_gain_ = 0;
};

}  // namespace skua::timeline
