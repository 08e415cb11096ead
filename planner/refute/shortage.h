#pragma once

// Linear inequalities that cannot all hold, with a certificate that is checked apart from the solver.

#include <optional>
#include <vector>

#include "planner/lp/linear_program.h"
#include "planner/pddl/interval.h"
#include "planner/refute/effort.h"

namespace skua::refute {

struct Inequalities {
  struct Row {
    std::vector<lp::Term> terms{};
    double least = 0;
    /// It is about an amount, and is to be blamed before one that only keeps the facts consistent.
    bool is_supply = false;
  };

  IdVector<lp::Column, pddl::Interval> columns;
  std::vector<Row> rows;
};

/// With these weights, the rows add up to one that is short by this much, whatever the columns are.
struct Shortage {
  std::vector<double> weights;
  double amount = 0;
};

/// Empty if they may all hold. It blames a single supply where one is enough.
std::optional<Shortage> find_shortage(const Inequalities& system, Effort& effort);

}  // namespace skua::refute
