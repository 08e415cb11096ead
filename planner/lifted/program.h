#pragma once

// The task without deletes, as a Datalog program: each effect is a rule whose body is the precondition. A
// negative or numeric condition holds if it does in the state, or once some effect has gone its way.

#include <deque>
#include <map>
#include <vector>

#include "planner/lifted/tables.h"

namespace skua::lifted {

/// A relation of the program. The patterns of its rules are numbered by these.
struct Symbol {
  enum class Role : std::uint8_t {
    fact,
    column,   ///< Some fact of the relation has this object at one place.
    removed,  ///< Of a fact that holds in the state.
    raised,
    lowered,
    now,     ///< It holds in the state.
    wanted,  ///< The goal names it.
    object,  ///< Holds for all.
    start,   ///< Holds in every state, but is not static.
    goal,
    inner,
  };
  Role role = Role::inner;
  RelationId relation{};  ///< Of the task.
  std::size_t arity = 0;
  bool is_static = false;
  std::size_t column = 0;
  double stride = 0;  ///< About how far one step raises or lowers the fluent.
};

/// A condition that is tested in the state, with the atoms of which one is needed if it fails.
struct Lack {
  const Test* test;
  std::vector<Pattern> remedies;
};

struct Rule {
  Pattern head;
  const Schema* schema = nullptr;
  const std::vector<Range>* ranges = nullptr;
  bool is_step = false;
  std::vector<Pattern> body{};
  std::vector<const Test*> tests{};
  std::vector<Lack> lacks{};
  const Test* remedied = nullptr;  ///< The second atom of the body makes up for this.
};

/// What a relaxation gives up to stay small. Each only adds to what can be reached.
struct Coarseness {
  /// These relations are replaced by their columns, except where the goal names a fact.
  IdVector<RelationId, bool> is_split;
  /// A join forgets variables to keep within this.
  std::size_t most_columns = SIZE_MAX;
};

struct Program {
  /// The tables must outlive it. Its rules have one or two atoms each, and no lacks.
  Program(const Tables& tables, const Coarseness& coarseness);
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  IdVector<RelationId, Symbol> symbols;
  std::vector<Rule> rules;
  std::vector<Pattern> wanted;
  std::vector<RelationId> goals;  ///< For each part.
  Pattern start;
  RelationId object{};
  std::map<const Schema*, std::vector<Range>> ranges;
  std::deque<Test> tests;  ///< Those that the task does not have.
};

/// Replaces the program's rules by joins of two atoms, which drop each variable as soon as they can.
void split_rules(Program& program, const Tables& tables, std::size_t most_columns);

}  // namespace skua::lifted
