#include <fmt/format.h>

#include "planner/pddl/writer.h"
#include "tests/catch.h"
#include "tests/helpers.h"
#include "tests/random_task.h"

using namespace skua;
using namespace skua::testing;

namespace {

std::string durative(const std::string& name, const std::string& duration, const std::string& condition,
                     const std::string& effect, const std::string& parameters = "") {
  return fmt::format(
      "(:durative-action {} :parameters ({}) :duration {} :condition (and {}) :effect (and {}))", name,
      parameters, duration.front() == '(' ? duration : "(= ?duration " + duration + ")", condition, effect);
}

/// The end of a plan that the temporal system has found without a slip.
double makespan_of(const pddl::Task& task, solver::Options options = {}) {
  std::string strategies;
  if (options.aim == solver::Aim::first) options.aim = solver::Aim::good;
  options.on_strategy = [&](const std::string& text) { strategies += text; };
  const solver::Result result = result_of(task, options);
  INFO(pddl::write_plan(task, result.plan));
  CHECK(result.statistics.rejected_plans == 0);
  CHECK_THAT(strategies, contains("the temporal system") && !contains("best-first search"));
  return result.status == solver::Status::solved ? result.plan.end_time.value_or(-1) : -1;
}

std::string each_of(int count, const std::string& pattern) {
  std::string text;
  for (int i = 0; i < count; ++i) text += fmt::format(fmt::runtime(pattern), i) + ' ';
  return text;
}

pddl::Task workshop(int workers, int jobs) {
  return make_task(
      "(:types worker job) (:predicates (idle ?w - worker) (done ?j - job))" +
          durative("work", "10", "(at start (idle ?w))",
                   "(at start (not (idle ?w))) (at end (and (idle ?w) (done ?j)))", "?w - worker ?j - job"),
      fmt::format("(:objects {}- worker {}- job) (:init {}) (:goal (and {})) (:metric minimize (total-time))",
                  each_of(workers, "w{}"), each_of(jobs, "j{}"), each_of(workers, "(idle w{})"),
                  each_of(jobs, "(done j{})")));
}

}  // namespace

TEST_CASE("Interchangeable workers share the jobs", "[search]") {
  CHECK(makespan_of(workshop(3, 6)) == 20.001);
  CHECK(makespan_of(workshop(3, 6), {.time = {.epsilon = 0.5}}) == 20.5);
  CHECK(makespan_of(workshop(3, 6), {.horizon = 21}) == 20.001);
  CHECK(result_of(workshop(12, 12)).statistics.expanded < 500);
  CHECK(result_of(workshop(1, 2), {.horizon = 15}).status == solver::Status::exhausted);
}

TEST_CASE("A plan of the hybrid search is rescheduled", "[search]") {
  const pddl::Task task = make_task(
      "(:predicates (a) (b) (c) (d)) (:functions (x))" + durative("first", "5", "", "(at end (a))") +
          durative("second", "5", "(at start (a))", "(at end (b))") +
          durative("third", "7", "", "(at end (c)) (increase (x) #t)") +
          durative("fourth", "2", "(at start (and (c) (> (x) 6)))", "(at end (d))"),
      "(:init (= (x) 0)) (:goal (and (b) (d)))");
  CHECK(result_of(task, {solver::Algorithm::breadth_first}).plan.end_time == 10.001);
  CHECK(result_of(task).plan.end_time == 10.001);
}

TEST_CASE("An envelope starts as late as its contents need", "[search]") {
  const std::string domain = "(:predicates (lit) (ready) (done) (fresh))" +
                             durative("prepare", "20", "", "(at end (ready))") +
                             durative("burn", "5", "(at start (fresh))",
                                      "(at start (and (lit) (not (fresh)))) (at end (not (lit)))");
  const auto with_work = [&](const std::string& duration) {
    return make_task(
        domain + durative("work", duration, "(at start (ready)) (over all (lit))", "(at end (done))"),
        "(:init (fresh)) (:goal (done))");
  };
  CHECK(plan_of(with_work("5")) == "0.000: (prepare) [20.000] 20.001: (burn) [5.000] 20.001: (work) [5.000]");
  CHECK(result_of(with_work("5.5"), {.max_refinements = 0}).status != solver::Status::solved);
}

TEST_CASE("Jobs are counted inside a shift", "[search]") {
  const pddl::Task task =
      make_task("(:predicates (paid) (free)) (:functions (staff) (jobs))" +
                    durative("shift", "(<= ?duration 10)", "(at start (< (staff) 1)) (at end (>= (jobs) 3))",
                             "(at start (increase (staff) 1)) (at end (and (decrease (staff) 1) (paid)))") +
                    durative("job", "3", "(at start (free)) (over all (> (staff) 0))",
                             "(at start (not (free))) (at end (and (free) (increase (jobs) 1)))"),
                "(:init (free) (= (staff) 0) (= (jobs) 0)) (:goal (paid))");
  CHECK(makespan_of(task) == 9.003);
}

TEST_CASE("What compression loses is found with every action split", "[search]") {
  // Each action needs at its end what the other gives at its start.
  const pddl::Task task = make_task("(:predicates (p) (q) (g) (h))" +
                                        durative("left", "4", "(at end (q))", "(at start (p)) (at end (g))") +
                                        durative("right", "1", "(at end (p))", "(at start (q)) (at end (h))"),
                                    "(:goal (and (g) (h)))");
  CHECK(makespan_of(task) == 4);
}

TEST_CASE("Windows push an action, and an end is counted back from", "[search]") {
  const auto within = [](const std::string& condition, const std::string& duration) {
    return plan_of(
        make_task(
            "(:predicates (open) (done))" + durative("go", duration, condition, "(at end (done))"),
            "(:init (at 2 (open)) (at 4 (not (open))) (at 30 (open)) (at 35 (not (open)))) (:goal (done))"),
        {.max_refinements = 0});
  };
  CHECK(within("(over all (open))", "2") == "2.000: (go) [2.000]");
  CHECK(within("(over all (open))", "5") == "30.000: (go) [5.000]");
  CHECK(within("(over all (open))", "6") == "exhausted");
  CHECK(within("(at end (open))", "7.37") == "22.631: (go) [7.370]");
  CHECK(within("(over all (not (open)))", "3") == "4.000: (go) [3.000]");
  CHECK(within("(at start (open)) (at end (open))", "(and (>= ?duration 3) (<= ?duration 27))") ==
        "3.001: (go) [27.000]");
}

TEST_CASE("A duration is solved for the amount that it must give", "[search]") {
  const std::string bounds =
      GENERATE("(and (>= ?duration 1) (<= ?duration 10))", "(<= ?duration 10)", "(>= ?duration 0.5)",
               "(and (> ?duration 1) (at end (< ?duration 3)))", "(and)");
  const pddl::Task task =
      make_task("(:predicates (empty)) (:functions (litres))" +
                    durative("fill", bounds, "(at start (empty))",
                             "(at start (not (empty))) (at end (increase (litres) (* 5 ?duration)))"),
                "(:init (empty) (= (litres) 1)) (:goal (= (litres) 13))");
  CHECK(makespan_of(task) == 2.4);
}

TEST_CASE("A ground action overlaps itself, whole or split", "[search]") {
  const std::string extra = GENERATE("", "(at start (increase (hot) 1)) (at end (decrease (hot) 1))");
  const pddl::Task task = make_task(
      "(:predicates (lit) (warm)) (:functions (loaves) (hot)) (:action sit :precondition (> (hot) 0) :effect "
      "(warm))" +
          durative("bake", "4", "(over all (lit))", "(at end (increase (loaves) 1))" + extra),
      "(:init (lit) (= (loaves) 0) (= (hot) 0) (at 6 (not (lit)))) (:goal (>= (loaves) 3))");
  CHECK(makespan_of(task) == 4);
}

TEST_CASE("The optimal plan is no worse than one that the grid cannot hold", "[search]") {
  const pddl::Task task =
      make_task("(:functions (loaves))" + durative("bake", "4", "", "(at end (increase (loaves) 1))"),
                "(:init (= (loaves) 0)) (:goal (>= (loaves) 3)) (:metric minimize (total-time))");
  const solver::Result result = result_of(task, {.aim = solver::Aim::optimal});
  CHECK(result.metric == 4);
  CHECK(result.is_optimal_at_step);
  CHECK(!result.is_optimal);
}

TEST_CASE("A needless step is dropped though the plan ends no sooner without it", "[search]") {
  // The relaxed plan takes the quick way to (a), and the long action that (b) needs gives (a) as well.
  const pddl::Task task = make_task("(:predicates (a) (b))" + durative("quick", "1", "", "(at end (a))") +
                                        durative("long", "9", "", "(at end (and (a) (b)))"),
                                    "(:goal (and (a) (b))) (:metric minimize (total-time))");
  CHECK(result_of(task).plan.steps.size() == 1);
}

TEST_CASE("A timed effect on what actions change too is a deadline", "[search]") {
  const pddl::Task task = make_task("(:predicates (power) (done) (late))" +
                                        durative("restore", "9", "(at start (late))", "(at end (power))") +
                                        durative("run", "6", "(over all (power))", "(at end (done))"),
                                    "(:init (power) (at 5 (not (power))) (at 5 (late))) (:goal (done))");
  CHECK(makespan_of(task) == 20.001);
}

TEST_CASE("Actions that interfere only as written are kept apart, not ordered", "[search]") {
  const pddl::Task task =
      make_task("(:predicates (p) (noise) (g) (h))" +
                    durative("long", "9", "", "(at start (noise)) (at end (and (g) (p)))") +
                    durative("short", "5", "", "(at start (not (noise))) (at end (h))"),
                "(:goal (and (g) (h)))");
  CHECK(makespan_of(task) <= 9.001);
}

TEST_CASE("With clocks, a stored state holds only the running actions", "[search]") {
  const solver::Result result =
      result_of(workshop(20, 20), {.algorithm = solver::Algorithm::breadth_first, .max_expansions = 5});
  REQUIRE(result.statistics.stored > 400);
  CHECK(result.statistics.peak_state_bytes / result.statistics.stored < 400);
  CHECK(result_of(workshop(6, 6), {solver::Algorithm::greedy}).status == solver::Status::solved);
}

TEST_CASE("On random tasks nearly every plan of the temporal system is valid", "[search][property]") {
  std::uint64_t solved = 0;
  std::uint64_t with_rejections = 0;
  const std::uint64_t seeds = seed_count(150);
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    const solver::Result result =
        result_of(random_temporal_task(seed), {.max_refinements = 0, .threads = 1, .max_expansions = 500});
    solved += result.status == solver::Status::solved ? 1 : 0;
    with_rejections += result.statistics.rejected_plans > 0 ? 1 : 0;
  }
  CHECK(solved > seeds / 3);
  // Two happenings that interfere only as written are moved apart afterwards, for which there may be no room.
  CHECK(with_rejections <= seeds / 300);
}

TEST_CASE("The first task of each public temporal family is solved", "[search][shared]") {
  const auto folder = shared_path("pddl/temporal");
  if (!folder) return;
  for (const std::filesystem::path& family : entries_of(*folder)) {
    if (!is_directory(family)) continue;
    INFO(family);
    const std::filesystem::path domain =
        family / (exists(family / "domain.pddl") ? "domain.pddl" : "domain-1.pddl");
    CHECK(makespan_of(load_task(domain, family / "instance-1.pddl")) > 0);
  }
}
