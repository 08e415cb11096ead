#pragma once

#include <unordered_map>

#include "planner/timeline/outline.h"

namespace skua::timeline {

/// In the initial state, with modest choices.
double guess_cost(const Outline::Operator& op, const Action& action, Task& task);
/// Notes in `task.influences` what an operator, which has the given rule, does to fluents.
void add_influences(const Outline::Operator& op, RuleId rule, Task& task);

/// A rule that may bring a condition nearer to holding.
struct Supplier {
  RuleId rule{};
  int remoteness = 0;  ///< 0 if it plainly does so, and more the longer the way round.
};

/// Finds the suppliers of each condition when they are first asked for.
class Suppliers {
 public:
  explicit Suppliers(const Task& task) : task_(task), values_(task.initial) {}

  const std::vector<Supplier>& of(ConditionId condition);

 private:
  /// `direction` is 1 to raise the fluent, -1 to lower it, and 0 if either may help.
  struct Wish {
    Variable fluent;
    int direction;
    int remoteness;
  };

  void add_leaves(ConditionId condition, int remoteness, std::vector<Wish>& wishes,
                  std::vector<Supplier>& found);
  void grant(const Wish& wish, std::vector<Wish>& wishes, std::vector<Supplier>& found) const;

  const Task& task_;
  std::vector<double> values_;
  std::unordered_map<ConditionId, std::vector<Supplier>> known_;
};

}  // namespace skua::timeline
