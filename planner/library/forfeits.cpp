#include "planner/library/forfeits.h"

#include <algorithm>

namespace skua::library {
namespace {

using pddl::Condition;
using pddl::Effect;
using pddl::Expression;

constexpr std::string_view kFinishName = "give up the other wishes";

}  // namespace

pddl::Task with_forfeits(const Snapshot& snapshot, std::optional<double> most_forgone) {
  pddl::Task task = snapshot.task;
  const pddl::Atom finished{task.domain.predicates.add({"wishes counted", {}, {}}), {}};
  const pddl::Fluent forfeit{task.domain.functions.add({"worth forgone", {}, {}}), {}};
  const Condition is_open = pddl::literal(finished, false);
  for (auto* operators : {&task.domain.actions, &task.domain.events, &task.domain.processes}) {
    for (pddl::Operator& op : *operators) op.precondition = {.children = {op.precondition, is_open}};
  }
  for (pddl::DurativeAction& action : task.domain.durative_actions)
    action.at_end = {.children = {action.at_end, is_open}};

  pddl::Operator finish{{std::string(kFinishName), {}, {}}, is_open, {}};
  finish.effect.children.push_back({.kind = Effect::Kind::add, .atom = finished});
  const double least = std::ranges::min(snapshot.wishes, {}, &Wish::worth).worth;
  for (const auto& [atom, worth] : snapshot.wishes) {
    const Effect pay{.kind = Effect::Kind::update,
                     .update = pddl::Update::increase,
                     .target = forfeit,
                     .value = {.number = kWishWeight * worth / least}};
    finish.effect.children.push_back(
        {.kind = Effect::Kind::when, .children = {pay}, .condition = pddl::literal(atom, false)});
  }
  task.domain.actions.push_back(std::move(finish));
  task.problem.values.push_back({forfeit, 0});
  task.problem.goal.children.push_back(pddl::literal(finished));
  const Expression paid{.kind = Expression::Kind::fluent, .fluent = forfeit};
  if (most_forgone) {
    task.problem.goal.children.push_back(
        {.kind = Condition::Kind::comparison,
         .comparison = pddl::Comparison::less,
         .sides = {paid, {.number = kWishWeight * *most_forgone / least + 1}}});
  } else {
    task.problem.metric = {
        pddl::Metric::Direction::minimize,
        {.kind = Expression::Kind::operation, .operands = {paid, {.kind = Expression::Kind::total_time}}}};
  }
  return task;
}

void drop_forfeits(pddl::Plan& plan, const pddl::Task& task) {
  const auto finish = std::ranges::find(plan.steps, kFinishName, &pddl::PlanStep::action);
  plan.end_time = task.has_time() ? finish->time : finish->time - 1;
  plan.steps.erase(finish, plan.steps.end());
}

}  // namespace skua::library
