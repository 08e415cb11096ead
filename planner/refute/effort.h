#pragma once

#include "support/budget.h"
#include "support/work.h"

namespace skua::refute {

/// Counts the work of a proof, and ends one that takes too much.
class Effort {
 public:
  struct Spent : std::exception {};

  Effort(Work most, const Budget& budget) : most_(most), poller_(budget) {}

  /// Throws Spent past the most, and Stopped at a limit of the budget.
  void spend(Work work) {
    poller_.tick();
    spent_ += work;
    if (spent_ > most_) throw Spent();
  }
  Work spent() const { return spent_; }
  void allow(Work more) { most_ = spent_ + more; }

 private:
  Work most_;
  Work spent_ = 0;
  BudgetPoller poller_;
};

}  // namespace skua::refute
