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
  Agenda(const Pending& pending, const Situation& situation, const Terms& terms, const Budget& budget);

  Pending pending() const;
  /// The first step of this action that has yet to start, if there is one.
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
    /// Its duration by the model or, if it is elastic, as it was planned.
    double length = 0;
    /// The plan chooses its duration, so it grows for the steps that its end must follow.
    bool is_elastic = false;
    std::optional<StepId> id = std::nullopt;  ///< Once it has started.
    bool has_ended = false;
    double lag = 0;
    // Of its start and its end, by timed facts and by the time at which it was planned.
    double release = 0;
    double release_of_end = 0;

    double end() const { return step.time + step.duration.value_or(0); }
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

  double time_of(Point point) const {
    return point.is_end ? items_[point.item].end() : items_[point.item].step.time;
  }
  /// Whether what delays the point delays its whole step.
  bool moves_step(Point point) const { return !point.is_end || !items_[point.item].is_elastic; }
  bool can_move(Point point) const {
    return !items_[point.item].id || (!moves_step(point) && !items_[point.item].has_ended);
  }
  void set_lengths(Shift shift, const Situation& situation, const Terms& terms);
  double last_end() const;
  void find_lags();
  void propagate(Shift shift, double now, double earliest);

  std::vector<Item> items_;
  std::shared_ptr<const std::vector<Ordering>> orderings_ = std::make_shared<std::vector<Ordering>>();
  std::optional<double> end_time_;
  double final_wait_ = 0;
};

}  // namespace skua::execution
