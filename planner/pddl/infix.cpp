#include "planner/pddl/infix.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

namespace skua::pddl {
namespace {

struct InfixOperator {
  std::string_view written;
  std::string_view in_pddl;  ///< A format for its two operands.
};

constexpr auto kInfixOperators = std::to_array<InfixOperator>({
    {"<", "(< {} {})"},         {"<=", "(<= {} {})"},       {"=", "(= {} {})"},        {"==", "(= {} {})"},
    {">=", "(>= {} {})"},       {">", "(> {} {})"},         {"!=", "(not (= {} {}))"}, {"+", "(+ {} {})"},
    {"-", "(- {} {})"},         {"*", "(* {} {})"},         {"/", "(/ {} {})"},        {"^", "(^ {} {})"},
    {"+=", "(increase {} {})"}, {"-=", "(decrease {} {})"}, {":=", "(assign {} {})"},  {"&&", "(and {} {})"},
    {"||", "(or {} {})"},       {"and", "(and {} {})"},     {"or", "(or {} {})"},
});

const InfixOperator* infix_operator_of(const Syntax& word) {
  if (word.text.size() > 3) return nullptr;
  const auto* found = std::ranges::find(kInfixOperators, word.text, &InfixOperator::written);
  return found == kInfixOperators.end() ? nullptr : found;
}

/// Several items are put in parentheses, as `level ?t` needs.
std::string as_one_operand(std::span<const Syntax> items, bool is_list = false) {
  std::string text;
  for (const Syntax& item : items)
    text += (text.empty() ? "" : " ") + (item.is_list() ? as_one_operand(item.items, true) : item.text);
  return is_list || items.size() > 1 ? '(' + text + ')' : text;
}

}  // namespace

void refuse_infix(Scope& scope, const Syntax& form) {
  const std::span<const Syntax> items = form.items;
  // An object may be called "and", but not after a formula.
  const auto is_operator = [&](const Syntax& word) {
    return infix_operator_of(word) != nullptr &&
           (items.front().is_list() || (word.text != "and" && word.text != "or"));
  };
  const std::span<const Syntax> tail = form.tail();
  const auto found = std::ranges::find_if(tail, is_operator);
  if (found == tail.end()) return;
  const std::span<const Syntax> left = items.first(1 + static_cast<std::size_t>(found - tail.begin()));
  const std::span<const Syntax> right = items.subspan(left.size() + 1);
  if (found->text == "-" && !right.empty() && scope.types.find(right.front().text)) {
    scope.fail(*found,
               "a type belongs only in a list of variables, such as :parameters (?x - type) or "
               "(forall (?x - type) ...)");
  }
  const auto is_operand = [&](std::span<const Syntax> side) {
    return !side.empty() && std::ranges::none_of(side, is_operator) &&
           (side.size() == 1 || scope.functions.find(side.front().text));
  };
  const bool is_plain = is_operand(left) && is_operand(right) && form.head() != "and" && form.head() != "or";
  const std::string mended =
      fmt::format(fmt::runtime(infix_operator_of(*found)->in_pddl), is_plain ? as_one_operand(left) : "A",
                  is_plain ? as_one_operand(right) : "B");
  scope.fail(*found, fmt::format("'{}' stands between its operands (infix), but in PDDL the operator comes "
                                 "first: write {}",
                                 found->text, mended));
}

}  // namespace skua::pddl
