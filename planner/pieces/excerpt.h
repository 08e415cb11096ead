#pragma once

// A piece as a task of its own, which starts in the present state. An action reads and changes only the atoms
// of its own objects, so a plan for the excerpt is one for the whole.

#include "planner/pieces/cutter.h"

namespace skua::pieces {

class Excerpts {
 public:
  Excerpts(const Survey& survey, Ledger& ledger);

  /// From now on every excerpt keeps the goal true. It must hold.
  void protect(GoalId goal);
  /// It lasts until the next call.
  const pddl::Task& make(const Piece& piece);
  /// A plan for the latest excerpt, in the objects of the whole.
  pddl::Plan raise(pddl::Plan plan) const;

 private:
  bool is_inside(const std::vector<pddl::Term>& terms) const;
  void add_initial(AtomId atom);
  void confine(pddl::Condition& goal);
  void add_goals(const Piece& piece);

  const Survey& survey_;
  Ledger& ledger_;
  /// The protected goals, under one object of each changing atom that they read.
  IdVector<ObjectId, std::vector<GoalId>> protected_under_;
  std::vector<GoalId> protected_everywhere_;
  pddl::Task task_;
  ObjectSet inside_;
  IdVector<ObjectId, ObjectId> originals_;
  IdVector<ObjectId, ObjectId> renamed_;
};

}  // namespace skua::pieces
