#include "planner/ground/task.h"

namespace skua::ground {
namespace {

template <class Id, class Variable>
std::optional<Id> find(const IdVector<Id, Variable>& variables, std::string_view name,
                       const pddl::Binding& arguments) {
  for (const Id id : variables.ids()) {
    if (variables[id].name == name && variables[id].arguments == arguments) return id;
  }
  return std::nullopt;
}

}  // namespace

std::optional<FactId> Task::find_fact(std::string_view name, const pddl::Binding& arguments) const {
  return find(facts, name, arguments);
}

std::optional<FluentId> Task::find_fluent(std::string_view name, const pddl::Binding& arguments) const {
  return find(fluents, name, arguments);
}

}  // namespace skua::ground
