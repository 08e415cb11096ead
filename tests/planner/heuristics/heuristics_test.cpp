#include "planner/dynamics/simulator.h"
#include "planner/ground/grounder.h"
#include "planner/heuristics/interval_relaxation.h"
#include "planner/heuristics/novelty.h"
#include "planner/heuristics/registry.h"
#include "support/random.h"
#include "tests/catch.h"
#include "tests/helpers.h"

using namespace skua;
using namespace skua::testing;

namespace {

double estimate(const std::string& heuristic, const std::string& domain, const std::string& problem) {
  const Budget budget;
  const ground::Task task =
      ground::ground(make_task("(:predicates (p) (q)) (:functions (x) (y) (v))" + domain, problem));
  const dynamics::CompiledTask compiled(task, false, false, budget);
  dynamics::Simulator simulator(compiled, {}, std::nullopt, budget);
  REQUIRE(simulator.reset());
  return heuristics::heuristic_named(heuristic)
      .make({task, compiled, 1, budget})
      ->estimate({simulator.state()});
}

}  // namespace

TEST_CASE("Each heuristic counts repetitions in its own way", "[heuristics]") {
  const auto with = [](const std::string& name) {
    return estimate(name,
                    "(:action open :effect (p)) (:action both :precondition (p) :effect (and (increase (x) "
                    "2) (increase (y) 1)))",
                    "(:init (= (x) 0) (= (y) 0)) (:goal (and (>= (x) 10) (>= (y) 3)))");
  };
  CHECK(with("goal-distance") == near(13, 1e-3));
  CHECK(with("hadd") == near((1 + 5) + (1 + 3), 1e-3));
  CHECK(with("hmrp") == near(1 + 5, 1e-3));
  CHECK(with("hmax") == near(1 + 5, 1e-3));
  CHECK(with("interval") == near(1 + 4, 1));
}

TEST_CASE("The relaxations see that a goal lies the wrong way", "[heuristics]") {
  const std::string name = GENERATE("hadd", "hmax", "interval");
  const std::string drift =
      "(:process drift :effect (increase (x) (* #t (v)))) (:action brake :effect (decrease (v) 1))";
  CHECK(estimate(name, drift, "(:init (= (x) 0) (= (v) -1)) (:goal (> (x) 5))") == heuristics::kDeadEnd);
  CHECK(estimate(name, drift, "(:init (= (x) 0) (= (v) 1)) (:goal (> (x) 5))") < 10);
}

TEST_CASE("Subgoaling sees a shortfall before it bites", "[heuristics]") {
  const auto with = [](const std::string& fuel) {
    return estimate(
        "hadd",
        "(:action top-up :effect (increase (x) 10)) (:durative-action run :duration (= ?duration 100)"
        " :condition (over all (>= (x) 0)) :effect (and (decrease (x) #t) (at end (p))))",
        "(:init (= (x) " + fuel + ")) (:goal (p))");
  };
  CHECK(with("60") - with("100") == near(4, 1e-3));
}

TEST_CASE("The interval relaxation sees a deadline pass", "[heuristics]") {
  const auto within = [](const std::string& deadline) {
    return estimate("interval", "(:process go :effect (and (increase (x) (* #t 2)) (increase (y) #t)))",
                    "(:init (= (x) 0) (= (y) 0)) (:goal (and (>= (x) 12) (<= (y) " + deadline + ")))");
  };
  CHECK(within("9") == 6);
  CHECK(within("3") == heuristics::kHopeless);
}

TEST_CASE("Interval arithmetic encloses every result", "[heuristics]") {
  Random random(1);
  for (int trial = 0; trial < 4000; ++trial) {
    const auto operation = static_cast<pddl::Operation>(random.below(index(pddl::Operation::atan) + 1));
    const double a = random.between(-3, 3);
    const double b = random.between(-3, 3);
    const pddl::Interval result = pddl::apply(operation, {a - random.between(0, 2), a + random.between(0, 2)},
                                              {b - random.between(0, 2), b + random.between(0, 2)});
    const double value = pddl::apply(operation, a, b);
    INFO(pddl::name(operation) << ' ' << a << ' ' << b);
    CHECK((std::isnan(value) || (result.low <= value && value <= result.high)));
  }
}

TEST_CASE("A feature is novel again only with a lower estimate", "[heuristics]") {
  heuristics::Novelty novelty;
  const float novel = novelty.score({0, 1}, 5);
  CHECK(novelty.score({0, 1}, 5) > novel);
  CHECK(novelty.score({0, 2}, 9) == novel);
  CHECK(novelty.score({0, 1}, 4) == novel);
}
