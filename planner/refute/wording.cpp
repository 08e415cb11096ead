#include "planner/refute/wording.h"

#include <fmt/ranges.h>

#include "planner/pddl/writer.h"
#include "support/text.h"

namespace skua::refute {
namespace {

/// Shared subexpressions could make a text of any length.
constexpr int kDeepestTerm = 6;

std::string term_text(const Task& task, ExpressionId id, int depth) {
  const ground::Expression& term = task.formulas()[id];
  if (term.kind == ground::Expression::Kind::constant) return rounded_decimal(term.value);
  if (term.kind == ground::Expression::Kind::fluent) {
    if (!task.is_choice(term.fluent)) return text_of(task, task.whole.task.fluents[term.fluent]);
    return term.fluent == task.whole.pairs.duration ? "?duration" : "?control";
  }
  if (depth == kDeepestTerm) return "...";
  return fmt::format("({} {}{})", name(term.operation), term_text(task, term.left, depth + 1),
                     is_unary(term.operation) ? "" : " " + term_text(task, term.right, depth + 1));
}

}  // namespace

std::string text_of(const Task& task, const ground::Instance& instance) {
  return pddl::write_call(task.lifted, instance.name, instance.arguments);
}

std::string text_of(const Task& task, ExpressionId id) {
  return term_text(task, id, 0);
}

std::optional<std::pair<ExpressionId, ExpressionId>> sides_of(const Task& task, ConditionId id) {
  const ground::Condition& condition = task.formulas()[id];
  if (condition.kind != ground::Condition::Kind::comparison || condition.bound != 0) return std::nullopt;
  const ground::Expression& term = task.formulas()[condition.term];
  if (term.kind != ground::Expression::Kind::operation || term.operation != pddl::Operation::subtract)
    return std::nullopt;
  return std::pair(term.left, term.right);
}

std::string text_of(const Task& task, ConditionId id) {
  using Kind = ground::Condition::Kind;
  constexpr std::size_t kMostParts = 4;
  const ground::Condition& condition = task.formulas()[id];
  if (const auto sides = sides_of(task, id))
    return fmt::format("({} {} {})", name(condition.comparison), text_of(task, sides->first),
                       text_of(task, sides->second));
  if (condition.kind == Kind::comparison)
    return fmt::format("({} {} {})", name(condition.comparison), text_of(task, condition.term),
                       rounded_decimal(condition.bound));
  if (condition.kind == Kind::defined)
    return fmt::format("{} value of {}", condition.positive ? "a" : "no", text_of(task, condition.term));
  if (condition.kind == Kind::literal) {
    const std::string fact = text_of(task, task.whole.task.facts[condition.fact]);
    return condition.positive ? fact : fmt::format("(not {})", fact);
  }
  std::string text = condition.kind == Kind::all ? "(and" : "(or";
  for (std::size_t i = 0; i < std::min(kMostParts, condition.children.size()); ++i)
    text += " " + text_of(task, condition.children[i]);
  return text + (condition.children.size() > kMostParts ? " ...)" : ")");
}

std::string tidy(double number) {
  constexpr double kNoise = 2e-5;
  const double round = std::round(number * 1000) / 1000;
  return std::abs(number - round) < kNoise ? rounded_decimal(round + 0.0) : fmt::format("{:.6g}", number);
}

std::string listed(std::span<const std::string> texts) {
  constexpr std::size_t kMostListed = 5;
  if (texts.size() < 2) return texts.empty() ? "" : texts.front();
  if (texts.size() > kMostListed)
    return fmt::format("{} and {} more", fmt::join(texts.first(kMostListed - 1), ", "),
                       texts.size() - kMostListed + 1);
  return fmt::format("{} and {}", fmt::join(texts.first(texts.size() - 1), ", "), texts.back());
}

}  // namespace skua::refute
