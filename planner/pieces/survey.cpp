#include "planner/pieces/survey.h"

#include <algorithm>
#include <cassert>
#include <map>

#include "planner/pddl/rewriting.h"
#include "planner/pddl/static_join.h"
#include "planner/pddl/traversal.h"
#include "support/ranges.h"

namespace skua::pieces {
namespace {

constexpr std::size_t kMostGoals = 200'000;

void split_goal(const pddl::Condition& goal, pddl::StaticJoin& join, pddl::Binding& binding,
                std::vector<pddl::Condition>& parts) {
  if (parts.size() > kMostGoals) return;
  if (goal.kind != pddl::Condition::Kind::conjunction && goal.kind != pddl::Condition::Kind::forall)
    return parts.push_back(pddl::with_objects(goal, binding));
  join.for_each_child(goal, binding,
                      [&](const pddl::Condition& child) { split_goal(child, join, binding, parts); });
}

std::vector<ObjectId> objects_in(const pddl::Condition& condition) {
  std::vector<ObjectId> objects;
  const auto note = [&](const std::vector<pddl::Term>& terms) {
    for (const pddl::Term& term : terms) {
      if (!term.is_variable()) objects.push_back(ObjectId{term.index});
    }
  };
  pddl::for_each_part(condition, [&](const pddl::Condition& part) { note(part.atom.arguments); });
  pddl::for_each_expression(condition, [&](const pddl::Expression& part) { note(part.fluent.arguments); });
  sort_unique(objects);
  return objects;
}

/// The variables of the facts that an action takes for good, unlike a lock, which it gives back.
lifted::VariableSet losers_of(const lifted::Schema& action) {
  std::vector<lifted::Pattern> adds;
  action.for_each_effect([&](const lifted::Effect& effect) { append(adds, effect.adds); });
  lifted::VariableSet losers = 0;
  action.for_each_effect([&](const lifted::Effect& effect) {
    for (const lifted::Pattern& fact : effect.removes)
      losers |= std::ranges::count(adds, fact) == 0 ? fact.variables : 0;
  });
  return losers;
}

class Surveyor {
 public:
  explicit Surveyor(Survey& survey)
      : survey_(survey), task_(survey.task), problem_(survey.source.problem), roles_(survey.roles) {}

  void run() {
    find_sorts();
    find_nodes();
    find_owning_places();
    find_states();
    find_permanent();
    find_goals();
    find_siblings();
  }

 private:
  bool is_static(pddl::PredicateId predicate) const {
    return task_.relations[task_.relation_of(predicate)].is_static;
  }
  Survey::Role& role_of(const pddl::Term& object) { return roles_[ObjectId{object.index}]; }

  void find_sorts() {
    IdVector<ObjectId, std::vector<pddl::PredicateId>> properties(problem_.objects.size());
    for (const pddl::Atom& fact : problem_.facts) {
      if (fact.arguments.size() == 1 && is_static(fact.symbol))
        properties[ObjectId{fact.arguments.front().index}].push_back(fact.symbol);
    }
    std::map<std::pair<pddl::TypeSet, std::vector<pddl::PredicateId>>, SortId> known;
    for (const ObjectId object : problem_.objects.ids()) {
      sort_unique(properties[object]);
      const auto [entry, is_new] = known.try_emplace({problem_.objects[object].types, properties[object]});
      if (is_new) entry->second = survey_.sorts.add({});
      survey_.sorts[entry->second].push_back(object);
      roles_.add({entry->second});
    }
  }

  void find_nodes() {
    IdVector<SortId, bool> is_linked(survey_.sorts.size());
    for (const auto& [predicate, arguments] : problem_.facts) {
      for (std::size_t i = 0; is_static(predicate) && i < arguments.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
          const SortId sort = role_of(arguments[i]).sort;
          if (arguments[i] != arguments[j] && role_of(arguments[j]).sort == sort) is_linked[sort] = true;
        }
      }
    }
    for (Survey::Role& role : roles_) role.is_node = is_linked[role.sort];
  }

  void find_owning_places() {
    for (const lifted::Relation& relation : task_.relations) {
      std::vector<std::size_t>& places = survey_.owning_places[survey_.owning_places.add({})];
      while (!relation.is_static && places.size() < relation.arity) places.push_back(places.size());
    }
    for (const lifted::Schema& action : task_.actions) {
      const lifted::VariableSet losers = losers_of(action);
      action.for_each_effect([&](const lifted::Effect& effect) {
        for (const lifted::Pattern& fact : effect.adds) {
          if (std::ranges::count(action.precondition.atoms, fact) > 0) continue;
          std::erase_if(survey_.owning_places[fact.relation], [&](std::size_t place) {
            return fact.terms[place].is_variable() && (losers & lifted::only(fact.terms[place].index)) == 0;
          });
        }
      });
    }
  }

  void find_states() {
    const auto note = [&](const auto& atom) {
      for (const std::size_t place : survey_.owning_places[task_.relation_of(atom.symbol)])
        role_of(atom.arguments[place]).has_state = true;
    };
    for (const pddl::Atom& fact : problem_.facts) note(fact);
    for (const pddl::InitialValue& given : problem_.values) note(given.fluent);
  }

  /// A quantifier must mean the same in a piece as in the whole.
  void find_permanent() {
    pddl::Universe universe(survey_.source);
    std::vector<pddl::TypeSet> quantified;
    const auto note = [&](const auto& part) {
      for (const pddl::TypedName& variable : part.variables) quantified.push_back(variable.types);
    };
    pddl::for_each_condition(survey_.source,
                             [&](const pddl::Condition& whole) { pddl::for_each_part(whole, note); });
    pddl::for_each_effect(survey_.source, note);
    sort_unique(quantified);
    for (const pddl::TypeSet& types : quantified) {
      for (const ObjectId object : universe.objects_of(types)) roles_[object].is_always_in = true;
    }
    for (const ObjectId constant : survey_.source.domain.constants.ids())
      roles_[constant].is_always_in = true;
  }

  void find_goals() {
    IdVector<ObjectId, std::size_t> mentions(roles_.size());
    for (const pddl::Condition& part : problem_.goal.children) {
      const GoalId goal = survey_.goals.add({objects_in(part)});
      for (const ObjectId object : survey_.goals[goal].objects) ++mentions[object];
    }
    std::map<std::pair<RelationId, std::optional<SortId>>, KindId> known;
    for (const GoalId id : survey_.goals.ids()) {
      Survey::Goal& goal = survey_.goals[id];
      const RelationId relation = find_subjects(id, mentions);
      const auto [entry, is_new] = known.try_emplace(
          {relation,
           goal.subjects.empty() ? std::nullopt : std::optional(roles_[goal.subjects.front()].sort)});
      if (is_new) entry->second = survey_.kinds.add({});
      goal.kind = entry->second;
      survey_.kinds[goal.kind].push_back(id);
      for (const ObjectId subject : goal.subjects) roles_[subject].subject_of = goal.kind;
    }
  }

  void find_siblings() {
    constexpr std::size_t kLargestFamily = 6;
    std::map<std::vector<ObjectId>, std::vector<GoalId>> families;
    for (const GoalId id : survey_.goals.ids()) families[survey_.goals[id].subjects].push_back(id);
    for (const auto& [subjects, family] : families) {
      if (subjects.empty() || family.size() > kLargestFamily) continue;
      for (const GoalId id : family) {
        Survey::Goal& goal = survey_.goals[id];
        goal.siblings = family;
        std::erase_if(goal.siblings, [&](GoalId other) { return survey_.goals[other].kind == goal.kind; });
      }
    }
  }

  /// Returns what the goal is mainly about.
  RelationId find_subjects(GoalId id, const IdVector<ObjectId, std::size_t>& mentions) {
    Survey::Goal& goal = survey_.goals[id];
    RelationId main{};
    task_.for_each_read(survey_.schema_of(id).precondition, [&](const lifted::Pattern& atom, bool /*way*/) {
      if (!task_.relations[atom.relation].is_static) main = atom.relation;
      for (const std::size_t place : survey_.owning_places[atom.relation]) {
        if (!atom.terms[place].is_variable()) goal.subjects.push_back(ObjectId{atom.terms[place].index});
      }
    });
    if (goal.subjects.empty()) {
      goal.subjects = goal.objects;
      std::erase_if(goal.subjects, [&](ObjectId object) { return roles_[object].is_node; });
    }
    std::size_t fewest = SIZE_MAX;
    for (const ObjectId object : goal.subjects) fewest = std::min(fewest, mentions[object]);
    std::erase_if(goal.subjects, [&](ObjectId object) { return mentions[object] > 2 * fewest; });
    sort_unique(goal.subjects);
    return main;
  }

  Survey& survey_;
  const lifted::Task& task_;
  const pddl::Problem& problem_;
  IdVector<ObjectId, Survey::Role>& roles_;
};

}  // namespace

bool can_cut(const pddl::Task& task) {
  bool remembers = false;
  pddl::for_each_effect(task, [&](const pddl::Effect& effect) {
    pddl::for_each_part(effect.condition, [&](const pddl::Condition& part) {
      remembers |= part.kind == pddl::Condition::Kind::at_start;
    });
  });
  return !remembers && !pddl::changes_by_itself(task) && task.problem.timed_effects.empty() &&
         task.domain.axioms.empty() && task.domain.constraints.empty() && task.problem.constraints.empty();
}

std::unique_ptr<Survey> Survey::of(const pddl::Task& task, const Budget& budget) {
  const pddl::Usage usage(task);
  pddl::Universe universe(task);
  pddl::StaticJoin join(task, usage, universe, budget);
  pddl::Condition goal;
  pddl::Binding binding;
  split_goal(task.problem.goal, join, binding, goal.children);
  if (goal.children.size() > kMostGoals) return nullptr;
  auto survey = std::make_unique<Survey>();
  survey->source = task;
  survey->source.problem.goal = std::move(goal);
  std::optional<lifted::Task> translated = lifted::Task::of(survey->source);
  if (!translated) return nullptr;
  survey->task = std::move(*translated);
  assert(survey->task.goals.size() == survey->source.problem.goal.children.size() &&
         "no part of the goal splits further");
  Surveyor(*survey).run();
  return survey;
}

}  // namespace skua::pieces
