#pragma once

#include <memory>
#include <vector>

#include "planner/lifted/datalog.h"

namespace skua::lifted {

inline constexpr ObjectId kAnyObject{UINT32_MAX};

/// Something that a relaxed plan needs. It says what to achieve, and leaves open by which step.
struct Subgoal {
  Symbol::Role role;
  RelationId relation;
  Binding objects;
  std::uint32_t cost = 0;            ///< It is 0 if the state has it.
  std::vector<std::size_t> needs{};  ///< The dearest first.
  const Schema* schema = nullptr;    ///< The part of the goal that it is, or the owner of `comparison`.
  /// For a fluent: what it is changed for, with the objects of that.
  const Test* comparison = nullptr;
  Binding binding{};
  double repeats = 1;
};

struct RelaxedPlan {
  std::vector<Subgoal> subgoals;  ///< The parts of the goal come first.
  double length = 0;
};

/// Relaxed plans at a bounded price. Whenever an evaluation grows too large, the relation that has grown most
/// is given up for its columns, or the widest join for a narrower one.
class Relaxation {
 public:
  Relaxation(World& world, double most_atoms, const Budget& budget);

  /// False if the goal cannot be reached from the world's state.
  bool find_plan(RelaxedPlan& plan, const Bias& bias);
  /// After that: whether this part of it can.
  bool is_reachable(std::size_t goal) const { return datalog_->is_reached(datalog_->goals[goal]); }
  bool is_coarse() const { return is_coarse_; }

 private:
  void coarsen();
  std::size_t subgoal_of(AtomId atom, RelaxedPlan& plan);
  void note_deficit(const Datalog::Derivation& way, RelaxedPlan& plan);
  void add_needs(std::size_t subgoal, RelaxedPlan& plan);

  World& world_;
  const Budget& budget_;
  double most_atoms_;
  Coarseness coarseness_;
  bool is_coarse_ = false;
  std::unique_ptr<Datalog> datalog_;
  std::vector<AtomId> atoms_;        ///< Of the subgoals.
  std::vector<std::size_t> places_;  ///< Of each atom among them, if the atom there is itself.
};

}  // namespace skua::lifted
