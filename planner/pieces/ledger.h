#pragma once

// The plan so far, and the state that it leads to. A step waits only for those that it depends on, so pieces
// with different agents run side by side.

#include "planner/lifted/join.h"
#include "planner/lifted/scheduling.h"
#include "planner/pieces/survey.h"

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

  /// Every atom that is true or has a value is listed once, with some others: under one of its objects, or as
  /// having none.
  const std::vector<AtomId>& atoms_under(ObjectId object) const { return filed_[object]; }
  const std::vector<AtomId>& atoms_without_objects() const { return unfiled_; }

  lifted::Tables tables;
  lifted::Join join;
  lifted::Scheduling schedule;

 private:
  void apply(const lifted::Schema& action, const std::vector<lifted::Effect>& effects);
  void file_new_atoms();

  const Survey& survey_;
  IdVector<ObjectId, std::vector<AtomId>> filed_;
  std::vector<AtomId> unfiled_;
  std::size_t filed_count_ = 0;
};

}  // namespace skua::pieces
