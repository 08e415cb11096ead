#include "planner/pieces/excerpt.h"

#include <algorithm>
#include <cmath>

#include "planner/pddl/rewriting.h"
#include "planner/pddl/traversal.h"
#include "support/ranges.h"

namespace skua::pieces {

Excerpts::Excerpts(const Survey& survey, Ledger& ledger)
    : survey_(survey),
      ledger_(ledger),
      protected_under_(survey.roles.size()),
      task_{survey.source.domain, {}, survey.source.domain_source, survey.source.dialect},
      renamed_(survey.roles.size()) {}

void Excerpts::protect(GoalId goal) {
  const auto note = [&](const lifted::Pattern& atom, bool /*way*/) {
    if (survey_.task.relations[atom.relation].is_static) return;
    if (atom.terms.empty() || atom.variables != 0) return protected_everywhere_.push_back(goal);
    const auto peers = [&](const pddl::Term& term) {
      return survey_.sorts[survey_.roles[ObjectId{term.index}].sort].size();
    };
    protected_under_[ObjectId{std::ranges::max(atom.terms, {}, peers).index}].push_back(goal);
  };
  survey_.task.for_each_read(survey_.schema_of(goal).precondition, note);
}

bool Excerpts::is_inside(const std::vector<pddl::Term>& terms) const {
  return std::ranges::all_of(
      terms, [&](const pddl::Term& term) { return term.is_variable() || inside_[term.index]; });
}

void Excerpts::add_initial(AtomId atom) {
  lifted::Tables& tables = ledger_.tables;
  ++tables.work;
  const std::size_t relation = index(tables.relation_of(atom));
  const std::size_t predicates = task_.domain.predicates.size();
  const double value = tables.value(atom);
  const auto is_in = [&](ObjectId object) { return inside_[index(object)]; };
  if ((relation < predicates ? value == 0 : std::isnan(value)) ||
      !std::ranges::all_of(tables.objects_of(atom), is_in))
    return;
  std::vector<pddl::Term> terms;
  for (const ObjectId object : tables.objects_of(atom)) terms.push_back(pddl::Term::of(renamed_[object]));
  if (relation < predicates)
    return task_.problem.facts.push_back({static_cast<pddl::PredicateId>(relation), std::move(terms)});
  task_.problem.values.push_back(
      {{static_cast<pddl::FunctionId>(relation - predicates), std::move(terms)}, value});
}

/// What lies outside cannot change, and so becomes a constant.
void Excerpts::confine(pddl::Condition& goal) {
  using Kind = pddl::Condition::Kind;
  for (pddl::Condition& child : goal.children) confine(child);
  for (pddl::Expression& side : goal.sides) {
    pddl::rewrite(side, [&](pddl::Expression& part) {
      if (!is_inside(part.fluent.arguments)) part = {.number = ledger_.join.evaluate(part)};
    });
  }
  const std::vector<pddl::Term>& terms = goal.atom.arguments;
  if (is_inside(terms)) return;
  const bool holds = goal.kind == Kind::same_object
                         ? terms[0] == terms[1]
                         : ledger_.tables.value(survey_.task.relation_of(goal.atom.symbol), terms, {}) != 0;
  goal = {.kind = holds ? Kind::conjunction : Kind::disjunction};
}

void Excerpts::add_goals(const Piece& piece) {
  std::vector<GoalId> goals = protected_everywhere_;
  for (const ObjectId object : originals_) append(goals, protected_under_[object]);
  append(goals, piece.goals);
  append(goals, piece.siblings);
  sort_unique(goals);
  for (const GoalId goal : goals) {
    pddl::Condition part = survey_.condition_of(goal);
    confine(part);
    if (part != pddl::Condition()) task_.problem.goal.children.push_back(std::move(part));
  }
}

const pddl::Task& Excerpts::make(const Piece& piece) {
  const pddl::Problem& whole = survey_.source.problem;
  pddl::Problem& problem = task_.problem = {};
  inside_ = piece.objects;
  originals_.truncate(0);
  // The constants are all inside and come first, so they keep their ids.
  for (std::size_t i = inside_.find_first(); i != ObjectSet::npos; i = inside_.find_next(i)) {
    const auto object = static_cast<ObjectId>(i);
    renamed_[object] = originals_.add(object);
    problem.objects.add(whole.objects[object]);
  }
  for (const AtomId atom : ledger_.atoms_without_objects()) add_initial(atom);
  for (const ObjectId object : originals_) {
    for (const AtomId atom : ledger_.atoms_under(object)) add_initial(atom);
  }
  add_goals(piece);
  const auto rename = [&](pddl::Term& term) {
    if (!term.is_variable()) term = pddl::Term::of(renamed_[ObjectId{term.index}]);
  };
  pddl::rewrite(problem.goal, rename);
  problem.metric = whole.metric;
  if (problem.metric) {
    pddl::rewrite(problem.metric->value, [&](pddl::Expression& part) {
      if (!is_inside(part.fluent.arguments)) part = {.number = ledger_.join.evaluate(part)};
    });
    pddl::rewrite(problem.metric->value, rename);
  }
  return task_;
}

pddl::Plan Excerpts::raise(pddl::Plan plan) const {
  for (pddl::PlanStep& step : plan.steps) {
    for (ObjectId& object : step.arguments) object = originals_[object];
  }
  return plan;
}

}  // namespace skua::pieces
