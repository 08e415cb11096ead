#include "planner/timeline/subsystems.h"

#include <set>

#include "support/ranges.h"

namespace skua::timeline {

Subsystems::Subsystems(const Outline& outline, Task& task)
    : outline_(outline),
      task_(task),
      inputs_(task.initial.size()),
      flows_(inputs_.size()),
      is_steered_(inputs_.size()),
      containing_(inputs_.size()) {
  for (const Outline::Operator& action : outline.actions) {
    for (const Snap& snap : action.at) note(snap.changes, ground::kTrue);
    note(action.flows);
    for (const Flow& flow : action.flows) {
      for (const Rate& rate : flow.rates) is_steered_[rate.target] = true;
    }
  }
  for (const Event& event : outline.events) note(event.changes, event.guard.condition);
  note(outline.processes);
  for (std::vector<Variable>& inputs : inputs_) sort_unique(inputs);
}

void Subsystems::note(const std::vector<Change>& changes, ConditionId condition) {
  for (const Change& change : changes) {
    for (const ConditionId each : {condition, change.condition})
      add_variables(task_.formulas, each, inputs_[change.target]);
    add_variables(task_.formulas, change.value, inputs_[change.target]);
    is_steered_[change.target] = true;
  }
}

void Subsystems::note(const std::vector<Flow>& flows) {
  for (const Flow& flow : flows) {
    for (const Rate& rate : flow.rates) {
      add_variables(task_.formulas, flow.guard.condition, inputs_[rate.target]);
      add_variables(task_.formulas, rate.value, inputs_[rate.target]);
      flows_[rate.target] = true;
    }
  }
}

SubsystemId Subsystems::home_of_variables(std::vector<Variable> seed) {
  const auto is_parameter = [&](Variable variable) {
    return variable == task_.duration || std::ranges::count(task_.controls, variable) > 0;
  };
  std::erase_if(seed, is_parameter);
  sort_unique(seed);
  const auto [known, is_new_seed] = by_seed_.try_emplace(seed);
  if (!is_new_seed) return known->second;
  std::set<Variable> cone(seed.begin(), seed.end());
  for (std::size_t i = 0; i < seed.size(); ++i) {
    for (const Variable input : inputs_[seed[i]]) {
      if (!is_parameter(input) && cone.insert(input).second) seed.push_back(input);
    }
  }
  // Two subsystems with the same flows would integrate them twice, and so are one. A clock does not count.
  std::vector<Variable> key;
  std::ranges::copy_if(cone, std::back_inserter(key), [&](Variable variable) {
    return flows_[variable] && (is_steered_[variable] || !inputs_[variable].empty());
  });
  if (key.empty()) key.assign(cone.begin(), cone.end());
  const auto [home, is_new] = by_key_.try_emplace(std::move(key));
  if (is_new) home->second = task_.subsystems.add({});
  append(task_.subsystems[home->second].variables, cone);
  return known->second = home->second;
}

std::vector<SubsystemId> Subsystems::homes_of(const Change& change, ConditionId condition) {
  if (change.target != task_.cost) return containing_[change.target];
  return {home_of(condition, change.condition, change.value)};
}

void Subsystems::make_homes_for_costs() {
  const auto for_changes = [&](const std::vector<Change>& changes, ConditionId condition) {
    for (const Change& change : changes) homes_of(change, condition);
  };
  const auto for_flows = [&](const std::vector<Flow>& flows) {
    for (const Flow& flow : flows) {
      for (const Rate& rate : flow.rates) homes_of({flow.guard.condition, rate.target, {}, rate.value});
    }
  };
  for (const Outline::Operator& action : outline_.actions) {
    for (const Snap& snap : action.at) for_changes(snap.changes, ground::kTrue);
    for_flows(action.flows);
  }
  for (const Event& event : outline_.events) for_changes(event.changes, event.guard.condition);
  for_changes(outline_.goal.changes, ground::kTrue);
  for_flows(outline_.processes);
}

int Subsystems::degree_of(ExpressionId id) const {
  constexpr int kCurved = 2;
  const ground::Expression& part = task_.formulas[id];
  if (part.kind != ground::Expression::Kind::operation)
    return part.kind == ground::Expression::Kind::fluent && flows_[ground::variable_of(part.fluent)] ? 1 : 0;
  const int left = degree_of(part.left);
  const int right = part.right == part.left ? left : degree_of(part.right);
  if (part.operation == ground::Operation::multiply) return std::min(kCurved, left + right);
  const bool is_linear = part.operation <= ground::Operation::subtract ||
                         part.operation == ground::Operation::negate ||
                         (part.operation == ground::Operation::divide && right == 0);
  return is_linear || left + right == 0 ? std::max(left, right) : kCurved;
}

Guard Subsystems::guard_of(ConditionId condition) const {
  Guard guard{condition};
  for (const ConditionId id : task_.formulas.conjuncts(condition)) {
    const ground::Condition& part = task_.formulas[id];
    if (part.kind == ground::Condition::Kind::literal)
      guard.literals.push_back(literal_of(ground::variable_of(part.fact), part.positive));
  }
  task_.formulas.for_each_leaf(condition, [&](ConditionId id, const ground::Condition& leaf) {
    if (leaf.kind == ground::Condition::Kind::comparison && degree_of(leaf.term) > 0)
      guard.boundaries.push_back(id);
  });
  return guard;
}

std::map<SubsystemId, Flow> Subsystems::shares_of(const Flow& flow) {
  std::map<SubsystemId, Flow> shares;
  const Guard guard = guard_of(flow.guard.condition);
  for (Rate rate : flow.rates) {
    rate.degree = degree_of(rate.value);
    for (const SubsystemId home : homes_of({guard.condition, rate.target, {}, rate.value})) {
      shares.try_emplace(home, Flow{guard, {}}).first->second.rates.push_back(rate);
      task_.subsystems[home].is_linear &= rate.degree == 0;
    }
  }
  return shares;
}

void Subsystems::share_events() {
  for (const Event& event : outline_.events) {
    std::map<SubsystemId, std::vector<Change>> shares;
    for (const Change& change : event.changes) {
      for (const SubsystemId home : homes_of(change, event.guard.condition)) {
        shares[home].push_back(change);
        if (is_fact(change.target)) task_.subsystems[home].event_facts.push_back(change.target);
      }
    }
    for (auto& [home, changes] : shares)
      task_.subsystems[home].events.push_back({guard_of(event.guard.condition), std::move(changes)});
  }
  for (Subsystem& subsystem : task_.subsystems) sort_unique(subsystem.event_facts);
}

void Subsystems::finish() {
  for (const ConditionId constraint : outline_.constraints) {
    const SubsystemId home = home_of(constraint);
    task_.subsystems[home].constraints.push_back(constraint);
  }
  make_homes_for_costs();
  for (const SubsystemId id : task_.subsystems.ids()) {
    Subsystem& subsystem = task_.subsystems[id];
    sort_unique(subsystem.variables);
    for (const Variable variable : subsystem.variables) {
      containing_[variable].push_back(id);
      if (flows_[variable]) subsystem.flowing.push_back(variable);
    }
    subsystem.variables.push_back(task_.cost);
    subsystem.flowing.push_back(task_.cost);
  }
  for (const Flow& process : outline_.processes) {
    for (auto& [home, share] : shares_of(process))
      task_.subsystems[home].processes.push_back(std::move(share));
  }
  share_events();
  for (const auto& [time, snap] : outline_.timed) {
    for (const Change& change : snap.changes) {
      for (const SubsystemId home : containing_[change.target]) {
        auto& timed = task_.subsystems[home].timed;
        if (timed.empty() || timed.back().first != time) timed.emplace_back(time, Snap{});
        timed.back().second.changes.push_back(change);
      }
    }
  }
}

Part& Subsystems::part_in(Action& action, SubsystemId subsystem) {
  const auto known = std::ranges::find(action.parts, subsystem, &Part::subsystem);
  return known != action.parts.end() ? *known : action.parts.emplace_back(Part{subsystem});
}

void Subsystems::share_effects(const Outline::Operator& op, Action& action) {
  for (const std::size_t end : {kStart, kEnd}) {
    for (const Change& change : op.at[end].changes) {
      const std::optional<double> amount = task_.formulas.constant_value(change.value);
      if (change.target == task_.cost && change.condition == ground::kTrue && amount) {
        action.cost += *amount;
        continue;
      }
      for (const SubsystemId home : homes_of(change)) part_in(action, home).at[end].changes.push_back(change);
    }
  }
  for (const Flow& flow : op.flows) {
    for (auto& [home, share] : shares_of(flow)) part_in(action, home).flows.push_back(std::move(share));
  }
}

}  // namespace skua::timeline
