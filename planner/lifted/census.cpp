#include "planner/lifted/census.h"

#include <algorithm>

#include "planner/lifted/join.h"
#include "planner/pddl/universe.h"

namespace skua::lifted {
namespace {

constexpr double kJoinWorkPerOperator = 150;

/// Semi-naive evaluation: each new fact is joined with those that came before it.
class Count {
 public:
  Count(Task task, double limit, const Budget& budget)
      : task_(std::move(task)),
        tables_(task_),
        join_(tables_, budget),
        limit_(limit),
        work_before_(tables_.work),
        triggers_(task_.relations.size()) {}

  /// Empty if there are more than the limit.
  std::optional<double> run() {
    for (std::vector<Schema>* schemas : {&task_.actions, &task_.axioms, &task_.others}) {
      for (Schema& schema : *schemas) {
        relax(schema);
        if (!count(schema, 0)) return std::nullopt;
      }
    }
    for (std::size_t next = 0; next < reached_.size(); ++next) {
      const AtomId fact = reached_[next];
      tables_.set(fact, 1);
      for (const auto& [schema, atom] : triggers_[tables_.relation_of(fact)]) {
        if (join_.unify(schema->ranges, *atom, tables_.objects_of(fact)) && !count(*schema, atom->variables))
          return std::nullopt;
      }
    }
    return std::max(operators_, static_cast<double>(tables_.work - work_before_) / kJoinWorkPerOperator);
  }

 private:
  void relax(Schema& schema) {
    const auto may_change = [](const Test& test) { return !test.is_static; };
    std::erase_if(schema.precondition.tests, may_change);
    for (const Pattern& atom : schema.precondition.atoms)
      triggers_[atom.relation].emplace_back(&schema, &atom);
    for (std::vector<Effect>* effects : {&schema.effects, &schema.end_effects}) {
      for (Effect& effect : *effects) {
        std::erase_if(effect.condition.tests, may_change);
        std::erase_if(effect.condition.atoms,
                      [&](const Pattern& atom) { return !task_.relations[atom.relation].is_static; });
      }
    }
  }

  void reach(const Effect& effect) {
    for (const Pattern& atom : effect.adds) {
      const AtomId fact = tables_.intern(atom, join_.binding);
      is_reached_.resize(tables_.size());
      if (tables_.value(fact) != 0 || is_reached_[index(fact)]) continue;
      is_reached_[index(fact)] = true;
      reached_.push_back(fact);
    }
  }

  bool count(const Schema& schema, VariableSet given) {
    const Work deadline = work_before_ + static_cast<Work>(std::min(limit_ * kJoinWorkPerOperator, 4e9));
    bool is_whole = true;
    const auto on_match = [&] {
      schema.for_each_effect([&](const Effect& effect) {
        const auto on_instance = [&] {
          reach(effect);
          return true;
        };
        is_whole &= join_.for_each(schema, effect.condition, 0, effect.condition.own, on_instance, deadline);
      });
      return ++operators_ <= limit_ && is_whole;
    };
    return join_.for_each(schema, schema.precondition, given, schema.precondition.own, on_match, deadline);
  }

  Task task_;
  Tables tables_;
  Join join_;
  double limit_;
  Work work_before_;
  double operators_ = 0;
  IdVector<RelationId, std::vector<std::pair<const Schema*, const Pattern*>>> triggers_;
  std::vector<AtomId> reached_;
  std::vector<bool> is_reached_;
};

}  // namespace

Census::Census(const pddl::Task& task, const Budget& budget) : task_(task), budget_(budget) {
  pddl::Universe universe(task);
  const auto add = [&](const auto& schemas) {
    for (const pddl::Schema& schema : schemas) most_ += universe.count_bindings(schema.parameters);
  };
  add(task.domain.actions);
  add(task.domain.durative_actions);
  add(task.domain.events);
  add(task.domain.processes);
  add(task.domain.axioms);
}

bool Census::is_at_most(double operators) {
  if (most_ <= operators || is_counted_ || operators <= passed_) return most_ <= operators;
  // Each count begins afresh, so the limits double.
  const double limit = std::max(operators, 2 * passed_);
  std::optional<Task> task = Task::of(task_);
  // What cannot be counted cannot be searched without grounding either.
  const std::optional<double> count = task ? Count(std::move(*task), limit, budget_).run() : 0;
  is_counted_ = count.has_value();
  if (count) most_ = std::min(most_, *count);
  passed_ = limit;
  return most_ <= operators;
}

}  // namespace skua::lifted
