#include "planner/subsolvers/variety.h"

#include <set>

#include "tests/catch.h"
#include "tests/helpers.h"

using namespace skua;
using namespace skua::testing;

namespace {

pddl::Plan plan_with(std::initializer_list<std::pair<double, const char*>> steps) {
  pddl::Plan plan;
  for (const auto& [time, action] : steps) plan.steps.push_back({time, action, {}, std::nullopt});
  return plan;
}

/// The actions of each plan in their order.
std::multiset<std::string> outlines_of(const pddl::Task& task, std::size_t plans) {
  const solver::Result result =
      result_of(task, {.aim = solver::Aim::first, .plans = plans, .parameters = {.more_plans_s = 0.02}});
  std::vector<solver::Solution> all = result.alternatives;
  all.push_back(result);
  std::multiset<std::string> outlines;
  for (const solver::Solution& each : all) {
    std::string outline;
    for (const pddl::PlanStep& step : each.plan.steps) outline += pddl::write_step(task, step);
    outlines.insert(outline);
  }
  return outlines;
}

}  // namespace

TEST_CASE("Plans are alike unless their actions or their order differ", "[solver]") {
  const pddl::Plan plan = plan_with({{0, "a"}, {0.001, "b"}, {5, "c"}});
  CHECK(solver::are_alike(plan, plan_with({{1, "a"}, {3, "b"}, {9, "c"}})));
  CHECK(solver::are_alike(plan, plan_with({{0, "b"}, {0.001, "a"}, {5, "c"}})));
  CHECK_FALSE(solver::are_alike(plan, plan_with({{0, "b"}, {2, "a"}, {5, "c"}})));
  CHECK_FALSE(solver::are_alike(plan, plan_with({{0, "a"}, {5, "c"}, {5.001, "b"}})));
  CHECK_FALSE(solver::are_alike(plan, plan_with({{0, "a"}, {0.001, "b"}, {5, "d"}})));
}

TEST_CASE("Other plans use other means, and are never the same plan at other times", "[solver]") {
  const pddl::Task task = make_task(
      "(:constants gas coal wood) (:predicates (lit)) (:functions (heat))"
      "(:action light :parameters (?fuel) :precondition (not (lit)) :effect (lit))"
      "(:process burn :precondition (lit) :effect (increase (heat) #t))",
      "(:init (= (heat) 0)) (:goal (>= (heat) 3))");
  CHECK(outlines_of(task, 5) == std::multiset<std::string>{"(light gas)", "(light coal)", "(light wood)"});
}

TEST_CASE("Where every action is needed, other plans have other orders", "[solver]") {
  const pddl::Task task = make_task(
      "(:constants a b c) (:predicates (free) (waiting ?j) (done ?j))"
      "(:durative-action work :parameters (?j) :duration (= ?duration 2)"
      " :condition (at start (and (free) (waiting ?j)))"
      " :effect (and (at start (and (not (free)) (not (waiting ?j)))) (at end (and (free) (done ?j)))))",
      "(:init (free) (waiting a) (waiting b) (waiting c)) (:goal (forall (?j) (done ?j)))");
  const std::multiset<std::string> outlines = outlines_of(task, 6);
  CHECK(std::set(outlines.begin(), outlines.end()).size() == 6);
}
