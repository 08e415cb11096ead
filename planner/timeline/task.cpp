#include "planner/timeline/task.h"

#include <set>

#include "planner/pddl/duration_rounding.h"
#include "planner/pddl/traversal.h"
#include "planner/timeline/influences.h"
#include "planner/timeline/subsystems.h"
#include "support/ranges.h"

namespace skua::timeline {
namespace {

using Operator = Outline::Operator;
using Kind = Action::Kind;

/// How far inside a strict bound a parameter stays.
constexpr double kStrictGap = 1e-3;

class Compiler {
 public:
  Compiler(const pddl::Task& lifted, Task& task, const Budget& budget)
      : task_(task),
        outline_(lifted, task, budget),
        subsystems_(outline_, task),
        formulas_(task.formulas),
        poller_(budget) {}

  void run() {
    const std::size_t variables = task_.initial.size();
    task_.literals = IdVector<Literal, LiteralUse>(variables);
    task_.timed_writes.resize(variables);
    task_.influences.resize(variables);
    can_emerge_ = IdVector<Literal, bool>(variables);
    note_effects_off_the_lines();
    for (const Operator& op : outline_.actions) add_action(op);
    add_world();
    add_goals();
    subsystems_.finish();
    for (const ActionId id : task_.actions.ids()) finish_action(id);
    for (const SubsystemId id : task_.subsystems.ids()) {
      const Subsystem& subsystem = task_.subsystems[id];
      if (!subsystem.processes.empty() || !subsystem.events.empty() || !subsystem.constraints.empty())
        Subsystems::part_in(task_.actions[task_.end], id);
    }
    for (const ActionId id : task_.actions.ids()) add_conditional_rules(id);
    for (const RuleId id : task_.rules.ids()) {
      for (const Literal literal : task_.rules[id].gives) task_.literals[literal].achievers.push_back(id);
    }
    for (Action& action : task_.actions) find_deadline(action);
    for (Goal& goal : task_.goals) classify(goal);
    find_scales();
  }

 private:
  std::optional<Literal> literal_in(ConditionId id) const {
    const ground::Condition& condition = formulas_[id];
    if (condition.kind != ground::Condition::Kind::literal) return std::nullopt;
    return literal_of(ground::variable_of(condition.fact), condition.positive);
  }
  Literal literal_in(const Change& change) const {
    return literal_of(change.target, formulas_[change.value].value != 0);
  }
  Write write_in(const Change& change) const {
    if (!is_fact(change.target))
      return change.update == ground::Update::increase ? Write::increase : Write::assignment;
    return change.condition == ground::kTrue ? write_of(truth_of(literal_in(change))) : Write::assignment;
  }

  void note_effects_off_the_lines() {
    for (const Operator& op : outline_.actions) {
      for (const Snap& snap : op.at) {
        for (const Change& change : snap.changes) {
          if (is_fact(change.target) && change.condition != ground::kTrue)
            can_emerge_[literal_in(change)] = true;
        }
      }
    }
    for (const Event& event : outline_.events) {
      for (const Change& change : event.changes) {
        if (!is_fact(change.target)) continue;
        can_emerge_[literal_in(change)] = true;
        task_.literals[literal_in(change)].triggers.push_back(event.guard.condition);
      }
    }
    for (const auto& [time, snap] : outline_.timed) {
      for (const Change& change : snap.changes)
        task_.timed_writes[change.target].emplace_back(time, write_in(change));
    }
  }

  static Use& use_of(Action& action, Variable variable) {
    const auto known = std::ranges::find(action.uses, variable, &Use::variable);
    return known != action.uses.end() ? *known : action.uses.emplace_back(Use{variable});
  }

  /// False unless the check only bounds a parameter by a constant.
  bool narrow(Action& action, ConditionId id) const {
    const ground::Condition& check = formulas_[id];
    if (check.kind != ground::Condition::Kind::comparison ||
        formulas_[check.term].kind != ground::Expression::Kind::fluent)
      return false;
    const Variable variable = ground::variable_of(formulas_[check.term].fluent);
    const auto place =
        static_cast<std::size_t>(std::ranges::find(task_.controls, variable) - task_.controls.begin());
    if (variable != task_.duration && place >= action.controls.size()) return false;
    Range& range = variable == task_.duration ? action.duration : action.controls[place];
    const double gap = pddl::closure(check.comparison) == check.comparison ? 0 : kStrictGap;
    if (check.comparison > ground::Comparison::equal) range.least = std::max(range.least, check.bound + gap);
    if (check.comparison < ground::Comparison::equal) range.most = std::min(range.most, check.bound - gap);
    return true;
  }

  /// `end` is empty for an invariant.
  void add_check(ConditionId id, std::optional<std::size_t> end, Action& action, Rule& rule) {
    if (narrow(action, id)) return;
    const std::optional<Literal> literal = literal_in(id);
    if (literal) rule.needs.push_back(*literal);
    if (literal && can_emerge_[*literal]) task_.literals[*literal].emerges_in = subsystems_.home_of(id);
    if (literal && can_emerge_[negation_of(*literal)])
      task_.literals[*literal].lapses_in = subsystems_.home_of(id);
    if (action.kind == Kind::world) return;
    if (literal && !can_emerge_[*literal]) {
      Use& use = use_of(action, fact_of(*literal));
      // The goal is tested after whatever happens at its instant.
      (end && action.kind != Kind::probe ? use.needs[*end] : use.holds) = need_of(truth_of(*literal));
      if (!can_emerge_[negation_of(*literal)]) return;
    }
    Part& part = Subsystems::part_in(action, subsystems_.home_of(id));
    (end ? part.at[*end].checks : part.invariants).push_back(id);
  }

  void add_uses(const Operator& op, Action& action) const {
    for (const std::size_t end : {kStart, kEnd}) {
      for (const Variable variable : op.reads[end]) {
        Need& need = use_of(action, variable).needs[end];
        need = std::max(need, Need::value);
      }
      for (const Change& change : op.at[end].changes) {
        if (change.target == task_.cost) continue;
        Write& write = use_of(action, change.target).writes[end];
        if (!is_definite(write) || is_definite(write_in(change))) write = write_in(change);
      }
    }
  }

  void add_gives(Action& action, Rule& rule) {
    std::array<std::multiset<std::string_view>, 2> changed;
    for (Use& use : action.uses) {
      const auto [first, second] = use.writes;
      const Write last = is_definite(second) ? second : first;
      if (!is_definite(last)) continue;
      const Literal at_first = literal_of(use.variable, first == Write::truth);
      if (is_definite(first) && use.needed() != at_first) std::erase(rule.needs, at_first);
      const bool turns_back = is_definite(first) && first != last;
      if (turns_back) {
        rule.gives.push_back(at_first);
        task_.literals[at_first].is_lent = true;
      }
      use.is_lasting =
          use.needs[kStart] != need_of(last == Write::truth) && !(turns_back && last == Write::falsehood);
      if (!use.is_lasting) continue;
      rule.gives.push_back(literal_of(use.variable, last == Write::truth));
      changed[last == Write::truth ? 1 : 0].insert(task_.names[use.variable].name);
    }
    action.is_connector = !changed[0].empty() && changed[0] == changed[1];
  }

  /// An amount is as small as it can be. A rate of nothing would hide what its duration does, and a speed of
  /// nothing would never arrive, so those are halfway.
  void choose_usual_values(const Operator& op, Action& action) const {
    Range& duration = action.duration;
    if (action.has_free_duration())
      duration.least = std::max(duration.least, std::min(task_.epsilon, duration.most));
    duration.usual = duration.least;
    if (action.controls.empty()) return;
    std::vector<Variable> rates;
    for (const Flow& flow : op.flows) {
      for (const Rate& rate : flow.rates) add_variables(formulas_, rate.value, rates);
    }
    for (const Snap& snap : op.at) {
      for (const Change& change : snap.changes) {
        if (change.update != ground::Update::increase) add_variables(formulas_, change.value, rates);
      }
    }
    if (op.bounds.longest) add_variables(formulas_, *op.bounds.longest, rates);
    for (std::size_t i = 0; i < action.controls.size(); ++i) {
      auto& [least, most, usual] = action.controls[i];
      const bool is_rate = std::ranges::count(rates, task_.controls[i]) > 0;
      const double middle =
          std::isfinite(most - least) ? (std::max(least, std::min(most, 0.0)) + most) / 2 : 1;
      usual = std::max(least, std::min(most, is_rate ? middle : 0));
    }
  }

  /// Empty if it can never happen.
  std::optional<ActionId> add_action(const Operator& op) {
    poller_.tick();
    Action action{op, op.kind};
    Rule rule{static_cast<ActionId>(task_.actions.size())};
    if (op.kind == Kind::durative) action.duration.most = HUGE_VAL;
    action.controls.resize(op.controls);
    for (const std::size_t end : {kStart, kEnd}) {
      for (const ConditionId check : op.at[end].checks) add_check(check, end, action, rule);
    }
    for (const ConditionId check : op.invariants) add_check(check, std::nullopt, action, rule);
    const auto is_empty = [](const Range& range) { return range.least > range.most; };
    // A range that only the strict gaps have emptied has values, and a duration may miss its bounds a little.
    const auto is_barely_empty = [&](const Range& range) {
      return is_empty(range) && range.least - range.most <= 2 * (kStrictGap + pddl::kDurationRounding);
    };
    if (is_barely_empty(action.duration) || std::ranges::any_of(action.controls, is_barely_empty))
      task_.has_every_plan = false;
    const auto is_impossible = [](const Snap& snap) {
      return std::ranges::count(snap.checks, ground::kFalse) > 0;
    };
    if (op.kind <= Kind::durative &&
        (is_empty(action.duration) || std::ranges::any_of(action.controls, is_empty) ||
         std::ranges::any_of(op.at, is_impossible)))
      return std::nullopt;
    sort_unique(rule.needs);
    if (op.kind != Kind::world) {
      add_uses(op, action);
      add_gives(action, rule);
    }
    action.bounds = op.bounds;
    if (const auto [shortest, longest] = op.bounds; shortest || longest)
      action.bounds_in = subsystems_.home_of(shortest ? *shortest : *longest, longest ? *longest : *shortest);
    choose_usual_values(op, action);
    sources_.add(&op);
    task_.rules.add(std::move(rule));
    return task_.actions.add(std::move(action));
  }

  void add_world() {
    for (const Event& event : outline_.events) {
      Operator& op = added_.emplace_back(Operator{{}, Kind::world});
      op.at[kStart] = {formulas_.conjuncts(event.guard.condition), event.changes};
      const RuleId rule = rule_of(add_action(op).value());
      for (const Change& change : event.changes) {
        if (is_fact(change.target)) task_.rules[rule].gives.push_back(literal_in(change));
      }
    }
    for (const Flow& process : outline_.processes) {
      Operator& op = added_.emplace_back(Operator{{}, Kind::world});
      op.at[kStart].checks = formulas_.conjuncts(process.guard.condition);
      op.flows = {process};
      add_action(op);
    }
  }

  void add_goal(std::vector<ConditionId> checks, std::optional<SubsystemId> subsystem) {
    Operator& op = added_.emplace_back(Operator{{}, Kind::probe});
    op.at[kStart].checks = std::move(checks);
    Goal goal{add_action(op).value()};
    std::vector<Variable> variables;
    for (const ConditionId check : op.at[kStart].checks) add_variables(formulas_, check, variables);
    if (subsystem) Subsystems::part_in(task_.actions[goal.probe], *subsystem);
    for (const Variable variable : variables) append(goal.objects, task_.names[variable].arguments);
    sort_unique(goal.objects);
    task_.goals.add(std::move(goal));
  }

  /// All that is asked of one subsystem is one goal, with the literals that bear on it. Any other literal is
  /// a goal by itself.
  void add_goals() {
    std::map<SubsystemId, std::vector<ConditionId>> by_subsystem;
    std::map<Variable, ConditionId> literals;
    for (const ConditionId check : outline_.goal.checks) {
      if (const std::optional<Literal> literal = literal_in(check)) {
        literals[fact_of(*literal)] = check;
        add_goal({check}, std::nullopt);
      } else {
        by_subsystem[subsystems_.home_of(check)].push_back(check);
      }
    }
    for (const ConditionId constraint : outline_.constraints) by_subsystem[subsystems_.home_of(constraint)];
    for (auto& [subsystem, checks] : by_subsystem) {
      for (const Variable variable : task_.subsystems[subsystem].variables) {
        const auto literal = literals.find(variable);
        if (literal != literals.end() && !checks.empty() && std::ranges::count(checks, literal->second) == 0)
          checks.push_back(literal->second);
      }
      add_goal(std::move(checks), subsystem);
    }
    Operator& end = added_.emplace_back(Operator{{}, Kind::probe});
    end.at[kStart] = outline_.goal;
    task_.end = add_action(end).value();
  }

  void finish_action(ActionId id) {
    poller_.tick();
    if (task_.actions[id].kind != Kind::world) subsystems_.share_effects(*sources_[id], task_.actions[id]);
    task_.actions[id].usual_cost = guess_cost(*sources_[id], task_.actions[id], task_);
    add_influences(*sources_[id], rule_of(id), task_);
  }

  void add_conditional_rules(ActionId id) {
    if (task_.actions[id].kind == Kind::world) return;
    for (const Snap& snap : sources_[id]->at) {
      for (const Change& change : snap.changes) {
        if (!is_fact(change.target) || change.condition == ground::kTrue) continue;
        Rule rule{id, task_.rules[rule_of(id)].needs, {literal_in(change)}};
        for (const ConditionId part : formulas_.conjuncts(change.condition)) {
          const std::optional<Literal> need = literal_in(part);
          if (need && std::ranges::count(task_.rules[rule_of(id)].gives, *need) == 0)
            rule.needs.push_back(*need);
        }
        sort_unique(rule.needs);
        task_.rules.add(std::move(rule));
      }
    }
  }

  void find_deadline(Action& action) const {
    for (const Use& use : action.uses) {
      const auto& writes = task_.timed_writes[use.variable];
      const std::optional<Literal> needed = use.needed();
      if (needed && !writes.empty() && writes.back().second == write_of(!truth_of(*needed)) &&
          task_.literals[*needed].achievers.empty())
        action.deadline = std::min(
            action.deadline,
            writes.back().first +
                (use.holds == Need::none && use.needs[kEnd] == Need::none ? action.duration.usual : 0));
    }
  }

  void classify(Goal& goal) {
    const std::vector<Literal>& needs = task_.rules[rule_of(goal.probe)].needs;
    if (needs.size() != 1 || sources_[goal.probe]->at[kStart].checks.size() != 1) return;
    const Literal literal = needs.front();
    const std::vector<RuleId>& achievers = task_.literals[literal].achievers;
    const bool holds_at_first = (task_.initial[fact_of(literal)] != 0) == truth_of(literal);
    goal.is_parking = holds_at_first || std::ranges::all_of(achievers, [&](RuleId rule) {
                        return task_.action_of(rule).is_connector;
                      });
    const auto& writes = task_.timed_writes[fact_of(literal)];
    const auto first =
        std::ranges::find(writes, write_of(truth_of(literal)), &std::pair<double, Write>::second);
    if (achievers.empty() && !holds_at_first && first != writes.end())
      task_.earliest_end = std::max(task_.earliest_end, first->first);
  }

  void find_scales() {
    double count = 0;
    double time = 0;
    double cost = 0;
    for (const Action& action : task_.actions) {
      if (action.kind > Kind::durative) continue;
      ++count;
      time += action.duration.usual;
      cost += std::abs(action.usual_cost);
    }
    if (time > 2 * count * task_.epsilon) task_.usual_duration = time / count;
    const double price = std::abs(task_.cost_per_time) + (cost > 0 ? cost / count / task_.usual_duration : 0);
    if (price > 0) task_.usual_price = price;
  }

  Task& task_;
  Outline outline_;
  Subsystems subsystems_;
  const ground::Formulas& formulas_;
  BudgetPoller poller_;
  IdVector<Literal, bool> can_emerge_;
  std::deque<Operator> added_;
  IdVector<ActionId, const Operator*> sources_;
};

}  // namespace

Task::Task(const pddl::Task& lifted, double least_gap, const Budget& budget)
    : epsilon(least_gap), has_time(lifted.has_time()) {
  Compiler(lifted, *this, budget).run();
}

bool Task::can_hold(const pddl::Task& lifted) {
  // A rule may rest on those before it, but one that rests on itself could unfold into exponentially many.
  std::set<pddl::PredicateId> to_come;
  bool is_recursive = false;
  for (auto axiom = lifted.domain.axioms.rbegin(); axiom != lifted.domain.axioms.rend(); ++axiom) {
    to_come.insert(axiom->predicate);
    pddl::for_each_part(axiom->body, [&](const pddl::Condition& part) {
      is_recursive |= part.kind == pddl::Condition::Kind::atom && to_come.contains(part.atom.symbol);
    });
  }
  return !is_recursive;
}

void add_variables(const ground::Formulas& formulas, ExpressionId expression, std::vector<Variable>& into) {
  const ground::Expression& part = formulas[expression];
  if (part.kind == ground::Expression::Kind::fluent) into.push_back(ground::variable_of(part.fluent));
  if (part.kind != ground::Expression::Kind::operation) return;
  add_variables(formulas, part.left, into);
  if (part.right != part.left) add_variables(formulas, part.right, into);
}

void add_variables(const ground::Formulas& formulas, ConditionId condition, std::vector<Variable>& into) {
  formulas.for_each_leaf(condition, [&](ConditionId /*id*/, const ground::Condition& leaf) {
    leaf.kind == ground::Condition::Kind::literal ? into.push_back(ground::variable_of(leaf.fact))
                                                  : add_variables(formulas, leaf.term, into);
  });
}

}  // namespace skua::timeline
