// Planning and validating from a state in the middle of a run.

#include <skua/task.h>

#include "planner/library/task_data.h"
#include "tests/catch.h"
#include "tests/helpers.h"
#include "tests/planner/solver/timetable_task.h"

namespace {

skua::Task task_with(const std::string& domain, const std::string& problem) {
  return skua::Task::from_text("(define (domain d) " + domain + ")",
                               "(define (problem p) (:domain d) " + problem + ")");
}

/// The kiln's heat must be watched until the firing ends, and the pot is worth its firing time.
skua::Task kiln(const std::string& more = "") {
  return task_with(
      R"((:types pot) (:predicates (fired ?p - pot) (vented) (sold ?p - pot) (shop-open))
      (:functions (heat) (worth ?p - pot))
      (:durative-action fire :parameters (?p - pot) :duration (and (>= ?duration 4) (<= ?duration 10))
        :condition (and (at start (not (fired ?p))) (over all (<= (heat) 12)) (at end (vented)))
        :effect (and (increase (heat) (* #t 2)) (at end (fired ?p)) (at end (assign (worth ?p) ?duration))))
      (:action vent :precondition (not (vented)) :effect (and (vented) (assign (heat) 0)))
      (:action sell :parameters (?p - pot) :precondition (and (fired ?p) (shop-open) (>= (worth ?p) 9))
        :effect (sold ?p)))",
      "(:objects jug - pot) (:init (= (heat) 0) (= (worth jug) 0) (at 11 (shop-open))) (:goal (sold jug)) " +
          more + " (:metric minimize (total-time))");
}

skua::Simulator firing(const skua::Task& task, double duration, double for_time, bool is_discrete = false) {
  skua::Simulator state(task, {.discrete = is_discrete});
  state.apply("(fire jug)", duration);
  state.wait(for_time);
  return state;
}

}  // namespace

TEST_CASE("A running action keeps its flow, its invariant, its end and its whole duration", "[solver]") {
  skua::Simulator state = firing(kiln(), 10, 2, GENERATE(false, true));
  CHECK_THROWS_AS(state.to_problem(), skua::Error);
  const skua::Result rest = skua::solve(state);
  REQUIRE(rest);
  REQUIRE(rest.plan.steps.size() == 2);
  CHECK(rest.plan.steps.front().action == "vent");
  CHECK(rest.plan.steps.front().time >= 4);
  CHECK(rest.plan.steps.front().time <= 6);
  CHECK(rest.metric.value() >= 11);
  CHECK(skua::validate(state, rest.plan).metric == rest.metric);
  state.follow(rest.plan, rest.plan.end_time.value());
  CHECK(state.goal_reached());
}

TEST_CASE("A plan from a state is judged with the steps before it", "[solver]") {
  const skua::Task task = kiln();
  const skua::Simulator state = firing(task, 10, 2);
  const skua::TimedPlan late = task.plan_from_text("5: (vent)\n20: (sell jug)");
  CHECK(skua::validate(state, late).valid);
  CHECK_FALSE(skua::validate(task, late).valid);
  CHECK_FALSE(skua::validate(state, task.plan_from_text("7: (vent)\n20: (sell jug)")).valid);
  CHECK_THROWS_WITH(skua::validate(state, task.plan_from_text("1: (vent)")),
                    "(vent) at 1 lies before the state's time, 2");
  CHECK(skua::solve(state, {.from = late}).metric.value() < 20);
  CHECK_FALSE(skua::solve(state, {.horizon = 10.5, .refinements = 0}));
  CHECK(skua::solve(state, {.horizon = 12}));
  CHECK_THROWS_WITH(skua::solve(state, {.horizon = 1}), "the horizon lies before the state");
}

TEST_CASE("A constraint remembers what happened before the state", "[solver]") {
  const skua::Task task = task_with(
      R"((:predicates (open) (fed) (out)) (:constraints (at-most-once (open)))
      (:action unlock :precondition (not (open)) :effect (open))
      (:action lock :precondition (open) :effect (not (open)))
      (:action leave :precondition (open) :effect (out)))",
      "(:init) (:goal (and (out) (not (open))))");
  skua::Simulator state(task);
  state.apply("(unlock)");
  const skua::Result rest = skua::solve(state, {.aim = skua::Aim::optimal});
  CHECK(rest.is_optimal);
  CHECK(rest.plan.steps == std::vector<skua::TimedStep>{{2, "leave"}, {3, "lock"}});
  state.apply("(lock)");
  const skua::Result locked_in = skua::solve(state);
  CHECK_FALSE(locked_in);
  CHECK(locked_in.statistics.rejected_plans == 0);
}

TEST_CASE("The first step keeps epsilon from the last, and what that skips forfeits the proof", "[solver]") {
  const skua::Task task = task_with(
      R"((:predicates (ready) (done)) (:functions (clock))
      (:process tick :effect (increase (clock) (* #t 1)))
      (:action prepare :effect (ready))
      (:action finish :precondition (ready) :effect (done))
      (:action snatch :precondition (<= (clock) 0) :effect (done)))",
      "(:init (= (clock) 0)) (:goal (done)) (:metric minimize (total-time))");
  skua::Simulator state(task);
  state.apply("(prepare)");
  const skua::Result rest = skua::solve(state, {.aim = skua::Aim::optimal});
  CHECK(rest.plan.steps == std::vector<skua::TimedStep>{{0.001, "finish"}});
  CHECK(skua::validate(state, task.plan_from_text("0: (snatch)")).metric == 0);
  CHECK_FALSE(rest.is_optimal);
  CHECK_FALSE(rest.bound);
}

TEST_CASE("From the middle of a best plan, no claim contradicts the rest of it", "[solver][property]") {
  int solved = 0;
  int running = 0;
  int states = 0;
  for (std::uint64_t seed = 0; seed < skua::testing::seed_count(60); ++seed) {
    const skua::testing::TimetableTask made(seed);
    if (!made.best) continue;
    const skua::Task task(std::make_shared<const skua::Task::Data>(made.task));
    const skua::TimedPlan best = skua::library::to_public(made.task, *made.best);
    for (const double time : {0.0, 0.5, 1.0, 2.5}) {
      if (time > best.end_time.value_or(skua::pddl::last_end_of(*made.best))) continue;
      INFO(made.text << "seed " << seed << " at " << time << "\n" << skua::write_steps(task, best));
      const skua::Simulator state = skua::simulate(task, best, time).state;
      skua::Solver solver(state, {.aim = skua::Aim::optimal, .horizon = 12, .refinements = 1, .threads = 1});
      solver.advance(skua::Solver::kWorkPerSecond / 20);
      const skua::Result rest = solver.result();
      ++states;
      running += state.running().empty() ? 0 : 1;
      CHECK(rest.status != skua::Outcome::unsolvable);
      if (!rest) continue;
      ++solved;
      CHECK(skua::validate(state, rest.plan).metric == rest.metric);
      CHECK(rest.bound.value_or(made.least_metric) <= made.least_metric + 1e-6);
      if (rest.is_optimal) CHECK(rest.metric.value() <= made.least_metric + 1e-6);
    }
  }
  CHECK(running > states / 4);
  CHECK(solved >= states * 9 / 10);
}
