#include <algorithm>
#include <atomic>

#include <fmt/format.h>
#include <skua/task.h>

#include "tests/catch.h"
#include "tests/helpers.h"

using namespace skua;
using namespace skua::testing;

namespace {

Task bundled_task(const std::string& name) {
  return Task::from_files(source_path("domains/" + name + "/domain.pddl"),
                          source_path("domains/" + name + "/problem.pddl"));
}

Task task_of_sections(const std::string& domain, const std::string& problem) {
  return Task::from_text("(define (domain d) " + domain + ")",
                         "(define (problem p) (:domain d) " + problem + ")");
}

/// Jobs of many lengths on three machines, which is too large to be proved in a moment.
Task machines(int jobs) {
  std::string names;
  std::string init;
  std::string goal;
  for (int job = 0; job < jobs; ++job) {
    names += fmt::format(" j{}", job);
    init += fmt::format("(= (length j{}) {})", job, 3 + job * job % 17);
    goal += fmt::format("(done j{})", job);
  }
  return task_of_sections(
      "(:types machine job) (:predicates (idle ?m - machine) (done ?j - job)) (:functions (length ?j - job))"
      "(:durative-action work :parameters (?m - machine ?j - job) :duration (= ?duration (length ?j))"
      " :condition (at start (idle ?m)) :effect (and (at start (not (idle ?m))) (at end (and (idle ?m) (done "
      "?j)))))",
      fmt::format("(:objects a b c - machine {} - job) (:init (idle a) (idle b) (idle c) {}) (:goal (and {}))"
                  "(:metric minimize (total-time))",
                  names, init, goal));
}

SolveOptions briefly(unsigned threads) {
  return {.threads = threads, .set = {{"improvement", 0.06}, {"turns-per-doubling", 4}}};
}

}  // namespace

TEST_CASE("The plan depends neither on the threads nor on how the work is cut up", "[solver]") {
  const Task task = GENERATE(bundled_task("water-tower"), machines(14));
  const Result whole = solve(task, briefly(1));
  REQUIRE(whole);
  CHECK(whole.metric.value() < solve(task, {.aim = Aim::first}).metric.value());
  CHECK(solve(task, briefly(3)).plan == whole.plan);
  Solver solver(task, briefly(2));
  int calls = 1;
  while (!solver.advance(20'000)) ++calls;
  CHECK(calls > 20);
  CHECK(solver.result().plan == whole.plan);
  CHECK(solver.result().statistics.expanded == whole.statistics.expanded);
}

TEST_CASE("A plan to start from is never made worse, and an invalid one is repaired", "[solver]") {
  const Task task = GENERATE(bundled_task("water-tower"), machines(14));
  const Result good = solve(task, briefly(1));
  CHECK(solve(task, {.aim = Aim::first, .from = good.plan}).plan == good.plan);
  SolveOptions options = briefly(1);
  options.from = solve(task, {.aim = Aim::first}).plan;
  CHECK(solve(task, options).metric.value() < validate(task, *options.from).metric.value());
  options.from = TimedPlan{};
  const auto repaired = solve(task, options);
  CHECK(validate(task, repaired.plan).valid);
  CHECK(repaired.changes == repaired.plan.steps.size());
}

TEST_CASE("The bound rises to meet the best plan", "[solver]") {
  const Task task = task_of_sections(
      "(:functions (x) (y) (cost)) (:action east :precondition (< (x) 40) :effect (and (increase (x) 1) "
      "(increase (cost) 2)))"
      "(:action north :precondition (< (y) 40) :effect (and (increase (y) 1) (increase (cost) 3)))",
      "(:init (= (x) 0) (= (y) 0) (= (cost) 0)) (:goal (>= (* (x) (y)) 400)) (:metric minimize "
      "(cost))");
  Solver solver(task, {.aim = Aim::optimal});
  std::vector<double> bounds;
  while (!solver.advance(10'000)) {
    if (solver.bound()) bounds.push_back(solver.bound().value());
  }
  REQUIRE(bounds.size() > 1);
  CHECK(std::ranges::is_sorted(bounds));
  CHECK(bounds.front() < 98);
  CHECK(solver.bound() == 98);
  CHECK(solver.result().is_optimal);
}

TEST_CASE("A limit before the proof is no answer to the aim optimal, whenever it comes", "[solver]") {
  const int checks = GENERATE(300, 3000, 30'000);
  std::stop_source stop;
  std::atomic<int> count = 0;
  bool has_plan = false;
  const Result result = solve(machines(20), {.aim = Aim::optimal,
                                             .limits = {.cancel = stop.get_token(),
                                                        .on_check =
                                                            [&] {
                                                              if (++count >= checks) stop.request_stop();
                                                            }},
                                             .on_plan = [&](const Result& /*better*/) { has_plan = true; }});
  CHECK(result.status == Outcome::cancelled);
  REQUIRE(has_plan);
  CHECK(validate(machines(20), result.closest.value().plan).valid);
}

TEST_CASE("Several plans are found as easily as one", "[solver]") {
  const Result result = solve(machines(30), {.aim = Aim::first, .plans = 3});
  REQUIRE(result.alternatives.size() == 2);
  CHECK(result.alternatives[0].plan != result.plan);
  CHECK(result.alternatives[0].plan != result.alternatives[1].plan);
}

TEST_CASE("Parameters are set by name, within their ranges", "[solver]") {
  const Task task = machines(14);
  for (const Parameter& each : parameters())
    CHECK((each.least <= each.default_value && each.default_value <= each.most));
  CHECK(solve(task, {.set = {{"improvement", 0}}}).plan == solve(task, {.aim = Aim::first}).plan);
  CHECK_THROWS_WITH(solve(task, {.set = {{"zeal", 1}}}), contains("no parameter 'zeal'"));
  CHECK_THROWS_WITH(solve(task, {.set = {{"batch-size", 0}}}), contains("from 1 to 64"));
}

TEST_CASE("A cost that reads itself makes no endless space", "[solver]") {
  const std::string update = GENERATE("(assign (n) (+ 1 (n)))", "(assign (n) (- (+ 5 (n) 1) 2))",
                                      "(assign (n) (+ (* 2 (n)) 1))", "(increase (n) (+ 1 (/ (n) 100)))");
  const Task task =
      task_of_sections(fmt::format("(:predicates (up) (down)) (:functions (n)) (:action lower :precondition "
                                   "(up) :effect (and (not (up)) (down) {0}))"
                                   "(:action raise :precondition (down) :effect (and (not (down)) (up) {0}))",
                                   update),
                       "(:init (up) (= (n) 0)) (:goal (and (up) (down))) (:metric minimize (n))");
  for (const Aim aim : {Aim::good, Aim::optimal}) {
    const Result result = solve(task, {.aim = aim});
    CHECK(result.status == Outcome::unsolvable);
    CHECK(result.statistics.stored <= 2);
  }
}

TEST_CASE("Steps after the last deadline are not told apart", "[solver]") {
  const std::string constraint = GENERATE("(within 2 (a))", "(hold-during 2 4 (lit))", "(hold-after 2 (a))",
                                          "(always-within 1 (a) (b))");
  const Task task = task_of_sections(
      "(:predicates (lit) (a) (b)) (:functions (n)) (:action on :effect (lit)) (:action off :effect (not "
      "(lit)))"
      "(:action do-a :precondition (lit) :effect (and (a) (increase (n) 1)))"
      "(:action do-b :precondition (lit) :effect (and (b) (increase (n) 1)))",
      "(:init (= (n) 0)) (:goal (and (a) (b))) (:constraints " + constraint + ") (:metric minimize (n))");
  const Result result = solve(task, {.aim = Aim::optimal, .limits = {.time = std::chrono::seconds(60)}});
  CHECK(result.is_optimal_at_step);
  CHECK(result.metric == 2);
}

TEST_CASE("A start that leaves its own invariant false is ruled out, unless an event mends it", "[solver]") {
  const auto outcome_with = [](const std::string& start, const std::string& invariant,
                               const std::string& more = "") {
    return solve(task_of_sections(
                     fmt::format(
                         "(:predicates (p) (done)) (:functions (x)) (:action count :effect (increase (x) 1))"
                         "(:durative-action go :duration (= ?duration 2) :condition (and (at start (> (x) "
                         "0)) (over all {}))"
                         " :effect (and (at start {}) (at end (done)))) {}",
                         invariant, start, more),
                     "(:init (p) (= (x) 0)) (:goal (done))"),
                 {.limits = {.time = std::chrono::seconds(60)}})
        .status;
  };
  CHECK(outcome_with("(not (p))", "(p)") == Outcome::unsolvable);
  CHECK(outcome_with("(p)", "(not (p))", "(:action drop :effect (not (p)))") == Outcome::unsolvable);
  CHECK(outcome_with("(assign (x) 0)", "(> (x) 5)") == Outcome::unsolvable);
  CHECK(outcome_with("(not (p))", "(p)", "(:event mend :precondition (not (p)) :effect (p))") ==
        Outcome::solved);
}

TEST_CASE("An end that comes just as its invariant is undone is no dead end", "[solver]") {
  const std::string domain = R"((:predicates (p) (q) (used-a) (used-b) (done-a) (done-b))
    (:durative-action a :duration (= ?duration 3) :condition (and (at start (not (used-a))) (over all (p)))
      :effect (and (at start (used-a)) (at end (done-a)) (at end (not (q)))))
    (:durative-action b :duration (= ?duration 2) :condition (and (at start (not (used-b))) (over all (q)))
      :effect (and (at start (used-b)) (at end (done-b)) (at end (not (p))))))";
  const std::string problem = GENERATE("(:init (p) (q)) (:goal (and (done-a) (done-b)))",
                                       "(:init (p) (q) (at 3 (not (p)))) (:goal (done-a))");
  const Search search = GENERATE(Search::best_first, Search::astar);
  CHECK(solve(task_of_sections(domain, problem), {.search = search}).plan.end_time == 3);
}

TEST_CASE("The times in a plan without time do not make it optimal", "[solver]") {
  const Task task = task_of_sections(
      "(:predicates (p) (q) (g)) (:action a :effect (p)) (:action b :precondition (p) :effect (q))"
      "(:action far :precondition (q) :effect (g)) (:action near :precondition (p) :effect (g))",
      GENERATE("(:init) (:goal (g))", "(:init) (:goal (g)) (:metric minimize (total-time))"));
  const Result best =
      solve(task, {.aim = Aim::optimal, .from = task.plan_from_text("0: (a)\n0.01: (b)\n0.02: (far)")});
  CHECK(best.is_optimal);
  CHECK(best.plan.steps.size() == 2);
  const Simulator late = simulate(task, task.plan_from_text("10: (a)")).state;
  const Result rest =
      solve(late, {.aim = Aim::optimal, .horizon = 3, .from = task.plan_from_text("11: (b)\n12: (far)")});
  CHECK(rest.plan.steps.size() == 1);
  CHECK(rest.bound.value_or(2) == 2);
}

TEST_CASE("Durations that the grid skips forfeit the proof at the step", "[solver]") {
  const auto best_up_to = [](int longest) {
    return solve(
        task_of_sections(
            fmt::format("(:predicates (used)) (:functions (x)) (:durative-action a :duration (and (>= "
                        "?duration 1) (<= ?duration {})) :condition (at start (not (used))) :effect (and "
                        "(at start (used)) (at start (assign (x) (* ?duration ?duration)))))",
                        longest),
            "(:init (= (x) 0)) (:goal (>= (x) 25)) (:metric minimize (total-time))"),
        {.aim = Aim::optimal});
  };
  CHECK(best_up_to(100).is_optimal_at_step);
  CHECK(best_up_to(100).metric == 5);
  CHECK_FALSE(best_up_to(1000).is_optimal_at_step);
}

TEST_CASE("The spell of improvement ends even if the plan is empty", "[solver]") {
  const Task task = task_of_sections(
      "(:predicates (p)) (:functions (x)) (:durative-action a :duration (= ?duration 1) :effect (at end (and "
      "(p) "
      "(assign (x) 7))))",
      "(:init (= (x) 0)) (:goal (and)) (:metric minimize (* (- (x) 5) (- (x) 5)))");
  Solver solver(task, {.threads = 1});
  CHECK(solver.advance(2 * Solver::kWorkPerSecond));
}
