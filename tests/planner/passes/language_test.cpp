#include <fmt/format.h>

#include "planner/ground/grounder.h"
#include "planner/lower/lower.h"
#include "tests/catch.h"
#include "tests/helpers.h"

using namespace skua;
using namespace skua::testing;

namespace {

const solver::Options best_plan{.aim = solver::Aim::optimal};

constexpr std::string_view kErrands =
    "(:predicates (done ?x) (rested)) (:functions (total-cost) (price ?x))"
    "(:action rest :effect (and (rested) (increase (total-cost) 1)))"
    "(:action run :parameters (?x) :precondition (preference fresh (rested))"
    " :effect (and (done ?x) (not (rested)) (increase (total-cost) (price ?x))))";

pddl::Task errands(const std::string& rest) {
  return make_task(std::string(kErrands),
                   "(:objects a b) (:init (= (total-cost) 0) (= (price a) 2) (= (price b) 9))" + rest);
}

double end_of_plan(const std::string& domain, const std::string& problem) {
  const solver::Result result =
      result_of(make_task(domain, problem), {.time = {.delta = 100}, .max_refinements = 0});
  REQUIRE(result.status == solver::Status::solved);
  CHECK(result.statistics.rejected_plans == 0);
  return result.plan.end_time.value_or(0);
}

}  // namespace

TEST_CASE("A preference is kept if that costs less than breaking it", "[search]") {
  const pddl::Task task = errands(
      "(:goal (forall (?x) (preference all (done ?x))))"
      "(:metric maximize (- 20 (+ (total-cost) (* 5 (is-violated all)) (* 2 (is-violated fresh)))))");
  const solver::Result result = result_of(task, best_plan);
  CHECK(pddl::write_steps(task, result.plan) == "(rest)\n(run a)\n");
  CHECK(result.metric == 12);
  CHECK(result.violated == pddl::Violated{{"all", 1}});
  CHECK(result.is_optimal);
  CHECK(judge(task, "(run a) (run b)").violated == pddl::Violated{{"fresh", 2}});
}

TEST_CASE("The first plan ignores preferences, and each later one is better", "[search]") {
  const pddl::Task task = errands(
      "(:goal (and (done a) (preference all (done b)))) (:metric minimize (+ (total-cost) (* 50 (is-violated "
      "all))))");
  CHECK(result_of(task).metric == 52);
  std::vector<double> metrics;
  const auto note = [&](const solver::Solution& solution, const solver::Statistics& /*now*/) {
    metrics.push_back(solution.metric.value_or(0));
  };
  CHECK(result_of(task, {.aim = solver::Aim::anytime, .on_plan = note}).metric == 11);
  CHECK(metrics == std::vector<double>{52, 11});
}

TEST_CASE("The step that pays for preferences is not counted as time", "[search]") {
  const pddl::Task task =
      errands("(:goal (preference p (done a))) (:metric minimize (+ (total-time) (* 1.5 (is-violated p))))");
  CHECK(result_of(task, best_plan).metric == 1);
}

TEST_CASE("A constraint that cannot be kept is named as it was written", "[search]") {
  const solver::Result result =
      result_of(errands("(:goal (done a)) (:constraints (and (sometime (done b)) (always (not (done b)))))"));
  CHECK(result.status != solver::Status::solved);
  CHECK(result.unreached_goals == std::vector<std::string>{"(sometime (done b))"});
}

TEST_CASE("Objects that only a constraint tells apart are not taken for twins", "[search]") {
  const pddl::Task task = make_task(
      "(:predicates (done ?x)) (:action run :parameters (?x) :effect (done ?x))",
      "(:objects a b) (:goal (and (done a) (done b))) (:constraints (sometime-before (done a) (done b)))");
  CHECK(pddl::write_steps(task, result_of(task).plan) == "(run b)\n(run a)\n");
}

TEST_CASE("A deadline decides the order of durative actions", "[search]") {
  const pddl::Task task = make_task(
      "(:predicates (free) (done ?x)) (:durative-action work :parameters (?x) :duration (= ?duration 5)"
      " :condition (at start (free)) :effect (and (at start (not (free))) (at end (free)) (at end (done "
      "?x))))",
      "(:objects a b c) (:init (free)) (:goal (forall (?x) (done ?x))) (:constraints (and (within 5 (done "
      "c)) (within 10.5 (done b))))");
  CHECK(pddl::write_steps(task, result_of(task).plan) ==
        "0.000: (work c) [5.000]\n5.001: (work b) [5.000]\n10.002: (work a) [5.000]\n");
}

TEST_CASE("A constraint sees what holds only between two decisions", "[search]") {
  const std::string domain = "(:functions (x)) (:process grow :effect (increase (x) #t))";
  CHECK(end_of_plan(
            domain,
            "(:init (= (x) 0)) (:goal (>= (x) 3)) (:constraints (sometime (and (> (x) 1.2) (< (x) 1.3))))") ==
        near(3, 0.01));
  CHECK_THAT(
      judge(make_task(
                domain,
                "(:init (= (x) 0)) (:goal (and)) (:constraints (at-most-once (or (< (x) 1.2) (> (x) 1.3))))"),
            "; Plan end: 3")
          .reason,
      contains("(at-most-once"));
}

TEST_CASE("Object fluents can be nested, assigned and undefined", "[search]") {
  const std::string domain =
      "(:types room bot) (:predicates (clean ?r - room)) (:functions (place ?b - bot) (next ?r - room) - "
      "room (size ?r - room) - number)";
  const std::string problem =
      "(:objects a b c - room r - bot) (:init (= (place r) a) (= (next a) b) (= (next b) c) (= (size a) 1) "
      "(= (size b) 2) (= (size c) 4))";
  const std::string move =
      "(:action move :parameters (?b - bot) :effect (assign (place ?b) (next (place ?b))))";
  const pddl::Task task =
      make_task(domain + move + "(:action mop :parameters (?b - bot) :effect (clean (place ?b)))",
                problem + "(:goal (and (clean b) (= (place r) c)))");
  CHECK(pddl::write_steps(task, result_of(task, best_plan).plan) == "(move r)\n(mop r)\n(move r)\n");
  CHECK_FALSE(judge(task, "(move r) (mop r) (move r) (move r)").valid);
  CHECK(result_of(make_task(domain + move, problem + "(:goal (= (place r) undefined))")).status ==
        solver::Status::unsolvable);

  const pddl::Task timed =
      make_task(domain + move +
                    "(:durative-action mop :parameters (?b - bot) :duration (= ?duration (size (place ?b)))"
                    " :effect (at end (clean (place ?b))))",
                problem + "(:goal (clean a))");
  CHECK(pddl::write_steps(timed, result_of(timed).plan) == "0.000: (mop r) [1.000]\n");
}

TEST_CASE("A plan leaves out the variables of :vars", "[search]") {
  const pddl::Task task = make_task(
      "(:predicates (at ?x)) (:action go :parameters (?to) :vars (?from) :precondition (at ?from)"
      " :effect (and (not (at ?from)) (at ?to)))",
      "(:objects a b) (:init (at a)) (:goal (and (at b) (not (at a))))");
  CHECK(pddl::write_steps(task, result_of(task).plan) == "(go b)\n");
}

TEST_CASE("An effect can depend on what held all the while", "[search]") {
  const std::string process = GENERATE("", "(:functions (x)) (:process tick :effect (increase (x) #t))");
  const pddl::Task task =
      make_task("(:predicates (covered) (moist) (baked))" + process +
                    "(:action cover :effect (covered)) (:action lift :effect (not (covered)))"
                    "(:durative-action bake :duration (= ?duration 3) :effect (and (at end (baked)) (when "
                    "(over all (covered)) (at end (moist)))))",
                "(:goal (and (moist) (not (covered))))");
  const solver::Result result = result_of(task);
  CHECK(result.status == solver::Status::solved);
  CHECK(result.statistics.rejected_plans == 0);
  CHECK(judge(task, "0: (cover)\n1: (bake) [3]\n5: (lift)").valid);
  CHECK_FALSE(judge(task, "0: (cover)\n1: (bake) [3]\n2: (lift)\n3: (cover)\n5: (lift)").valid);
}

TEST_CASE("A thousand preferences leave one counter and one last action", "[ground]") {
  std::string objects;
  std::string goal;
  for (int i = 0; i < 1000; ++i) {
    objects += fmt::format(" o{}", i);
    goal += fmt::format("(preference p (done o{}))", i);
  }
  const lower::Lowered lowered(make_task(
      "(:predicates (done ?x)) (:action run :parameters (?x) :effect (done ?x))",
      fmt::format("(:objects{}) (:goal (and {})) (:metric minimize (is-violated p))", objects, goal)));
  const ground::Task grounded = ground::ground(lowered.task);
  CHECK(grounded.actions.size() == 1001);
  CHECK(grounded.fluents.size() == 1);
}

TEST_CASE("The state slides along a boundary that both sides drive it back to", "[dynamics]") {
  const std::string queue = "(:functions (a) (b) (t) (out)) (:process tick :effect (increase (t) #t))";
  const std::string serve =
      "(:process serve :precondition (> (a) 0) :effect (and (decrease (a) (* #t 2)) (increase (b) (* #t "
      "2))))";
  const std::string start = "(:init (= (a) 1) (= (b) 0) (= (t) 0) (= (out) 0))";
  SECTION("an empty queue is served as fast as it is fed") {
    CHECK(end_of_plan(queue + serve + "(:process feed :effect (increase (a) #t))",
                      start + "(:goal (>= (b) 8))") == near(7, 0.002));
  }
  SECTION("and so are two in a row") {
    CHECK(end_of_plan(queue + serve +
                          "(:process feed :effect (increase (a) #t))"
                          "(:process pack :precondition (> (b) 0) :effect (and (decrease (b) (* #t 1.5)) "
                          "(increase (out) (* #t 1.5))))",
                      start + "(:goal (>= (out) 8))") == near(7, 0.002));
  }
  SECTION("also where a derived fact hides the boundary") {
    CHECK(end_of_plan("(:predicates (busy))" + queue +
                          "(:derived (busy) (> (a) 0)) (:process feed :effect (increase (a) #t))"
                          "(:process serve :precondition (busy) :effect (and (decrease (a) (* #t 2)) "
                          "(increase (b) (* #t 2))))",
                      start + "(:goal (>= (b) 8))") == near(7, 0.002));
  }
  SECTION("until it is fed faster than it can be served") {
    // The feed passes 2 at time 4, and the queue is then (t - 4)^2 / 4.
    CHECK(end_of_plan(queue + serve + "(:process feed :effect (increase (a) (* #t (/ (t) 2))))",
                      start + "(:goal (and (> (t) 1) (>= (a) 1)))") == near(6, 0.002));
  }
  SECTION("a heater and a cooler share the time") {
    // From time 1 the heater runs for three quarters of the time.
    CHECK(
        end_of_plan(
            queue +
                "(:process heat :precondition (< (a) 2) :effect (and (increase (a) #t) (increase (out) #t)))"
                "(:process cool :precondition (>= (a) 2) :effect (decrease (a) (* #t 3)))",
            start + "(:goal (>= (out) 4))") == near(5, 0.002));
  }
}

TEST_CASE("Controls that are kept pass through the other passes", "[search]") {
  const pddl::Task task = make_task(
      "(:predicates (calm)) (:functions (level) - number (spot) - object)"
      "(:durative-action stir :control (?most - number) :duration (= ?duration 2)"
      " :effect (when (over all (<= (level) ?most)) (at end (calm))))"
      "(:action fill :control (?by - number) :vars (?o) :precondition (preference little (<= ?by 1))"
      " :effect (and (increase (level) ?by) (assign (spot) ?o)))",
      "(:objects a) (:init (= (level) 0)) (:goal (calm)) (:metric minimize (is-violated little))");
  const lower::Lowered lowered(task, {.keeps_controls = true});
  for (const int most : {2, 4}) {
    const pddl::Plan plan = pddl::read_plan(
        lowered.task, {"plan", fmt::format("0: (stir {}) [2] 1: (fill a 3) 1.5: (fill a -3)", most)});
    for (const validation::Verdict& verdict : {validation::validate(lowered.task, plan, {}),
                                               validation::validate(task, lowered.raise(plan), {})}) {
      CHECK(verdict.valid == (most == 4));
      if (verdict.valid) CHECK(verdict.metric == 1);
    }
  }
}

TEST_CASE("Samples keep to the bounds, and to a hundred", "[search]") {
  const auto samples = lower::choose_samples(make_task(
      "(:functions (f) (speed))"
      "(:durative-action a :control (?x ?y ?z ?unused) :duration (and (>= ?duration (/ ?x (speed))) (<= "
      "?duration 8))"
      " :condition (at start (and (>= ?x 1) (not (< ?y 2)) (<= (+ (* 3 ?x) (* 4 ?y)) 123) (= ?z -7)))"
      " :effect (at end (increase (f) ?y)))"
      "(:action b :control (?p ?q ?r) :effect (assign (f) (+ ?p ?q ?r)))",
      "(:init (= (f) 0) (= (speed) 2)) (:goal (and))"));
  CHECK(samples.at("a").front() == lower::Sample{1, 2, -7, 0});
  CHECK(samples.at("a").back() == lower::Sample{16, 30, -7, 0});
  CHECK(samples.at("b").size() == 100);
}
