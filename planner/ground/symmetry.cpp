#include "planner/ground/symmetry.h"

#include <algorithm>
#include <bit>
#include <map>

#include "planner/pddl/traversal.h"
#include "support/ranges.h"

namespace skua::ground {
namespace {

using pddl::ObjectId;
using Row = std::vector<std::uint64_t>;

/// Everything that the problem says about each object, with the object's own name left out.
class Descriptions {
 public:
  Descriptions(const pddl::Task& lifted, const Budget& budget)
      : rows_(lifted.problem.objects.size()), poller_(budget) {
    const pddl::Problem& problem = lifted.problem;
    for (const ObjectId object : problem.objects.ids()) {
      Row& types = rows_[object].emplace_back(1, index(Part::type));
      for (const pddl::TypeId type : problem.objects[object].types) types.push_back(index(type));
      if (index(object) < lifted.domain.constants.size()) single_out({pddl::Term::of(object)});
    }
    for (const pddl::Atom& fact : problem.facts) add(Part::fact, fact, 0);
    for (const auto& [fluent, value] : problem.values) add(Part::value, fluent, value);
    for (const pddl::Condition* goal : pddl::conjuncts_of(problem.goal)) {
      if (goal->kind == pddl::Condition::Kind::atom) {
        add(Part::goal, goal->atom, 0);
      } else {
        single_out(*goal);
      }
    }
    // Lowering moves what a problem's constraints say into the operators.
    pddl::for_each_condition(lifted, [&](const pddl::Condition& condition) {
      if (&condition != &problem.goal) single_out(condition);
    });
    if (problem.metric) single_out(problem.metric->value);
    for (const pddl::TimedEffect& timed : problem.timed_effects) {
      pddl::for_each_part(timed.effect, [&](const pddl::Effect& part) {
        single_out(part.atom.arguments);
        single_out(part.target.arguments);
        single_out(part.condition);
        single_out(part.value);
      });
    }
  }

  /// Each object with the previous one that is described alike.
  std::vector<std::pair<ObjectId, ObjectId>> twins() {
    std::map<std::vector<Row>, ObjectId> latest;
    std::vector<std::pair<ObjectId, ObjectId>> pairs;
    for (const ObjectId object : rows_.ids()) {
      poller_.tick();
      sort_unique(rows_[object]);
      const auto [entry, is_new] = latest.try_emplace(std::move(rows_[object]), object);
      if (!is_new) pairs.emplace_back(std::exchange(entry->second, object), object);
    }
    return pairs;
  }

 private:
  enum class Part { type, fact, value, goal, unique };

  template <class Symbol>
  void add(Part part, const pddl::Application<Symbol>& application, double value) {
    poller_.tick();
    for (const pddl::Term& self : application.arguments) {
      Row row{index(part), index(application.symbol), std::bit_cast<std::uint64_t>(value)};
      for (const pddl::Term& term : application.arguments)
        row.push_back(term == self ? UINT64_MAX : term.index);
      rows_[ObjectId{self.index}].push_back(std::move(row));
    }
  }

  void single_out(const std::vector<pddl::Term>& terms) {
    for (const pddl::Term& term : terms) {
      if (!term.is_variable()) rows_[ObjectId{term.index}].push_back({index(Part::unique), term.index});
    }
  }
  void single_out(const pddl::Expression& expression) {
    pddl::for_each_part(expression, [&](const pddl::Expression& part) { single_out(part.fluent.arguments); });
  }
  void single_out(const pddl::Condition& condition) {
    pddl::for_each_part(condition, [&](const pddl::Condition& part) { single_out(part.atom.arguments); });
    pddl::for_each_expression(condition,
                              [&](const pddl::Expression& part) { single_out(part.fluent.arguments); });
  }

  IdVector<ObjectId, std::vector<Row>> rows_;
  BudgetPoller poller_;
};

/// Finds each variable's counterpart under a swap.
template <class Id>
class Counterparts {
 public:
  template <class Variable>
  Counterparts(const IdVector<Id, Variable>& variables, std::size_t objects, BudgetPoller& poller)
      : mentions_(objects) {
    for (const Id id : variables.ids()) {
      poller.tick();
      const auto entry = ids_.emplace(variables[id], id).first;
      for (const ObjectId object : variables[id].arguments) mentions_[object].push_back(&*entry);
    }
  }

  /// False if some variable has no counterpart.
  bool pair_up(ObjectId first, ObjectId second, std::vector<std::pair<Id, Id>>& pairs) const {
    for (const auto* entry : mentions_[second]) {
      Instance swapped = entry->first;
      for (ObjectId& object : swapped.arguments) {
        if (object == first || object == second) object = object == first ? second : first;
      }
      const auto counterpart = ids_.find(swapped);
      if (counterpart == ids_.end()) return false;
      pairs.emplace_back(entry->second, counterpart->second);
    }
    return mentions_[first].size() == mentions_[second].size();
  }

 private:
  std::map<Instance, Id> ids_;
  IdVector<ObjectId, std::vector<const std::pair<const Instance, Id>*>> mentions_;
};

}  // namespace

Symmetries find_symmetries(const pddl::Task& lifted, const Task& task, const Budget& budget) {
  Symmetries symmetries;
  const std::vector<std::pair<ObjectId, ObjectId>> twins = Descriptions(lifted, budget).twins();
  if (twins.empty()) return symmetries;

  BudgetPoller poller(budget);
  const std::size_t objects = lifted.problem.objects.size();
  const Counterparts<FactId> facts(task.facts, objects, poller);
  const Counterparts<FluentId> fluents(task.fluents, objects, poller);
  IdVector<ObjectId, std::optional<std::pair<ObjectId, std::uint32_t>>> elder(objects);
  for (const auto& [first, second] : twins) {
    poller.tick();
    Swap swap{{first, second}, {}, {}};
    if (!facts.pair_up(first, second, swap.facts) || !fluents.pair_up(first, second, swap.fluents)) continue;
    elder[second] = {first, static_cast<std::uint32_t>(symmetries.swaps.size())};
    symmetries.swaps.push_back(std::move(swap));
  }
  for (const Operator& action : task.actions) {
    std::vector<std::uint32_t> swaps;
    for (const ObjectId object : action.arguments) {
      if (const auto twin = elder[object]; twin && std::ranges::count(action.arguments, twin->first) == 0)
        swaps.push_back(twin->second);
    }
    symmetries.redundant_under.add(std::move(swaps));
  }
  return symmetries;
}

}  // namespace skua::ground
