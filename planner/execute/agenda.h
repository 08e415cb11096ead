#pragma once

// The plan that is being carried out, with the orderings by which its steps move when others are early or
// late.

#include <memory>
#include <optional>
#include <vector>

#include "planner/execute/lookahead.h"

namespace skua::execution {

class Agenda {
 public:
  enum class Shift : std::uint8_t {
    later,  ///< Only as far as a step must.
    along,  ///< Each step keeps the wait that it had after the last of those that it depends on.
  };

  Agenda() = default;
  /// The orderings are those that a check of the plan finds, up to its failure if it has one.
  Agenda(const pddl::Plan& pending, const Situation& situation, const Terms& terms, const Budget& budget);

  /// The steps that have yet to start. It has an end only if it waits for that.
  pddl::Plan pending() const;
  /// The first of those for this action, if there is one.
  std::optional<pddl::PlanStep> find(const pddl::PlanStep& step) const;
  void note_start(const pddl::PlanStep& step, StepId id);
  void note_end(StepId id, double time);
  /// The step has been taken back, so it has yet to start.
  void note_abort(StepId id);

  /// With the durations that the terms expect, and with no step before `earliest` but those that are due now.
  Agenda shifted(Shift shift, const Situation& situation, const Terms& terms, double earliest) const;

 private:
  struct Item {
    pddl::PlanStep step;
    std::optional<StepId> id = std::nullopt;  ///< Once it has started.
    double stretch = 1;                       ///< That its duration has in it.
    double lag = HUGE_VAL;
    // Of its start and its end, by timed facts and by the time at which it was planned.
    double release = 0;
    double release_of_end = 0;
  };
  struct Point {
    std::size_t item;
    bool is_end;
  };
  struct Ordering {
    Point earlier;
    Point later;
    double gap;
  };

  double offset_of(Point point) const {
    return point.is_end ? items_[point.item].step.duration.value_or(0) : 0;
  }
  double last_end() const;
  void find_lags();

  std::vector<Item> items_;
  std::shared_ptr<const std::vector<Ordering>> orderings_ = std::make_shared<std::vector<Ordering>>();
  std::optional<double> end_time_;
  double final_wait_ = 0;
};

}  // namespace skua::execution
