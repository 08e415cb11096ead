#pragma once

#include <cstdint>
#include <vector>

#include "planner/dynamics/compiled_task.h"
#include "planner/numeric/stocks.h"

namespace skua::numeric {

/// Cuts the space of positions into cells that are small near the bounds of the task's comparisons, and
/// double in size with the distance from them. So there are few, however far the goal and however fine the
/// steps.
class Cells {
 public:
  Cells(const dynamics::CompiledTask& task, const Stocks& stocks, const Budget& budget);

  /// With a fineness of 0 a cell doubles at every step. Each unit more halves the cells.
  std::uint64_t hash(dynamics::StateView state, int fineness);
  Work work() const { return work_ + machine_.work(); }

 private:
  struct Gauge {
    dynamics::Term term;
    std::vector<double> bounds{};  ///< In order.
    double unit = 1;               ///< The size of the smallest cell.
  };

  dynamics::Machine machine_;
  std::vector<Gauge> gauges_;
  Work work_ = 0;
};

}  // namespace skua::numeric
