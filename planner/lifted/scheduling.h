#pragma once

// Times for the steps of a task that is not grounded. A step waits only for those that it depends on.

#include <deque>
#include <functional>
#include <map>

#include "planner/lifted/tables.h"
#include "planner/pddl/universe.h"
#include "planner/schedule/schedule.h"

namespace skua::lifted {

class Scheduling {
 public:
  using OnSnap = std::function<void(const pddl::PlanStep& step, const Schema& action, bool is_start)>;

  /// The tables number the atoms, and count the work. They must outlive it.
  Scheduling(Tables& tables, double epsilon);

  /// The plan must be valid after the steps so far. `on_snap` is told of its starts and ends, in their order.
  /// False if it fits no schedule, which spoils this one.
  [[nodiscard]] bool append(const pddl::Plan& plan, const OnSnap& on_snap = nullptr);
  pddl::Plan plan();

  /// From when on a further step may rely on the fact or fluent.
  double ready_time(AtomId atom);
  /// The mean of the steps so far, or else 1.
  double usual_duration() const { return total_duration_ > 0 ? total_duration_ / durations_ : 1; }

 private:
  struct Booking {
    const ground::Operator* op;
    const ground::Timing* timing;
    schedule::DurationBounds bounds;
  };
  using Mode = ground::Touch::Mode;

  template <class Symbol>
  void touch(const pddl::Application<Symbol>& atom, Mode mode, ground::Touches& touches);
  void touch(const pddl::Expression& read, Mode mode, ground::Touches& touches);
  void touch(const pddl::Condition& condition, Mode mode, bool is_needed, ground::Touches& touches);
  void touch(const pddl::Effect& effect, ground::Touches& touches);
  Booking describe(const pddl::PlanStep& step, const Schema& action);
  bool book();

  Tables& tables_;
  const Task& task_;
  double epsilon_;
  pddl::Universe universe_;
  std::map<std::string_view, const Schema*> actions_;
  IdVector<RelationId, bool> is_in_invariant_;
  pddl::Binding binding_;
  pddl::Binding objects_;

  std::vector<pddl::PlanStep> sequence_;  ///< In a task without time.
  std::deque<ground::Operator> operators_;
  std::deque<ground::Timing> timings_;
  std::vector<Booking> bookings_;
  std::size_t booked_ = 0;
  std::size_t variables_ = 0;  ///< For which the schedule has room.
  std::unique_ptr<schedule::Schedule> schedule_;
  ground::Timing probe_;
  double total_duration_ = 0;
  double durations_ = 0;
};

}  // namespace skua::lifted
