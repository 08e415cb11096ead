#include <future>

#include "support/platform/memory.h"
#include "tests/catch.h"
#include "tests/helpers.h"

using namespace skua;
using namespace skua::testing;
using solver::Algorithm;
using solver::Status;

namespace {

/// Two counters, where the cheap way takes more steps.
pddl::Task counters(const std::string& goal, const std::string& limit = "9") {
  return make_task("(:functions (x) (y) (cost)) (:action leap :precondition (< (x) " + limit +
                       ") :effect (and (increase (x) 3) (increase (cost) 10)))"
                       "(:action step :precondition (< (x) " +
                       limit +
                       ") :effect (and (increase (x) 1) (increase (cost) 1)))"
                       "(:action side :precondition (< (y) " +
                       limit + ") :effect (and (increase (y) 1) (increase (cost) 1)))",
                   "(:init (= (x) 0) (= (y) 0) (= (cost) 0)) (:goal " + goal + ") (:metric minimize (cost))");
}

pddl::Task endless() {
  return counters("(= (* (x) (y)) 2.5)", "1e9");
}

pddl::Task example(const std::string& name) {
  return load_task(source_path("domains/" + name + "/domain.pddl"),
                   source_path("domains/" + name + "/problem.pddl"));
}

}  // namespace

TEST_CASE("Every algorithm solves and refutes a small task", "[search]") {
  const Algorithm algorithm = GENERATE(Algorithm::automatic, Algorithm::breadth_first, Algorithm::depth_first,
                                       Algorithm::greedy, Algorithm::astar);
  CHECK(result_of(counters("(and (= (x) 7) (= (y) 2))"), {algorithm}).status == Status::solved);
  const solver::Result result = result_of(counters("(and (= (y) 2) (= (x) 2.5))"), {algorithm});
  CHECK(result.status == Status::unsolvable);
  CHECK(result.unreached_goals == std::vector<std::string>{"(= (x) 2.5)"});
}

TEST_CASE("Breadth-first is shortest, and A* is cheapest", "[search]") {
  CHECK(plan_of(counters("(= (x) 6)"), {Algorithm::breadth_first}) == "(leap) (leap)");
  CHECK(result_of(counters("(= (x) 6)"), {Algorithm::astar}).metric == 6);
}

TEST_CASE("The plan is the same on any number of threads", "[search]") {
  const Algorithm algorithm =
      GENERATE(Algorithm::automatic, Algorithm::breadth_first, Algorithm::greedy, Algorithm::astar);
  const pddl::Task task = make_task(
      "(:functions (x) (y) (z)) (:action a :precondition (< (x) 32) :effect (increase (x) 1))"
      "(:action b :precondition (< (y) 32) :effect (increase (y) 1))"
      "(:action c :precondition (< (z) 32) :effect (increase (z) 1))"
      "(:predicates (done)) (:action d :precondition (= (sin (* (x) (y) (z))) (sin 16337)) :effect (done))",
      "(:init (= (x) 0) (= (y) 0) (= (z) 0)) (:goal (done))");
  const solver::Result alone = result_of(task, {.algorithm = algorithm, .threads = 1});
  const solver::Result together = result_of(task, {.algorithm = algorithm, .threads = 3});
  REQUIRE(alone.status == Status::solved);
  CHECK(alone.statistics.expanded > 1000);
  CHECK(together.plan == alone.plan);
  CHECK(together.statistics.expanded == alone.statistics.expanded);
}

TEST_CASE("Planners on different threads do not disturb each other", "[search]") {
  const pddl::Task task = example("kettle");
  auto other = std::async(std::launch::async, [&] { return plan_of(task); });
  const std::string plan = plan_of(task);
  CHECK_THAT(plan, contains("(pour)"));
  CHECK(other.get() == plan);
}

TEST_CASE("Limits stop the search with their own status", "[search]") {
  CHECK(solver::solve(endless(), {}, Budget({.time = Seconds(0.05)})).status == Status::timeout);
  CHECK(solver::solve(endless(), {Algorithm::breadth_first},
                      Budget({Seconds(60), resident_bytes() + (30 << 20)}))
            .status == Status::memory);
  std::stop_source source;
  const solver::Options options{
      .on_progress = [&](const search::Statistics& /*statistics*/) { source.request_stop(); }};
  CHECK(solver::solve(endless(), options, Budget({.time = Seconds(60)}, source.get_token())).status ==
        Status::interrupted);
}

TEST_CASE("A horizon bounds the plan and proves nothing", "[search]") {
  CHECK(result_of(example("kettle"), {.horizon = 100, .max_refinements = 0}).status == Status::exhausted);
  CHECK(result_of(example("kettle"), {.horizon = 300}).plan.end_time.value_or(999) <= 300);
}

TEST_CASE("The bundled examples are solved", "[search]") {
  const solver::Result result = result_of(example(GENERATE("kettle", "lander", "lock")));
  CHECK(result.status == Status::solved);
  CHECK(result.statistics.rejected_plans == 0);
}

TEST_CASE("The public discrete families are solved as they stand", "[search][shared]") {
  const auto hybrid = shared_path("pddl/hybrid");
  if (!hybrid) return;
  for (const char* family : {"car", "smt-car", "sleeping-beauty", "vending-machine"}) {
    for (const std::filesystem::path& problem : entries_of(*hybrid / family)) {
      if (problem.filename() == "domain.pddl") continue;
      INFO(problem);
      CHECK(result_of(load_task(*hybrid / family / "domain.pddl", problem), {.time = kDiscrete}).status ==
            Status::solved);
    }
  }
}
