#include "planner/refute/task.h"

#include <fmt/format.h>

#include "planner/lower/formulas.h"
#include "planner/lower/lower.h"
#include "planner/pddl/traversal.h"
#include "planner/pddl/writer.h"
#include "planner/refute/wording.h"
#include "planner/timeline/task.h"
#include "support/ranges.h"
#include "support/text.h"

namespace skua::refute {
namespace {

using ground::kTrue;
using ConditionKind = ground::Condition::Kind;

/// A conjunct of the lifted goal.
struct Requirement {
  Goal goal;
  bool is_quantified;
};

void require(const pddl::Demand& demand, pddl::Task& task, std::vector<Requirement>& requirements) {
  using pddl::Modality;
  for (const pddl::Trajectory& part : demand.parts) {
    if (demand.preference || part.modality > Modality::within) continue;
    const pddl::Variables variables = lower::joined(demand.parameters, part.variables);
    Goal goal{.text = pddl::write_demand(task, {std::nullopt, demand.parameters, {part}})};
    if (part.modality != Modality::at_end)
      goal.when = part.modality == Modality::always ? Goal::When::always : Goal::When::by_deadline;
    if (part.modality == Modality::within && task.has_time()) goal.deadline = part.times.front();
    lower::conjoin(task.problem.goal, lower::for_all(variables, part.conditions.front()));
    requirements.push_back({std::move(goal), !variables.empty()});
  }
}

/// Drops the metric, the preferences and the trajectory constraints. The conditions of the simplest
/// constraints become conjuncts of the goal, only so that they are grounded.
std::vector<Requirement> keep_only_requirements(pddl::Task& task) {
  std::vector<Requirement> requirements;
  for (const pddl::Condition* part : pddl::conjuncts_of(task.problem.goal))
    requirements.push_back(
        {{.text = pddl::Writer(task).write(*part)}, part->kind == pddl::Condition::Kind::forall});
  for (auto* demands : {&task.domain.demands, &task.problem.demands}) {
    for (const pddl::Demand& demand : std::exchange(*demands, {})) require(demand, task, requirements);
  }
  for (pddl::Operator& action : task.domain.actions) action.preferences.clear();
  for (pddl::DurativeAction& action : task.domain.durative_actions) {
    action.start_preferences.clear();
    action.end_preferences.clear();
  }
  task.domain.preferences.clear();
  task.problem.preferences.clear();
  task.problem.metric.reset();
  return requirements;
}

class Outliner {
 public:
  Outliner(Task& task, const Budget& budget)
      : task_(task), source_(task.whole.task), formulas_(source_.formulas), poller_(budget) {}

  void run(const std::vector<Requirement>& requirements) {
    for (const ground::FactId fact : source_.facts.ids()) {
      for (const bool positive : {true, false})
        task_.literals.add({source_.facts[fact].initially == positive, formulas_.literal(fact, positive)});
    }
    task_.fluents = IdVector<FluentId, FluentUse>(source_.fluents.size());
    add_steps();
    for (const StepId id : task_.steps.ids()) note_uses(id);
    for (const Literal literal : task_.literals.ids()) note_if_lock(literal);
    for (const StepId id : task_.steps.ids()) note_undoings(id);
    for (std::size_t i = 0; i < requirements.size(); ++i) add_goal(requirements[i], source_.goal_parts[i]);
    add_goal({{.text = "the domain's constraints", .when = Goal::When::always}, true}, source_.constraint);
    for (const ExpressionId id : formulas_.expression_ids()) {
      const ground::Expression& term = formulas_[id];
      task_.flows.add(term.kind == ground::Expression::Kind::operation
                          ? task_.flows[term.left] || task_.flows[term.right]
                          : term.kind == ground::Expression::Kind::fluent &&
                                !task_.fluents[term.fluent].flows.empty());
    }
  }

 private:
  bool may_lack_value(ExpressionId term) const {
    return std::ranges::any_of(formulas_.parts_of(term), [&](ExpressionId id) {
      const ground::Expression& part = formulas_[id];
      if (part.kind == ground::Expression::Kind::fluent) return std::isnan(task_.initially(part.fluent));
      if (part.kind == ground::Expression::Kind::constant || pddl::is_total(part.operation)) return false;
      return part.operation != pddl::Operation::divide || !formulas_.constant_value(part.right);
    });
  }

  bool may_block(FluentId target, ExpressionId value) const {
    return std::isnan(task_.initially(target)) || may_lack_value(value);
  }

  /// It holds at least whenever the condition does not.
  ConditionId failure_of(ConditionId id) {
    const ground::Condition condition = formulas_[id];
    if (condition.kind == ConditionKind::literal)
      return formulas_.literal(condition.fact, !condition.positive);
    if (condition.kind == ConditionKind::defined) return kTrue;
    if (condition.kind == ConditionKind::comparison) {
      const std::optional<pddl::Comparison> opposite = pddl::opposite(condition.comparison);
      if (!opposite || may_lack_value(condition.term)) return kTrue;
      return formulas_.compare(*opposite, condition.term, formulas_.constant(condition.bound),
                               {condition.tolerance});
    }
    std::vector<ConditionId> parts;
    for (const ConditionId child : condition.children) parts.push_back(failure_of(child));
    return condition.kind == ConditionKind::all ? formulas_.any(parts) : formulas_.all(parts);
  }

  Snap snap_of(const ground::Operator& op, const ground::SnapPair::Bounds& duration = {}) {
    poller_.tick();
    Snap snap{op.precondition, duration};
    std::vector<ground::FactId> adds;
    for (const ground::Effect& effect : op.effects) append(adds, effect.adds);
    sort_unique(adds);
    for (const ground::Effect& effect : op.effects) {
      const auto make = [&](Literal literal, bool is_certain) {
        snap.makings.push_back({literal, effect.condition});
        if (is_certain && effect.condition == kTrue) snap.undoes.push_back(negated(literal));
      };
      for (const ground::FactId fact : effect.adds) make(literal_of(fact, true), true);
      // An add beats a delete.
      for (const ground::FactId fact : effect.removes)
        make(literal_of(fact, false), !std::ranges::binary_search(adds, fact));
      for (const ground::NumericEffect& update : effect.updates)
        snap.changes[update.target].push_back({update, effect.condition});
    }
    for (const ConditionId part : formulas_.conjuncts(op.precondition)) {
      if (const std::optional<Literal> literal = task_.literal_in(part)) snap.needs.push_back(*literal);
    }
    sort_unique(snap.needs);
    sort_unique(snap.undoes);
    return snap;
  }

  void add_steps() {
    using Kind = Step::Kind;
    for (const ground::TimedOperator& op : source_.timed)
      task_.steps[task_.steps.add({op, Kind::timed, snap_of(op)})].time = op.time;
    for (const ground::Operator& op : source_.actions) task_.steps.add({op, Kind::action, snap_of(op)});
    for (const ground::Operator& op : source_.events) task_.steps.add({op, Kind::event, snap_of(op)});
    for (const ground::Process& process : source_.processes) {
      Step& step = task_.steps[task_.steps.add({process, Kind::process, {process.condition}})];
      const bool may_be_blocked = std::ranges::any_of(
          process.rates, [&](const ground::Rate& rate) { return may_block(rate.target, rate.value); });
      const ConditionId pause = may_be_blocked ? kTrue : failure_of(process.condition);
      for (const ground::Rate& rate : process.rates) step.flows.push_back({process.condition, pause, rate});
    }
    for (const ground::SnapPair& pair : task_.whole.pairs.all) {
      Step step{pair.start, Kind::durative, snap_of(pair.start, pair.at_start),
                snap_of(pair.end, pair.at_end), pair.invariant};
      for (const ground::Process& flow : pair.flows) {
        for (const ground::Rate& rate : flow.rates) step.flows.push_back({flow.condition, kTrue, rate});
      }
      task_.steps.add(std::move(step));
    }
  }

  void note_reads(StepId id, ConditionId condition) {
    formulas_.for_each_leaf(condition, [&](ConditionId leaf, const ground::Condition& /*same*/) {
      const std::optional<Literal> literal = task_.literal_in(leaf);
      if (!literal) return;
      std::vector<StepId>& readers = task_.literals[*literal].readers;
      if (readers.empty() || readers.back() != id) readers.push_back(id);
    });
  }

  void note_uses(StepId id) {
    poller_.tick();
    const Step& step = task_.steps[id];
    note_reads(id, step.invariant);
    for (const Flow& flow : step.flows) task_.fluents[flow.rate.target].flows.emplace_back(id, flow);
    for (const SnapId snap : {SnapId{id, Endpoint::start}, SnapId{id, Endpoint::end}}) {
      note_reads(id, task_.at(snap).condition);
      for (const auto& [fluent, changes] : task_.at(snap).changes)
        task_.fluents[fluent].writers.push_back(snap);
      for (const auto& [literal, condition] : task_.at(snap).makings) {
        note_reads(id, condition);
        std::vector<SnapId>& makers = task_.literals[literal].makers;
        if (makers.empty() || makers.back() != snap) makers.push_back(snap);
      }
    }
  }

  void note_if_lock(Literal literal) {
    const LiteralUse& use = task_.literals[literal];
    const auto gives_back = [&](SnapId maker) {
      return maker.endpoint == Endpoint::end && task_.steps[maker.step].start.takes(literal);
    };
    if (!std::ranges::all_of(use.makers, gives_back)) return;
    for (const StepId reader : use.readers) {
      Step& step = task_.steps[reader];
      if (step.kind == Step::Kind::durative && step.start.takes(literal)) step.locks.push_back(literal);
    }
  }

  /// What holds while the event has not undone the literal.
  ConditionId peace_of(StepId event, Literal undone) {
    for (const auto& [target, changes] : task_.steps[event].start.changes) {
      for (const Change& change : changes) {
        if (change.update.update == pddl::Update::scale_down || may_block(target, change.update.value))
          return kTrue;
      }
    }
    // If nothing brings the literal back, the event has not yet fired. So what only it undoes still holds.
    const bool is_first_firing = task_.literals[undone].makers.empty();
    std::vector<ConditionId> triggers = formulas_.conjuncts(task_.steps[event].start.condition);
    std::erase_if(triggers, [&](ConditionId part) {
      const std::optional<Literal> literal = task_.literal_in(part);
      return literal && (literal == undone || (is_first_firing && task_.literals[*literal].initially &&
                                               task_.literals[negated(*literal)].makers ==
                                                   std::vector<SnapId>{{event, Endpoint::start}}));
    });
    return failure_of(formulas_.all(triggers));
  }

  void note_undoings(StepId id) {
    const Step& step = task_.steps[id];
    for (const Literal literal : step.start.undoes) {
      poller_.tick();
      if (step.kind == Step::Kind::timed) task_.literals[literal].undone_at.push_back(step.time);
      if (step.kind == Step::Kind::event)
        task_.literals[literal].lasts_while.push_back(peace_of(id, literal));
    }
  }

  void add_goal(const Requirement& requirement, ConditionId whole) {
    Goal goal = requirement.goal;
    if (!requirement.is_quantified || whole == ground::kFalse) {
      goal.condition = whole;
      if (whole != kTrue) task_.goals.push_back(goal);
      return;
    }
    for (const ConditionId part : formulas_.conjuncts(whole)) {
      goal.condition = part;
      goal.text = text_of(task_, part);
      if (goal.when == Goal::When::always) goal.text = fmt::format("(always {})", goal.text);
      if (goal.when == Goal::When::by_deadline)
        goal.text = goal.deadline == kForever
                        ? fmt::format("(sometime {})", goal.text)
                        : fmt::format("(within {} {})", plain_decimal(goal.deadline), goal.text);
      task_.goals.push_back(goal);
    }
  }

  Task& task_;
  ground::Task& source_;
  ground::Formulas& formulas_;
  BudgetPoller poller_;
};

}  // namespace

std::unique_ptr<Task> Task::of(const pddl::Task& original, const pddl::TimeModel& time,
                               const Budget& budget) {
  // An Euler step overshoots where a flow would stop, and passes over invariants.
  if ((time.is_discrete() && original.has_time()) || !timeline::Task::can_hold(original)) return nullptr;
  auto task = std::make_unique<Task>();
  task->lifted = original;
  const std::vector<Requirement> requirements = keep_only_requirements(task->lifted);
  if (lower::is_needed(task->lifted)) {
    lower::Lowered lowered(task->lifted, {.time = time, .keeps_controls = true});
    if (lowered.separates_actions) return nullptr;
    task->lifted = std::move(lowered.task);
  }
  task->whole = ground::ground_whole(task->lifted, budget);
  if (!task->whole.task.losses.empty() || task->whole.task.goal_parts.size() != requirements.size())
    return nullptr;
  Outliner(*task, budget).run(requirements);
  return task;
}

std::optional<Literal> Task::literal_in(ConditionId id) const {
  const ground::Condition& condition = formulas()[id];
  if (condition.kind != ConditionKind::literal) return std::nullopt;
  return literal_of(condition.fact, condition.positive);
}

bool Task::is_choice(FluentId fluent) const {
  return fluent == whole.pairs.duration || std::ranges::count(whole.pairs.controls, fluent) > 0;
}

Interval Task::allowed_by(const ground::Condition& comparison) const {
  using pddl::Comparison;
  constexpr double kIntegrationError = 1e-8;
  const double bound = comparison.bound;
  double room = 2 * comparison.tolerance + 1e-12 * std::abs(bound);
  // A flow may stop on the boundary of a strict comparison, or fire an event there.
  if (flows[comparison.term]) {
    room += kIntegrationError * (1 + std::abs(bound));
  } else if (pddl::closure(comparison.comparison) != comparison.comparison) {
    room = -comparison.tolerance / 2;
  }
  return {comparison.comparison >= Comparison::equal ? bound - room : -kForever,
          comparison.comparison <= Comparison::equal ? bound + room : kForever};
}

}  // namespace skua::refute
