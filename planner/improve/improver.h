#pragma once

// Lets the methods of improvement take turns at the best plan. Those that have gained lately get more of the
// work.

#include <functional>
#include <memory>
#include <vector>

#include "planner/heuristics/evaluator.h"
#include "planner/pddl/plan.h"
#include "support/work.h"

namespace skua::improve {

struct Workshop;
class Method;

/// The plan after action elimination, which may be invalid if the compiled dynamics are wrong.
pddl::Plan without_needless_steps(const heuristics::Context& context, const pddl::TimeModel& time,
                                  std::optional<double> horizon, const pddl::Plan& plan, Work most_work);

class Improver {
 public:
  /// Gets each better plan to be validated, and answers whether it is now the best.
  using Judge = std::function<bool(const pddl::Plan&)>;

  /// The context's task must be one with clocks, or without time.
  Improver(const heuristics::Context& context, const pddl::TimeModel& time, std::optional<double> horizon,
           Judge judge, std::function<void()> on_turn);
  Improver(const Improver&) = delete;
  Improver& operator=(const Improver&) = delete;
  ~Improver();

  /// Takes over a valid plan, unless it has a better one. False if it has none that it can work on.
  bool adopt(const pddl::Plan& plan);
  /// Works for about this long. With `may_give_up`, it stops sooner if it has long gained nothing.
  void run(Work most_work, bool may_give_up);

  /// The actions of its best plan.
  std::vector<dynamics::Move> moves() const;
  Work work() const;
  Work work_since_gain() const { return work() - gained_at_; }

 private:
  struct Turn {
    std::unique_ptr<Method> method;
    double share;
    double pass = 0;  ///< The method with the lowest goes next.
    /// Both fade, so that their ratio is the recent gain for each unit of work.
    double gain = 0;
    double work = 0;
  };

  void take_turn(Work limit);
  bool has_stopped_gaining() const;
  void submit();

  std::unique_ptr<Workshop> shop_;
  Judge judge_;
  std::function<void()> on_turn_;
  std::vector<Turn> turns_;
  std::optional<pddl::Plan> accepted_;  ///< The last plan that is known to be valid.
  double accepted_cost_ = 0;
  Work replay_work_ = 0;
  Work submitted_at_ = 0;
  Work gained_at_ = 0;
  std::size_t turns_taken_ = 0;
  int rejections_ = 0;
};

}  // namespace skua::improve
