#pragma once

// One grounding for many problems that differ in their initial state and their goal.
//
// Whatever actions can change is kept variable from the start. The rest is folded in, so its first change
// costs one more grounding, after which it is variable too. A goal of literals can change freely.

#include <map>
#include <set>

#include "planner/model/grounding.h"

namespace skua::model {

/// Names of predicates and functions, besides those that actions change.
struct OpenSymbols {
  std::set<std::string> open;    ///< They are kept variable.
  std::set<std::string> folded;  ///< They are folded in, even at the price of grounding at each change.
  /// The problems differ in nothing but the values of the open functions, so all else is folded in as usual.
  bool are_all_that_change = false;
};

class Reuse {
 public:
  ground::Task ground(const pddl::Task& task, const OpenSymbols& symbols, ground::Options options,
                      const Budget& budget);
  /// Changes what `ground` has made into the grounding of another problem. If it cannot, it opens the symbols
  /// that were in the way.
  bool fit(const pddl::Task& task, OpenSymbols& symbols, Grounding& grounding, const Budget& budget);

 private:
  /// A predicate or a function, then objects.
  using Key = std::vector<std::uint32_t>;
  struct Variable {
    std::optional<std::uint32_t> id;  ///< In the ground task, unless it was folded or cannot matter.
    double base = 0;                  ///< What it was grounded with. A fact is 0 or 1.
    bool is_open = false;
    std::size_t given_in = 0;  ///< The number of the last call whose task mentioned it.
  };
  using Variables = std::map<Key, Variable>;

  ground::OpenVariables open_variables(const pddl::Task& task, const OpenSymbols& symbols);
  bool set_start(const pddl::Task& task, OpenSymbols& symbols, ground::Task& grounded);
  bool set_goal(const pddl::Task& task, Grounding& grounding, const Budget& budget);
  bool set_precision(const pddl::Task& task, ground::Task& grounded);

  std::vector<double> tolerances_;  ///< Of the comparisons, as they were grounded.
  pddl::Condition goal_;
  Variables facts_;
  Variables fluents_;
  IdVector<pddl::FunctionId, bool> starts_at_zero_;
  std::vector<ground::FactId> settable_facts_;
  std::vector<const Variables::value_type*> folded_truths_;
  std::size_t calls_ = 0;
};

}  // namespace skua::model
