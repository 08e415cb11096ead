#pragma once

// Functions of a number that are given by points.

#include <span>
#include <vector>

#include "planner/pddl/model.h"
#include "support/budget.h"

namespace skua::pddl {

struct TablePoint {
  double argument = 0;
  double value = 0;
};

/// A table's points for one combination of objects. There is at least one, and their arguments rise.
struct Curve {
  std::vector<Term> objects;
  std::vector<TablePoint> points;
};

struct Table {
  FunctionId function{};
  bool is_linear = false;
  std::vector<Curve> curves;
};

/// Rewrites every use of the tables, as table_forms.h describes. Throws InputError if a formula would become
/// too large.
void expand_tables(Task& task, std::span<const Table> tables, const Budget& budget);

}  // namespace skua::pddl
