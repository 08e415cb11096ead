#pragma once

#include <algorithm>
#include <vector>

#include "planner/dynamics/code.h"

namespace skua::dynamics {

/// One thread's register file, which holds the current state and runs code on it.
class Machine {
 public:
  Machine(const Code& code, const StateLayout& layout)
      : code_(&code), words_(layout.words), registers_(code.blank_registers) {}

  void load(const Word* state) { std::copy_n(state, words_, registers_.data()); }
  void store(Word* state) const { std::copy_n(registers_.data(), words_, state); }
  Word* words() { return registers_.data(); }
  const Word* words() const { return registers_.data(); }
  const Code& code() const { return *code_; }

  double operator[](Register place) const { return as_number(registers_[index(place)]); }
  void set(Register place, double value) { registers_[index(place)] = as_word(value); }

  bool holds(ground::FactId fact) const {
    return (registers_[index(fact) / kWordBits] >> (index(fact) % kWordBits) & 1) != 0;
  }
  void set(ground::FactId fact, bool value) {
    const Word bit = Word{1} << (index(fact) % kWordBits);
    Word& word = registers_[index(fact) / kWordBits];
    word = value ? word | bit : word & ~bit;
  }

  void run(Program program) {
    for (const Instruction& step : program.in(code_->instructions)) {
      set(step.result, pddl::apply(step.operation, (*this)[step.left], (*this)[step.right]));
    }
  }

  double evaluate(const Term& term) {
    run(term.program);
    return (*this)[term.result];
  }

  bool holds(const Range& range) {
    const double value = evaluate(range.term);
    return value >= range.low && value <= range.high;
  }

  bool facts_allow(const Guard& guard) const {
    for (const FactTest& test : guard.facts.in(code_->fact_tests)) {
      if ((registers_[test.word] & test.mask) != test.wanted) return false;
    }
    return true;
  }

  bool holds(const Guard& guard) {
    if (!facts_allow(guard)) return false;
    for (const Range& range : guard.ranges.in(code_->ranges)) {
      if (!holds(range)) return false;
    }
    return guard.disjunctions.count == 0 || disjunctions_hold(guard);
  }

  /// For any part of a compiled guard.
  bool holds(ConditionId id);
  /// As `holds`, but a strict comparison also holds on its boundary.
  bool closure_holds(ConditionId id);

 private:
  bool disjunctions_hold(const Guard& guard);

  const Code* code_;
  std::size_t words_;
  std::vector<Word> registers_;
};

/// The truth of a condition, given that of its leaves.
template <class LeafHolds>
bool evaluate_condition(const ground::Formulas& formulas, ConditionId id, const LeafHolds& leaf_holds) {
  const ground::Condition& condition = formulas[id];
  const bool needs_all = condition.kind == ground::Condition::Kind::all;
  if (!needs_all && condition.kind != ground::Condition::Kind::any) return leaf_holds(id, condition);
  for (const ConditionId child : condition.children) {
    if (evaluate_condition(formulas, child, leaf_holds) != needs_all) return !needs_all;
  }
  return needs_all;
}

}  // namespace skua::dynamics
