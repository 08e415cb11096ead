#pragma once

// A cycle is a row of moves that ends where it began, with more of some stock: load, go, unload, come back.
// It may be needed hundreds of times, and each time the estimate first gets worse.

#include <span>
#include <vector>

#include "planner/numeric/stocks.h"
#include "planner/numeric/trail.h"
#include "support/random.h"

namespace skua::numeric {

/// One action, taken so many times or for as long as it can be.
struct Run {
  ground::ActionId action;
  std::uint32_t times;
};

/// It stops at the goal. False if it could not take the action at all.
bool take_run(Trail& trail, Run run);

/// For each first action and each stock, the cycle that gains it at the best rate.
class CycleBook {
 public:
  CycleBook(const Stocks& stocks, std::size_t actions) : stocks_(stocks), entries_(actions) {}

  /// Tries the runs from where the trail is, and leaves it there. True if they are a cycle that it has
  /// learnt.
  bool learn(std::span<const Run> runs, Trail& trail);
  /// Empty if none begins with the action.
  std::span<const Run> draw(ground::ActionId first, Random& random) const;
  /// Goes round for as long as that gains, or a random part of that. It stops at the goal.
  void repeat(std::span<const Run> cycle, Trail& trail, Random& random);
  Work work() const { return work_; }

 private:
  struct Entry {
    ground::FluentId stock;
    double rate = 0;  ///< What it gains for each unit of other stocks that it spends.
    std::vector<Run> runs{};
  };

  /// False if the runs do not lead back to the same facts with more of some stock.
  bool go_round(std::span<const Run> runs, Trail& trail);
  double gain_of(ground::FluentId stock, const Trail& trail) const;

  const Stocks& stocks_;
  IdVector<ground::ActionId, std::vector<Entry>> entries_;
  Trail::Mark before_;
  Trail::Mark earlier_;
  Work work_ = 0;
};

}  // namespace skua::numeric
