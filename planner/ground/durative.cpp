#include "planner/ground/durative.h"

#include <set>

#include <fmt/format.h>

#include "planner/ground/regression.h"
#include "planner/pddl/duration_rounding.h"
#include "planner/pddl/interval.h"
#include "planner/pddl/times.h"
#include "planner/pddl/traversal.h"
#include "support/ranges.h"

namespace skua::ground {
namespace {

constexpr double kMaxDurationChoices = 256;

bool needs_duration_early(const pddl::DurativeAction& action) {
  bool found = false;
  const auto note = [&](const pddl::Expression& part) {
    found |= part.kind == pddl::Expression::Kind::duration;
  };
  pddl::for_each_expression(action.at_start, note);
  pddl::for_each_expression(action.over_all, note);
  pddl::for_each_expression(action.start_effect, note);
  pddl::for_each_expression(action.continuous_effect, note);
  pddl::for_each_part(action.end_effect, [&](const pddl::Effect& effect) {
    for (const pddl::Condition& part : effect.condition.children) {
      if (part.kind == pddl::Condition::Kind::at_start) pddl::for_each_expression(part, note);
    }
  });
  return found;
}

pddl::Interval values_of(const pddl::Expression& expression, const pddl::Task& lifted,
                         const pddl::Usage& usage) {
  using Kind = pddl::Expression::Kind;
  if (expression.kind == Kind::number) return pddl::Interval::of(expression.number);
  pddl::Interval values;
  if (expression.kind == Kind::operation) {
    values = values_of(expression.operands.front(), lifted, usage);
    if (pddl::is_unary(expression.operation)) return apply(expression.operation, values, values);
    for (const pddl::Expression& operand : std::span(expression.operands).subspan(1))
      values = apply(expression.operation, values, values_of(operand, lifted, usage));
    return values;
  }
  if (expression.kind != Kind::fluent || !usage.functions[expression.fluent.symbol].is_static())
    return pddl::Interval::everything();
  for (const auto& [fluent, value] : lifted.problem.values) {
    if (fluent.symbol == expression.fluent.symbol) values = values.hull(pddl::Interval::of(value));
  }
  return values;
}

class DurativeGrounder {
 public:
  DurativeGrounder(const pddl::DurativeAction& action, std::uint32_t schema, Instantiator& instantiator,
                   Task& task)
      : action_(action),
        instantiator_(instantiator),
        task_(task),
        formulas_(task.formulas),
        arguments_(instantiator.binding) {
    activity_.running = task_.facts.add({hidden("running"), false});
    activity_.elapsed = task_.fluents.add({hidden("elapsed"), 0});
    elapsed_ = formulas_.fluent(activity_.elapsed);
    start_.name = action.name;
    start_.arguments = arguments_;
    start_.schema = schema;
    start_.activity = static_cast<ActivityId>(task.activities.size());
    end_ = start_;
    start_.role = Operator::Role::start;
    end_.role = Operator::Role::end;
    opening_.adds.push_back(activity_.running);
    closing_.removes.push_back(activity_.running);
    closing_.updates.push_back({activity_.elapsed, Update::assign, formulas_.constant(0)});
  }

  void ground(double delta) {
    instantiator_.remember = [&](const pddl::Condition& condition, bool positive) {
      return remember(condition, positive);
    };
    read_start_bounds();
    std::vector<ExpressionId> choices{fixed_.value_or(elapsed_)};
    std::optional<FluentId> chosen;
    if (!fixed_ && needs_duration_early(action_)) {
      choices = duration_choices(delta);
      chosen = add_register("chosen duration");
      bounds_.push_back({Comparison::equal, formulas_.fluent(*chosen), formulas_.fluent(*chosen)});
    }
    add_middle();
    add_end();
    for (const ExpressionId duration : choices) add_start(duration, chosen);
    task_.activities.add(activity_);
    instantiator_.footprint = nullptr;
    instantiator_.remember = nullptr;
  }

 private:
  struct Bound {
    Comparison comparison;
    ExpressionId at_start;
    ExpressionId later;  ///< The same value, kept while the action runs.
  };
  struct Memory {
    const pddl::Condition* condition;
    pddl::Binding binding;
    FactId fact;
  };

  Instance hidden(std::string_view role) const {
    return {fmt::format("{} {}", role, action_.name), arguments_};
  }

  /// A fluent that is zero whenever the action is not running, so that it does not tell idle states apart.
  FluentId add_register(std::string_view role) {
    const FluentId fluent = task_.fluents.add({hidden(role), 0});
    closing_.updates.push_back({fluent, Update::assign, formulas_.constant(0)});
    return fluent;
  }

  ConditionId remember(const pddl::Condition& condition, bool positive) {
    for (const Memory& memory : memories_) {
      if (memory.condition == &condition && memory.binding == instantiator_.binding)
        return formulas_.literal(memory.fact, positive);
    }
    const FactId fact = task_.facts.add({hidden(fmt::format("memory {}", memories_.size())), false});
    memories_.push_back({&condition, instantiator_.binding, fact});
    closing_.removes.push_back(fact);
    return formulas_.literal(fact, positive);
  }

  ConditionId against_zero(Comparison comparison, ExpressionId value) {
    return formulas_.compare(comparison, value, formulas_.constant(0));
  }

  void read_start_bounds() {
    instantiator_.footprint = &start_.footprint;
    start_.precondition = formulas_.literal(activity_.running, false);
    activity_.may_be_instant = true;
    for (const pddl::DurationBound& bound : action_.duration) {
      if (bound.read_at != pddl::Endpoint::start) continue;
      const ExpressionId value = instantiator_.expression(bound.value);
      ExpressionId later = value;
      if (!formulas_.constant_value(value)) {
        const FluentId kept = add_register(fmt::format("bound {}", bounds_.size()));
        opening_.updates.push_back({kept, Update::assign, value});
        later = formulas_.fluent(kept);
      }
      const bool is_upper = bound.comparison <= Comparison::equal;
      const ConditionId leaves_room =
          is_upper ? against_zero(bound.comparison == Comparison::less ? Comparison::greater
                                                                       : Comparison::greater_equal,
                                  value)
                   : instantiator_.definedness(value);
      if (is_upper)
        activity_.is_instant =
            formulas_.any({activity_.is_instant, against_zero(Comparison::less_equal, value)});
      if (bound.comparison >= Comparison::equal && formulas_.constant_value(value) >= pddl::kDurationRounding)
        activity_.may_be_instant = false;
      if (leaves_room == kFalse && formulas_.constant_value(value) > -pddl::kDurationRounding)
        task_.losses.report(Loss::instant_invariant);
      start_.precondition = formulas_.all({start_.precondition, leaves_room});
      if (bound.comparison == Comparison::equal) fixed_ = value;
      bounds_.push_back({bound.comparison, value, later});
    }
  }

  std::vector<ExpressionId> duration_choices(double delta) {
    task_.depends_on_delta = true;
    task_.losses.report(Loss::sampled_durations);
    std::vector<ExpressionId> choices;
    double shortest = 0;
    double longest = std::numeric_limits<double>::infinity();
    for (const Bound& bound : bounds_) {
      choices.push_back(bound.at_start);
      const std::optional<double> value = formulas_.constant_value(bound.at_start);
      if (value && bound.comparison > Comparison::equal) shortest = std::max(shortest, *value);
      if (value && bound.comparison < Comparison::equal) longest = std::min(longest, *value);
    }
    const double range = std::isfinite(longest) ? longest - shortest : 0;
    const double step = delta * std::max(1.0, std::ceil(range / delta / kMaxDurationChoices));
    if (step > delta || !std::isfinite(longest)) task_.losses.report(Loss::skipped_durations);
    for (int k = 1; k <= kMaxDurationChoices; ++k) {
      const double duration = pddl::round_time((std::floor(shortest / step) + k) * step);
      if (duration <= longest) choices.push_back(formulas_.constant(duration));
    }
    sort_unique(choices);
    return choices;
  }

  void add_middle() {
    instantiator_.footprint = nullptr;
    std::vector<ConditionId> invariant;
    for (const Bound& bound : bounds_) {
      if (bound.comparison == Comparison::equal) instantiator_.duration = bound.later;
      if (bound.comparison > Comparison::equal) continue;
      invariant.push_back(formulas_.compare(Comparison::less_equal, elapsed_, bound.later));
      activity_.longest =
          activity_.longest ? formulas_.apply(Operation::min, *activity_.longest, bound.later) : bound.later;
    }
    invariant.push_back(instantiator_.condition(action_.over_all));

    Process process{{action_.name, arguments_}, formulas_.literal(activity_.running, true), {}};
    // Rates that have no value do not pause the action; they rule it out.
    invariant.push_back(instantiator_.add_processes(action_.continuous_effect, process));
    process.rates = {{activity_.elapsed, formulas_.constant(1)}};
    task_.processes.add(std::move(process));
    activity_.invariant = activity_.is_instant == kTrue ? kTrue : formulas_.all(invariant);
  }

  void add_end() {
    instantiator_.footprint = &end_.footprint;
    instantiator_.duration = elapsed_;
    std::vector<ConditionId> parts{formulas_.literal(activity_.running, true),
                                   instantiator_.condition(action_.at_end)};
    // A duration that the planner is free to choose is never 0, which would be a way round the invariant.
    if (!fixed_) {
      parts.push_back(formulas_.any(
          {against_zero(Comparison::greater, elapsed_),
           activity_.longest ? against_zero(Comparison::less_equal, *activity_.longest) : kFalse}));
    }
    for (const Bound& bound : bounds_)
      parts.push_back(formulas_.compare(bound.comparison, elapsed_, bound.later));
    for (const pddl::DurationBound& bound : action_.duration) {
      if (bound.read_at == pddl::Endpoint::end) {
        parts.push_back(formulas_.compare(bound.comparison, elapsed_, instantiator_.expression(bound.value)));
      }
    }
    end_.precondition = formulas_.all(parts);
    instantiator_.add_effects(action_.end_effect, end_);
    end_.effects.push_back(closing_);
    task_.actions.add(end_);
  }

  void add_start(ExpressionId duration, std::optional<FluentId> chosen) {
    Operator start = start_;
    instantiator_.footprint = &start.footprint;
    instantiator_.duration = duration;
    start.effects.push_back(opening_);
    std::vector<ConditionId> parts{start.precondition, instantiator_.condition(action_.at_start)};
    if (chosen) {
      start.effects.back().updates.push_back({*chosen, Update::assign, duration});
      parts.push_back(formulas_.any({against_zero(Comparison::greater, duration), activity_.is_instant}));
      for (const Bound& bound : std::span(bounds_).first(bounds_.size() - 1)) {
        parts.push_back(formulas_.compare(bound.comparison, duration, bound.at_start));
      }
    }
    start.precondition = formulas_.all(parts);
    instantiator_.add_effects(action_.start_effect, start);
    for (const Memory& memory : memories_) {
      instantiator_.binding = memory.binding;
      start.effects.push_back(
          {.condition = instantiator_.condition(*memory.condition), .adds = {memory.fact}});
    }
    instantiator_.binding = arguments_;
    task_.actions.add(std::move(start));
  }

  const pddl::DurativeAction& action_;
  Instantiator& instantiator_;
  Task& task_;
  Formulas& formulas_;
  pddl::Binding arguments_;
  Activity activity_;
  ExpressionId elapsed_{};
  Operator start_;
  Operator end_;
  Effect opening_;
  Effect closing_;
  std::vector<Bound> bounds_;
  std::optional<ExpressionId> fixed_;
  std::vector<Memory> memories_;
};

std::set<Footprint::Variable> changed_by_the_world(const Task& task) {
  std::set<Footprint::Variable> restless;
  for (const Operator& event : task.events) {
    for (const Effect& effect : event.effects)
      for_each_write(effect, [&](Footprint::Variable variable) { restless.insert(variable); });
  }
  for (const Process& process : task.processes) {
    for (const Rate& rate : process.rates) restless.insert(variable_of(rate.target));
  }
  for (const Axiom& axiom : task.axioms) restless.insert(variable_of(axiom.head));
  return restless;
}

}  // namespace

bool may_take_no_time(const pddl::DurativeAction& action, const pddl::Task& lifted,
                      const pddl::Usage& usage) {
  return std::ranges::none_of(action.duration, [&](const pddl::DurationBound& bound) {
    return bound.comparison >= Comparison::equal &&
           values_of(bound.value, lifted, usage).low >= pddl::kDurationRounding;
  });
}

void drop_self_defeating_starts(Task& task) {
  if (task.activities.empty()) return;
  // Whatever else acts at the instant of the start interferes with it, unless it only adds to a value too.
  const std::set<Footprint::Variable> restless = changed_by_the_world(task);
  Formulas& formulas = task.formulas;
  for (Operator& start : task.actions) {
    if (start.role != Operator::Role::start) continue;
    Effect certain;
    std::set<Footprint::Variable> uncertain;
    for (const Effect& effect : start.effects) {
      if (effect.condition != kTrue) {
        for_each_write(effect, [&](Footprint::Variable variable) { uncertain.insert(variable); });
        continue;
      }
      append(certain.adds, effect.adds);
      append(certain.removes, effect.removes);
      std::ranges::copy_if(effect.updates, std::back_inserter(certain.updates),
                           [](const NumericEffect& update) { return update.update == Update::assign; });
    }
    const auto is_settled = [&](Footprint::Variable variable) {
      return !restless.contains(variable) && !uncertain.contains(variable);
    };
    const Activity& activity = task.activities[start.activity];
    std::vector<ConditionId> needs{start.precondition};
    for (const ConditionId part : formulas.conjuncts(activity.invariant)) {
      bool is_known = true;
      formulas.for_each_leaf(part, [&](ConditionId /*id*/, const Condition& leaf) {
        is_known &= leaf.kind == Condition::Kind::literal
                        ? is_settled(variable_of(leaf.fact))
                        : std::ranges::all_of(formulas.fluents_in(leaf.term), [&](FluentId fluent) {
                            return is_settled(variable_of(fluent));
                          });
      });
      if (is_known) needs.push_back(Regression(formulas, certain).of(part));
    }
    if (formulas.all(needs) != kFalse || start.precondition == kFalse) continue;
    if (activity.may_be_instant) task.losses.report(Loss::instant_invariant);
    start.precondition = formulas.all({start.precondition, activity.is_instant});
  }
}

void add_durative_action(const pddl::DurativeAction& action, std::uint32_t schema, double delta,
                         Instantiator& instantiator, Task& task) {
  DurativeGrounder(action, schema, instantiator, task).ground(delta);
}

}  // namespace skua::ground
