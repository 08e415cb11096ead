#pragma once

#include <vector>

#include "planner/dynamics/simulator.h"
#include "planner/numeric/finder.h"

namespace skua::numeric {

/// A state of a task without time, with the actions that have led to it.
class Trail {
 public:
  /// A point of the trail to come back to.
  struct Mark {
    std::vector<dynamics::Word> state;
    std::size_t length = 0;
  };

  /// The initial state must be no dead end.
  explicit Trail(const heuristics::Context& context);

  /// False, with nothing changed, if the action is not applicable or leads nowhere.
  bool take(ground::ActionId action);
  bool is_goal() { return simulator_.is_goal(); }
  dynamics::StateView state() const { return simulator_.state(); }
  dynamics::StateView state_at(const Mark& mark) const {
    return {simulator_.task().layout, mark.state.data()};
  }
  const Actions& actions() const { return actions_; }
  void list_applicable(Actions& actions);

  void mark(Mark& mark);
  void go_back(const Mark& mark);
  /// Begins a new trail, with no actions.
  void begin_at(const dynamics::Word* state);
  const Mark& start() const { return start_; }
  Work work() const { return work_ + simulator_.work(); }

 private:
  dynamics::Simulator simulator_;
  BudgetPoller poller_;
  Mark start_;
  Actions actions_;
  std::vector<dynamics::Word> before_;
  Work work_of_copy_;
  Work work_ = 0;
};

}  // namespace skua::numeric
