#pragma once

// Pairs of literals that hold together in no state of any plan. They are found by h^2, forwards from the
// start and backwards from the goal in turn (Alcazar and Torralba, 2015).

#include "planner/optimal/step_task.h"

namespace skua::optimal {

/// A symmetric relation. A literal that is not related to itself never holds.
class LiteralPairs {
 public:
  using Row = std::vector<dynamics::Word>;

  LiteralPairs() = default;
  explicit LiteralPairs(std::size_t literals)
      : rows_(literals, Row((literals + dynamics::kWordBits - 1) / dynamics::kWordBits)) {}

  static bool has(const Row& row, Literal literal) {
    return (row[index(literal) / dynamics::kWordBits] & bit_of(literal)) != 0;
  }
  static void add(Row& row, Literal literal) { row[index(literal) / dynamics::kWordBits] |= bit_of(literal); }
  static void remove(Row& row, Literal literal) {
    row[index(literal) / dynamics::kWordBits] &= ~bit_of(literal);
  }

  bool empty() const { return rows_.empty(); }
  const Row& operator[](Literal literal) const { return rows_[literal]; }
  Row& operator[](Literal literal) { return rows_[literal]; }
  bool operator==(const LiteralPairs&) const = default;

 private:
  static dynamics::Word bit_of(Literal literal) {
    return dynamics::Word{1} << (index(literal) % dynamics::kWordBits);
  }

  IdVector<Literal, Row> rows_;
};

class Mutexes {
 public:
  /// It knows none.
  Mutexes() = default;
  /// Also marks the steps that it proves useless. After about `most_work` it settles for what it has.
  Mutexes(StepTask& task, Work most_work, const Budget& budget, Work& work);

  /// Neither literal may be derived.
  bool exclude(Literal one, Literal other) const {
    return possible_.empty() ? one == negation_of(other) : !LiteralPairs::has(possible_[one], other);
  }
  /// Whether a reachable state has two facts after which the goal is out of reach.
  bool is_dead_end(StateView state, Work& work) const;

 private:
  void note_fatal_pairs(const StepTask& task, const LiteralPairs& reachable);

  LiteralPairs possible_;
  /// A fact, and those that are fatal beside it, packed as in a state.
  std::vector<std::pair<FactId, std::vector<dynamics::Word>>> fatal_;
};

}  // namespace skua::optimal
