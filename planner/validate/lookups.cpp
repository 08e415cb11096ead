// The part of the world that instantiates what depends on a binding found at run time: object fluents as
// arguments, and hidden parameters. Also the trajectory constraints and the preferences.

#include <algorithm>

#include "planner/pddl/traversal.h"
#include "planner/validate/judge.h"

namespace skua::validation {

Test World::has_object(const pddl::Fluent& fluent, const Context& context, double id) {
  return {.kind = Test::Kind::comparison,
          .sides = {{.kind = Number::Kind::fluent, .fluent = slot(fluent, context.binding)}, {.value = id}}};
}

Test World::look_up(const pddl::Fluent& fluent, Context& context, const std::function<Test()>& make) {
  Test any{.kind = Test::Kind::any};
  for (const pddl::ObjectId object : universe_.objects_of(task_.domain.functions[fluent.symbol].values)) {
    Test is_it = has_object(fluent, context, static_cast<double>(index(object)));
    context.binding.push_back(object);
    any.children.push_back({.children = {std::move(is_it), make()}});
    context.binding.pop_back();
  }
  return any;
}

void World::collect_for_each_value(const pddl::Effect& lookup, Context& context, Change& into) {
  // An effect with an argument that is undefined cannot be carried out, like one with a number that is.
  Change& blocked = into.conditional.emplace_back();
  blocked.condition = has_object(lookup.target, context, kNoObject);
  blocked.numeric.push_back(
      {slot(lookup.target, context.binding), pddl::Update::assign, {.value = pddl::kUndefined}});
  for (const pddl::ObjectId object : universe_.objects_of(lookup.variables.front().types)) {
    Change& part = into.conditional.emplace_back();
    part.condition = has_object(lookup.target, context, static_cast<double>(index(object)));
    context.binding.push_back(object);
    collect(lookup.children.front(), context, part);
    context.binding.pop_back();
  }
}

void World::for_each_completion(const pddl::Operator& action, Context& context,
                                const std::function<void()>& visit) {
  const std::size_t bound = context.binding.size();
  const std::size_t count = action.parameters.size();
  if (bound == count) return visit();
  std::vector<const pddl::Condition*> due = pddl::conjuncts_of(action.precondition);
  std::erase_if(due, [&](const pddl::Condition* part) {
    const std::vector<std::uint32_t> used = pddl::parameters_in(*part, count);
    return part->kind != pddl::Condition::Kind::atom || !usage_.is_static(*part) || used.empty() ||
           std::ranges::max(used) != bound;
  });
  for (const pddl::ObjectId object : universe_.objects_of(action.parameters[bound].types)) {
    poller_.tick();
    context.binding.push_back(object);
    if (std::ranges::all_of(due, [&](const pddl::Condition* part) { return could_hold(*part, context); }))
      for_each_completion(action, context, visit);
    context.binding.pop_back();
  }
}

void World::instantiate_promises() {
  Context context;
  const auto add_part = [&](const pddl::Trajectory& source) {
    Promise::Part& part = promises.back().parts.emplace_back(Promise::Part{&source, context.binding, {}});
    for (const pddl::Condition& condition : source.conditions) part.tests.push_back(test(condition, context));
  };
  const auto add_promise = [&](const pddl::Demand& demand) {
    promises.push_back({demand.preference, {}});
    for (const pddl::Trajectory& part : demand.parts)
      for_each_binding(part.variables, context, [&] { add_part(part); });
  };
  for (const auto* demands : {&task_.domain.demands, &task_.problem.demands}) {
    for (const pddl::Demand& demand : *demands)
      for_each_binding(demand.parameters, context, [&] { add_promise(demand); });
  }
}

}  // namespace skua::validation
