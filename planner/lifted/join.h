#pragma once

// Answers queries by backtracking. It always goes on with the atom that has the fewest rows left, so a cyclic
// query needs no plan, and it jumps back over variables that had no part in a failure. The same jump
// projects: after a match it goes back to the last variable that makes a difference.

#include <functional>
#include <limits>

#include "planner/lifted/tables.h"
#include "support/budget.h"

namespace skua::lifted {

inline constexpr Work kNoDeadline = std::numeric_limits<Work>::max();

class Join {
 public:
  /// It returns whether to go on, and must leave the rows of the tables as they are.
  using OnMatch = std::function<bool()>;

  Join(Tables& tables, const Budget& budget) : tables_(tables), poller_(budget) {}

  /// Extends `binding` in the query's variables that are not `given`, at least once for each way of matching
  /// the `decisive` ones. False if it was cut short, by `on_match` or as the tables' work passed the
  /// deadline.
  bool for_each(const Schema& schema, const Query& query, VariableSet given, VariableSet decisive,
                const OnMatch& on_match, Work deadline = kNoDeadline);
  bool has_match(const Schema& schema, const Query& query, VariableSet given = 0);
  bool passes(const Schema& schema, const Test& test);
  double evaluate(const pddl::Expression& expression);
  /// Binds the pattern's variables that are not `bound`. False if the objects do not fit.
  bool unify(const std::vector<Range>& ranges, const Pattern& pattern, Objects objects,
             VariableSet bound = 0);

  Binding binding = Binding(std::numeric_limits<VariableSet>::digits);
  double duration = 0;
  double total_time = 0;

 private:
  struct Run {
    const Schema& schema;
    const Query& query;
    VariableSet decisive;
    const OnMatch& on_match;
    Work deadline;
    bool is_cut = false;
  };

  // These return the variables of which one must change before there can be a new match.
  VariableSet extend(Run& run, VariableSet bound);
  VariableSet enumerate(Run& run, VariableSet bound);
  VariableSet check_and_extend(Run& run, VariableSet bound, VariableSet added, const Pattern* matched);

  std::span<const AtomId> candidates(const Pattern& atom, VariableSet bound) const;
  bool is_true(const Schema& schema, const Test& test);

  Tables& tables_;
  BudgetPoller poller_;
};

}  // namespace skua::lifted
