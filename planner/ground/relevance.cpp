#include "planner/ground/relevance.h"

#include <algorithm>

#include "support/ranges.h"

namespace skua::ground {
namespace {

class BackwardSearch {
 public:
  BackwardSearch(const Task& task, const Budget& budget)
      : task_(task),
        formulas_(task.formulas),
        poller_(budget),
        fact_sources_(task.facts.size()),
        fluent_sources_(task.fluents.size()),
        activity_parts_(task.activities.size()),
        seen_conditions_(formulas_.condition_count()),
        result_{IdVector<FactId, bool>(task.facts.size()), IdVector<FluentId, bool>(task.fluents.size()),
                IdVector<FluentId, bool>(task.fluents.size()),
                IdVector<ActionId, bool>(task.actions.size())} {
    for (const ActionId id : task.actions.ids()) {
      const Operator& action = task.actions[id];
      note_sources(action, id);
      if (action.role != Operator::Role::instant) activity_parts_[action.activity].push_back(id);
    }
    for (const Operator& event : task.events) note_sources(event, std::nullopt);
    for (const Operator& timed : task.timed) note_sources(timed, std::nullopt);
    for (const Axiom& axiom : task.axioms) fact_sources_[axiom.head].push_back({std::nullopt, axiom.body});
    for (const Process& process : task.processes) {
      for (const Rate& rate : process.rates)
        fluent_sources_[rate.target].push_back({std::nullopt, process.condition, rate.value});
    }
  }

  Relevance run(bool ranks_plans) && {
    pending_ = {task_.goal, task_.constraint};
    pending_.insert(pending_.end(), task_.goal_parts.begin(), task_.goal_parts.end());
    // An event that changes nothing useful can still fire for ever, and a timed effect can still interfere.
    for (const Operator& event : task_.events) pending_.push_back(event.precondition);
    for (const Operator& timed : task_.timed) pending_.push_back(timed.precondition);
    for (const ActionId id : task_.actions.ids()) {
      const Operator& action = task_.actions[id];
      if (action.timing && task_.timing_of(action).part == Timing::Part::timed) mark(id);
    }
    if (task_.cost) mark_costing(*task_.cost);
    if (task_.cost) note_entangled(*task_.cost);
    for (const FactId fact : task_.facts.ids()) {
      if (task_.facts[fact].openness == Openness::may_be_goal) mark(fact);
    }
    close();
    if (ranks_plans) {
      for (const FluentId fluent : entangled_) mark(fluent);
      close();
    }
    result_.ranks_plans =
        std::ranges::all_of(entangled_, [&](FluentId fluent) -> bool { return result_.deciding[fluent]; });
    return std::move(result_);
  }

 private:
  void close() {
    while (!pending_.empty() || !pending_terms_.empty()) {
      poller_.tick();
      if (pending_.empty()) {
        visit(pop(pending_terms_));
      } else {
        visit(pop(pending_));
      }
    }
  }

  /// One way in which a fact changes.
  struct FactSource {
    std::optional<ActionId> action;
    ConditionId condition = kTrue;
  };

  /// One way in which a fluent changes.
  struct Source {
    std::optional<ActionId> action;
    ConditionId condition = kTrue;
    std::optional<ExpressionId> value = std::nullopt;
    bool only_adds_cost = false;
    bool is_additive = true;
  };

  template <class Id>
  static Id pop(std::vector<Id>& stack) {
    const Id top = stack.back();
    stack.pop_back();
    return top;
  }

  void note_sources(const Operator& op, std::optional<ActionId> action) {
    poller_.tick();
    for (const Effect& effect : op.effects) {
      for (const auto* facts : {&effect.adds, &effect.removes}) {
        for (const FactId fact : *facts) fact_sources_[fact].push_back({action, effect.condition});
      }
      for (const NumericEffect& update : effect.updates) {
        const bool is_the_cost = task_.cost && formulas_[*task_.cost].kind == Expression::Kind::fluent &&
                                 formulas_[*task_.cost].fluent == update.target;
        const bool rises =
            update.update == Update::increase && formulas_.constant_value(update.value).value_or(-1) >= 0;
        fluent_sources_[update.target].push_back(
            {action, effect.condition, update.value, is_the_cost && rises, pddl::is_additive(update.update)});
      }
    }
  }

  void mark(ActionId id) {
    if (result_.actions[id]) return;
    result_.actions[id] = true;
    const Operator& action = task_.actions[id];
    pending_.push_back(action.precondition);
    if (action.timing) {
      const Timing& timing = task_.timings[*action.timing];
      for (const std::optional<ExpressionId> bound : {timing.shortest, timing.longest}) {
        if (bound) pending_terms_.push_back(*bound);
      }
    }
    if (action.role == Operator::Role::instant) return;
    const Activity& activity = task_.activities[action.activity];
    pending_.push_back(activity.invariant);
    mark(activity.elapsed);
    for (const ActionId part : std::exchange(activity_parts_[action.activity], {})) mark(part);
  }

  void follow(const Source& source) {
    if (source.action) mark(*source.action);
    if (source.condition != kTrue) pending_.push_back(source.condition);
    if (source.value) pending_terms_.push_back(*source.value);
  }

  void mark(FluentId fluent) {
    if (result_.deciding[fluent]) return;
    result_.deciding[fluent] = true;
    for (const Source& source : fluent_sources_[fluent]) follow(source);
  }

  void mark_costing(ExpressionId cost) {
    const std::vector<FluentId> in_metric = formulas_.fluents_in(cost);
    for (std::vector<ExpressionId> terms{cost}; !terms.empty();) {
      for (const FluentId fluent : formulas_.fluents_in(pop(terms))) {
        if (result_.costing[fluent]) continue;
        result_.costing[fluent] = true;
        for (const Source& source : fluent_sources_[fluent]) {
          poller_.tick();
          if (source.action && !source.only_adds_cost) mark(*source.action);
          pending_.push_back(source.condition);
          if (!source.value) continue;
          terms.push_back(*source.value);
          // What a later cost depends on tells states apart. If the cost so far did, there would be no end
          // of states, so that is left to the searches that rank plans.
          for (const FluentId read : formulas_.fluents_in(*source.value)) {
            std::ranges::count(in_metric, read) == 0 ? mark(read) : entangled_.push_back(read);
          }
        }
      }
    }
  }

  /// A head start in the metric lasts only where the metric is linear in a fluent that is only added to.
  void note_entangled(ExpressionId term) {
    const Expression& expression = formulas_[term];
    if (expression.kind == Expression::Kind::fluent &&
        !std::ranges::all_of(fluent_sources_[expression.fluent], &Source::is_additive))
      entangled_.push_back(expression.fluent);
    if (expression.kind != Expression::Kind::operation) return;
    const Operation operation = expression.operation;
    const bool has_factor = formulas_.constant_value(expression.right) ||
                            (operation == Operation::multiply && formulas_.constant_value(expression.left));
    const bool is_linear =
        operation == Operation::add || operation == Operation::subtract || operation == Operation::negate ||
        (has_factor && (operation == Operation::multiply || operation == Operation::divide));
    if (!is_linear) return append(entangled_, formulas_.fluents_in(term));
    note_entangled(expression.left);
    if (expression.right != expression.left) note_entangled(expression.right);
  }

  void visit(ExpressionId term) {
    if (formulas_.constant_value(term)) return;
    for (const FluentId fluent : formulas_.fluents_in(term)) mark(fluent);
  }

  void visit(ConditionId id) {
    if (seen_conditions_[id]) return;
    seen_conditions_[id] = true;
    const Condition& condition = formulas_[id];
    for (const ConditionId child : condition.children) {
      if (!seen_conditions_[child]) pending_.push_back(child);
    }
    if (condition.kind == Condition::Kind::comparison || condition.kind == Condition::Kind::defined)
      visit(condition.term);
    if (condition.kind == Condition::Kind::literal) mark(condition.fact);
  }

  void mark(FactId fact) {
    if (result_.facts[fact]) return;
    result_.facts[fact] = true;
    for (const auto& [action, condition] : fact_sources_[fact]) follow({action, condition});
  }

  const Task& task_;
  const Formulas& formulas_;
  BudgetPoller poller_;
  IdVector<FactId, std::vector<FactSource>> fact_sources_;
  IdVector<FluentId, std::vector<Source>> fluent_sources_;
  IdVector<ActivityId, std::vector<ActionId>> activity_parts_;
  IdVector<ConditionId, bool> seen_conditions_;
  std::vector<ConditionId> pending_;
  std::vector<ExpressionId> pending_terms_;
  /// The fluents in which two states must agree if the cheaper is to stay the cheaper.
  std::vector<FluentId> entangled_;
  Relevance result_;
};

}  // namespace

Relevance find_relevance(const Task& task, bool ranks_plans, const Budget& budget) {
  return BackwardSearch(task, budget).run(ranks_plans);
}

}  // namespace skua::ground
