#include "planner/optimal/variables.h"

#include <bit>
#include <cassert>
#include <map>
#include <unordered_map>

#include "planner/optimal/mutex_groups.h"
#include "support/ranges.h"

namespace skua::optimal {
namespace {

bool has_literal(const std::vector<Literal>& sorted, Literal literal) {
  return std::ranges::binary_search(sorted, literal);
}

bool may_delete(const Step& step, FactId fact) {
  return has_literal(step.sets, literal_of(fact, false)) ||
         has_literal(step.may_set, literal_of(fact, false));
}

/// Works out which values of one variable go with a condition, and where a step takes them.
class VariableReader {
 public:
  VariableReader(const StepTask& task, const Mutexes& mutexes, const Variable& variable)
      : variable_(variable), all_(~ValueSet() >> (kMostValues - variable.size)) {
    if (variable.fluent) return;
    beside_ = IdVector<Literal, ValueSet>(task.literal_count(), all_);
    for (const Literal literal : beside_.ids()) {
      for (std::size_t value = 0; value < variable.facts.size(); ++value)
        beside_[literal][value] = !mutexes.exclude(literal_of(variable.facts[value]), literal);
    }
    for (const FactId fact : variable.facts) beside_[literal_of(fact)].reset(variable.facts.size());
  }

  ValueSet allowed_by(const Needs& needs) const {
    ValueSet allowed = allowed_by(needs.literals);
    for (const Threshold& each : needs.thresholds) {
      if (each.nonlinear || each.weights.size() != 1 || each.weights.front().first != variable_.fluent)
        continue;
      for (std::size_t value = 0; value < variable_.size; ++value) {
        if (each.weights.front().second * number_at(value) < each.least) allowed.reset(value);
      }
    }
    return allowed;
  }

  ValueSet allowed_by(const std::vector<Literal>& literals) const {
    ValueSet allowed = all_;
    if (variable_.fluent) return allowed;
    for (const Literal literal : literals) allowed &= beside_[literal];
    return allowed;
  }

  Behaviour::Relation keeping(const ValueSet& values) const {
    Behaviour::Relation relation;
    for (std::size_t value = 0; value < variable_.size; ++value) {
      if (values[value]) relation.emplace_back(value, value);
    }
    return relation;
  }

  Behaviour::Relation relation_of(const Step& step) const {
    const ValueSet before = allowed_by(step.needs);
    const ValueSet after = allowed_by(step.outcome());
    ValueSet added;
    for (std::size_t value = 0; value < variable_.facts.size(); ++value) {
      const Literal literal = literal_of(variable_.facts[value]);
      added[value] = has_literal(step.sets, literal) || has_literal(step.may_set, literal);
    }
    Behaviour::Relation relation;
    for (std::size_t from = 0; from < variable_.size; ++from) {
      if (!before[from]) continue;
      const ValueSet next =
          after & (variable_.fluent ? next_numbers(step, from) : next_facts(step, from, added));
      for (std::size_t to = 0; to < variable_.size; ++to) {
        if (next[to]) relation.emplace_back(from, to);
      }
    }
    return relation;
  }

 private:
  double number_at(std::size_t value) const { return variable_.least + static_cast<double>(value); }

  ValueSet next_facts(const Step& step, std::size_t from, const ValueSet& added) const {
    const std::size_t none = variable_.facts.size();
    // While its fact stays, no other of the group can join it.
    if (from != none && !may_delete(step, variable_.facts[from])) return ValueSet().set(from);
    return ValueSet(added).set(from).set(none);
  }

  ValueSet next_numbers(const Step& step, std::size_t from) const {
    constexpr double kRounding = 1e-3;
    const Change& change = *std::ranges::find(step.changes, variable_.fluent, &Change::fluent);
    const Interval reached = Interval::of(number_at(from)) + change.amount;
    ValueSet next;
    for (std::size_t to = 0; to < variable_.size; ++to)
      next[to] = number_at(to) >= std::max(reached.low, change.result.low) - kRounding &&
                 number_at(to) <= std::min(reached.high, change.result.high) + kRounding;
    return change.condition == ground::kTrue ? next : next.set(from);
  }

  const Variable& variable_;
  ValueSet all_;
  IdVector<Literal, ValueSet> beside_;
};

}  // namespace

Variables::Variables(const StepTask& task, const Mutexes& mutexes, const Budget& budget, Work& work)
    : task_(task), mutexes_(mutexes), budget_(budget), work_(work) {
  Lists<FactId, ActionId>::Entries written;
  for (const ActionId id : task.steps.ids()) {
    if (task.steps[id].is_useless) continue;
    for (const auto* made : {&task.steps[id].sets, &task.steps[id].may_set}) {
      for (const Literal literal : *made) written.emplace_back(fact_of(literal), id);
    }
  }
  writers_ = {task.source.facts.size(), written};
  add_groups();
  add_fluents();
  behaviours_ = IdVector<VariableId, std::optional<Behaviour>>(variables_.size());
  for (const Variable& variable : variables_) last_values_.add(static_cast<Value>(variable.size - 1));
}

void Variables::add_groups() {
  Lists<FactId, Place>::Entries places;
  for (std::vector<FactId>& facts : find_mutex_groups(task_, mutexes_, kMostValues - 1, budget_, work_)) {
    const auto is_member = [&](Literal literal) {
      return is_positive(literal) && std::ranges::binary_search(facts, fact_of(literal));
    };
    bool may_be_empty =
        std::ranges::none_of(facts, [&](FactId id) { return task_.source.facts[id].initially; });
    for (std::size_t value = 0; value < facts.size(); ++value) {
      places.emplace_back(facts[value], Place{static_cast<VariableId>(size()), static_cast<Value>(value)});
      for (const ActionId id : writers_[facts[value]]) {
        const Step& step = task_.steps[id];
        may_be_empty |= may_delete(step, facts[value]) && std::ranges::none_of(step.sets, is_member);
      }
      work_ += 4 * writers_[facts[value]].size();
    }
    const std::size_t values = facts.size() + (may_be_empty ? 1 : 0);
    variables_.add({.facts = std::move(facts), .size = values});
  }
  places_ = {task_.source.facts.size(), places};
}

void Variables::add_fluents() {
  // A step that may lead anywhere makes a number of transitions that is square in the values.
  constexpr double kWidestUncertain = 16;
  for (const FluentId fluent : IdRange<FluentId>(task_.source.deciding_fluents)) {
    const Interval range = task_.numbers.range_of(fluent);
    const double least = std::floor(range.low);
    const double values = std::ceil(range.high) - least + 1;
    if (!task_.numbers.is_whole(fluent) || !(values <= kMostValues) ||
        std::isnan(task_.source.fluents[fluent].initially))
      continue;
    const auto is_uncertain = [&](ActionId id) {
      const Change& change = *std::ranges::find(task_.steps[id].changes, fluent, &Change::fluent);
      return std::min(change.amount.width(), change.result.width()) > kWidestUncertain;
    };
    if (std::ranges::none_of(task_.changers[fluent], is_uncertain))
      numeric_.emplace_back(
          fluent,
          variables_.add({.fluent = fluent, .least = least, .size = static_cast<std::size_t>(values)}));
  }
}

const Behaviour& Variables::behaviour_of(VariableId id) {
  std::optional<Behaviour>& known = behaviours_[id];
  if (!known) known = find_behaviour(variables_[id]);
  return *known;
}

Behaviour Variables::find_behaviour(const Variable& variable) {
  const VariableReader reader(task_, mutexes_, variable);
  IdVector<ActionId, bool> writes(task_.steps.size());
  for (const FactId fact : variable.facts) {
    for (const ActionId id : writers_[fact]) writes[id] = true;
  }
  if (variable.fluent) {
    for (const ActionId id : task_.changers[*variable.fluent]) writes[id] = true;
  }
  Behaviour behaviour{{}, {}, {}, reader.allowed_by(task_.goal)};
  std::map<Behaviour::Relation, std::uint32_t> known;
  const auto intern = [&](const Behaviour::Relation& relation) {
    const auto [entry, is_new] = known.try_emplace(relation, known.size());
    if (is_new) behaviour.relations.push_back(relation);
    return entry->second;
  };
  std::unordered_map<ValueSet, std::uint32_t> keeping;
  BudgetPoller poller(budget_);
  for (const ActionId id : task_.steps.ids()) {
    poller.tick();
    const Step& step = task_.steps[id];
    if (writes[id] && !step.is_useless) {
      const Behaviour::Relation relation = reader.relation_of(step);
      if (std::ranges::any_of(relation, [](auto pair) { return pair.first != pair.second; }))
        behaviour.movers.push_back(id);
      behaviour.relation_of.add(intern(relation));
      work_ += 30 + variable.size * (2 + relation.size() / 4);
      continue;
    }
    const ValueSet kept =
        step.is_useless ? ValueSet() : reader.allowed_by(step.needs) & reader.allowed_by(step.sets);
    const auto [entry, is_new] = keeping.try_emplace(kept);
    if (is_new) entry->second = intern(reader.keeping(kept));
    behaviour.relation_of.add(entry->second);
  }
  work_ += task_.size / 4 + 4 * task_.steps.size() + task_.literal_count() * (2 + variable.facts.size()) / 4;
  return behaviour;
}

std::vector<VariableId> Variables::telling(Literal literal) const {
  std::vector<VariableId> found;
  for (const Place& place : places_[fact_of(literal)]) found.push_back(place.variable);
  return found;
}

std::vector<VariableId> Variables::telling(const Threshold& threshold) const {
  if (threshold.nonlinear || threshold.weights.size() != 1) return {};
  const FluentId fluent = threshold.weights.front().first;
  const auto entry = std::ranges::lower_bound(numeric_, std::pair(fluent, VariableId{}));
  if (entry == numeric_.end() || entry->first != fluent) return {};
  return {entry->second};
}

std::vector<VariableId> Variables::telling(const Needs& needs) const {
  std::vector<VariableId> found;
  for (const Literal literal : needs.literals) append(found, telling(literal));
  for (const Threshold& threshold : needs.thresholds) append(found, telling(threshold));
  sort_unique(found);
  return found;
}

bool Variables::exclude(VariableId one, Value its, VariableId other, Value others) const {
  const std::vector<FactId>& first = variables_[one].facts;
  const std::vector<FactId>& second = variables_[other].facts;
  if (its >= first.size()) return others < second.size() && exclude(other, others, one, its);
  if (others < second.size()) return mutexes_.exclude(literal_of(first[its]), literal_of(second[others]));
  return std::ranges::any_of(
      second, [&](FactId fact) { return mutexes_.exclude(literal_of(first[its]), literal_of(fact, false)); });
}

void Variables::read(StateView state, Values& values) const {
  using dynamics::kWordBits;
  values = last_values_;
  for (std::size_t i = 0; i * kWordBits < task_.source.facts.size(); ++i) {
    for (dynamics::Word bits = state.words()[i]; bits != 0; bits &= bits - 1) {
      const auto fact = static_cast<FactId>(i * kWordBits + static_cast<unsigned>(std::countr_zero(bits)));
      for (const auto& [variable, value] : places_[fact]) values[variable] = value;
    }
  }
  for (const auto& [fluent, id] : numeric_) {
    const double value = state.value(fluent) - variables_[id].least;
    assert(value >= 0 && value < static_cast<double>(variables_[id].size) && "a fluent keeps to its range");
    values[id] = static_cast<Value>(value);
  }
}

}  // namespace skua::optimal
