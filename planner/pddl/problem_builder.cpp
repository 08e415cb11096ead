#include "planner/pddl/problem_builder.h"

#include <cmath>
#include <stdexcept>

#include <fmt/format.h>

#include "support/text.h"

namespace skua::pddl {
namespace {

template <class Id>
Application<Id> applied(const NameTable<Id>& names, const IdVector<Id, Signature>& signatures,
                        const std::string& name, std::span<const ObjectId> arguments) {
  Application<Id> result{names.look_up(name, "predicate or function"), {}};
  const std::size_t arity = signatures[result.symbol].parameters.size();
  if (arity != arguments.size()) {
    throw std::invalid_argument(
        fmt::format("'{}' takes {} arguments, not {}", name, arity, arguments.size()));
  }
  for (const ObjectId object : arguments) result.arguments.push_back(Term::of(object));
  return result;
}

}  // namespace

ProblemBuilder::ProblemBuilder(Task base, std::string name)
    : task_(std::move(base)),
      types_(task_.domain.types),
      objects_(task_.domain.constants),
      predicates_(task_.domain.predicates),
      functions_(task_.domain.functions) {
  task_.problem = {};
  task_.problem.name = std::move(name);
  task_.problem.objects = task_.domain.constants;
}

ObjectId ProblemBuilder::object(const std::string& name, const std::string& type) {
  TypedName added{lower_case(name), {types_.look_up(type, "type")}};
  if (objects_.find(added.name)) throw std::invalid_argument(fmt::format("object '{}' exists already", name));
  objects_.add(added.name);
  return task_.problem.objects.add(std::move(added));
}

ObjectId ProblemBuilder::named(const std::string& name) const {
  return objects_.look_up(name, "object");
}

void ProblemBuilder::fact(const std::string& predicate, Arguments arguments) {
  task_.problem.facts.push_back(applied(predicates_, task_.domain.predicates, predicate, arguments));
}

void ProblemBuilder::fact(const std::string& predicate, const Binding& arguments) {
  task_.problem.facts.push_back(applied(predicates_, task_.domain.predicates, predicate, arguments));
}

void ProblemBuilder::value(const std::string& function, Arguments arguments, double value) {
  constexpr double kPerUnit = 1e4;
  task_.problem.values.push_back({applied(functions_, task_.domain.functions, function, arguments),
                                  std::round(value * kPerUnit) / kPerUnit});
}

void ProblemBuilder::maximize(const std::string& function) {
  task_.problem.metric = {Metric::Direction::maximize,
                          {.kind = Expression::Kind::fluent,
                           .fluent = applied(functions_, task_.domain.functions, function, {})}};
}

void ProblemBuilder::goal(const std::string& predicate, Arguments arguments) {
  task_.problem.goal.children.push_back(
      literal(applied(predicates_, task_.domain.predicates, predicate, arguments)));
}

}  // namespace skua::pddl
