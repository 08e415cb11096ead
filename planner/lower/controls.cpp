#include "planner/lower/controls.h"

#include <algorithm>

#include "planner/lower/formulas.h"
#include "support/text.h"

namespace skua::lower {
namespace {

constexpr std::string_view kSampleType = "sample for ";

template <class Visit>
void for_each_controlled(pddl::Domain& domain, const Visit& visit) {
  const auto visit_controlled = [&](auto& action) {
    if (!action.controls.empty()) visit(action);
  };
  std::ranges::for_each(domain.actions, visit_controlled);
  std::ranges::for_each(domain.durative_actions, visit_controlled);
}

template <class Action>
void replace_controls(Action& action, const std::vector<pddl::Fluent>& fluents) {
  pddl::rewrite(action, [&](Expression& part) {
    if (part.kind == Expression::Kind::control) part = value_of(fluents[index(part.control)]);
  });
  action.controls.clear();
}

pddl::ObjectId add_sample(const Sample& sample, const pddl::TypeSet& types,
                          const std::vector<pddl::Fluent>& tables, pddl::Problem& problem) {
  std::string name;
  for (const double value : sample) name += (name.empty() ? "" : " ") + plain_decimal(value);
  const pddl::ObjectId object = problem.objects.add({name, types});
  for (std::size_t i = 0; i < sample.size(); ++i)
    problem.values.push_back({{tables[i].symbol, {pddl::Term::of(object)}}, sample[i]});
  return object;
}

}  // namespace

SampleObjects turn_controls_into_samples(pddl::Task& task) {
  const std::map<std::string, std::vector<Sample>> samples = choose_samples(task);
  SampleObjects objects;
  for_each_controlled(task.domain, [&](auto& action) {
    const pddl::TypedName parameter{"the sample",
                                    {task.domain.types.add({std::string(kSampleType) + action.name, {}})}};
    const std::size_t place = action.parameters.size() - action.hidden_parameters;
    pddl::shift_variables(action, place, 1);
    action.parameters.insert(action.parameters.begin() + static_cast<std::ptrdiff_t>(place), parameter);
    std::vector<pddl::Fluent> tables;
    for (const std::string& control : action.controls)
      tables.push_back({new_number(task, control, {parameter}).symbol, {variable_at(place)}});
    replace_controls(action, tables);
    for (const Sample& sample : samples.at(action.name))
      objects[action.name][sample] = add_sample(sample, parameter.types, tables, task.problem);
  });
  return objects;
}

bool has_samples(const pddl::Task& task) {
  return std::ranges::any_of(task.domain.types,
                             [](const pddl::Type& type) { return type.name.starts_with(kSampleType); });
}

pddl::Task with_free_controls(pddl::Task task) {
  Effect change;
  for_each_controlled(task.domain, [&](auto& action) {
    std::vector<pddl::Fluent> fluents;
    for (const std::string& control : action.controls) {
      task.problem.values.push_back({fluents.emplace_back(new_number(task, control)), 0});
      change.children.push_back(counting(fluents.back()));
    }
    replace_controls(action, fluents);
  });
  if (!change.children.empty())
    task.domain.actions.push_back({{"change controls", {}, {}}, {}, std::move(change)});
  return task;
}

}  // namespace skua::lower
