#pragma once

#include <algorithm>
#include <vector>

#include "planner/dynamics/code.h"
#include "support/work.h"

namespace skua::dynamics {

/// One thread's register file, which holds the current state and runs code on it.
class Machine {
 public:
  Machine(const Code& code, const StateLayout& layout)
      : code_(&code), words_(layout.words), registers_(code.blank_registers) {}

  void load(const Word* state) { copy_state(state, words_, registers_.data()); }
  void store(Word* state) const { copy_state(registers_.data(), words_, state); }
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

  /// Most programs are empty. With the loop out of line, the tests around it stay in registers.
  void run(Program program) {
    if (program.count > 0) interpret(program);
  }

  void run(const Instruction& step) {
    set(step.result, pddl::apply(step.operation, (*this)[step.left], (*this)[step.right]));
  }

  double evaluate(const Term& term) {
    run(term.program);
    return (*this)[term.result];
  }

  bool holds(const Range& range) {
    const double value = evaluate(range.term);
    return value >= range.low && value <= range.high;
  }

  bool passes(const FactTest& test) const { return (registers_[test.word] & test.mask) == test.wanted; }

  bool facts_allow(const Guard& guard) const {
    return passes(guard.first_facts) && (guard.more_facts.count == 0 || more_facts_allow(guard));
  }

  bool holds(const Guard& guard) {
    if (!passes(guard.first_facts)) return false;
    if (guard.has_bound && !((*this)[guard.bounded] >= guard.low && (*this)[guard.bounded] <= guard.high))
      return false;
    return !guard.has_more || rest_holds(guard);
  }

  /// What the programs that it has run have taken.
  Work work() const { return instructions_run_ / 3; }

  /// For any part of a compiled guard.
  bool holds(ConditionId id);
  /// As `holds`, but a strict comparison also holds on its boundary.
  bool closure_holds(ConditionId id);

 private:
  void interpret(Program program);
  bool more_facts_allow(const Guard& guard) const;
  bool rest_holds(const Guard& guard);

  const Code* code_;
  std::size_t words_;
  std::vector<Word> registers_;
  std::size_t instructions_run_ = 0;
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
