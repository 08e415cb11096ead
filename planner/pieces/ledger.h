#pragma once

// The plan so far, and the state that it leads to. A step waits only for those that it depends on, so pieces
// with different agents run side by side.

#include <deque>
#include <map>

#include "planner/lifted/join.h"
#include "planner/pddl/universe.h"
#include "planner/pieces/survey.h"
#include "planner/schedule/schedule.h"

namespace skua::pieces {

using lifted::AtomId;

class Ledger {
 public:
  Ledger(const Survey& survey, double epsilon, const Budget& budget);

  bool holds(GoalId goal) {
    return join.has_match(survey_.schema_of(goal), survey_.schema_of(goal).precondition);
  }
  /// The plan must be valid in the present state. False if it fits no schedule, which spoils the ledger.
  [[nodiscard]] bool append(const pddl::Plan& plan);
  pddl::Plan plan();

  /// From when on a further step may rely on the fact or fluent.
  double ready_time(AtomId atom);
  /// The mean of the steps so far, or else 1.
  double usual_duration() const { return total_duration_ > 0 ? total_duration_ / durations_ : 1; }
  /// Every atom that is true or has a value is listed once, with some others: under one of its objects, or as
  /// having none.
  const std::vector<AtomId>& atoms_under(ObjectId object) const { return filed_[object]; }
  const std::vector<AtomId>& atoms_without_objects() const { return unfiled_; }

  lifted::Tables tables;
  lifted::Join join;

 private:
  struct Happening {
    double time;
    bool is_start;
    std::size_t step;
    auto operator<=>(const Happening&) const = default;
  };
  struct Booking {
    const ground::Operator* op;
    const ground::Timing* timing;
    schedule::DurationBounds bounds;
  };
  using Mode = ground::Touch::Mode;

  void apply(const lifted::Schema& action, const std::vector<lifted::Effect>& effects);
  void file_new_atoms();
  template <class Symbol>
  void touch(const pddl::Application<Symbol>& atom, Mode mode, ground::Touches& touches);
  void touch(const pddl::Expression& read, Mode mode, ground::Touches& touches);
  void touch(const pddl::Condition& condition, Mode mode, bool is_needed, ground::Touches& touches);
  void touch(const pddl::Effect& effect, ground::Touches& touches);
  Booking describe(const pddl::PlanStep& step, const lifted::Schema& action);
  bool book();

  const Survey& survey_;
  double epsilon_;
  pddl::Universe universe_;
  std::map<std::string_view, const lifted::Schema*> actions_;
  IdVector<RelationId, bool> is_in_invariant_;
  IdVector<ObjectId, std::vector<AtomId>> filed_;
  std::vector<AtomId> unfiled_;
  std::size_t filed_count_ = 0;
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

}  // namespace skua::pieces
