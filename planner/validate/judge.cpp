#include "planner/validate/judge.h"

#include <algorithm>

namespace skua::validate {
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
  Judge judge = *this;
  if (derivations.empty()) return judge;
  Facts& derived = judge.derived_.emplace(facts());
  for (const Derivation& rule : derivations) derived[rule.head] = false;
  for (int stratum = 0; stratum <= derivations.back().stratum; ++stratum) {
    for (bool changed = true; changed;) {
      changed = false;
      for (const Derivation& rule : derivations) {
        if (rule.stratum != stratum || derived[rule.head] || !judge.holds(rule.body)) continue;
        derived[rule.head] = true;
        changed = true;
      }
    }
  }
  return judge;
}

bool Judge::comparison_holds(const Test& test) const {
  double difference = test.difference(*values_);
  if (std::isnan(difference)) return false;
  if (std::abs(difference) <= pddl::kTolerance) {
    if (includes_boundaries_) return true;
    if (departure_) difference = departure_(test);
  }
  return pddl::satisfies(test.comparison, difference) == test.positive;
}

bool Judge::holds(const Test& test) const {
  const auto child_holds = [&](const Test& child) { return holds(child); };
  switch (test.kind) {
    case Test::Kind::at_start:
    case Test::Kind::all:
      return std::ranges::all_of(test.children, child_holds);
    case Test::Kind::any:
      return std::ranges::any_of(test.children, child_holds);
    case Test::Kind::fact:
      return facts()[test.fact] == test.positive;
    case Test::Kind::same_object:
      return (test.objects[0] == test.objects[1]) == test.positive;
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

}  // namespace skua::validate
