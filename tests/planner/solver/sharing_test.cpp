// What is made once and used again: a grounding for other constants, and a policy from another state.

#include <fmt/format.h>
#include <skua/policy.h>

#include "planner/library/task_data.h"
#include "support/random.h"
#include "tests/catch.h"
#include "tests/helpers.h"
#include "tests/planner/search/toy_task.h"
#include "tests/planner/solver/timetable_task.h"

namespace {

/// Tolls may be negative, and a road may be too narrow.
skua::Task toll_roads(const std::string& more) {
  std::string init;
  for (const char from : std::string("abcd")) {
    for (const char to : std::string("abcd"))
      init += fmt::format("(= (toll {0} {1}) 1) (= (width {0} {1}) 3)", from, to);
  }
  return skua::Task::from_text(
      R"((define (domain d) (:types town) (:predicates (at ?t - town) (seen ?t - town))
        (:functions (toll ?from ?to - town) (width ?from ?to - town) (load) (paid))
        (:action go :parameters (?from ?to - town)
          :precondition (and (at ?from) (not (seen ?to)) (<= (load) (width ?from ?to)))
          :effect (and (not (at ?from)) (at ?to) (seen ?to) (increase (paid) (toll ?from ?to))))))",
      fmt::format(
          "(define (problem p) (:domain d) (:objects a b c d - town) (:init (at a) (seen a) (= (load) 2) "
          "(= (paid) 0) {}) (:goal (at d)) {})",
          init, more));
}

/// The copy, solved with the grounding that it shares, against the same task read afresh.
void check_as_if_fresh(const skua::Task& copy) {
  const skua::SolveOptions options{.aim = skua::Aim::optimal, .threads = 1};
  const skua::Result shared = skua::solve(copy, options);
  const skua::Result fresh =
      skua::solve(skua::Task::from_text(copy.domain_text(), copy.problem_text()), options);
  INFO(copy.domain_text() << copy.problem_text());
  CHECK(shared.status == fresh.status);
  CHECK(shared.metric == fresh.metric);
  CHECK(shared.statistics.rejected_plans <= fresh.statistics.rejected_plans);
}

}  // namespace

TEST_CASE("Copies with other constants share a grounding, and have their own best plans",
          "[solver][property]") {
  const skua::Task task = toll_roads(GENERATE(
      "(:metric minimize (paid))", "(:constraints (sometime (at b))) (:metric minimize (paid))",
      "(:constraints (preference p (sometime (at b)))) (:metric minimize (+ (paid) (is-violated p)))"));
  skua::Random random(1);
  const std::uint64_t rounds = skua::testing::seed_count(30);
  for (std::uint64_t round = 0; round < rounds; ++round) {
    std::map<std::string, double> values{{"(load)", random.one_of({1.0, 2.0, 3.0})}};
    for (const char* road : {"a b", "a c", "a d", "b c", "b d", "c b", "c d"}) {
      values[fmt::format("(toll {})", road)] = random.one_of({-2.0, 0.0, 1.0, 2.0, 5.0, 9.0});
      values[fmt::format("(width {})", road)] = random.one_of({1.0, 2.0, 3.0, 3.0});
    }
    check_as_if_fresh(task.with_values(values));
  }
  CHECK(task.groundings() > 0);
  CHECK(task.groundings() <= 4);
}

TEST_CASE("No initial value of an earlier copy is left in a shared grounding", "[solver][property]") {
  for (std::uint64_t seed = 0; seed < skua::testing::seed_count(40); ++seed) {
    const skua::testing::ToyTask toy = skua::testing::toy_task(seed);
    const skua::Task task(
        std::make_shared<const skua::Task::Data>(skua::testing::make_task(toy.domain, toy.problem)));
    skua::Random random(seed);
    for (int round = 0; round < 4; ++round)
      check_as_if_fresh(task.with_values({{"(x0)", random.one_of({-1.0, 0.0, 1.0, 2.0})},
                                          {"(x1)", random.one_of({0.0, 1.0, 3.0})},
                                          {"(nil)", random.one_of({0.0, 2.0})}}));
  }
}

TEST_CASE("A value is refused unless it is a number for a fluent of the task", "[solver]") {
  const skua::Task task = toll_roads("");
  CHECK_THROWS_WITH(task.with_values({{"(tol a b)", 1}}), contains("toll"));
  CHECK_THROWS_WITH(task.with_values({{"(toll a)", 1}}), contains("2 arguments"));
  CHECK_THROWS_WITH(task.with_values({{"(load)", NAN}}), contains("finite"));
  CHECK_THROWS_WITH(task.with_values({{"(load)", 1}, {"LOAD", 2}}), contains("twice"));
  CHECK(skua::Simulator(task.with_values({{"load", 7}})).value("(load)") == 7);
  CHECK(skua::Simulator(task).value("(load)") == 2);
}

TEST_CASE("From any time of its own run, a policy ends as that does", "[solver][property]") {
  int states = 0;
  int running = 0;
  for (std::uint64_t seed = 0; seed < skua::testing::seed_count(40); ++seed) {
    const skua::testing::TimetableTask made(seed);
    if (!made.best) continue;
    const skua::Task task(std::make_shared<const skua::Task::Data>(made.task));
    const skua::Policy policy = skua::Policy::from_task(task, {.threads = 1});
    if (policy.covered() == 0) continue;
    const skua::TimedPlan whole = policy.run(task).plan;
    const double metric = skua::validate(task, whole).metric.value();
    for (const double time : {0.0, 1.0, 2.0, 3.0}) {
      if (time > whole.end_time) continue;
      INFO(made.text << "seed " << seed << " at " << time << "\n" << skua::write_steps(task, whole));
      const skua::Simulator state = skua::simulate(task, whole, time).state;
      ++states;
      running += state.running().empty() ? 0 : 1;
      const skua::Policy own = skua::Policy::from_state(state, {.threads = 1});
      for (const skua::Policy* each : {&policy, &own}) {
        const skua::Policy::Run run = each->run(state);
        REQUIRE(run.ending == skua::Policy::Ending::goal);
        const skua::Verdict verdict = skua::validate(task, run.plan);
        REQUIRE(verdict.valid);
        CHECK(verdict.metric.value() == near(metric, 0.01));
        CHECK(skua::simulate(task, run.plan, time).state.running() == state.running());
      }
    }
  }
  CHECK(running > states / 2);
}
