// Each task here has one sensible plan, so the search and the validator are both held to it.

#include "tests/catch.h"
#include "tests/helpers.h"

using namespace skua;
using namespace skua::testing;

namespace {

const solver::Options breadth_first{.algorithm = solver::Algorithm::breadth_first};

std::string plan_for(const std::string& domain, const std::string& problem,
                     const solver::Options& options = breadth_first) {
  return plan_of(make_task("(:predicates (p) (q) (r) (done)) (:functions (x) (y) (z))" + domain, problem),
                 options);
}

std::string clock_runs() {
  return "(:process tick :precondition (< (x) 20) :effect (increase (x) #t))";
}

}  // namespace

TEST_CASE("All five updates and the built-in functions compute as written", "[search]") {
  CHECK(plan_for("(:action a :precondition (not (p)) :effect (and (p) (scale-up (x) 3) (scale-down (y) 4) "
                 "(assign (z) (- (x) (y) 1))))"
                 "(:action b :precondition (and (p) (not (q))) :effect (and (q) (decrease (x) (max 1 (sqrt "
                 "4) (abs -1))) (increase (y) (log (exp 2))) (increase (y) 1)))",
                 "(:init (= (x) 2) (= (y) 8)) (:goal (and (= (x) 4) (= (y) 5) (= (z) -7)))") == "(a) (b)");
}

TEST_CASE("A missing value blocks whatever computes with it", "[search]") {
  const std::string setter = "(:action set :effect (assign (x) 2))";
  CHECK(plan_for(setter + "(:action use :effect (and (done) (assign (y) (x))))", "(:goal (done))") ==
        "(set) (use)");
  CHECK(plan_for(setter + "(:action use :precondition (not (> (x) 5)) :effect (done))", "(:goal (done))") ==
        "(set) (use)");
  CHECK(plan_for(setter + "(:action use :effect (and (done) (assign (y) (/ 1 (x)))))",
                 "(:init (= (x) 0)) (:goal (done))") == "(set) (use)");
}

TEST_CASE("A window narrower than the step is found", "[search]") {
  const auto window = [](const std::string& condition) {
    return plan_for(clock_runs() + "(:action a :precondition " + condition + " :effect (done))",
                    "(:init (= (x) 0)) (:goal (done))");
  };
  CHECK(window("(and (>= (x) 2.3) (<= (x) 2.4))") == "2.300: (a)");
  CHECK(window("(and (> (x) 2.3) (< (x) 2.4))") == "2.301: (a)");
  CHECK(window("(and (>= (x) 2.30001) (<= (x) 2.30002))") == "2.30001: (a)");
  CHECK(window("(= (* 3 (x) (x) (x)) 1)") == "0.693361274: (a)");
  CHECK(window("(<= (^ (- (x) 2.5) 4) 0.0001)") == "2.400: (a)");
  CHECK(window("(> (sin (* 10 (x))) 0.9999)") == "0.156: (a)");
}

TEST_CASE("Events act at the instant of the crossing, strict or not", "[search]") {
  const std::string comparison = GENERATE(">", ">=");
  const pddl::Task task = make_task(
      "(:predicates (on)) (:functions (x) (v)) (:process fall :precondition (on) :effect (and (increase (x) "
      "(* #t (v))) (increase (v) (* #t 2))))"
      "(:event stop :precondition (and (on) (" +
          comparison + " (x) 2)) :effect (not (on)))",
      "(:init (on) (= (x) 0) (= (v) 0)) (:goal (and (not (on)) (= (x) 2))) (:metric minimize (v))");
  const solver::Result result = result_of(task);
  CHECK(result.plan.end_time == 1.415);
  CHECK(result.metric.value_or(0) == near(2 * std::sqrt(2), 1e-9));
}

TEST_CASE("An action may pre-empt a strict event at its threshold", "[search]") {
  const auto against = [](const std::string& comparison) {
    return plan_for(clock_runs() + "(:event late :precondition (and (" + comparison +
                        " (x) 2.5) (not (p)) (not (done))) :effect (p))"
                        "(:action a :precondition (and (>= (x) 2.5) (not (p))) :effect (done))",
                    "(:init (= (x) 0)) (:goal (done))");
  };
  CHECK(against(">") == "2.500: (a)");
  CHECK(against(">=") == "exhausted");
}

TEST_CASE("A process that stops on a threshold does not trip a strict event there", "[search]") {
  CHECK(plan_for("(:process fill :precondition (<= (x) 2.5) :effect (increase (x) #t)) (:process t "
                 ":precondition (< (y) 9) :effect (increase (y) #t))"
                 "(:event spill :precondition (and (> (x) 2.5) (not (p))) :effect (p)) (:action a "
                 ":precondition (and (>= (y) 4) (not (p))) :effect (done))",
                 "(:init (= (x) 0) (= (y) 0)) (:goal (done))") == "4.000: (a)");
}

TEST_CASE("Endless switching is an error that names the culprit", "[search]") {
  CHECK_THROWS_WITH(
      plan_for(
          "(:process fall :effect (and (increase (x) (* #t (y))) (decrease (y) (* #t 10)) (increase (z) #t)))"
          "(:event bounce :precondition (and (<= (x) 0) (< (y) 0)) :effect (scale-up (y) -0.5))",
          "(:init (= (x) 5) (= (y) 0) (= (z) 0)) (:goal (> (z) 9))"),
      contains("event (bounce)") && contains("--discrete"));
  CHECK_THROWS_WITH(plan_for("(:event on :precondition (not (p)) :effect (p)) (:event off :precondition (p) "
                             ":effect (not (p))) (:action a :effect (done))",
                             "(:goal (done))"),
                    contains("endlessly"));
  // Many ways of sharing the time would keep the state on both boundaries.
  CHECK_THROWS_WITH(
      plan_for(clock_runs() + "(:process in :effect (and (increase (y) #t) (increase (z) #t))) (:process out "
                              ":precondition (or (> (y) 1) (> (z) 1)) :effect (and (decrease (y) (* #t 2)) "
                              "(decrease (z) (* #t 2))))",
               "(:init (= (x) 0) (= (y) 0) (= (z) 0)) (:goal (and (> (x) 5) (< (y) 9)))"),
      contains("process (out) switches on and off"));
}

TEST_CASE("Interfering actions are epsilon apart, and the time between them counts", "[search]") {
  const std::string domain =
      clock_runs() +
      "(:action a :effect (p)) (:action b :precondition (p) :effect (q)) (:action c :precondition (and (q) "
      "(<= (x) 0.1)) :effect (done)) (:action free :effect (r))";
  CHECK(plan_for(domain, "(:init (= (x) 0)) (:goal (done))") == "0.000: (a) 0.001: (b) 0.002: (c)");
  CHECK(plan_for(domain, "(:init (= (x) 0)) (:goal (and (p) (r)))") == "0.000: (a) 0.000: (free)");
  CHECK(plan_for(domain, "(:init (= (x) 0)) (:goal (done))",
                 {solver::Algorithm::breadth_first, {}, {.epsilon = 0.06}, {}, 0}) == "exhausted");
}

TEST_CASE("Durations come from fluents, bounds and choices", "[search]") {
  const auto with = [](const std::string& fields, const std::string& goal) {
    return plan_for("(:durative-action a " + fields + ")",
                    "(:init (= (x) 0) (= (y) 1) (p)) (:goal " + goal + ")");
  };
  CHECK(with(":duration (= ?duration (/ (y) 3)) :effect (and (at start (assign (y) 9)) (at end (done)))",
             "(done)") == "0.000: (a) [0.333333333]");
  CHECK(with(":duration (and (>= ?duration 2.25) (<= ?duration 9)) :effect (at end (done))", "(done)") ==
        "0.000: (a) [2.250]");
  CHECK(with(":duration (<= ?duration 6) :condition (at start (p)) :effect (at start (and (not (p)) "
             "(increase (x) ?duration)))",
             "(= (x) 4)") == "0.000: (a) [4.000]");
  CHECK(with(":duration (at end (<= ?duration (y))) :condition (at end (>= (x) 3)) :effect (and (increase "
             "(x) #t) (increase (y) #t) (at end (done)))",
             "(done)") == "0.000: (a) [3.000]");
  CHECK(with(":duration (= ?duration 2) :effect (and (at start (not (p))) (when (at start (p)) (at end "
             "(done))))",
             "(done)") == "0.000: (a) [2.000]");
}

TEST_CASE("An invariant holds between steps, but not at the ends", "[search]") {
  const auto with = [](const std::string& invariant) {
    return plan_for(
        "(:durative-action toss :duration (= ?duration 1) :condition (and (at start (p)) (over all " +
            invariant +
            "))"
            " :effect (and (at start (not (p))) (increase (x) (* #t (y))) (decrease (y) (* #t 8)) (at end "
            "(done))))",
        "(:init (p) (= (x) 0) (= (y) 4)) (:goal (done))");
  };
  CHECK(with("(and (> (x) 0) (<= (x) 1))") == "0.000: (toss) [1.000]");
  CHECK(with("(< (x) 1)") == "exhausted");
}

TEST_CASE("Timed facts and fluents act off the grid", "[search]") {
  const std::string action = "(:action a :precondition (and (p) (>= (x) 5)) :effect (done))";
  CHECK(plan_for(action,
                 "(:init (= (x) 0) (at 0 (p)) (at 2.25 (= (x) 1)) (at 3.4 (increase (x) 4)) (at 3.45 (not "
                 "(p)))) (:goal (done))") == "3.401: (a)");
}

TEST_CASE("Derived predicates follow negation and flowing fluents", "[search]") {
  CHECK(plan_for(clock_runs() + "(:derived (p) (and (> (x) 2.2) (< (x) 2.3))) (:derived (q) (not (p))) "
                                "(:action a :precondition (not (q)) :effect (done))",
                 "(:init (= (x) 0)) (:goal (done))") == "2.201: (a)");
}

TEST_CASE("Constraints hold at every instant", "[search]") {
  const std::string domain = clock_runs() + "(:action shield :effect (p))";
  const std::string rule = "(or (p) (< (x) 0.3) (> (x) 0.4))";
  CHECK(plan_for(domain + "(:constraint gap :parameters () :condition " + rule + ")",
                 "(:init (= (x) 0)) (:goal (>= (x) 1))") == "0.000: (shield)");
  CHECK(plan_for(domain, "(:init (= (x) 0)) (:goal (>= (x) 1)) (:constraints (always " + rule + "))") ==
        "0.000: (shield)");
}

TEST_CASE("The step is refined when the space runs out", "[search]") {
  const solver::Result result =
      result_of(make_task("(:predicates (p)) (:functions (x) (y)) (:process t :precondition (< (x) 2) "
                          ":effect (increase (x) #t))"
                          "(:action mark :precondition (not (p)) :effect (and (p) (assign (y) (x))))",
                          "(:init (= (x) 0)) (:goal (and (> (y) 0.2) (< (y) 0.3)))"),
                breadth_first);
  CHECK(result.status == solver::Status::solved);
  CHECK(result.statistics.delta == 0.25);
}

TEST_CASE("The discrete model takes Euler steps and lets events stay enabled", "[search]") {
  const solver::Options discrete{.algorithm = solver::Algorithm::breadth_first, .time = kDiscrete};
  const std::string slide =
      "(:process slide :precondition (< (x) 99) :effect (and (increase (y) (* #t 2)) (increase (x) (* #t "
      "(y)))))";
  CHECK(plan_for(slide + "(:action a :precondition (>= (x) 8) :effect (done))",
                 "(:init (= (x) 0) (= (y) 0)) (:goal (done))", discrete) == "4.000: (a)");
  CHECK(plan_for(
            clock_runs() +
                "(:event count :effect (increase (y) 1)) (:action a :precondition (>= (y) 4) :effect (done))",
            "(:init (= (x) 0) (= (y) 0)) (:goal (done))", discrete) == "3.000: (a)");
  CHECK(plan_for("(:durative-action a :duration (= ?duration 2.5) :effect (increase (x) #t))",
                 "(:init (= (x) 0)) (:goal (= (x) 2.5))", discrete) == "0.000: (a) [2.500]");
}
