#include "planner/execute/lookahead.h"

#include <algorithm>
#include <cassert>

#include "planner/library/restatement.h"
#include "planner/lower/formulas.h"
#include "planner/pddl/traversal.h"
#include "planner/pddl/usage.h"
#include "planner/slack/durations.h"

namespace skua::execution {
namespace {

using Margins = IdVector<pddl::FunctionId, double>;

void tighten(pddl::Condition& condition, const Margins& margins, bool is_negated = false) {
  using Kind = pddl::Condition::Kind;
  for (pddl::Condition& child : condition.children)
    tighten(child, margins, is_negated != (condition.kind == Kind::negation));
  if (condition.kind != Kind::comparison || condition.comparison == pddl::Comparison::equal) return;
  double margin = 0;
  for (const pddl::Expression& side : condition.sides) {
    if (side.kind == pddl::Expression::Kind::fluent && index(side.fluent.symbol) < margins.size())
      margin += margins[side.fluent.symbol];
  }
  if (margin == 0) return;
  const bool is_floor = (condition.comparison > pddl::Comparison::equal) != is_negated;
  pddl::Expression& right = condition.sides.back();
  if (right.kind == pddl::Expression::Kind::number) {
    right.number += is_floor ? margin : -margin;
  } else {
    right = {.kind = pddl::Expression::Kind::operation,
             .operation = is_floor ? pddl::Operation::add : pddl::Operation::subtract,
             .operands = {right, {.number = margin}}};
  }
}

/// Whether the goal or an action asks outright for a fact of the predicate to have this truth.
bool is_needed(const pddl::Task& task, pddl::PredicateId predicate, bool truth) {
  std::vector<const pddl::Condition*> needs = pddl::conjuncts_of(task.problem.goal);
  for (const pddl::Operator& action : task.domain.actions)
    pddl::collect_conjuncts(action.precondition, needs);
  for (const pddl::DurativeAction& action : task.domain.durative_actions) {
    for (const pddl::Condition* condition : {&action.at_start, &action.over_all, &action.at_end})
      pddl::collect_conjuncts(*condition, needs);
  }
  return std::ranges::any_of(needs, [&](const pddl::Condition* need) {
    const bool is_negated = need->kind == pddl::Condition::Kind::negation;
    const pddl::Condition& fact = is_negated ? need->children.front() : *need;
    return fact.kind == pddl::Condition::Kind::atom && fact.atom.symbol == predicate && is_negated != truth;
  });
}

/// It spoils something for good, and brings about nothing that is needed.
bool is_harmful(const pddl::Task& task, const pddl::Usage& usage, const pddl::Operator& event) {
  bool harms = false;
  bool helps = false;
  pddl::for_each_part(event.effect, [&](const pddl::Effect& effect) {
    const bool adds = effect.kind == pddl::Effect::Kind::add;
    if (!adds && effect.kind != pddl::Effect::Kind::remove) return;
    const pddl::PredicateUse& use = usage.predicates[effect.atom.symbol];
    harms |= !(adds ? use.removed : use.added) && is_needed(task, effect.atom.symbol, !adds);
    helps |= is_needed(task, effect.atom.symbol, adds);
  });
  return harms && !helps;
}

void tighten(pddl::Task& task, const Margins& margins) {
  if (std::ranges::all_of(margins, [](double margin) { return margin == 0; })) return;
  const pddl::Usage usage(task);
  for (pddl::Operator& event : task.domain.events) {
    if (is_harmful(task, usage, event)) tighten(event.precondition, margins, true);
  }
  for (pddl::Constraint& constraint : task.problem.constraints) tighten(constraint.condition, margins);
  for (pddl::Operator& action : task.domain.actions) tighten(action.precondition, margins);
  for (pddl::DurativeAction& action : task.domain.durative_actions) {
    for (pddl::Condition* condition : {&action.at_start, &action.over_all, &action.at_end})
      tighten(*condition, margins);
  }
  tighten(task.problem.goal, margins);
}

void bar(pddl::Task& task, const pddl::PlanStep& step, double pause) {
  const pddl::Atom is_allowed = lower::new_flag(task, kBarName);
  if (std::isfinite(pause)) task.problem.timed_effects.push_back({pause, lower::adding(is_allowed)});
  pddl::Condition way_out = lower::any_of({pddl::literal(is_allowed)});
  for (std::size_t i = 0; i < step.arguments.size(); ++i)
    way_out.children.push_back(
        pddl::negation_of({.kind = pddl::Condition::Kind::same_object,
                           .atom = {{}, {lower::variable_at(i), pddl::Term::of(step.arguments[i])}}}));
  for (pddl::Operator& action : task.domain.actions) {
    if (action.name == step.action) lower::conjoin(action.precondition, way_out);
  }
  for (pddl::DurativeAction& action : task.domain.durative_actions) {
    if (action.name == step.action) lower::conjoin(action.at_start, way_out);
  }
}

/// No plan can mend an invariant that is false already. It is dropped, and the step is stopped if it can be.
library::Remainder remainder_of(const Situation& situation, const Running& running, const Terms& terms,
                                const Budget& budget) {
  const double elapsed = pddl::round_time(pddl::time_between(running.step.time, situation.now()));
  const double left =
      pddl::round_time(pddl::time_between(situation.now(), expected_end(situation, running, terms)));
  library::Remainder remainder{running.action, elapsed, left, left, left};
  pddl::DurativeAction& action = remainder.action;
  // A margin is of use only where the step can still be stopped.
  if (!running.is_fixed()) tighten(action.over_all, terms.margins);
  const pddl::Condition invariant = library::instance_of(action.over_all, {0, "", {}, running.step.duration});
  std::vector<pddl::Condition> parts;
  for (const pddl::Condition* part : pddl::conjuncts_of(invariant)) parts.push_back(*part);
  const std::vector<bool> truths = situation.holds(parts, budget);
  action.over_all = {};
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (truths[i]) action.over_all.children.push_back(parts[i]);
  }
  if (running.is_fixed()) return remainder;
  remainder.shortest = std::max(0.0, pddl::round_time(running.shortest - elapsed));
  remainder.longest = action.over_all.children.size() < parts.size()
                          ? std::max(remainder.shortest, situation.time_model().epsilon)
                          : std::max(remainder.shortest, running.longest - elapsed);
  return remainder;
}

}  // namespace

double expected_end(const Situation& situation, const Running& running, const Terms& terms) {
  constexpr double kShareOfOverrun = 0.05;
  const double now = situation.now();
  if (!running.is_fixed()) return std::max(now, running.end());
  const double end =
      pddl::round_time(running.step.time + running.shortest * terms.stretch_of(running.step.action));
  if (end > now) return end;
  return pddl::round_time(
      now + std::max(kShareOfOverrun * (now - running.step.time), 10 * situation.time_model().epsilon));
}

Situation projected(Situation situation, double time, const Terms& terms, const Budget& budget) {
  const double epsilon = situation.time_model().epsilon;
  std::vector<std::pair<double, std::optional<StepId>>> happenings;
  for (const Running& running : situation.running())
    happenings.emplace_back(expected_end(situation, running, terms), running.id);
  for (const pddl::TimedEffect& timed : situation.task().problem.timed_effects)
    happenings.emplace_back(pddl::round_time(situation.now() + timed.time), std::nullopt);
  std::ranges::sort(happenings);
  for (const auto& [then, step] : happenings) {
    if (then > time + pddl::kTimeTolerance) break;
    time = std::max(time, then + epsilon);
    if (!step) continue;
    situation.advance(then, budget);
    situation.end(*step, budget);
  }
  situation.advance(std::max(situation.now(), pddl::round_time(time)), budget);
  return situation;
}

Lookahead::Lookahead(const Situation& situation, const Terms& terms, const Budget& budget)
    : task_(slack::with_durations_scaled(situation.task_from_here(terms.owes_constraints, budget),
                                         terms.stretch)),
      time_(situation.time_model()),
      origin_(situation.now()) {
  task_.problem.goal = lower::all_of(terms.goals);
  tighten(task_, terms.margins);
  for (const Bar& each : terms.bars) {
    if (each.until > origin_ && (situation.has_time() || std::isinf(each.until)))
      bar(task_, each.step, pddl::round_time(each.until - origin_));
  }
  std::ranges::stable_sort(task_.problem.timed_effects, {}, &pddl::TimedEffect::time);
  std::vector<library::Remainder> remainders;
  for (const Running& running : situation.running()) {
    if (!running.is_fixed()) stoppable_[running.id] = remainders.size();
    remainders.push_back(remainder_of(situation, running, terms, budget));
  }
  if (!remainders.empty() || situation.has_time() != task_.has_time())
    resumptions_ = library::add_resumptions(task_, std::move(remainders), time_.epsilon);
}

pddl::Plan Lookahead::whole_of(const Pending& pending) const {
  const auto from_origin = [&](double time) {
    return std::max(0.0, pddl::round_time(pddl::time_between(origin_, time)));
  };
  pddl::Plan whole{resumptions_, std::nullopt};
  for (const auto& [id, place] : stoppable_) {
    if (pending.stops.contains(id)) whole.steps[place].duration = from_origin(pending.stops.at(id));
  }
  for (const pddl::PlanStep& step : pending.steps) {
    whole.steps.push_back(step);
    whole.steps.back().time =
        task_.has_time() ? from_origin(step.time) : static_cast<double>(whole.steps.size());
  }
  whole.end_time = std::max(pddl::last_end_of(whole), from_origin(pending.end_time.value_or(origin_)));
  return whole;
}

Pending Lookahead::pending_of(const pddl::Plan& whole) const {
  const auto in_run = [&](double time) {
    return task_.has_time() ? pddl::round_time(origin_ + time) : origin_;
  };
  Pending pending{whole};
  const bool ends_in_wait = whole.end_time > pddl::last_end_of(whole) + pddl::kTimeTolerance;
  pending.end_time = ends_in_wait ? std::optional(in_run(whole.end_time.value_or(0))) : std::nullopt;
  for (const auto& [id, place] : stoppable_) {
    const auto rest = std::ranges::find(whole.steps, resumptions_[place].action, &pddl::PlanStep::action);
    assert(rest != whole.steps.end());
    pending.stops[id] = in_run(rest->duration.value_or(0));
  }
  std::erase_if(pending.steps, library::is_resumption);
  for (pddl::PlanStep& step : pending.steps) step.time = in_run(step.time);
  return pending;
}

validation::Verdict Lookahead::check(const Pending& pending, const Budget& budget,
                                     const validation::Request& request) const {
  validation::Verdict verdict = validation::Checker(task_, time_, budget).check(whole_of(pending), request);
  verdict.time = pddl::round_time(origin_ + verdict.time);
  return verdict;
}

double Lookahead::cost_of(std::optional<double> metric, double end_time) const {
  if (!task_.problem.metric || !metric) return end_time;
  return task_.problem.metric->direction == pddl::Metric::Direction::minimize ? *metric : -*metric;
}

}  // namespace skua::execution
