#include "planner/dynamics/code.h"

#include <algorithm>

namespace skua::dynamics {
namespace {

using ground::Condition;
using ground::Expression;

Range interval_of(const Condition& leaf, Term term) {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  if (leaf.kind == Condition::Kind::defined) return {term, -kInfinity, kInfinity};
  const double below = leaf.bound - leaf.tolerance;
  const double above = leaf.bound + leaf.tolerance;
  switch (leaf.comparison) {
    case pddl::Comparison::less:
      return {term, -kInfinity, std::nextafter(below, -kInfinity)};
    case pddl::Comparison::less_equal:
      return {term, -kInfinity, above};
    case pddl::Comparison::greater_equal:
      return {term, below, kInfinity};
    case pddl::Comparison::greater:
      return {term, std::nextafter(above, kInfinity), kInfinity};
    case pddl::Comparison::equal:
      break;
  }
  return {term, below, above};
}

void merge(std::vector<FactTest>& tests, const Condition& literal) {
  const auto word = static_cast<std::uint32_t>(index(literal.fact) / kWordBits);
  const Word bit = Word{1} << (index(literal.fact) % kWordBits);
  auto test = std::ranges::find(tests, word, &FactTest::word);
  if (test == tests.end()) test = tests.insert(test, {word, 0, 0});
  test->mask |= bit;
  test->wanted |= literal.positive ? bit : 0;
}

void merge(std::vector<Range>& ranges, const Range& range) {
  // The two sides of a box are close together; looking further back would cost quadratic time.
  constexpr std::size_t kLookBack = 16;
  for (Range& earlier : std::span(ranges).last(std::min(ranges.size(), kLookBack))) {
    if (earlier.term.result != range.term.result) continue;
    earlier.low = std::max(earlier.low, range.low);
    earlier.high = std::min(earlier.high, range.high);
    return;
  }
  ranges.push_back(range);
}

}  // namespace

Code::Code(const ground::Formulas& formulas, const StateLayout& layout)
    : blank_registers(layout.words),
      formulas_(&formulas),
      first_fluent_(layout.fact_words),
      terms_(formulas.expression_count()),
      emitted_in_(formulas.expression_count()),
      leaf_ranges_(formulas.condition_count()) {
  for (const ExpressionId id : formulas.expression_ids()) {
    const Expression& expression = formulas[id];
    if (expression.kind == Expression::Kind::fluent) {
      registers_.add(register_of(expression.fluent));
      continue;
    }
    registers_.add(static_cast<Register>(blank_registers.size()));
    const bool needs_helpers =
        expression.kind == Expression::Kind::operation && expression.operation > pddl::Operation::divide;
    blank_registers.resize(blank_registers.size() + (needs_helpers ? 1 + kHelperRegisters : 1),
                           as_word(expression.value));
  }
}

void Code::emit(ExpressionId id) {
  const Expression& expression = (*formulas_)[id];
  if (expression.kind != Expression::Kind::operation || emitted_in_[id] == programs_) return;
  emitted_in_[id] = programs_;
  emit(expression.left);
  emit(expression.right);
  instructions.push_back(
      {expression.operation, registers_[id], registers_[expression.left], registers_[expression.right]});
}

Program Code::compile(const std::vector<ExpressionId>& roots) {
  ++programs_;
  const std::size_t first = instructions.size();
  for (const ExpressionId root : roots) emit(root);
  return {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(instructions.size() - first)};
}

Term Code::compile(ExpressionId root) {
  std::optional<Term>& term = terms_[root];
  if (!term) term = Term{compile(std::vector{root}), registers_[root]};
  return *term;
}

void Code::compile_leaves(ConditionId condition) {
  formulas_->for_each_leaf(condition, [&](ConditionId id, const Condition& leaf) {
    if (leaf.kind != Condition::Kind::literal) leaf_ranges_[id] = interval_of(leaf, compile(leaf.term));
  });
}

Guard Code::compile(ConditionId condition) {
  if (condition == ground::kTrue) return {FactTest{}, false, false, {}, 0, 0, {}, {}, {}, condition};
  compile_leaves(condition);
  std::vector<FactTest> tests;
  std::vector<Range> intervals;
  std::vector<ConditionId> rest;
  for (const ConditionId id : formulas_->conjuncts(condition)) {
    const Condition& part = (*formulas_)[id];
    if (part.kind == Condition::Kind::literal) {
      merge(tests, part);
    } else if (part.kind == Condition::Kind::any || !part.positive) {
      rest.push_back(id);
    } else {
      merge(intervals, leaf_ranges_[id]);
    }
  }
  if (intervals.size() > 1)
    std::ranges::stable_sort(intervals, {}, [](const Range& range) { return range.term.program.count; });
  if (tests.empty()) tests.emplace_back();
  const Range first = intervals.empty() ? Range{} : intervals.front();
  const bool has_bound = !intervals.empty() && first.term.program.count == 0;
  const bool has_more = tests.size() > 1 || intervals.size() > (has_bound ? 1 : 0) || !rest.empty();
  return {tests.front(),
          has_bound,
          has_more,
          first.term.result,
          first.low,
          first.high,
          append_slice(fact_tests, std::span(tests).subspan(1)),
          append_slice(ranges, intervals),
          append_slice(disjunctions, rest),
          condition};
}

}  // namespace skua::dynamics
