#include "planner/refute/box.h"

namespace skua::refute {
namespace {

/// Working backwards through an operation rounds otherwise than working forwards.
Interval loosened(Interval values) {
  constexpr double kRounding = 1e-14;
  return {values.low - kRounding * std::abs(values.low), values.high + kRounding * std::abs(values.high)};
}

}  // namespace

Interval Box::operator[](FluentId fluent) const {
  effort_->spend(2 + narrowed_.size() / 8);
  const auto known = std::ranges::find(narrowed_, fluent, &std::pair<FluentId, Interval>::first);
  if (known != narrowed_.end()) return known->second;
  return states_ == States::settled ? reach_->values[fluent].intersection(reach_->limits[fluent])
                                    : reach_->values[fluent];
}

Interval Box::value_of(ExpressionId id) const {
  return enclose(task_->formulas(), id, [&](FluentId fluent) { return (*this)[fluent]; });
}

bool Box::narrow(FluentId fluent, Interval values) {
  values = values.intersection((*this)[fluent]);
  const auto known = std::ranges::find(narrowed_, fluent, &std::pair<FluentId, Interval>::first);
  (known != narrowed_.end() ? known->second : narrowed_.emplace_back(fluent, values).second) = values;
  return !values.empty();
}

bool Box::narrow(ExpressionId id, Interval allowed) {
  using pddl::Operation;
  const ground::Expression& term = task_->formulas()[id];
  if (term.kind == ground::Expression::Kind::fluent) return narrow(term.fluent, allowed);
  if (term.kind == ground::Expression::Kind::constant) return true;
  const Interval left = value_of(term.left);
  const Interval right = value_of(term.right);
  switch (term.operation) {
    case Operation::add:
      return narrow(term.left, loosened(allowed - right)) && narrow(term.right, loosened(allowed - left));
    case Operation::subtract:
      return narrow(term.left, loosened(allowed + right)) && narrow(term.right, loosened(left - allowed));
    case Operation::negate:
      return narrow(term.left, -allowed);
    case Operation::multiply:
      return (right.contains(0) || narrow(term.left, loosened(allowed / right))) &&
             (left.contains(0) || narrow(term.right, loosened(allowed / left)));
    case Operation::divide:
      return narrow(term.left, loosened(allowed * right));
    default:
      return true;
  }
}

bool Box::narrow_to_any(const std::vector<ConditionId>& choices) {
  std::optional<ConditionId> only;
  for (const ConditionId choice : choices) {
    if (!allows(choice)) continue;
    if (only) return true;
    only = choice;
  }
  return only && narrow(*only);
}

bool Box::narrow(ConditionId id) {
  using Kind = ground::Condition::Kind;
  effort_->spend(2);
  const ground::Condition& condition = task_->formulas()[id];
  switch (condition.kind) {
    case Kind::literal:
      return reach_->literals[literal_of(condition.fact, condition.positive)];
    case Kind::defined:
      return !condition.positive || !value_of(condition.term).empty();
    case Kind::comparison: {
      const Interval allowed = task_->allowed_by(condition);
      return !value_of(condition.term).intersection(allowed).empty() && narrow(condition.term, allowed);
    }
    case Kind::any:
      return narrow_to_any(condition.children);
    case Kind::all:
      break;
  }
  return std::ranges::all_of(condition.children, [&](ConditionId child) { return narrow(child); });
}

void Box::forget_state() {
  std::erase_if(narrowed_, [&](const auto& each) { return !task_->is_choice(each.first); });
  if ((*this)[task_->whole.pairs.duration].low <= kBlur) states_ = States::all;
}

}  // namespace skua::refute
