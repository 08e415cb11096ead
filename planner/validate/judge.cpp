#include "planner/validate/judge.h"

#include <algorithm>
#include <numeric>

namespace skua::validation {
namespace {

void fix_at_start(Test& test, const Judge& judge) {
  if (test.kind == Test::Kind::at_start)
    test = {.kind = judge.holds(test) ? Test::Kind::all : Test::Kind::any};
  for (Test& child : test.children) fix_at_start(child, judge);
}

}  // namespace

Judge Judge::just_after(Departure departure) const {
  Judge judge = *this;
  judge.departure_ = std::move(departure);
  return judge;
}

Judge Judge::with_boundaries() const {
  Judge judge = *this;
  judge.includes_boundaries_ = true;
  return judge;
}

Judge Judge::deriving(const std::vector<Derivation>& derivations) const {
  std::vector<std::size_t> all(derivations.size());
  std::iota(all.begin(), all.end(), 0);
  return deriving(derivations, all);
}

Judge Judge::deriving(const std::vector<Derivation>& derivations, std::span<const std::size_t> places) const {
  Judge judge = *this;
  if (places.empty()) return judge;
  Facts& derived = judge.derived_.emplace(facts());
  for (const std::size_t place : places) derived[derivations[place].head] = false;
  std::vector<const Derivation*> open;
  for (const std::size_t first : places) {
    for (open.assign(1, &derivations[first]); !open.empty();) {
      const Derivation& rule = *open.back();
      open.pop_back();
      if (derived[rule.head] || !judge.holds(rule.body)) continue;
      derived[rule.head] = true;
      for (const std::size_t reader : rule.readers) open.push_back(&derivations[reader]);
    }
  }
  return judge;
}

bool Judge::comparison_holds(const Test& test) const {
  const double left = test.sides[0].in(*values_);
  const double right = test.sides[1].in(*values_);
  const double difference = left - right;
  if (std::isnan(difference)) return false;
  const double tolerance = test.tolerance.between(left, right);
  if (includes_boundaries_ && std::abs(difference) <= tolerance) return true;
  // Most comparisons are far from their boundary, and asking costs more than this.
  const std::optional<int> way = departure_ && std::abs(difference) < 1 ? departure_(test) : std::nullopt;
  return (way ? pddl::satisfies(test.comparison, *way, 0)
              : pddl::satisfies(test.comparison, difference, tolerance)) == test.positive;
}

bool Judge::holds(const Test& test) const {
  const auto child_holds = [&](const Test& child) { return holds(child); };
  switch (test.kind) {
    case Test::Kind::at_start:
    case Test::Kind::over_all:
    case Test::Kind::all:
      return std::ranges::all_of(test.children, child_holds);
    case Test::Kind::any:
      return std::ranges::any_of(test.children, child_holds);
    case Test::Kind::fact:
      return facts()[test.fact] == test.positive;
    case Test::Kind::same_object:
      return (test.objects[0] == test.objects[1]) == test.positive;
    case Test::Kind::has_value:
      return std::isnan(test.sides.front().in(*values_)) != test.positive;
    case Test::Kind::comparison:
      return comparison_holds(test);
  }
  return false;
}

const NumericChange* find_undefined(const Change& change, const Judge& judge) {
  const NumericChange* found = nullptr;
  for_each_applying(change, judge, [&](const Change& part) {
    for (const NumericChange& numeric : part.numeric) {
      const double result =
          pddl::apply(numeric.update, judge.values()[numeric.target], numeric.value.in(judge.values()));
      if (found == nullptr && !std::isfinite(result)) found = &numeric;
    }
  });
  return found;
}

void fix_at_start(Change& change, const Judge& judge) {
  fix_at_start(change.condition, judge);
  for (Change& part : change.conditional) fix_at_start(part, judge);
}

void collect_fluents(const Number& number, std::vector<FluentSlot>& fluents) {
  if (number.kind == Number::Kind::fluent) fluents.push_back(number.fluent);
  for (const Number& operand : number.operands) collect_fluents(operand, fluents);
}

std::vector<FluentSlot> fluents_of(const Test& test) {
  std::vector<FluentSlot> fluents;
  test.for_each_leaf([&](const Test& leaf) {
    for (const Number& side : leaf.sides) collect_fluents(side, fluents);
  });
  return fluents;
}

bool writes(const Change& change, const Test& test) {
  const auto is_written = [&]<class Slot>(Slot slot) {
    if constexpr (std::is_same_v<Slot, FactSlot>) {
      return std::ranges::count(change.adds, slot) + std::ranges::count(change.removes, slot) > 0;
    } else {
      return std::ranges::count(change.numeric, slot, &NumericChange::target) > 0;
    }
  };
  return reads_any(test, is_written) ||
         std::ranges::any_of(change.conditional, [&](const Change& part) { return writes(part, test); });
}

}  // namespace skua::validation
