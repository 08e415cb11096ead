#pragma once

// Finds the objects that some goals need, by a relaxed plan over the lifted task. It explores from the
// present state, soonest first, and stops at the goals. Each fact starts at the time from which the plan so
// far leaves it free, so an idle agent is taken before a busy one.

#include <queue>

#include "planner/pieces/ledger.h"

namespace skua::pieces {

using ObjectSet = lifted::Range;

class Scout {
 public:
  /// The objects of a relaxed plan for one goal. Empty if there is none.
  using Lead = std::optional<std::vector<ObjectId>>;

  Scout(const Survey& survey, Ledger& ledger, const Budget& budget);

  /// From now on it avoids the steps that would undo the goal.
  void spare(GoalId goal);
  /// One lead for each goal, using no other objects than these.
  std::vector<Lead> explore(std::span<const GoalId> goals, const ObjectSet& admitted, Work limit);
  bool has_met_limit() const { return has_met_limit_; }
  Work work() const { return tables_.work; }

 private:
  static constexpr std::uint32_t kGiven = UINT32_MAX;

  struct Label {
    double cost = HUGE_VAL;
    double ready = 0;
    double steps = 0;
    std::uint32_t action = kGiven;
    std::uint32_t arguments = 0;  ///< Where they begin in the pool.
  };
  /// A change that would bring a goal nearer.
  struct Wish {
    AtomId atom;
    bool is_add;
    std::size_t goal;
  };
  using Entry = std::pair<double, AtomId>;

  void clear();
  void note_wishes(std::span<const GoalId> goals);
  void start(const ObjectSet& admitted);
  void fire(std::uint32_t action, lifted::VariableSet given);
  bool undoes_goal(const lifted::Schema& action);
  std::optional<Label> label_of_match(std::uint32_t action);
  void carry_out(const lifted::Effect& effect, const Label& label);
  bool improve(Label& known, const Label& label);
  void offer(AtomId fact, const Label& label);
  void grant(AtomId atom, bool is_add, const Label& label);
  Lead trace(const Label& goal);

  const Survey& survey_;
  Ledger& ledger_;
  lifted::Tables tables_;  ///< With the facts that have been reached.
  lifted::Join join_;
  std::vector<lifted::Schema> actions_;  ///< Relaxed, and narrowed to the admitted objects.
  IdVector<RelationId, std::vector<std::pair<std::uint32_t, const lifted::Pattern*>>> triggers_;

  std::vector<Label> labels_;  ///< By atom.
  std::vector<AtomId> labelled_;
  std::vector<ObjectId> arguments_;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue_;
  std::vector<Wish> wishes_;
  IdVector<RelationId, bool> is_wished_;
  std::vector<Label> goals_;
  std::vector<bool> is_spared_;  ///< By atom.
  IdVector<RelationId, bool> has_spared_;
  Work deadline_ = 0;
  bool has_met_limit_ = false;
};

}  // namespace skua::pieces
