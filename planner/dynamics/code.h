#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "planner/dynamics/state.h"
#include "planner/ground/task.h"

namespace skua::dynamics {

using ground::ConditionId;
using ground::ExpressionId;

/// A place in the register file: the words of a state, then constants and intermediate results.
enum class Register : std::uint32_t {};

struct Instruction {
  pddl::Operation operation;
  Register result;
  Register left;
  Register right;
};

/// A run of items in one of the shared flat arrays.
template <class T>
struct Slice {
  std::uint32_t first = 0;
  std::uint32_t count = 0;

  std::span<const T> in(const std::vector<T>& items) const { return {items.data() + first, count}; }
};

template <class T, class Items>
Slice<T> append_slice(std::vector<T>& pool, const Items& items) {
  const Slice<T> slice{static_cast<std::uint32_t>(pool.size()), static_cast<std::uint32_t>(items.size())};
  pool.insert(pool.end(), items.begin(), items.end());
  return slice;
}

using Program = Slice<Instruction>;

/// A program and where it leaves its value. The program is empty for a fluent or a constant.
struct Term {
  Program program;
  Register result{};
};

/// A comparison as a closed interval, with the tolerance built in. A missing value lies in no interval.
struct Range {
  Term term;
  double low = 0;
  double high = 0;
};

struct FactTest {
  std::uint32_t word = 0;
  Word mask = 0;
  Word wanted = 0;
};

/// A condition split for speed: masks first, then intervals, and last whatever disjunctions remain.
struct Guard {
  // One word of facts and one bound on a fluent settle most guards, so those are tested without leaving this
  // record.
  FactTest first_facts;
  bool has_bound = false;
  bool has_more = false;
  Register bounded{};
  double low = 0;
  double high = 0;
  Slice<FactTest> more_facts;
  Slice<Range> ranges;
  Slice<ConditionId> disjunctions;
  ConditionId source = ground::kTrue;
};

/// Functions other than arithmetic keep working series in the registers after their result.
inline constexpr std::size_t kHelperRegisters = 2;

/// Flat register code for the formulas of a ground task. A subexpression has one register wherever it occurs.
class Code {
 public:
  Code(const ground::Formulas& formulas, const StateLayout& layout);

  /// Computes each shared subexpression once.
  Program compile(const std::vector<ExpressionId>& roots);
  Term compile(ExpressionId root);
  Guard compile(ConditionId condition);

  Register register_of(ExpressionId id) const { return registers_[id]; }
  Register register_of(ground::FluentId fluent) const {
    return static_cast<Register>(first_fluent_ + index(fluent));
  }
  /// For a comparison or a test of definedness that is part of a compiled guard.
  const Range& range_of(ConditionId leaf) const { return leaf_ranges_[leaf]; }
  const ground::Formulas& formulas() const { return *formulas_; }

  /// The register file with its constants in place.
  std::vector<Word> blank_registers;
  std::vector<Instruction> instructions;
  std::vector<FactTest> fact_tests;
  std::vector<Range> ranges;
  std::vector<ConditionId> disjunctions;

 private:
  void emit(ExpressionId id);
  void compile_leaves(ConditionId condition);

  const ground::Formulas* formulas_;
  std::size_t first_fluent_;
  IdVector<ExpressionId, Register> registers_;
  IdVector<ExpressionId, std::optional<Term>> terms_;
  IdVector<ExpressionId, std::uint32_t> emitted_in_;
  std::uint32_t programs_ = 0;
  IdVector<ConditionId, Range> leaf_ranges_;
};

}  // namespace skua::dynamics
