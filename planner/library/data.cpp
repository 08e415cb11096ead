#include "planner/library/data.h"

#include <fmt/format.h>

#include "planner/library/task_data.h"
#include "planner/pddl/table_forms.h"
#include "planner/pddl/traversal.h"
#include "planner/pddl/universe.h"
#include "support/text.h"

namespace skua {
namespace library {
namespace {

bool take_suffix(std::string_view& text, std::string_view suffix) {
  if (!text.ends_with(suffix)) return false;
  text.remove_suffix(suffix.size());
  return true;
}

/// Whether a table may have been laid out in time by this function's value, as a clock or as its limit.
bool may_time_a_table(const pddl::Task& task, pddl::FunctionId function) {
  const auto reads = [&](std::string_view name) {
    return std::ranges::any_of(task.domain.functions, [&](const pddl::Signature& each) {
      return pddl::is_table_helper(each.name) &&
             each.name.find(fmt::format("({})", name)) != std::string::npos;
    });
  };
  bool may = reads(task.domain.functions[function].name);
  for (const pddl::Operator& process : task.domain.processes) {
    bool is_limit = false;
    pddl::for_each_expression(process.precondition, [&](const pddl::Expression& part) {
      is_limit |= part.kind == pddl::Expression::Kind::fluent && part.fluent.symbol == function;
    });
    pddl::for_each_part(process.effect, [&](const pddl::Effect& part) {
      may |= is_limit && part.kind == pddl::Effect::Kind::flow &&
             reads(task.domain.functions[part.target.symbol].name);
    });
  }
  return may;
}

void check_times_no_table(const pddl::Task& task, pddl::FunctionId function) {
  if (may_time_a_table(task, function))
    throw Error(fmt::format("'{}' decides when a table changes, so give it in the problem or in 'defaults'",
                            task.domain.functions[function].name));
}

/// Throws Error unless the fluent can be given a number.
pddl::Fluent settable_fluent(const Task& given, const std::string& text, pddl::Universe& universe) {
  const pddl::Task& task = given.data().task;
  const Call call = read_call(given, text);
  pddl::Fluent fluent = fluent_of(task, call);
  const pddl::Signature& signature = task.domain.functions[fluent.symbol];
  if (pddl::is_table(signature) || task.is_object_fluent(fluent.symbol))
    throw Error(fmt::format("'{}' is not a function from objects to numbers", call.name));
  if (!universe.admits(signature.parameters, call.arguments))
    throw Error(fmt::format("the objects of {} do not have the types that '{}' takes", text, call.name));
  return fluent;
}

}  // namespace

pddl::ProblemData load_data(const ReadOptions& options) {
  const auto load = [](const auto& given) {
    return given.text ? make_source(given.file, *given.text) : load_source(given.file);
  };
  pddl::ProblemData data{.defaults = options.defaults};
  for (const FunctionTable& table : options.tables)
    data.tables.push_back({load(table), table.function, table.linear});
  for (const DataSheet& sheet : options.data)
    data.sheets.push_back({load(sheet), sheet.name, sheet.symmetric});
  return data;
}

FunctionTable table_in(std::string_view function, std::string_view file) {
  const bool is_linear = !take_suffix(file, ":steps") && take_suffix(file, ":linear");
  return {std::string(function), std::string(file), is_linear};
}

DataSheet sheet_in(std::string_view name, std::string_view file) {
  const bool is_symmetric = take_suffix(file, ":symmetric");
  return {std::string(name), std::string(file), is_symmetric};
}

}  // namespace library

FunctionTable FunctionTable::from_points(std::string function,
                                         const std::vector<std::pair<double, double>>& points, bool linear) {
  std::string text = "argument,value\n";
  for (const auto& [argument, value] : points)
    text += plain_decimal(argument) + ',' + plain_decimal(value) + '\n';
  std::string name = fmt::format("the points of '{}'", function);
  return {std::move(function), std::move(name), linear, std::move(text)};
}

Task Task::with_function(std::string_view function, const External& compute, const RunLimits& limits) const {
  return library::with_plain_errors([&] {
    const auto copy = std::make_shared<Data>(*data_);
    pddl::Task& task = copy->task;
    const auto id = pddl::NameTable<pddl::FunctionId>(task.domain.functions).look_up(function, "function");
    library::check_times_no_table(task, id);
    std::erase_if(task.problem.values,
                  [&](const pddl::InitialValue& each) { return each.fluent.symbol == id; });
    const auto by_names = [&](const pddl::Binding& objects) {
      std::vector<std::string> names;
      for (const pddl::ObjectId object : objects) names.push_back(task.problem.objects[object].name);
      return compute(names);
    };
    pddl::fill_values(task, id, by_names, library::budget_of(limits));
    return Task(copy);
  });
}

Task Task::with_values(const std::map<std::string, double>& values) const {
  const auto copy = std::make_shared<Data>(*data_);
  copy->sharing.open = data_->sharing.open;
  copy->sharing.models = data_->sharing.models;
  pddl::Universe universe(data_->task);
  const auto key_of = [](const pddl::Fluent& fluent) {
    std::pair<pddl::FunctionId, pddl::Binding> key{fluent.symbol, {}};
    for (const pddl::Term& term : fluent.arguments) key.second.push_back(term.resolve({}));
    return key;
  };
  std::map<std::pair<pddl::FunctionId, pddl::Binding>, pddl::InitialValue> given;
  for (const auto& [text, value] : values) {
    if (!std::isfinite(value)) throw Error(fmt::format("the value of {} must be a finite number", text));
    const pddl::Fluent fluent = library::settable_fluent(*this, text, universe);
    if (!given.try_emplace(key_of(fluent), pddl::InitialValue{fluent, value}).second)
      throw Error(fmt::format("{} is given twice", text));
    if (copy->sharing.open.insert(data_->task.domain.functions[fluent.symbol].name).second)
      library::check_times_no_table(data_->task, fluent.symbol);
  }
  std::vector<pddl::InitialValue>& initial = copy->task.problem.values;
  for (pddl::InitialValue& each : initial) {
    if (const auto known = given.extract(key_of(each.fluent))) each = known.mapped();
  }
  for (const auto& [key, added] : given) initial.push_back(added);
  return Task(copy);
}

std::size_t Task::groundings() const {
  return data_->sharing.models->groundings();
}

}  // namespace skua
