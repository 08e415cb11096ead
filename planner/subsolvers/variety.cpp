#include "planner/subsolvers/variety.h"

#include <cmath>
#include <tuple>

namespace skua::solver {
namespace {

/// The repeats of an action stay in order of time.
std::vector<const pddl::PlanStep*> steps_by_action(const pddl::Plan& plan) {
  std::vector<const pddl::PlanStep*> steps;
  steps.reserve(plan.steps.size());
  for (const pddl::PlanStep& step : plan.steps) steps.push_back(&step);
  std::ranges::sort(steps, {},
                    [](const auto* step) { return std::tie(step->arguments, step->action, step->time); });
  return steps;
}

/// Given each step's time in two plans: whether two that are clearly apart in the first swap in the second.
bool has_swap(std::vector<std::pair<double, double>> times) {
  constexpr double kHair = 0.01;
  std::ranges::sort(times);
  const double hair = kHair * std::min(1.0, times.back().first - times.front().first);
  double latest = -HUGE_VAL;
  auto earlier = times.begin();
  for (const auto& [first, second] : times) {
    for (; earlier->first < first - hair; ++earlier) latest = std::max(latest, earlier->second);
    if (latest > second) return true;
  }
  return false;
}

}  // namespace

bool are_alike(const pddl::Plan& one, const pddl::Plan& other) {
  if (one.steps.size() != other.steps.size()) return false;
  if (std::ranges::equal(one.steps, other.steps, is_same_action)) return true;
  const std::vector<const pddl::PlanStep*> ones = steps_by_action(one);
  const std::vector<const pddl::PlanStep*> others = steps_by_action(other);
  std::vector<std::pair<double, double>> forth;
  std::vector<std::pair<double, double>> back;
  for (std::size_t i = 0; i < ones.size(); ++i) {
    if (!is_same_action(*ones[i], *others[i])) return false;
    forth.emplace_back(ones[i]->time, others[i]->time);
    back.emplace_back(others[i]->time, ones[i]->time);
  }
  return !has_swap(std::move(forth)) && !has_swap(std::move(back));
}

bool includes(const pddl::Plan& plan, const pddl::Plan& core) {
  auto wanted = core.steps.begin();
  for (const pddl::PlanStep& step : plan.steps) {
    if (wanted != core.steps.end() && is_same_action(step, *wanted)) ++wanted;
  }
  return wanted == core.steps.end();
}

}  // namespace skua::solver
