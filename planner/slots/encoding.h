#pragma once

// The plans on a grid as a mixed-integer program. The task is simulated with sums in place of numbers, so
// whatever the fixed choices decide is folded in, and the program is only as large as what is left free.

#include "planner/slots/grid.h"

namespace skua::slots {

struct Encoding {
  lp::MixedProgram program;
  std::vector<std::pair<DecisionId, Sum>> free;
  Sum shortfall;  ///< Of the goal and the constraints, if they may fail.
};

/// `free` is in order. With a penalty, the goal and the constraints may fail at that price for each unit.
/// Empty if something is not linear.
std::optional<Encoding> encode(const Task& task, const Grid& grid, const Choices& choices,
                               std::span<const DecisionId> free, std::optional<double> penalty, Work& work);

/// With every decision free, and with sums written out in the decisions however long they get.
std::optional<Encoding> encode_flat(const Task& task, const Grid& grid, Work& work);

}  // namespace skua::slots
