#pragma once

#include <optional>

#include "planner/pddl/model.h"
#include "support/budget.h"

namespace skua::lifted {

/// Tells how many operators grounding a task would make, for a small part of the work that grounding takes.
/// It counts the matches over the facts that can be reached, and only as far as it is asked to. Joins that
/// take long count as operators too.
class Census {
 public:
  /// The task must need no lowering. Both must outlive it.
  Census(const pddl::Task& task, const Budget& budget);

  bool is_at_most(double operators);
  /// The least number that is known to be no lower than the count.
  double most() const { return most_; }

 private:
  const pddl::Task& task_;
  const Budget& budget_;
  double passed_ = 0;  ///< The count is known to be above this.
  double most_ = 0;
  bool is_counted_ = false;
};

}  // namespace skua::lifted
