#include "planner/structure/actions.h"

#include "planner/lower/penalties.h"
#include "support/ranges.h"

namespace skua::structure {
namespace {

/// Each subsystem that has a variable has a copy of all its effects, but only one has each share of the cost.
template <class Effect, class Select>
std::vector<Effect> without_copies(const Action& action, Variable cost, const Select& select) {
  std::vector<Effect> effects;
  for (const timeline::Part& part : action.parts) {
    const auto earlier = static_cast<std::ptrdiff_t>(effects.size());
    for (const Effect& effect : select(part)) {
      const auto last = effects.begin() + earlier;
      if (effect.target == cost ||
          std::ranges::find(effects.begin(), last, effect.target, &Effect::target) == last)
        effects.push_back(effect);
    }
  }
  return effects;
}

Windows stretches_of(const Task& task, Variable fact, bool truth) {
  Windows stretches;
  bool holds = (task.initial[fact] != 0) == truth;
  if (holds) stretches.push_back({-HUGE_VAL, HUGE_VAL});
  for (const auto& [time, write] : task.timed_writes[fact]) {
    if (std::exchange(holds, write == timeline::write_of(truth)) == holds) continue;
    if (!holds) {
      stretches.back().closes = time;
    } else if (!stretches.empty() && stretches.back().closes == time) {
      stretches.back().closes = HUGE_VAL;
    } else {
      stretches.push_back({time, HUGE_VAL});
    }
  }
  return stretches;
}

}  // namespace

std::vector<Change> changes_of(const Task& task, const Action& action, std::size_t end) {
  std::vector<Change> changes = without_copies<Change>(
      action, task.cost, [&](const timeline::Part& part) -> auto& { return part.at[end].changes; });
  std::erase_if(changes, [](const Change& change) {
    return timeline::is_fact(change.target) && change.condition == ground::kTrue;
  });
  return changes;
}

std::vector<timeline::Rate> rates_of(const Task& task, const Action& action) {
  return without_copies<timeline::Rate>(action, task.cost, [](const timeline::Part& part) {
    std::vector<timeline::Rate> rates;
    for (const timeline::Flow& flow : part.flows) append(rates, flow.rates);
    return rates;
  });
}

const Use* find_use(const Action& action, Variable variable) {
  const auto use = std::ranges::find(action.uses, variable, &Use::variable);
  return use == action.uses.end() ? nullptr : &*use;
}

Survey::Survey(const Task& whole)
    : task(whole),
      writers(task.initial.size()),
      is_wild(task.initial.size()),
      is_cost_rising(task.has_linear_cost && task.cost_per_time >= 0 &&
                     task.timed_writes[task.cost].empty()) {
  note_world();
  for (const ActionId id : task.actions.ids()) note_action(id);
  find_wishes();
}

void Survey::note_cost(Variable target, ground::ExpressionId value) {
  if (target != task.cost) return;
  const double amount = task.formulas.constant_value(value).value_or(-1);
  is_cost_rising &= amount >= 0;
  is_cost_whole &= amount == std::floor(amount);
}

double Survey::rounded_up(double cost) const {
  if (!is_cost_whole || has_processes || task.cost_per_time != 0) return cost;
  const double added = cost - task.cost_at_first;
  return task.cost_at_first + std::ceil(added - 1e-7 * (1 + std::abs(cost)));
}

void Survey::note_world() {
  for (const timeline::Subsystem& subsystem : task.subsystems) {
    has_processes |= !subsystem.processes.empty() || !subsystem.events.empty();
    for (const timeline::Flow& process : subsystem.processes) {
      for (const timeline::Rate& rate : process.rates) {
        is_wild[rate.target] = true;
        note_cost(rate.target, rate.value);
      }
    }
    for (const timeline::Event& event : subsystem.events) {
      for (const Change& change : event.changes) {
        is_wild[change.target] = true;
        note_cost(change.target, change.value);
      }
    }
  }
  for (const timeline::Rule& rule : task.rules) {
    const bool is_plain =
        is_step(task.actions[rule.action]) && &rule == &task.rules[timeline::rule_of(rule.action)];
    if (is_plain) continue;
    for (const Literal literal : rule.gives) is_wild[timeline::fact_of(literal)] = true;
  }
}

void Survey::note_action(ActionId id) {
  const Action& action = task.actions[id];
  is_cost_rising &= action.cost >= 0;
  is_cost_whole &= action.cost == std::floor(action.cost) && rates_of(task, action).empty();
  for (const std::size_t end : {kStart, kEnd}) {
    for (const Change& change : changes_of(task, action, end)) {
      note_cost(change.target, change.value);
      if (change.condition != ground::kTrue) is_wild[change.target] = true;
    }
  }
  for (const timeline::Rate& rate : rates_of(task, action)) {
    is_wild[rate.target] = true;
    note_cost(rate.target, rate.value);
  }
  if (action.name == lower::kFinishName) {
    closing = id;
    return;
  }
  for (const Use& use : action.uses) {
    if (use.writes != std::array{Write::none, Write::none}) writers[use.variable].push_back(id);
  }
}

void Survey::find_wishes() {
  const Action& last = task.actions[closing.value_or(task.end)];
  for (const Use& use : last.uses) {
    if (const std::optional<Literal> literal = use.needed()) wishes.push_back({*literal});
  }
  for (const timeline::Part& part : last.parts) append(goal_checks, part.at[kStart].checks);
  if (!closing) return;
  for (const Change& change : changes_of(task, last, kStart)) {
    const ground::Condition& failure = task.formulas[change.condition];
    const double penalty = task.formulas.constant_value(change.value).value_or(0);
    if (change.target == task.cost && failure.kind == ground::Condition::Kind::literal && penalty > 0)
      wishes.push_back({timeline::literal_of(ground::variable_of(failure.fact), !failure.positive), penalty});
  }
}

std::vector<ActionId> Survey::achievers_of(Literal literal) const {
  const Variable fact = timeline::fact_of(literal);
  const bool truth = timeline::truth_of(literal);
  std::vector<ActionId> achievers = writers[fact];
  std::erase_if(achievers, [&](ActionId id) {
    const Use& use = *find_use(task.actions[id], fact);
    return use.needs[kStart] == timeline::need_of(truth) ||
           std::ranges::count(use.writes, timeline::write_of(truth)) == 0;
  });
  return achievers;
}

Windows Survey::windows_of(const Action& action, double duration, double room) const {
  Windows windows{{0, HUGE_VAL}};
  const auto narrow = [&](Variable fact, Need need, double from, double to, double gap) {
    if (need <= Need::value) return;
    Windows common;
    for (const auto& [opens, closes] : stretches_of(task, fact, need == Need::truth)) {
      for (const ground::Window& window : windows) {
        const ground::Window both{std::max(window.opens, opens - from + gap),
                                  std::min(window.closes, closes - to - gap)};
        if (both.opens <= both.closes) common.push_back(both);
      }
    }
    windows = std::move(common);
  };
  for (const Use& use : action.uses) {
    if (!timeline::is_fact(use.variable) || !is_exogenous(use.variable)) continue;
    narrow(use.variable, use.needs[kStart], 0, 0, room);
    narrow(use.variable, use.needs[kEnd], duration, duration, room);
    if (duration > 0) narrow(use.variable, use.holds, 0, duration, std::min(room, 0.0));
  }
  return windows;
}

ground::Window Survey::hull_of(const Action& action) const {
  // When it ends is not known, so only what it needs from its start on can put that off.
  Action beginning;
  beginning.uses = action.uses;
  for (Use& use : beginning.uses) use.needs[kEnd] = Need::none;
  // A strict reading of a clock has been narrowed by epsilon.
  const Windows windows = windows_of(beginning, least_duration_of(action, task.epsilon), -task.epsilon);
  if (windows.empty()) return {HUGE_VAL, -HUGE_VAL};
  return {windows.front().opens, windows.back().closes};
}

}  // namespace skua::structure
