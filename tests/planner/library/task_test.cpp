// These use the installed headers alone.

#include <algorithm>
#include <cmath>
#include <future>
#include <limits>

#include <skua/planner.h>
#include <skua/task.h>

#include "tests/catch.h"

namespace {

using Names = std::vector<std::string>;

constexpr std::string_view kCounterDomain = R"((define (domain counter)
  (:functions (x) (cost) (limit))
  (:action leap :precondition (< (x) (limit)) :effect (and (increase (x) 3) (increase (cost) 10)))
  (:action step :precondition (< (x) (limit)) :effect (and (increase (x) 1) (increase (cost) 1)))))";

skua::Task counter_task(const std::string& goal, const std::string& limit = "9") {
  return skua::Task::from_text(
      kCounterDomain, "(define (problem p) (:domain counter) (:init (= (x) 0) (= (cost) 0) (= (limit) " +
                          limit + ")) (:goal " + goal + ") (:metric minimize (cost)))");
}

skua::Task bath_task() {
  return skua::Task::from_text(R"((define (domain bath)
    (:types tub) (:predicates (open ?t - tub) (spilt) (clean) (lit) (tiled ?t - tub))
    (:functions (level ?t - tub))
    (:action turn-on :parameters (?t - tub) :precondition (not (open ?t)) :effect (open ?t))
    (:action turn-off :parameters (?t - tub) :precondition (open ?t) :effect (not (open ?t)))
    (:process fill :parameters (?t - tub) :precondition (open ?t) :effect (increase (level ?t) (* #t 2)))
    (:event overflow :parameters (?t - tub) :precondition (and (not (spilt)) (>= (level ?t) 12)) :effect (spilt))
    (:durative-action wash :parameters (?t - tub) :duration (and (>= ?duration 2) (<= ?duration 5))
      :condition (and (at start (>= (level ?t) 4)) (over all (lit))) :effect (at end (clean)))))",
                               R"((define (problem p) (:domain bath) (:objects t - tub)
    (:init (lit) (tiled t) (= (level t) 0) (at 20 (not (lit)))) (:goal (and (clean) (not (spilt))))
    (:metric minimize (total-time))))");
}

std::string steps_of(const skua::Result& result) {
  std::string text;
  for (const skua::TimedStep& step : result.plan.steps) text += step.text();
  return text;
}

}  // namespace

TEST_CASE("A task is solved, and its plan is written, read and validated", "[library]") {
  const skua::Task task = bath_task();
  const skua::Result result = skua::solve(task);
  REQUIRE(result);
  const skua::TimedPlan read = task.plan_from_text(skua::write_plan(task, result));
  CHECK(read == result.plan);
  const skua::Verdict verdict = skua::validate(task, read, {.records_trace = true});
  CHECK(verdict.valid);
  CHECK(verdict.metric == result.metric);
  REQUIRE(verdict.trace);
  CHECK(verdict.trace->fluents().at("(level t)").size() == verdict.trace->times().size());
  CHECK_THAT(skua::validate(task, {{{0, "wash", {"T"}, 3}}}).reason, contains("(level t)"));
  CHECK_THROWS_WITH(skua::validate(task, {{{0, "wsh", {"t"}, 3}}}), contains("did you mean 'wash'"));
  CHECK_THROWS_WITH(skua::validate(task, {{{0, "wash", {}, 3}}}), contains("takes 1 argument"));
  CHECK_THROWS_AS(skua::validate(task, {{{-1, "turn-on", {"t"}}}}), skua::Error);
}

TEST_CASE("The options of the command are those of solve", "[library]") {
  const skua::Task task = counter_task("(= (x) 6)");
  CHECK(steps_of(skua::solve(task, {.search = skua::Search::breadth_first})) == "(leap)(leap)");
  CHECK(skua::solve(task, {.aim = skua::Aim::optimal}).is_optimal);
  CHECK(skua::solve(task, {.plans = 2}).alternatives.size() == 1);
  std::vector<double> metrics;
  std::string strategy;
  skua::solve(task,
              {.heuristic = {"hmax"},
               .aim = skua::Aim::anytime,
               .on_plan = [&](const skua::Result& better) { metrics.push_back(better.metric.value_or(0)); },
               .on_strategy = [&](const std::string& text) { strategy += text; }});
  CHECK(std::ranges::is_sorted(metrics, std::greater()));
  CHECK(metrics.back() == 6);
  CHECK_THAT(strategy, contains("hmax") && contains("2 ground actions"));
  CHECK_THROWS_WITH(skua::solve(task, {.heuristic = {"oracle"}}), contains("oracle"));
  CHECK_THROWS_AS(skua::solve(task, {.time = {.delta = 0}}), skua::Error);
  CHECK(skua::solve(counter_task("(= (x) 2.5)")).unreached_goals == Names{"(= (x) 2.5)"});
}

TEST_CASE("A limit is a status of solve, and an exception elsewhere", "[library]") {
  const std::stop_source stop;
  stop.request_stop();
  const skua::RunLimits limits{.cancel = stop.get_token()};
  CHECK(skua::solve(counter_task("(= (x) 2.5)", "1e9"), {.limits = limits}).status ==
        skua::Outcome::cancelled);
  CHECK_THROWS_AS(skua::validate(bath_task(), {}, {.limits = limits}), skua::LimitReached);
  CHECK_THROWS_AS(skua::Simulator(bath_task(), {}, limits), skua::LimitReached);
}

TEST_CASE("An error carries its file, line and column", "[library]") {
  try {
    skua::Task::from_text(kCounterDomain, "(define (problem p) (:domain counter)\n  (:goal (> (y) 1)))");
    FAIL("it was read");
  } catch (const skua::Error& error) {
    CHECK(error.file() == "the problem");
    CHECK(error.line() == 2);
    CHECK(error.column() == 14);
    CHECK_THAT(std::string(error.cause()), contains("'y'"));
  }
  const std::string_view other = "(define (problem p) (:domain other) (:init (= (x) 0)) (:goal (> (x) 1)))";
  CHECK_FALSE(skua::Task::from_text(kCounterDomain, other).warnings().empty());
  CHECK_THROWS_AS(skua::Task::from_text(kCounterDomain, other, {.strict = true}), skua::Error);
}

TEST_CASE("A user's heuristic guides, prunes and prefers", "[library]") {
  skua::Heuristic avoid_three{.estimate = [](const skua::SearchState& state) {
    return state.value("(x)") == 3 ? std::numeric_limits<double>::infinity()
                                   : state.value("(limit)") - state.value("(x)");
  }};
  const skua::Task task = counter_task("(= (x) 7)");
  CHECK(steps_of(skua::solve(task, {.search = skua::Search::best_first, .heuristic = avoid_three})) ==
        "(step)(leap)(leap)");
  // It may have dropped the only way, so nothing is proved.
  CHECK(skua::solve(counter_task("(= (* (x) (x)) 5)"), {.heuristic = avoid_three}).status ==
        skua::Outcome::exhausted);

  Names offered;
  avoid_three.prefers = [&](const skua::SearchState& /*state*/, const std::string& action) {
    offered.push_back(action);
    return action == "(step)";
  };
  CHECK(skua::solve(task, {.heuristic = avoid_three, .threads = 1}));
  CHECK(std::ranges::count(offered, "(step)") > 0);
  const auto misspelt = [](const skua::SearchState& state) { return state.value("(z)"); };
  CHECK_THROWS_WITH(skua::solve(task, {.heuristic = {.estimate = misspelt}}), contains("'z'"));
}

TEST_CASE("A simulator shows a state, acts and waits", "[library]") {
  const skua::Task task = bath_task();
  skua::Simulator simulator(task);
  CHECK(simulator.facts() == Names{"(lit)", "(tiled t)"});
  CHECK(simulator.applicable() == Names{"(turn-on t)"});
  CHECK_THROWS_WITH(simulator.apply("(turn-off t)"), contains("(open t)"));
  simulator.apply("(Turn-On t)");
  simulator.wait(3);
  CHECK(simulator.values() == std::map<std::string, double>{{"(level t)", 6}});

  skua::Simulator careless = simulator;
  std::async(std::launch::async, [&] { careless.wait(4); }).get();
  CHECK(careless.holds("(spilt)"));
  CHECK_FALSE(simulator.holds("(spilt)"));

  simulator.apply("turn-off t");
  CHECK(simulator.duration_bounds("(wash t)").longest == 5);
  CHECK_THROWS_WITH(simulator.apply("(wash t)"), contains("needs a duration"));
  CHECK_THROWS_WITH(simulator.apply("(wash t)", 9), contains("out of bounds"));
  simulator.apply("(wash t)", 2);
  CHECK(simulator.running().size() == 1);
  CHECK_FALSE(simulator.goal_reached());
  simulator.wait(2);
  CHECK(simulator.goal_reached());
  CHECK(simulator.metric() == 5);
  CHECK(skua::validate(task, simulator.plan()).valid);
}

TEST_CASE("A simulator keeps interfering actions apart, and survives a failure", "[library]") {
  skua::Simulator simulator(bath_task());
  simulator.apply("(turn-on t)");
  simulator.apply("(turn-off t)");
  CHECK(simulator.time() == 0.001);
  simulator.apply("(turn-on t)");
  simulator.wait(18);
  simulator.apply("(wash t)", 4);
  CHECK_THROWS_WITH(simulator.wait(4), contains("at time 20") && contains("invariant"));
  CHECK(simulator.time() == 18.002);
  CHECK(simulator.holds("(lit)"));
}

TEST_CASE("A world can be validated and simulated as a task", "[library]") {
  skua::World world(skua::Domain::from_text(kCounterDomain));
  for (const char* function : {"x", "cost"}) world.assign(function, {}, 0);
  world.assign("limit", {}, 2);
  world.goal_text("(= (x) 4)");
  const skua::Task task = skua::Task::from_world(world);
  skua::Simulator simulator(task);
  for (const skua::TimedStep& step : skua::solve(task).plan.steps) simulator.apply(step.text());
  CHECK(simulator.goal_reached());
  CHECK(simulator.time() == 2);
  CHECK(simulator.applicable().empty());
}
