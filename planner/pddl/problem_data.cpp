#include "planner/pddl/problem_data.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <stdexcept>

#include <fmt/format.h>

#include "planner/pddl/name_table.h"
#include "planner/pddl/sheets.h"
#include "planner/pddl/table_forms.h"
#include "planner/pddl/universe.h"
#include "planner/pddl/writer.h"
#include "support/csv.h"
#include "support/text.h"

namespace skua::pddl {
namespace {

constexpr std::size_t kMaxTablePoints = 100'000;
constexpr std::size_t kMaxFilledValues = 4'000'000;

std::vector<Term> terms_for(const Binding& objects) {
  std::vector<Term> terms;
  for (const ObjectId object : objects) terms.push_back(Term::of(object));
  return terms;
}

class TableReader {
 public:
  TableReader(const Task& task, const TableSource& source, FunctionId function, Diagnostics& diagnostics)
      : task_(task),
        signature_(task.domain.functions[function]),
        objects_(task.problem.objects),
        csv_(source.file),
        diagnostics_(diagnostics),
        table_{function, source.is_linear, {}} {}

  Table read(std::optional<double> fallback) && {
    const CsvRow& heading = csv_.heading();
    find_value_column();
    if (csv_.rows().size() > kMaxTablePoints)
      throw csv_.error(csv_.rows()[kMaxTablePoints][0],
                       fmt::format("a table may have at most {} rows", kMaxTablePoints));
    if (csv_.is_number(heading[argument_column_]) && csv_.is_number(heading[value_column_]))
      read_row(heading);
    for (const CsvRow& row : csv_.rows()) read_row(row);
    if (points_.empty()) throw csv_.error(heading[0], "the table has no points below its heading");
    if (fallback) fill_in(*fallback);
    for (const auto& [objects, points] : points_) {
      Curve& curve = table_.curves.emplace_back(Curve{terms_for(objects), {}});
      for (const auto& [argument, value] : points) {
        if (table_.is_linear || curve.points.empty() || curve.points.back().value != value)
          curve.points.push_back({argument, value});
      }
    }
    return std::move(table_);
  }

 private:
  void find_value_column() {
    const CsvRow& heading = csv_.heading();
    for (std::size_t column = value_column_; column < heading.size(); ++column) {
      if (name_in_heading(heading[column]) != signature_.name) continue;
      value_column_ = column;
      return;
    }
    if (heading.size() == value_column_ + 1 && name_in_heading(heading[argument_column_]) == signature_.name)
      return std::swap(argument_column_, value_column_);
    if (heading.size() != value_column_ + 1)
      throw csv_.error(
          heading[0],
          fmt::format("the table '{0}' needs {1} columns, for {2}the argument and the value, but the "
                      "heading has {3}{4}",
                      signature_.name, value_column_ + 1, argument_column_ > 0 ? "its objects, " : "",
                      heading.size(),
                      heading.size() > value_column_
                          ? fmt::format("; head the column of its values '{}'", signature_.name)
                          : ""));
  }

  ObjectId object_in(const CsvCell& cell, const TypeSet& wanted) const {
    const std::string name = object_name_in(csv_, cell);
    const std::optional<ObjectId> object = objects_.find(name);
    if (!object)
      throw csv_.error(cell,
                       fmt::format("undeclared object '{}'{}", name, suggestion(name, objects_.names())));
    if (!fits(task_.domain, task_.problem.objects[*object].types, wanted))
      throw csv_.error(cell,
                       fmt::format("'{}' is not of the type {}", name, write_types(task_.domain, wanted)));
    return *object;
  }

  void read_row(const CsvRow& row) {
    Binding objects;
    for (std::size_t i = 0; i + 1 < signature_.parameters.size(); ++i)
      objects.push_back(object_in(row[i], signature_.parameters[i].types));
    const CsvCell& cell = row[argument_column_];
    if (!csv_.is_number(cell) && cell.text.find_first_of(":/-", 1) != std::string::npos)
      throw csv_.error(cell,
                       fmt::format("'{}' looks like a date or a time of day; write it as a number in the "
                                   "model's own unit, such as hours from the start",
                                   cell.text));
    const double argument = csv_.number(cell);
    const std::optional<double> value = csv_.optional_number(row[value_column_]);
    if (!value)
      return diagnostics_.warning(csv_.file(), cell.position, "this row has no value, and is left out");
    const auto [earlier, is_new] = points_[objects].try_emplace(argument, *value);
    if (!is_new && earlier->second != *value)
      throw csv_.error(cell, fmt::format("an earlier row gives {} another value, {}", plain_decimal(argument),
                                         plain_decimal(earlier->second)));
  }

  void fill_in(double value) {
    const Variables parameters(signature_.parameters.begin(), signature_.parameters.end() - 1);
    Universe universe(task_);
    if (universe.count_bindings(parameters) > static_cast<double>(kMaxTablePoints))
      throw std::invalid_argument(fmt::format("a default would give the table '{}' more than {} rows",
                                              signature_.name, kMaxTablePoints));
    const std::map<double, double> level{{points_.begin()->second.begin()->first, value}};
    Binding binding;
    universe.for_each_binding(parameters, binding, [&] { points_.try_emplace(binding, level); });
  }

  const Task& task_;
  const Signature& signature_;
  NameTable<ObjectId> objects_;
  Csv csv_;
  Diagnostics& diagnostics_;
  Table table_;
  std::size_t argument_column_ = signature_.parameters.size() - 1;
  std::size_t value_column_ = argument_column_ + 1;
  std::map<Binding, std::map<double, double>> points_;
};

std::optional<double> default_for(const ProblemData& data, const std::string& function) {
  for (const auto& [name, value] : data.defaults) {
    if (lower_case(name) == function) return value;
  }
  return std::nullopt;
}

}  // namespace

std::vector<Table> read_tables(const Task& task, const ProblemData& data, Diagnostics& diagnostics) {
  std::vector<Table> tables;
  const auto has_data = [&](FunctionId id) { return std::ranges::count(tables, id, &Table::function) > 0; };
  for (const TableSource& source : data.tables) {
    const FunctionId id = NameTable<FunctionId>(task.domain.functions).look_up(source.function, "function");
    const Signature& function = task.domain.functions[id];
    if (!is_table(function))
      throw InputError(
          task.domain_file(), function.position,
          fmt::format("'{0}' is given a table, but has no argument of the type number; declare it as "
                      "({0} ?x - number), or give values for objects with --data",
                      function.name));
    if (has_data(id)) throw std::invalid_argument(fmt::format("'{}' is given two tables", function.name));
    tables.push_back(TableReader(task, source, id, diagnostics).read(default_for(data, function.name)));
  }
  for (const FunctionId id : task.domain.functions.ids()) {
    const Signature& function = task.domain.functions[id];
    if (!is_table(function) || has_data(id)) continue;
    if (data.may_lack_tables) return {};
    diagnostics.error(task.domain_file(), function.position,
                      fmt::format("the table '{0}' has no data; give it with --table {0}=FILE.csv, or in the "
                                  "library with 'tables'",
                                  function.name));
  }
  diagnostics.throw_if_errors();
  return tables;
}

void fill_values(Task& task, FunctionId function,
                 const std::function<std::optional<double>(const Binding&)>& compute, const Budget& budget) {
  const Signature& signature = task.domain.functions[function];
  if (is_table(signature) || task.is_object_fluent(function))
    throw std::invalid_argument(
        fmt::format("'{}' is not a function from objects to numbers", signature.name));
  Universe universe(task);
  if (universe.count_bindings(signature.parameters) > static_cast<double>(kMaxFilledValues))
    throw std::invalid_argument(
        fmt::format("'{}' would have more values than the limit of {}", signature.name, kMaxFilledValues));
  std::set<Binding> known;
  for (const InitialValue& initial : task.problem.values) {
    if (initial.fluent.symbol != function) continue;
    Binding objects;
    for (const Term& term : initial.fluent.arguments) objects.push_back(term.resolve({}));
    known.insert(std::move(objects));
  }
  BudgetPoller poller(budget);
  Binding binding;
  universe.for_each_binding(signature.parameters, binding, [&] {
    poller.tick();
    const std::optional<double> value = known.contains(binding) ? std::nullopt : compute(binding);
    if (!value) return;
    if (!std::isfinite(*value))
      throw std::invalid_argument(
          fmt::format("the value of {} must be a finite number", write_call(task, signature.name, binding)));
    task.problem.values.push_back({{function, terms_for(binding)}, *value});
  });
}

}  // namespace skua::pddl
