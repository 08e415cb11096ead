#include "planner/validate/explain.h"

#include <algorithm>

#include <fmt/format.h>

#include "planner/pddl/table_forms.h"
#include "planner/pddl/writer.h"
#include "support/ranges.h"
#include "support/text.h"

namespace skua::validation {
namespace {

constexpr std::size_t kMaxListed = 12;

}  // namespace

std::string list_values(const World& world, std::vector<FluentSlot> fluents, const Values& values) {
  sort_unique(fluents);
  // Of the helpers of a table, only one such as (price (clock)) means something to the user.
  std::erase_if(fluents, [&](FluentSlot fluent) {
    const std::string name = world.name(fluent);
    return pddl::is_table_helper(name) && !name.ends_with("))");
  });
  fluents.resize(std::min(fluents.size(), kMaxListed));
  std::string text;
  for (const FluentSlot fluent : fluents) {
    text += (text.empty() ? ", where " : ", ") + world.name(fluent);
    const double value = values[fluent];
    if (world.is_object_fluent(fluent)) {
      text += value == kNoObject
                  ? " is undefined"
                  : " = " + world.task().problem.objects[static_cast<pddl::ObjectId>(value)].name;
    } else {
      text += std::isnan(value) ? " has no value" : " = " + rounded_decimal(value);
    }
  }
  return text;
}

std::string list_inputs(const World& world, const NumericChange& rate, const Values& values) {
  std::vector<FluentSlot> fluents;
  collect_fluents(rate.value, fluents);
  std::erase(fluents, rate.target);
  return list_values(world, std::move(fluents), values);
}

std::string write(const World& world, const Number& number) {
  if (number.kind == Number::Kind::constant) return plain_decimal(number.value);
  if (number.kind == Number::Kind::fluent) return world.name(number.fluent);
  if (number.value > 0) {
    std::string use = world.name(number.fluent);
    return use.insert(use.size() - 1, ' ' + write(world, pddl::table_argument(number, number.value)));
  }
  std::string text = fmt::format("({}", pddl::name(number.operation));
  for (const Number& operand : number.operands) text += ' ' + write(world, operand);
  return text + ')';
}

std::string write(const World& world, const Test& test) {
  std::string text;
  if (test.source != nullptr) {
    text = pddl::Writer(world.task(), test.objects).write(*test.source);
  } else if (test.kind == Test::Kind::fact) {
    text = world.name(test.fact);
  } else if (test.kind == Test::Kind::same_object) {
    text = pddl::write_call(world.task(), "=", test.objects);
  } else if (test.kind == Test::Kind::comparison) {
    text = fmt::format("({} {} {})", pddl::name(test.comparison), write(world, test.sides[0]),
                       write(world, test.sides[1]));
  } else if (test.kind == Test::Kind::has_value) {
    text = fmt::format("(= {0} {0})", write(world, test.sides[0]));
  } else {
    text = test.kind == Test::Kind::any ? "(or" : "(and";
    for (std::size_t i = 0; i < std::min(test.children.size(), kMaxListed); ++i)
      text += ' ' + write(world, test.children[i]);
    return text + (test.children.size() > kMaxListed ? " ...)" : ")");
  }
  return test.positive ? text : fmt::format("(not {})", text);
}

const Test& blamed_part(const Test& test, const Judge& judge) {
  if (test.kind != Test::Kind::all || (test.source != nullptr && pddl::is_split_by_table(*test.source)))
    return test;
  const auto failed =
      std::ranges::find_if(test.children, [&](const Test& child) { return !judge.holds(child); });
  return failed == test.children.end() ? test : blamed_part(*failed, judge);
}

std::string explain(const World& world, const Test& test, const Judge& judge, const Values& shown) {
  const Test& part = blamed_part(test, judge);
  return write(world, part) + list_values(world, fluents_of(part), shown);
}

std::string explain(const World& world, const NumericChange& change, const Values& values) {
  if (world.is_object_fluent(change.target)) return world.name(change.target) + " is undefined";
  std::vector<FluentSlot> fluents{change.target};
  collect_fluents(change.value, fluents);
  return fmt::format("({} {} {}){}", pddl::name(change.update), world.name(change.target),
                     write(world, change.value), list_values(world, std::move(fluents), values));
}

}  // namespace skua::validation
