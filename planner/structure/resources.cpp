#include "planner/structure/resources.h"

namespace skua::structure {
namespace {

struct Found {
  Resource resource;
  std::vector<std::pair<ActionId, double>> users{};
};

std::optional<Found> as_machine(const Survey& survey, Variable fact) {
  const bool idle = survey.task.initial[fact] != 0;
  Found found{{Resource::Kind::machine}};
  for (const ActionId id : survey.writers[fact]) {
    const Use& use = *find_use(survey.task.actions[id], fact);
    if (use.needs[kStart] != timeline::need_of(idle) ||
        use.writes != std::array{timeline::write_of(!idle), timeline::write_of(idle)})
      return std::nullopt;
    found.users.emplace_back(id, 1);
  }
  return found;
}

/// How far these checks let the fluent move from its first value, upwards if `sign` is positive.
double room_by(const Task& task, const std::vector<ConditionId>& checks, Variable fluent, double sign) {
  double room = HUGE_VAL;
  for (const ConditionId id : checks) {
    const ground::Condition& check = task.formulas[id];
    if (check.kind != ground::Condition::Kind::comparison) continue;
    const ground::Expression& term = task.formulas[check.term];
    if (term.kind != ground::Expression::Kind::fluent || ground::variable_of(term.fluent) != fluent ||
        (check.comparison < ground::Comparison::equal) != (sign > 0))
      continue;
    const bool is_strict = pddl::closure(check.comparison) != check.comparison;
    room = std::min(room,
                    sign * (check.bound - task.initial[fluent]) + (is_strict ? -0.5 : 2) * check.tolerance);
  }
  return room;
}

/// The most that may be in use once the action has taken its amount.
double room_for(const Task& task, const Action& action, Variable fluent, const std::array<double, 2>& added) {
  const double amount = added[kStart] != 0 ? added[kStart] : added[kEnd];
  const double sign = amount > 0 ? 1 : -1;
  const bool is_lasting = least_duration_of(action, task.epsilon) > 0;
  double room = HUGE_VAL;
  for (const timeline::Part& part : action.parts) {
    // Between a check at the start and a change at the end, others may take what it has counted on.
    const std::size_t end = added[kStart] != 0 ? kStart : kEnd;
    room = std::min(room, room_by(task, part.at[end].checks, fluent, sign) + std::abs(amount));
    if (end == kStart && is_lasting) room = std::min(room, room_by(task, part.invariants, fluent, sign));
    room = std::min(room, room_by(task, task.subsystems[part.subsystem].constraints, fluent, sign));
  }
  return room;
}

std::optional<Found> as_amounts(const Survey& survey, Variable fluent) {
  const Task& task = survey.task;
  std::optional<Found> found;
  double sign = 0;
  for (const ActionId id : survey.writers[fluent]) {
    const std::optional<std::array<double, 2>> added = increments_of(task, task.actions[id], fluent);
    if (!added) return std::nullopt;
    const auto [first, second] = *added;
    if (first == 0 && second == 0) continue;
    if (first != -second && first != 0 && second != 0) return std::nullopt;
    const auto kind = first == -second ? Resource::Kind::cumulative : Resource::Kind::consumable;
    const double amount = first != 0 ? first : second;
    if (!found) found = Found{{kind, 0, HUGE_VAL}};
    if (kind != found->resource.kind || std::exchange(sign, amount) * amount < 0) return std::nullopt;
    double room = room_for(task, task.actions[id], fluent, *added);
    if (kind == Resource::Kind::consumable)
      room = std::min(room, room_by(task, survey.goal_checks, fluent, amount > 0 ? 1 : -1));
    if (!std::isfinite(room)) return std::nullopt;
    found->resource.capacity = std::max(found->resource.capacity, room);
    found->resource.safe_capacity = std::min(found->resource.safe_capacity, room);
    found->users.emplace_back(id, std::abs(amount));
  }
  return found;
}

}  // namespace

std::optional<std::array<double, 2>> increments_of(const Task& task, const Action& action, Variable fluent) {
  std::array<double, 2> added{};
  for (const std::size_t end : {kStart, kEnd}) {
    for (const Change& change : changes_of(task, action, end)) {
      if (change.target != fluent) continue;
      const std::optional<double> amount = task.formulas.constant_value(change.value);
      if (change.update != ground::Update::increase || change.condition != ground::kTrue || !amount ||
          !std::isfinite(*amount))
        return std::nullopt;
      added[end] += *amount;
    }
  }
  return added;
}

Resources::Resources(const Survey& survey)
    : demands(survey.task.actions.size()), by_variable(survey.writers.size()) {
  for (Variable variable = 0; variable < by_variable.size(); ++variable) {
    if (survey.writers[variable].empty() || !survey.is_tame(variable)) continue;
    const std::optional<Found> found =
        timeline::is_fact(variable) ? as_machine(survey, variable) : as_amounts(survey, variable);
    if (!found) continue;
    const ResourceId id = all.add(found->resource);
    by_variable[variable] = id;
    for (const auto& [user, amount] : found->users) demands[user].push_back({id, amount});
  }
}

}  // namespace skua::structure
