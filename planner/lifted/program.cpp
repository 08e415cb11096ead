#include "planner/lifted/program.h"

#include <algorithm>
#include <tuple>

#include "planner/lifted/relevance.h"
#include "planner/lifted/trends.h"

namespace skua::lifted {
namespace {

/// It begins with the goal, and writes the rules of each symbol that a body has asked for.
class RuleWriter {
 public:
  RuleWriter(const Tables& tables, const Coarseness& coarseness, Program& program)
      : tables_(tables), task_(tables.task), coarseness_(coarseness), program_(program) {}

  void run() {
    program_.start.relation = program_.symbols.add({Role::start});
    program_.object = program_.symbols.add({.role = Role::object, .arity = 1, .is_static = true});
    for (const Schema& goal : task_.goals) {
      program_.goals.push_back(program_.symbols.add({Role::goal}));
      Rule rule{{program_.goals.back(), {}}, &goal, &goal.ranges};
      add_query(goal.precondition, rule);
      program_.rules.push_back(std::move(rule));
    }
    for (std::size_t next = 0; next < program_.symbols.size(); ++next) {
      const auto symbol = static_cast<RelationId>(next);
      if (program_.symbols[symbol].role > Role::lowered || program_.symbols[symbol].is_static) continue;
      for (const Schema& action : task_.actions) add_rules(symbol, action, true);
      for (const Schema& axiom : task_.axioms) add_rules(symbol, axiom, false);
    }
  }

 private:
  using Role = Symbol::Role;

  Pattern as(Role role, const Pattern& atom, std::size_t column = 0) {
    const auto [entry, is_new] = symbols_.try_emplace({role, atom.relation, column});
    if (is_new) {
      entry->second =
          program_.symbols.add({role, atom.relation, role == Role::column ? 1 : atom.terms.size(),
                                role == Role::wanted || task_.relations[atom.relation].is_static, column});
    }
    return {entry->second, role == Role::column ? std::vector{atom.terms[column]} : atom.terms};
  }

  void add_atom(const Pattern& atom, Rule& rule) {
    const bool is_split = coarseness_.is_split[atom.relation];
    const bool is_wanted = is_split && rule.schema->source == nullptr && atom.variables == 0;
    if (is_wanted) program_.wanted.push_back(as(Role::wanted, atom));
    if (is_wanted || !is_split) return rule.body.push_back(as(Role::fact, atom));
    for (std::size_t i = 0; i < atom.terms.size(); ++i) rule.body.push_back(as(Role::column, atom, i));
  }

  void add_comparison(const Test& test, Rule& rule) {
    const auto [entry, is_new] = comparisons_.try_emplace(&test);
    for (const bool up : {true, false}) {
      const pddl::Comparison half = up ? pddl::Comparison::greater_equal : pddl::Comparison::less_equal;
      const bool is_equality = test.comparison == pddl::Comparison::equal;
      if (!is_new || (!is_equality && pddl::closure(test.comparison) != half)) continue;
      Test& kept = program_.tests.emplace_back(test);
      if (is_equality) kept.comparison = half;
      Lack lack{&kept, {}};
      const auto add = [&](const Pattern& fluent, bool rises) {
        lack.remedies.push_back(as(rises ? Role::raised : Role::lowered, fluent));
      };
      for_each_lever(tables_, test.sides[0], up, add);
      for_each_lever(tables_, test.sides[1], !up, add);
      entry->second.push_back(std::move(lack));
    }
    rule.lacks.insert(rule.lacks.end(), entry->second.begin(), entry->second.end());
  }

  void add_disjunction(const Test& test, Rule& rule) {
    constexpr double kMostTuples = 100'000;
    std::vector<Term> terms;
    double tuples = 1;
    for (VariableSet left = test.variables; left != 0; left &= left - 1) {
      terms.push_back({Term::Kind::variable, first_of(left)});
      tuples *= static_cast<double>((*rule.ranges)[first_of(left)].count());
    }
    if (tuples > kMostTuples) return;
    const auto [entry, is_new] = disjunctions_.try_emplace(&test);
    if (is_new) entry->second = program_.symbols.add({.arity = terms.size()});
    const Pattern head(entry->second, terms);
    rule.body.push_back(head);
    if (!is_new) return;
    for (const Query& option : test.options) {
      Rule way{head, rule.schema, rule.ranges};
      add_query(option, way);
      program_.rules.push_back(std::move(way));
    }
  }

  /// What it leaves out, such as a `forall`, is taken to hold.
  void add_query(const Query& query, Rule& rule) {
    for (const Pattern& atom : query.atoms) add_atom(atom, rule);
    for (const Test& test : query.tests) {
      const bool is_any = test.kind == Test::Kind::any && test.expected;
      if (is_any && test.options.size() == 1) {
        add_query(test.options.front(), rule);
      } else if (test.is_static) {
        rule.tests.push_back(&test);
      } else if (is_any) {
        add_disjunction(test, rule);
      } else if (test.kind == Test::Kind::comparison && test.expected) {
        add_comparison(test, rule);
      } else if (test.kind == Test::Kind::fact && !task_.relations[test.atom.relation].is_derived) {
        rule.lacks.push_back({&test, {as(Role::removed, test.atom)}});
      }
    }
  }

  void add_rule(RelationId id, const Pattern& target, const Effect& effect, Rule rule) {
    const Symbol symbol = program_.symbols[id];
    rule.head = as(symbol.role, target, symbol.column);
    add_query(rule.schema->precondition, rule);
    add_query(effect.condition, rule);
    if (symbol.role == Role::removed) rule.body.push_back(as(Role::now, target));
    if (symbol.role == Role::fact && coarseness_.is_split[symbol.relation])
      rule.body.push_back(as(Role::wanted, target));
    if (std::ranges::count(rule.body, rule.head) == 0) program_.rules.push_back(std::move(rule));
  }

  void add_rules(RelationId id, const Schema& schema, bool is_step) {
    const auto ranges = program_.ranges.find(&schema);
    if (ranges == program_.ranges.end()) return;
    const Rule blank{{}, &schema, &ranges->second, is_step};
    const Role role = program_.symbols[id].role;
    const RelationId relation = program_.symbols[id].relation;
    schema.for_each_effect([&](const Effect& effect) {
      for (const Pattern& atom : role == Role::removed ? effect.removes : effect.adds) {
        if (atom.relation == relation) add_rule(id, atom, effect, blank);
      }
      for (const Update& update : effect.updates) {
        if (update.target.relation != relation) continue;
        const double stride = stride_of(tables_, update, role == Role::raised);
        program_.symbols[id].stride = std::max(program_.symbols[id].stride, stride);
        if (stride > 0) add_rule(id, update.target, effect, blank);
      }
    });
  }

  const Tables& tables_;
  const Task& task_;
  const Coarseness& coarseness_;
  Program& program_;
  std::map<std::tuple<Role, RelationId, std::size_t>, RelationId> symbols_;
  std::map<const Test*, RelationId> disjunctions_;
  std::map<const Test*, std::vector<Lack>> comparisons_;
};

}  // namespace

Program::Program(const Tables& tables, const Coarseness& coarseness)
    : ranges(find_relevant_ranges(tables.task)) {
  RuleWriter(tables, coarseness, *this).run();
  split_rules(*this, tables, coarseness.most_columns);
}

}  // namespace skua::lifted
