#include "planner/ground/grounder.h"

#include <cassert>
#include <deque>
#include <map>
#include <utility>

#include "planner/ground/clockless.h"
#include "planner/ground/durative.h"
#include "planner/ground/reachability.h"
#include "planner/ground/simplify.h"
#include "planner/lower/controls.h"
#include "planner/lower/formulas.h"
#include "planner/pddl/table_forms.h"
#include "planner/pddl/times.h"
#include "planner/pddl/traversal.h"

namespace skua::ground {
namespace {

pddl::Usage usage_with(const pddl::Task& lifted, const OpenVariables& open) {
  pddl::Usage usage(lifted);
  for (const pddl::Atom& atom : open.facts) usage.predicates[atom.symbol].added = true;
  // Any other kind of change would have a say in whether the fluent starts at zero.
  for (const pddl::Fluent& fluent : open.fluents) usage.functions[fluent.symbol].scaled = true;
  return usage;
}

class Grounder {
 public:
  Grounder(const pddl::Task& lifted, const Options& options, pddl::Usage usage, pddl::Precision& precision,
           const Budget& budget, Task& task)
      : lifted_(lifted),
        options_(options),
        precision_(precision),
        task_(task),
        formulas_(task.formulas),
        poller_(budget),
        instantiator_(lifted, std::move(usage), precision, task, budget),
        reachability_(lifted, instantiator_, budget) {
    task_.has_time = lifted.has_time() && has_clocks();
    if (!has_clocks()) pairs_.duration = task_.fluents.add({{"the duration", {}}, 0});
    instantiator_.on_add = [&](pddl::PredicateId predicate, TupleTable::Objects objects) {
      reachability_.reach(predicate, objects);
    };
    if (options.on_valueless)
      instantiator_.on_valueless = [&](const Instance& fluent) { options_.on_valueless(fluent, reader_); };
  }

  /// Returns the durative actions, unless they have clocks.
  SnapPairs run() && {
    if (lifted_.rests_on_guess) task_.losses.report(Loss::guessed_text);
    if (lower::has_samples(lifted_)) task_.losses.report(Loss::sampled_controls);
    add_controls(lifted_.domain.actions);
    add_controls(lifted_.domain.durative_actions);
    add_open_variables();
    add_timed_effects();
    add_operator_rules();
    add_axiom_rules();
    reachability_.run();
    reader_ = {};
    add_constraints();
    add_goal();
    add_metric();
    std::ranges::stable_sort(task_.axioms, {}, &Axiom::stratum);
    sort_as_declared(task_.actions);
    sort_as_declared(task_.events);
    return std::move(pairs_);
  }

 private:
  bool has_clocks() const { return options_.encoding == Encoding::clocks; }

  /// Operators are large, so their ids are sorted, and each is then moved once.
  template <class Id>
  void sort_as_declared(IdVector<Id, Operator>& operators) {
    struct Key {
      std::uint64_t kind;
      TupleTable::Objects arguments;
      Id id;
    };
    std::vector<Key> keys;
    keys.reserve(operators.size());
    for (const Id id : operators.ids()) {
      const Operator& op = operators[id];
      keys.push_back({std::uint64_t{index(op.role)} << 32 | op.schema, op.arguments, id});
    }
    std::ranges::stable_sort(keys, [&](const Key& a, const Key& b) {
      poller_.tick();
      return a.kind != b.kind ? a.kind < b.kind
                              : std::ranges::lexicographical_compare(a.arguments, b.arguments);
    });
    for (const Id first : operators.ids()) {
      if (keys[index(first)].id == first) continue;
      Operator waiting = std::move(operators[first]);
      Id hole = first;
      for (Id next{}; (next = std::exchange(keys[index(hole)].id, hole)) != first; hole = next)
        operators[hole] = std::move(operators[next]);
      operators[hole] = std::move(waiting);
    }
  }

  template <class Schema>
  void add_controls(const std::vector<Schema>& actions) {
    for (const Schema& action : actions) {
      while (pairs_.controls.size() < action.controls.size()) {
        pairs_.controls.push_back(task_.fluents.add({{"a control parameter", {}}, 0}));
        instantiator_.controls.add(formulas_.fluent(pairs_.controls.back()));
      }
    }
  }

  void add_open_variables() {
    if (options_.open.facts.empty() && options_.open.fluents.empty()) return;
    const pddl::Usage as_written(lifted_);
    for (const pddl::Atom& atom : options_.open.facts) {
      pddl::Binding objects;
      for (const pddl::Term& term : atom.arguments) objects.push_back(term.resolve({}));
      task_.facts[instantiator_.fact(atom.symbol, objects)].openness =
          as_written.predicates[atom.symbol].is_static() ? Openness::may_start_otherwise
                                                         : Openness::may_be_goal;
      reachability_.reach(atom.symbol, objects);
    }
    for (const pddl::Fluent& fluent : options_.open.fluents)
      task_.fluents[instantiator_.fluent(fluent)].openness = Openness::may_start_otherwise;
  }

  template <class Id>
  void add_rules(const std::vector<pddl::Operator>& schemas, bool may_interfere,
                 IdVector<Id, Operator>& operators) {
    for (std::uint32_t i = 0; i < schemas.size(); ++i) {
      const pddl::Operator& schema = schemas[i];
      reachability_.add_rule(schema, schema.precondition, {},
                             [&, i, may_interfere](const pddl::Binding& binding) {
                               Operator op;
                               reader_ = schema.name;
                               op.name = schema.name;
                               op.arguments = instantiator_.binding = binding;
                               op.schema = i;
                               instantiator_.footprint = may_interfere ? &op.footprint : nullptr;
                               op.precondition = instantiator_.condition(schema.precondition);
                               if (op.precondition != kFalse) instantiator_.add_effects(schema.effect, op);
                               instantiator_.footprint = nullptr;
                               if (op.precondition != kFalse) operators.add(std::move(op));
                             });
    }
  }

  /// Whether something may add it at the instant of a start and because of that start.
  bool may_come_with_start(pddl::PredicateId predicate) const {
    bool may = instantiator_.usage().predicates[predicate].derived;
    const auto note = [&](const pddl::Effect& part) {
      may |= part.kind == pddl::Effect::Kind::add && part.atom.symbol == predicate;
    };
    for (const auto* operators : {&lifted_.domain.actions, &lifted_.domain.events}) {
      for (const pddl::Operator& op : *operators) pddl::for_each_part(op.effect, note);
    }
    for (const pddl::DurativeAction& action : lifted_.domain.durative_actions) {
      pddl::for_each_part(action.start_effect, note);
      if (may_take_no_time(action, lifted_, instantiator_.usage()))
        pddl::for_each_part(action.end_effect, note);
    }
    return may;
  }

  /// What must have been reached before the action can start. Where it has many bindings, it pays to join
  /// over the atoms of its invariant too.
  const pddl::Condition& required_by(const pddl::DurativeAction& schema) {
    constexpr double kFewBindings = 50'000;
    double bindings = 1;
    for (const pddl::TypedName& parameter : schema.parameters)
      bindings *= static_cast<double>(instantiator_.universe().objects_of(parameter.types).size());
    if (bindings <= kFewBindings || may_take_no_time(schema, lifted_, instantiator_.usage()))
      return schema.at_start;
    pddl::Condition& required = requirements_.emplace_back(schema.at_start);
    for (const pddl::Condition* part : pddl::conjuncts_of(schema.over_all)) {
      if (part->kind == pddl::Condition::Kind::atom && !instantiator_.usage().is_static(*part) &&
          !may_come_with_start(part->atom.symbol))
        lower::conjoin(required, *part);
    }
    return required;
  }

  void add_operator_rules() {
    const pddl::Domain& domain = lifted_.domain;
    add_rules(domain.actions, lifted_.has_time() || lifted_.has_controls(), task_.actions);
    add_rules(domain.events, false, task_.events);
    for (const pddl::Operator& schema : domain.processes) {
      reachability_.add_rule(schema, schema.precondition, {}, [&](const pddl::Binding& binding) {
        instantiator_.binding = binding;
        reader_ = schema.name;
        instantiator_.add_processes(
            schema.effect, {{schema.name, binding}, instantiator_.condition(schema.precondition), {}});
      });
    }
    for (std::uint32_t i = 0; i < domain.durative_actions.size(); ++i) {
      const pddl::DurativeAction& schema = domain.durative_actions[i];
      const auto is_static = [&](const pddl::Condition* part) {
        return instantiator_.usage().is_static(*part);
      };
      if (std::ranges::any_of(pddl::conjuncts_of(schema.over_all), is_static) &&
          may_take_no_time(schema, lifted_, instantiator_.usage()))
        task_.losses.report(Loss::instant_invariant);
      reachability_.add_rule(schema, required_by(schema), {&schema.over_all, &schema.at_end},
                             [&, i](const pddl::Binding& binding) {
                               instantiator_.binding = binding;
                               reader_ = schema.name;
                               if (has_clocks()) {
                                 add_durative_action(schema, i, options_.delta, instantiator_, task_);
                               } else {
                                 add_snap_pair(schema, i, instantiator_, task_, pairs_);
                               }
                             });
    }
  }

  void add_axiom_rules() {
    for (const pddl::Axiom& axiom : lifted_.domain.axioms) {
      const pddl::PredicateUse& use = instantiator_.usage().predicates[axiom.predicate];
      if (use.flows) continue;
      reachability_.add_rule(axiom, axiom.body, {}, [&](const pddl::Binding& binding) {
        instantiator_.binding = binding;
        reader_ = axiom.name;
        const ConditionId body = instantiator_.condition(axiom.body);
        if (body == kFalse) return;
        task_.axioms.push_back({instantiator_.fact(axiom.predicate, binding), body, use.stratum});
        reachability_.reach(axiom.predicate, binding);
      });
    }
  }

  void add_timed_effects() {
    struct Instant {
      pddl::Effect breakpoints;
      pddl::Effect others;
    };
    std::map<double, Instant> by_time;
    for (const pddl::TimedEffect& timed : lifted_.problem.timed_effects) {
      Instant& instant = by_time[pddl::round_time(timed.time)];
      (pddl::is_breakpoint(lifted_, timed) ? instant.breakpoints : instant.others)
          .children.push_back(timed.effect);
    }
    if (by_time.empty()) return;
    // A timer runs until the last timed effect. It tells states apart only while the time matters.
    const FactId pending = task_.facts.add({{"timed effects pending", {}}, true});
    const FluentId timer = task_.fluents.add({{"timed effects timer", {}}, 0});
    for (const auto& [time, instant] : by_time) {
      TimedOperator& op = task_.timed.emplace_back();
      op.name = "timed effect";
      op.time = time;
      if (has_clocks()) {
        op.precondition = formulas_.all(
            {formulas_.literal(pending, true),
             formulas_.compare(Comparison::equal, formulas_.fluent(timer), formulas_.constant(time))});
      }
      if (!instant.breakpoints.children.empty()) instantiator_.add_effects(instant.breakpoints, op);
      instantiator_.footprint = &op.footprint;
      instantiator_.add_effects(instant.others, op);
      instantiator_.footprint = nullptr;
    }
    if (!has_clocks()) return;
    task_.processes.add(
        {{"timed effects timer", {}}, formulas_.literal(pending, true), {{timer, formulas_.constant(1)}}});
    task_.timed.back().effects.push_back({.removes = {pending}});
  }

  void add_constraints() {
    std::vector<ConditionId> parts;
    instantiator_.binding.clear();
    for (const auto* constraints : {&lifted_.domain.constraints, &lifted_.problem.constraints}) {
      for (const pddl::Constraint& constraint : *constraints) {
        instantiator_.universe().for_each_binding(constraint.parameters, instantiator_.binding, [&] {
          poller_.tick();
          parts.push_back(instantiator_.condition(constraint.condition));
        });
      }
    }
    task_.constraint = formulas_.all(parts);
  }

  void add_goal() {
    for (const pddl::Condition* part : pddl::conjuncts_of(lifted_.problem.goal))
      task_.goal_parts.push_back(instantiator_.condition(*part));
    std::vector<ConditionId> parts = task_.goal_parts;
    for (const Activity& activity : task_.activities)
      parts.push_back(formulas_.literal(activity.running, false));
    task_.goal = formulas_.all(parts);
  }

  void add_metric() {
    const std::optional<pddl::Metric>& metric = lifted_.problem.metric;
    bool needs_clock = lifted_.has_time() || options_.needs_clock;
    if (metric) {
      pddl::for_each_part(metric->value, [&](const pddl::Expression& part) {
        needs_clock |= part.kind == pddl::Expression::Kind::total_time;
      });
    }
    if (needs_clock) {
      const FluentId clock = task_.fluents.add({{"total time", {}}, 0});
      task_.clock = clock;
      instantiator_.total_time = formulas_.fluent(clock);
      for (Operator& action : task_.actions) {
        if (!lifted_.has_time() && !lower::is_added(action.name))
          action.effects.push_back({.updates = {{clock, Update::increase, formulas_.constant(1)}}});
      }
    }
    if (!metric) return;
    instantiator_.on_valueless = nullptr;
    const ExpressionId value = instantiator_.expression(metric->value);
    task_.cost_tolerance = precision_.tolerance_of(metric->value);
    task_.cost = metric->direction == pddl::Metric::Direction::minimize
                     ? value
                     : formulas_.apply(Operation::negate, value, value);
  }

  const pddl::Task& lifted_;
  const Options& options_;
  pddl::Precision& precision_;
  Task& task_;
  Formulas& formulas_;
  BudgetPoller poller_;
  Instantiator instantiator_;
  std::deque<pddl::Condition> requirements_;
  Reachability reachability_;
  SnapPairs pairs_;
  std::string_view reader_;  ///< The name of the schema that is being instantiated.
};

}  // namespace

bool is_purely_temporal(const pddl::Task& lifted) {
  return lifted.has_time() && !pddl::changes_by_itself(lifted);
}

Task ground(const pddl::Task& lifted, const Options& options, const Budget& budget) {
  Task task;
  std::optional<pddl::Precision> own;
  assert(!lifted.has_controls() && "control parameters are sampled first");
  SnapPairs pairs =
      Grounder(lifted, options, usage_with(lifted, options.open),
               options.precision != nullptr ? *options.precision : own.emplace(lifted), budget, task)
          .run();
  if (options.encoding != Encoding::clocks)
    encode_without_clocks(task, std::move(pairs), options.encoding, budget);
  simplify(task, options, budget);
  return task;
}

WholeTask ground_whole(const pddl::Task& lifted, const Budget& budget) {
  pddl::Usage usage(lifted);
  for (pddl::PredicateUse& use : usage.predicates) use.flows = use.derived;
  pddl::Precision precision(lifted);
  const Options options{.needs_clock = true, .encoding = Encoding::snaps};
  WholeTask whole;
  whole.pairs = Grounder(lifted, options, std::move(usage), precision, budget, whole.task).run();
  return whole;
}

}  // namespace skua::ground
