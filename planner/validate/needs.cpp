#include "planner/validate/needs.h"

#include <algorithm>
#include <array>

#include "planner/pddl/traversal.h"
#include "planner/validate/lifted.h"

namespace skua::validation {
namespace {

Number operation_of(pddl::Operation operation, Number left, Number right) {
  return {.kind = Number::Kind::operation,
          .operation = operation,
          .operands = {std::move(left), std::move(right)}};
}

/// Puts in the place of each fluent what the change makes of it.
void substitute(Number& number, const Change& change) {
  constexpr std::array kOperations = {pddl::Operation::add, pddl::Operation::add, pddl::Operation::subtract,
                                      pddl::Operation::multiply, pddl::Operation::divide};
  for (Number& operand : number.operands) substitute(operand, change);
  if (number.kind != Number::Kind::fluent) return;
  const FluentSlot fluent = number.fluent;
  for (const auto& [target, update, value] : change.numeric) {
    if (target != fluent) continue;
    number = update == pddl::Update::assign ? value : operation_of(kOperations[index(update)], number, value);
  }
}

/// With `is_at_once` the test follows straight on the change. Otherwise others may act in between, which
/// commutes only with a step up or down.
void regress(Test& test, const Change& change, bool is_at_once) {
  if (test.kind == Test::Kind::at_start) return;
  for (Test& child : test.children) regress(child, change, is_at_once);
  if (!test.children.empty() || !writes(change, test)) return;
  const std::vector<FluentSlot> read = fluents_of(test);
  const bool is_unknown =
      test.source != nullptr ||
      std::ranges::any_of(change.conditional, [&](const Change& part) { return writes(part, test); }) ||
      std::ranges::any_of(change.numeric, [&](const NumericChange& each) {
        return !is_at_once && !pddl::is_additive(each.update) && std::ranges::count(read, each.target) > 0;
      });
  if (is_unknown || (test.kind == Test::Kind::fact && makes(change, test.fact, test.positive))) test = {};
  for (Number& side : test.sides) substitute(side, change);
}

/// Only an event could put a fact back in the same instant.
bool undoes_for_sure(const World& world, const Change& change, const Test& test) {
  if (test.kind != Test::Kind::fact || !makes(change, test.fact, !test.positive) ||
      std::ranges::any_of(change.conditional, [&](const Change& part) { return writes(part, test); }))
    return false;
  const pddl::PredicateId predicate = world.atom(test.fact).symbol;
  const pddl::Effect::Kind kind = test.positive ? pddl::Effect::Kind::add : pddl::Effect::Kind::remove;
  bool is_restored = false;
  for (const pddl::Operator& event : world.task().domain.events) {
    pddl::for_each_part(event.effect, [&](const pddl::Effect& effect) {
      is_restored |= effect.kind == kind && effect.atom.symbol == predicate;
    });
  }
  return !is_restored;
}

/// What the flow has done after this long. An amount that is not known is put under a condition.
Change flowed_for(const World& world, const Change& flow, double duration, bool is_exact) {
  Change total;
  total.conditional = flow.conditional;
  for (const auto& [target, update, rate] : flow.numeric) {
    Change& part = is_exact && is_fixed(world, rate) ? total : total.conditional.emplace_back();
    part.numeric.push_back(
        {target, update, operation_of(pddl::Operation::multiply, rate, {.value = duration})});
  }
  return total;
}

}  // namespace

bool makes(const Change& change, FactSlot fact, bool truth) {
  const bool adds = std::ranges::count(change.adds, fact) > 0;
  return truth ? adds : !adds && std::ranges::count(change.removes, fact) > 0;
}

bool is_fixed(const World& world, const Number& number, std::optional<FluentSlot> except) {
  if (number.kind == Number::Kind::fluent) return number.fluent == except || world.is_static(number.fluent);
  return std::ranges::all_of(number.operands,
                             [&](const Number& each) { return is_fixed(world, each, except); });
}

bool is_fixed(const World& world, const Test& test, std::optional<FluentSlot> except) {
  const auto is_fixed_part = [&](const auto& part) { return is_fixed(world, part, except); };
  return (test.kind != Test::Kind::fact || world.is_static(test.fact)) &&
         std::ranges::all_of(test.sides, is_fixed_part) && std::ranges::all_of(test.children, is_fixed_part);
}

void append_needs(const Test& test, When when, const void* origin, std::vector<Need>& needs) {
  if (test.kind != Test::Kind::all && test.kind != Test::Kind::at_start && test.kind != Test::Kind::over_all)
    return needs.push_back({test, when, origin});
  for (const Test& child : test.children)
    append_needs(child, test.kind == Test::Kind::at_start ? When::start : when, origin, needs);
}

DurationRange append_duration_needs(World& world, const pddl::DurativeAction& action,
                                    const World::Context& context, std::vector<Need>& needs) {
  DurationRange range;
  std::vector<std::pair<const pddl::DurationBound*, Number>> bounds;
  for (const pddl::DurationBound& bound : action.duration) {
    if (!bound.lookups.empty() || reads_control({.sides = {bound.value}})) continue;
    const Number value = world.number(bound.value, context);
    if (!is_fixed(world, value)) continue;
    needs.push_back({{.kind = Test::Kind::has_value, .sides = {value}}, When::start, &bound});
    if (bound.comparison >= pddl::Comparison::equal)
      range.shortest = std::fmax(range.shortest, value.in(world.initial_values));
    range.is_exact |= bound.comparison == pddl::Comparison::equal;
    bounds.emplace_back(&bound, value);
  }
  for (const auto& [upper, most] : bounds) {
    for (const auto& [lower, least] : bounds) {
      if (upper == lower || upper->comparison > pddl::Comparison::equal ||
          lower->comparison < pddl::Comparison::equal)
        continue;
      needs.push_back({{.kind = Test::Kind::comparison,
                        .comparison = pddl::Comparison::less_equal,
                        .sides = {least, most}},
                       When::start,
                       upper});
    }
  }
  return range;
}

void append_value_needs(const World& world, const Change& change, std::vector<Need>& needs) {
  for (const NumericChange& update : change.numeric) {
    if (is_fixed(world, update.value) && std::isnan(update.value.in(world.initial_values)))
      needs.push_back({{.kind = Test::Kind::has_value, .sides = {update.value}}});
  }
}

std::vector<Test> limits_of(const World& world) {
  constexpr std::size_t kMostLimits = 200;
  std::vector<Need> conjuncts;
  for (const Rule& constraint : world.constraints)
    append_needs(constraint.condition, When::throughout, nullptr, conjuncts);
  for (const Promise& promise : world.promises) {
    for (const Promise::Part& part : promise.parts) {
      if (!promise.preference && part.source->modality == pddl::Modality::always)
        append_needs(part.tests.front(), When::throughout, nullptr, conjuncts);
    }
  }
  std::vector<Test> limits;
  if (conjuncts.size() > kMostLimits) return limits;
  for (Need& conjunct : conjuncts) limits.push_back(std::move(conjunct.test));
  return limits;
}

void append_limit_needs(const World& world, const std::vector<Test>& limits, const Change& start,
                        const Change& end, std::vector<Need>& needs) {
  for (const Test& limit : limits) {
    if (undoes_for_sure(world, start, limit) || undoes_for_sure(world, end, limit)) {
      needs.push_back({limit, When::start, nullptr, Need::Clash::constraint});
    } else if (writes(start, limit)) {
      regress(needs.emplace_back(Need{limit}).test, start, true);
    }
  }
}

Test later_than(Test test, const Change& change) {
  regress(test, change, false);
  return test;
}

void regress_to_start(const World& world, const Judge& judge, const Change& start, const Change& flow,
                      DurationRange range, std::vector<Need>& needs) {
  std::vector<Need> regressed;
  for (Need& need : needs) {
    if (need.when == When::end) {
      need.test =
          later_than(later_than(need.test, flowed_for(world, flow, range.shortest, range.is_exact)), start);
    } else if (need.when == When::throughout && undoes_for_sure(world, start, need.test)) {
      need.clash = Need::Clash::own_start;
    } else if (need.when == When::throughout) {
      if (range.shortest > 0 && writes(flow, need.test)) {
        const Test at_last = later_than(need.test, flowed_for(world, flow, range.shortest, true));
        regressed.push_back({later_than(at_last, start), When::throughout, need.origin});
      }
      regress(need.test, start, true);
    }
    regressed.push_back(std::move(need));
  }
  // An invariant need not hold at the two ends, so a flow may set out from its boundary or arrive there.
  std::erase_if(regressed, [&](const Need& need) {
    const auto flows = [&](FluentSlot fluent) { return world.flows(fluent); };
    return need.when == When::throughout && !need.test.sides.empty() && !judge.holds(need.test) &&
           judge.with_boundaries().holds(need.test) && std::ranges::any_of(fluents_of(need.test), flows);
  });
  needs = std::move(regressed);
}

}  // namespace skua::validation
