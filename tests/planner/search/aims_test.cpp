#include <fmt/format.h>

#include "planner/heuristics/registry.h"
#include "support/random.h"
#include "tests/catch.h"
#include "tests/helpers.h"

using namespace skua;
using namespace skua::testing;
using solver::Aim;
using solver::Algorithm;

namespace {

/// Three moves on a small board, with random sizes and costs.
pddl::Task board(std::uint64_t seed) {
  Random random(seed);
  std::string domain = "(:functions (x) (y) (cost))";
  for (int i = 0; i < 3; ++i) {
    const std::size_t dx = 1 + random.below(4);
    const std::size_t dy = random.below(3);
    domain += fmt::format(
        "(:action move{} :precondition (< (x) 30) :effect (and (increase (x) {}) (increase (y) {}) (increase "
        "(cost) {})))",
        i, dx, dy, 1 + random.below(9));
  }
  return make_task(domain,
                   "(:init (= (x) 0) (= (y) 0) (= (cost) 0)) (:goal (and (>= (x) 20) (>= (y) 6))) (:metric "
                   "minimize (cost))");
}

pddl::Task generator(int tanks, int hours) {
  std::string names;
  std::string full;
  for (int i = 0; i < tanks; ++i) {
    names += fmt::format(" t{}", i);
    full += fmt::format("(full t{})", i);
  }
  return make_task(fmt::format("(:predicates (full ?t) (ran)) (:functions (fuel)) (:durative-action run "
                               ":duration (= ?duration {}) :condition (over all (>= (fuel) 0))"
                               " :effect (and (decrease (fuel) #t) (at end (ran)))) (:action pour "
                               ":parameters (?t) :precondition (and (full ?t) (<= (fuel) 20))"
                               " :effect (and (not (full ?t)) (increase (fuel) {})))",
                               hours, hours / tanks),
                   fmt::format("(:objects {}) (:init (= (fuel) 5) {}) (:goal (ran))", names, full));
}

}  // namespace

TEST_CASE("Optimal and anytime search end with the cost that blind A* finds", "[search]") {
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    const pddl::Task task = board(seed);
    const solver::Result blind = result_of(task, {Algorithm::astar, heuristics::heuristic_named("blind")});
    std::vector<double> metrics;
    const auto note = [&](const solver::Solution& solution, const search::Statistics& /*statistics*/) {
      metrics.push_back(solution.metric.value_or(0));
    };
    const solver::Result anytime = result_of(task, {.aim = Aim::anytime, .on_plan = note});
    const solver::Result optimal = result_of(task, {.aim = Aim::optimal});
    CHECK(optimal.metric == blind.metric);
    CHECK(anytime.metric == blind.metric);
    CHECK(optimal.is_optimal == blind.metric.has_value());
    CHECK(std::ranges::adjacent_find(metrics, std::less<>()) == metrics.end());
  }
}

TEST_CASE("A metric that rewards is maximised, even past the goal", "[search]") {
  const pddl::Task task = make_task(
      "(:predicates (home)) (:functions (n) (gain)) (:action return :effect (home))"
      "(:action pick :precondition (< (n) 4) :effect (and (increase (n) 1) (increase (gain) 2)))",
      "(:init (= (n) 0) (= (gain) 0)) (:goal (home)) (:metric maximize (gain))");
  CHECK(result_of(task, {.aim = Aim::optimal}).metric == 8);
  CHECK(result_of(task).metric == 8);
}

TEST_CASE("Optimal search minimises the time", "[search]") {
  const solver::Result result =
      result_of(make_task("(:predicates (fast)) (:functions (x)) (:action shift :effect (fast)) (:process "
                          "roll :effect (increase (x) #t))"
                          "(:process boost :precondition (fast) :effect (increase (x) (* #t 3)))",
                          "(:init (= (x) 0)) (:goal (>= (x) 10))"),
                {.aim = Aim::optimal});
  CHECK(result.plan.end_time == 2.5);
  CHECK(result.is_optimal_at_step);
  CHECK_FALSE(result.is_optimal);
}

TEST_CASE("Several distinct plans come best first", "[search]") {
  const solver::Result result = result_of(board(2), {.plans = 5});
  REQUIRE(result.alternatives.size() == 4);
  const solver::Solution* previous = &result;
  for (const solver::Solution& alternative : result.alternatives) {
    CHECK(alternative.plan.steps != previous->plan.steps);
    CHECK(alternative.metric >= previous->metric);
    previous = &alternative;
  }
}

TEST_CASE("Identical objects and long waits cost little", "[search]") {
  const solver::Result result = result_of(generator(20, 10'000));
  CHECK(result.plan.steps.size() == 21);
  CHECK(result.statistics.expanded < 1000);
}

TEST_CASE("Objects that the goal tells apart are not taken for twins", "[search]") {
  const pddl::Task task = make_task(
      "(:predicates (p ?a) (spent)) (:action use :parameters (?a) :precondition (not (spent)) :effect (and "
      "(p ?a) (spent)))",
      "(:objects a b c) (:goal " + std::string(GENERATE("(p c)", "(and (not (p a)) (or (p b) (p c)))")) +
          ")");
  CHECK(result_of(task).status == solver::Status::solved);
}

// A pure speed-up leaves these as they are. A change of behaviour states its new numbers here.
TEST_CASE("The search signature", "[search]") {
  const auto expanded = [](const pddl::Task& task, const solver::Options& options) {
    return result_of(task, options).statistics.expanded;
  };
  const pddl::Task lander =
      load_task(source_path("domains/lander/domain.pddl"), source_path("domains/lander/problem.pddl"));
  CHECK(std::vector{expanded(lander, {}), expanded(board(2), {Algorithm::breadth_first}),
                    expanded(generator(20, 10'000), {}),
                    expanded(board(2), {.aim = Aim::optimal})} == std::vector<std::size_t>{407, 70, 202, 81});
}
