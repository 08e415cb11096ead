#include "planner/lifted/tables.h"

#include <cmath>

namespace skua::lifted {
namespace {

constexpr Work kWorkOfLookup = 3;

}  // namespace

Tables::Tables(const Task& of) : task(of), tables_(of.relations.size()) {
  for (const RelationId relation : task.relations.ids()) {
    if (task.relations[relation].arity > 1) tables_[relation].columns.resize(task.relations[relation].arity);
  }
  const pddl::Problem& problem = task.source->problem;
  for (const pddl::Atom& fact : problem.facts)
    set(intern(task.relation_of(fact.symbol), resolve(fact.arguments, {})), 1);
  for (const auto& [fluent, given] : problem.values) {
    const RelationId relation = task.relation_of(fluent.symbol);
    const std::size_t known = size();
    const AtomId atom = intern(relation, resolve(fluent.arguments, {}));
    values_[atom] = given;
    if (size() > known && task.relations[relation].is_static) enter(atom);
  }
}

Objects Tables::resolve(const std::vector<Term>& terms, const Binding& binding) {
  scratch_.resize(terms.size());
  for (std::size_t i = 0; i < terms.size(); ++i) scratch_[i] = terms[i].resolve(binding);
  return scratch_;
}

AtomId Tables::intern(RelationId relation, Objects objects) {
  work += kWorkOfLookup;
  const AtomId atom = atoms_.intern(index(relation), objects);
  if (index(atom) == values_.size()) {
    values_.add(task.relations[relation].absent);
    first_place_.add(static_cast<std::uint32_t>(places_.size()));
    places_.resize(places_.size() + 1 + tables_[relation].columns.size());
  }
  return atom;
}

double Tables::value(RelationId relation, const std::vector<Term>& terms, const Binding& binding) {
  work += kWorkOfLookup;
  const std::optional<AtomId> atom = atoms_.find(index(relation), resolve(terms, binding));
  return atom ? values_[*atom] : task.relations[relation].absent;
}

bool Tables::has(const Pattern& pattern, const Binding& binding) {
  const double found = value(pattern.relation, pattern.terms, binding);
  return task.relations[pattern.relation].is_function ? !std::isnan(found) : found != 0;
}

void Tables::set(AtomId atom, double value) {
  work += kWorkOfLookup;
  if (std::exchange(values_[atom], value) == value || task.relations[relation_of(atom)].is_function) return;
  value != 0 ? enter(atom) : leave(atom);
}

void Tables::enter(AtomId atom) {
  Table& table = tables_[relation_of(atom)];
  const auto append = [&](Rows& rows, std::size_t list) {
    places_[first_place_[atom] + list] = static_cast<std::uint32_t>(rows.size());
    rows.push_back(atom);
  };
  append(table.rows, 0);
  for (std::size_t i = 0; i < table.columns.size(); ++i) {
    const std::size_t object = index(objects_of(atom)[i]);
    if (object >= table.columns[i].size()) table.columns[i].resize(object + 1);
    append(table.columns[i][object], i + 1);
  }
}

void Tables::leave(AtomId atom) {
  Table& table = tables_[relation_of(atom)];
  const auto erase = [&](Rows& rows, std::size_t list) {
    const std::uint32_t place = places_[first_place_[atom] + list];
    rows[place] = rows.back();
    places_[first_place_[rows.back()] + list] = place;
    rows.pop_back();
  };
  erase(table.rows, 0);
  for (std::size_t i = 0; i < table.columns.size(); ++i)
    erase(table.columns[i][index(objects_of(atom)[i])], i + 1);
}

}  // namespace skua::lifted
