#include <fmt/format.h>

#include "tests/catch.h"
#include "tests/helpers.h"
#include "tests/planner/search/toy_task.h"

using namespace skua;
using namespace skua::testing;
using ground::Loss;
using solver::Status;

namespace {

void check_toy(const ToyTask& toy, solver::Options options) {
  options.max_refinements = 0;
  options.max_expansions = 20'000;
  const solver::Result result = result_of(make_task(toy.domain, toy.problem), options);
  CHECK(result.statistics.rejected_plans == 0);
  if (result.is_optimal_at_step) CHECK(result.metric == toy.least_metric);
  if (result.bound && toy.is_solvable) CHECK(*result.bound <= toy.least_metric + pddl::kTolerance);
  if (result.metric) CHECK(*result.metric >= toy.least_metric);
  if (toy.is_durative) {
    // Its space may be endless, so a search may give up; it must still claim nothing false.
    CHECK((toy.is_solvable ? result.status != Status::unsolvable : result.status != Status::solved));
    if (toy.is_solvable && options.algorithm == solver::Algorithm::automatic)
      CHECK(result.status == Status::solved);
    return;
  }
  CHECK(result.status == (toy.is_solvable ? Status::solved : Status::unsolvable));
  if (options.aim == solver::Aim::optimal || options.aim == solver::Aim::anytime)
    CHECK(result.is_optimal == toy.is_solvable);
}

}  // namespace

TEST_CASE("Proofs and optima agree with brute force on small random tasks", "[search][property]") {
  const std::uint64_t seeds = seed_count(400);
  std::uint64_t solvable = 0;
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    const ToyTask toy = toy_task(seed);
    INFO("seed " << seed << '\n' << toy.domain << toy.problem);
    solvable += toy.is_solvable ? 1 : 0;
    for (const solver::Algorithm algorithm :
         {solver::Algorithm::automatic, solver::Algorithm::greedy, solver::Algorithm::breadth_first})
      check_toy(toy, {algorithm});
    for (const solver::Aim aim : {solver::Aim::good, solver::Aim::optimal, solver::Aim::anytime})
      check_toy(toy, {.aim = aim});
  }
  CHECK(solvable > seeds / 5);
  CHECK(solvable < seeds * 3 / 4);
}

TEST_CASE("Values that differ by less than the usual rounding of a key are told apart", "[search]") {
  CHECK(result_of(make_task("(:functions (x)) (:action creep :precondition (< (x) 1.0000001) :effect "
                            "(increase (x) 0.00000001))",
                            "(:init (= (x) 1)) (:goal (>= (x) 1.00000005))"))
            .plan.steps.size() == 5);
  // No given number says how small the value gets before it grows again.
  const pddl::Task task = make_task(
      "(:predicates (up)) (:functions (x) (n)) (:action turn :effect (up))"
      "(:action shrink :precondition (and (not (up)) (> (* (x) (x) (x) 0) -1) (> (log (x)) -40)) :effect "
      "(scale-down (x) 2))",
      "(:init (= (x) 1)) (:goal (and (up) (< (log (x)) -35)))");
  CHECK(result_of(task).status == Status::solved);
}

TEST_CASE("A search that may have lost a plan says why it proves nothing", "[search]") {
  const auto losses_of = [](const std::string& domain, const solver::Options& options = {}) {
    const solver::Result result = result_of(
        make_task(
            "(:predicates (p) (q) (fresh)) (:action a :precondition (fresh) :effect (and (p) (not (fresh))))"
            "(:action b :precondition (fresh) :effect (and (q) (not (fresh))))" +
                domain,
            "(:init (fresh)) (:goal (and (p) (q)))"),
        options);
    CHECK(result.status == (result.losses.empty() ? Status::unsolvable : Status::exhausted));
    return result.losses;
  };
  CHECK(losses_of("").empty());
  CHECK(losses_of("", {.horizon = 5}).empty());
  CHECK(losses_of("", {.horizon = 0}).is_only(Loss::horizon));
  CHECK(losses_of("(:durative-action c :duration (= ?duration 1) :condition (at start (p)) :effect (at end "
                  "(not (q))))")
            .contains(Loss::time_grid));
}

TEST_CASE("Without a plan, a fluent that never has a value is named", "[search]") {
  const pddl::Task task = make_task(
      "(:predicates (on)) (:functions (level) (rate) (spare)) (:action open :effect (and (on) (assign "
      "(spare) 1)))"
      "(:action tune :precondition (> (level) 5) :effect (assign (rate) (spare)))"
      "(:process fill :precondition (on) :effect (increase (level) (* #t (rate))))",
      "(:init (= (level) 0)) (:goal (> (level) 1))");
  const solver::Result result = result_of(task, {.finds_valueless = true});
  REQUIRE(result.valueless.size() == 1);
  CHECK(result.valueless.front().fluent == "(rate)");
  CHECK(result.valueless.front().reader == "fill");
}

TEST_CASE("A mistyped initial fact is the error only if there is no plan", "[search]") {
  const auto task_with = [](const std::string& goal) {
    return make_task(
        "(:types cup jar) (:predicates (full ?j - jar) (poured) (idle)) (:action rest :effect (idle))"
        "(:action pour :parameters (?j - jar) :precondition (full ?j) :effect (poured))",
        "(:objects mug - cup pot - jar) (:init (full mug)) (:goal " + goal + ")");
  };
  CHECK(result_of(task_with("(idle)")).status == Status::solved);
  CHECK_THROWS_WITH(result_of(task_with("(poured)")),
                    contains("error: 'mug' has type cup") && contains("no plan was found"));
}

TEST_CASE("A plan whose goal a later timed fact undoes is given only with a warning", "[search]") {
  const auto result_with = [](const std::string& precondition) {
    return result_of(make_task(
        "(:predicates (clear) (day)) (:action sweep :precondition " + precondition + " :effect (clear))",
        "(:init (day) (at 4 (not (day))) (at 6 (not (clear))) (at 90 (not (day)))) (:goal (clear))"));
  };
  const solver::Result lasting = result_with("(and)");
  CHECK(lasting.warnings.empty());
  CHECK(lasting.plan.steps.back().time > 6);
  CHECK(lasting.plan.end_time == lasting.plan.steps.back().time);
  const solver::Result undone = result_with("(day)");
  CHECK(undone.status == Status::solved);
  CHECK(undone.undone_at == 6);
  CHECK(undone.warnings.size() == 1);
}

TEST_CASE("Progress reports count the time of the search so far", "[search]") {
  const pddl::Task task = make_task(
      "(:functions (x) (y)) (:action a :effect (increase (x) 1)) (:action b :effect (increase (y) 1))",
      "(:init (= (x) 0) (= (y) 0)) (:goal (= (* (x) (y)) 2.5))");
  std::stop_source stop;
  Seconds reported{};
  const auto note = [&](const search::Statistics& statistics) {
    reported = statistics.search_time;
    stop.request_stop();
  };
  const solver::Result result = solver::solve(task, {.on_progress = note}, Budget({}, stop.get_token()));
  CHECK(reported > Seconds{});
  CHECK(result.statistics.search_time >= reported);
}
