#include "planner/lifted/join.h"

#include <algorithm>
#include <cmath>

#include "planner/pddl/traversal.h"

namespace skua::lifted {

bool Join::for_each(const Schema& schema, const Query& query, VariableSet given, VariableSet decisive,
                    const OnMatch& on_match, Work deadline) {
  const VariableSet bound = given | ~query.own;
  for (const Pattern& atom : query.atoms) {
    if (is_within(atom.variables, bound) && !tables_.has(atom, binding)) return true;
  }
  for (const Test& test : query.tests) {
    if (is_within(test.variables, bound) && !passes(schema, test)) return true;
  }
  Run run{schema, query, decisive, on_match, deadline};
  extend(run, bound);
  return !run.is_cut;
}

bool Join::has_match(const Schema& schema, const Query& query, VariableSet given) {
  return !for_each(schema, query, given, 0, [] { return false; });
}

bool Join::unify(const std::vector<Range>& ranges, const Pattern& pattern, Objects objects,
                 VariableSet bound) {
  for (std::size_t i = 0; i < objects.size(); ++i) {
    const Term& term = pattern.terms[i];
    if (term.is_variable() && (bound & only(term.index)) == 0) {
      if (!ranges[term.index][index(objects[i])]) return false;
      binding[term.index] = objects[i];
      bound |= only(term.index);
    } else if (term.resolve(binding) != objects[i]) {
      return false;
    }
  }
  return true;
}

std::span<const AtomId> Join::candidates(const Pattern& atom, VariableSet bound) const {
  std::span<const AtomId> fewest = tables_.rows(atom.relation);
  for (std::size_t i = 0; i < atom.terms.size(); ++i) {
    const Term& term = atom.terms[i];
    if (term.is_variable() && (bound & only(term.index)) == 0) continue;
    const std::span<const AtomId> rows = tables_.rows(atom.relation, i, term.resolve(binding));
    if (rows.size() < fewest.size()) fewest = rows;
  }
  return fewest;
}

VariableSet Join::check_and_extend(Run& run, VariableSet bound, VariableSet added, const Pattern* matched) {
  const auto is_due = [&](VariableSet variables) {
    return (variables & added) != 0 && is_within(variables, bound);
  };
  tables_.work += 1 + (run.query.atoms.size() + run.query.tests.size()) / 6;
  for (const Pattern& atom : run.query.atoms) {
    if (is_due(atom.variables) && &atom != matched && !tables_.has(atom, binding)) return atom.variables;
  }
  for (const Test& test : run.query.tests) {
    if (is_due(test.variables) && !passes(run.schema, test)) return test.variables;
  }
  return extend(run, bound);
}

VariableSet Join::extend(Run& run, VariableSet bound) {
  poller_.tick();
  if (tables_.work > run.deadline) {
    run.is_cut = true;
    return 0;
  }
  const Pattern* next = nullptr;
  std::span<const AtomId> rows;
  for (const Pattern& atom : run.query.atoms) {
    if (is_within(atom.variables, bound)) continue;
    ++tables_.work;
    const std::span<const AtomId> found = candidates(atom, bound);
    if (found.empty()) return atom.variables & bound;
    if (next != nullptr && found.size() >= rows.size()) continue;
    next = &atom;
    rows = found;
  }
  if (next == nullptr) return enumerate(run, bound);
  const VariableSet added = next->variables & ~bound;
  VariableSet conflict = next->variables;
  for (const AtomId row : rows) {
    ++tables_.work;
    if (!unify(run.schema.ranges, *next, tables_.objects_of(row), bound)) continue;
    const VariableSet cause = check_and_extend(run, bound | added, added, next);
    if ((cause & added) == 0) return cause;
    conflict |= cause;
  }
  return conflict & bound;
}

VariableSet Join::enumerate(Run& run, VariableSet bound) {
  if (~bound == 0) {
    run.is_cut = !run.on_match();
    return run.is_cut ? 0 : run.decisive;
  }
  const std::uint32_t variable = first_of(~bound);
  const Range& range = run.schema.ranges[variable];
  VariableSet conflict = 0;
  for (std::size_t object = range.find_first(); object != Range::npos; object = range.find_next(object)) {
    binding[variable] = ObjectId(object);
    const VariableSet cause = check_and_extend(run, bound | only(variable), only(variable), nullptr);
    if ((cause & only(variable)) == 0) return cause;
    conflict |= cause;
  }
  return conflict & bound;
}

double Join::evaluate(const pddl::Expression& expression) {
  return pddl::evaluate(expression, [&](const pddl::Expression& leaf) {
    if (leaf.kind == pddl::Expression::Kind::duration) return duration;
    if (leaf.kind == pddl::Expression::Kind::total_time) return total_time;
    if (leaf.kind != pddl::Expression::Kind::fluent) return pddl::kUndefined;
    return tables_.value(tables_.task.relation_of(leaf.fluent.symbol), leaf.fluent.arguments, binding);
  });
}

bool Join::is_true(const Schema& schema, const Test& test) {
  switch (test.kind) {
    case Test::Kind::fact:
      return tables_.has(test.atom, binding);
    case Test::Kind::same:
      return test.atom.terms[0].resolve(binding) == test.atom.terms[1].resolve(binding);
    case Test::Kind::defined:
      return !std::isnan(evaluate(test.sides.front()));
    case Test::Kind::any:
      return std::ranges::any_of(test.options, [&](const Query& each) { return has_match(schema, each); });
    case Test::Kind::comparison:
    case Test::Kind::unequal:
      break;
  }
  const double left = evaluate(test.sides[0]);
  const double right = evaluate(test.sides[1]);
  const double tolerance = test.tolerance.between(left, right);
  return test.kind == Test::Kind::unequal ? std::abs(left - right) > tolerance
                                          : pddl::satisfies(test.comparison, left - right, tolerance);
}

bool Join::passes(const Schema& schema, const Test& test) {
  return is_true(schema, test) == test.expected;
}

}  // namespace skua::lifted
