#pragma once

// The parts of a problem that come from CSV files or the caller's code. docs/data.md has the rules.

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "planner/pddl/model.h"
#include "planner/pddl/tables.h"
#include "support/budget.h"
#include "support/diagnostic.h"

namespace skua::pddl {

struct TableSource {
  SourcePtr file;
  std::string function;
  bool is_linear = false;
};

struct SheetSource {
  SourcePtr file;
  std::string name;  ///< Of a predicate or a function. If it is empty, the headings name them.
  bool is_symmetric = false;
};

struct ProblemData {
  std::vector<TableSource> tables{};
  std::vector<SheetSource> sheets{};
  std::map<std::string, double> defaults{};
  /// For an editor, which knows no data: if a table has none, the task is checked but cannot be used.
  bool may_lack_tables = false;
};

/// As in reader.h. A name in `data` that the domain lacks throws std::invalid_argument.
void read_problem(const SourceFile& file, const ProblemData& data, Task& task, Diagnostics& diagnostics,
                  const Budget& budget);

/// All the tables of the domain. Throws InputError if one has no data.
std::vector<Table> read_tables(const Task& task, const ProblemData& data, Diagnostics& diagnostics);

/// Gives a function of objects the value that `compute` returns, wherever it has no initial value.
void fill_values(Task& task, FunctionId function,
                 const std::function<std::optional<double>(const Binding&)>& compute, const Budget& budget);

}  // namespace skua::pddl
