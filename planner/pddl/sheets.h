#pragma once

// A problem's objects, facts and values from CSV files.

#include <string>
#include <vector>

#include "planner/pddl/problem_data.h"
#include "planner/pddl/scope.h"
#include "support/csv.h"

namespace skua::pddl {

/// In lower case, with hyphens for spaces. Throws InputError if no PDDL file could have the name.
std::string object_name_in(const Csv& csv, const CsvCell& cell);
/// The same for any text, and without a unit in brackets after it.
std::string name_in_heading(const CsvCell& cell);

/// The objects must be known before the problem's formulas are read, and the rest comes after its `:init`.
class Sheets {
 public:
  /// Adds the objects that only the sheets have to the task and the scope.
  Sheets(const ProblemData& data, Scope& scope, Task& task, Diagnostics& diagnostics, const Budget& budget);

  /// Adds the facts, the values that the problem does not give itself, and then the defaults.
  void add_to_initial_state() &&;

 private:
  class Reader;

  const ProblemData& data_;
  Scope& scope_;
  Task& task_;
  const Budget& budget_;
  std::vector<Atom> facts_;
  std::vector<InitialValue> values_;
};

}  // namespace skua::pddl
