#include "planner/slack/margins.h"

#include <algorithm>
#include <map>

namespace skua::slack {
namespace {

/// Long numbers would make the task's tolerances finer.
double rounded_up_to_two_digits(double value) {
  const double scale = std::pow(10, 1 - std::floor(std::log10(value)));
  return std::ceil(value * scale) / scale;
}

}  // namespace

bool Margins::learn_from(const Survival& survival, double reach) {
  // By the comparison: the shift that these trials ask for.
  std::map<const pddl::Condition*, double> asked;
  for (const Breakage& breakage : survival.breakages) {
    const auto& boundary = breakage.example.causes.boundary;
    if (!boundary) continue;
    const double size = std::max(2.5 * boundary->shortfall, 2 * reach * boundary->speed);
    if (boundary->direction != 0 && std::isfinite(size) && size > std::abs(asked[boundary->comparison]))
      asked[boundary->comparison] = boundary->direction * size;
  }
  std::erase_if(asked, [](const auto& each) { return each.second == 0; });
  for (const auto& [comparison, shift] : asked) {
    auto known = std::ranges::find(margins_, *comparison, &Margin::comparison);
    if (known == margins_.end()) known = margins_.insert(known, {*comparison, 0});
    const double before = std::abs(known->shift);
    known->shift =
        std::copysign(rounded_up_to_two_digits(before + std::max(before / 2, std::abs(shift))), shift);
  }
  return !asked.empty();
}

bool Margins::narrow() {
  for (Margin& margin : margins_)
    margin.shift = std::copysign(rounded_up_to_two_digits(std::abs(margin.shift) / 3), margin.shift);
  return !margins_.empty();
}

void Margins::apply(pddl::Condition& condition) const {
  for (pddl::Condition& child : condition.children) apply(child);
  const auto margin = std::ranges::find(margins_, condition, &Margin::comparison);
  if (margin == margins_.end()) return;
  pddl::Expression& right = condition.sides.back();
  right = {.kind = pddl::Expression::Kind::operation, .operands = {right, {.number = margin->shift}}};
}

pddl::Task Margins::applied_to(pddl::Task task) const {
  for (auto* operators : {&task.domain.actions, &task.domain.events}) {
    for (pddl::Operator& op : *operators) apply(op.precondition);
  }
  for (pddl::DurativeAction& action : task.domain.durative_actions) {
    for (pddl::Condition* condition : {&action.at_start, &action.over_all, &action.at_end}) apply(*condition);
  }
  for (auto* constraints : {&task.domain.constraints, &task.problem.constraints}) {
    for (pddl::Constraint& constraint : *constraints) apply(constraint.condition);
  }
  apply(task.problem.goal);
  return task;
}

}  // namespace skua::slack
