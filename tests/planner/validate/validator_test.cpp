#include "planner/trace/writers.h"
#include "tests/catch.h"
#include "tests/helpers.h"

using namespace skua;
using namespace skua::testing;

namespace {

pddl::Task bath() {
  return make_task(
      "(:types tap towel) (:predicates (open ?t - tap) (flooded) (clean) (warm)) (:functions (level) (spilt))"
      "(:action open :parameters (?t - tap) :precondition (not (open ?t)) :effect (open ?t))"
      "(:action shut :parameters (?t - tap) :precondition (open ?t) :effect (not (open ?t)))"
      "(:action splash :effect (increase (spilt) 1)) (:action mop :effect (assign (spilt) 0))"
      "(:process run :parameters (?t - tap) :precondition (open ?t) :effect (increase (level) (* #t 2)))"
      "(:event flood :precondition (and (> (level) 10) (not (flooded))) :effect (flooded))"
      "(:durative-action wash :duration (and (>= ?duration 2) (<= ?duration 5))"
      " :condition (and (at start (>= (level) 4)) (over all (not (flooded))) (over all (<= (level) 12)) (at "
      "end (warm))) :effect (at end (clean)))",
      "(:objects hot cold - tap blue - towel) (:init (warm) (= (level) 0) (= (spilt) 0) (at 20 (not "
      "(warm)))) (:goal (clean)) (:metric minimize (+ (total-time) (level)))");
}

}  // namespace

TEST_CASE("A valid plan gets its metric, with rates adding up", "[validate]") {
  const validation::Verdict verdict = judge(bath(),
                                            "0: (open hot)\n0: (open cold)\n1: (shut hot)\n1.5: (shut "
                                            "cold)\n1: (wash) [3]\n1: (splash)\n1: (splash)");
  CHECK(verdict.valid);
  CHECK(verdict.metric.value_or(0) == near(4 + 5));
}

TEST_CASE("An invalid plan gets the time, the operator, the condition and its values", "[validate]") {
  const auto [plan, time, reason] = GENERATE(table<std::string, double, std::string>({
      {"0: (open hot)\n1.5: (wash) [2]", 1.5,
       "the condition of the start of (wash) fails: (>= (level) 4), where (level) = 3"},
      {"0: (open hot)\n3: (wash) [4]", 5, "the invariant of (wash) fails: (not (flooded))"},
      {"0: (open hot)\n2: (wash) [1]", 2, "the duration of (wash) is out of bounds: (>= 1 2)"},
      {"0: (open hot)\n2: (shut hot)\n19: (wash) [2]", 21,
       "the condition of the end of (wash) fails: (warm)"},
      {"0: (open hot)\n2: (shut hot)\n18: (wash) [2]", 20,
       "the timed effect (not (warm)) deletes (warm), which the end of (wash) tests"},
      {"0: (open hot)\n0.0005: (shut hot)", 0.0005, "less than 0.001 apart"},
      {"1: (splash)\n1: (mop)", 1, "(mop) sets (spilt), which (splash) also changes"},
      {"0: (open blue)", 0, "(open blue) does not fit the types"},
      {"2: (open hot)", 2, "the goal does not hold: (clean)"},
  }));
  const validation::Verdict verdict = judge(bath(), plan);
  CHECK_FALSE(verdict.valid);
  CHECK(verdict.time == near(time));
  CHECK_THAT(verdict.reason, contains(reason));
}

TEST_CASE("The goal is tested at the last action unless the plan says when it ends", "[validate]") {
  const pddl::Task task = make_task(
      "(:predicates (on)) (:functions (x) (v)) (:action go :effect (on))"
      "(:process p :precondition (on) :effect (and (increase (x) (* #t (v))) (increase (v) (* #t 2))))",
      "(:init (= (x) 0) (= (v) 0)) (:goal (>= (x) 9))");
  CHECK_FALSE(judge(task, "0: (go)").valid);
  CHECK(judge(task, "; Plan end: 3\n0: (go)").valid);
  CHECK_FALSE(judge(task, "; Plan end: 3\n0: (go)", kDiscrete).valid);
  CHECK(judge(task, "; Plan end: 4\n0: (go)", kDiscrete).valid);
}

TEST_CASE("A brief violation is found in a long, non-linear stretch", "[validate]") {
  const auto verdict = [](const std::string& bound) {
    return judge(make_task("(:functions (t)) (:process p :effect (increase (t) #t)) (:constraints (always (> "
                           "(+ (^ (- (t) 61.37) 2) (* 0.00001 (sin (t)))) " +
                               bound + ")))",
                           "(:init (= (t) 0)) (:goal (and))"),
                 "; Plan end: 500");
  };
  CHECK(verdict("0.0001").time == near(61.36, 1e-3));
  CHECK(verdict("-0.0001").valid);
}

TEST_CASE("The trace and the plot show fluents, facts and events", "[validate]") {
  const pddl::Task task = bath();
  validation::Trace trace;
  validation::validate(task, pddl::read_plan(task, *make_source("plan", "0: (open hot)\n3: (wash) [4]")), {},
                       &trace);
  const std::string csv = validation::write_csv(trace);
  CHECK_THAT(csv, contains("time,kind,happening,(level),(spilt),(clean),(flooded),(open hot),(warm)\n") &&
                      contains("\n3,start,(wash),6,0,0,0,1,1\n") &&
                      contains("\n5,event,(flood),10,0,0,1,1,1\n"));
  CHECK_THAT(validation::write_svg(trace, "a<b"), contains("a&lt;b") && contains("(flood) at 5") &&
                                                      contains("fails at 5") && contains("(level)") &&
                                                      !contains("(spilt)"));
}

TEST_CASE("An event over a static relation fires for its tuples alone, in the order of the objects",
          "[validate]") {
  const pddl::Task task = make_task(
      "(:types near far) (:predicates (link ?a ?b ?c) (done ?a ?b)) (:functions (log) (digit ?a))"
      "(:event pass :parameters (?a ?b - near) :precondition (and (link ?b ?a ?b) (not (done ?a ?b)))"
      " :effect (and (done ?a ?b) (assign (log) (+ (* (log) 100) (* (digit ?a) 10) (digit ?b)))))",
      "(:objects a b c - near z - far) (:init (= (log) 0) (= (digit a) 1) (= (digit b) 2) (= (digit c) 3) (= "
      "(digit z) 9)"
      " (link c a c) (link b a b) (link b a b) (link a b c) (link z a z) (link a c a)) (:goal (and)) "
      "(:metric minimize (log))");
  CHECK(judge(task, "").metric == 121331);
}

TEST_CASE("An event costs only the tuples that the problem or the plan can make true", "[validate]") {
  std::string objects;
  for (int number = 0; number < 300; ++number) objects += " o" + std::to_string(number);
  const pddl::Task task = make_task(
      "(:predicates (armed ?a ?b ?c)) (:functions (fired))"
      "(:action arm :parameters (?a ?b ?c) :effect (armed ?a ?b ?c))"
      "(:event fire :parameters (?a ?b ?c) :precondition (armed ?a ?b ?c)"
      " :effect (and (not (armed ?a ?b ?c)) (increase (fired) 1)))",
      "(:objects" + objects +
          ") (:init (= (fired) 0) (armed o1 o2 o3) (at 1 (armed o4 o5 o6))) (:goal (and))"
          "(:metric minimize (fired))");
  CHECK(judge(task, "2: (arm o7 o8 o9)").metric == 3);
}

TEST_CASE("An event fires on a fact that only a later event adds", "[validate]") {
  const pddl::Task task = make_task(
      "(:predicates (lit ?a) (hot ?a) (burnt ?a))"
      "(:event burn :parameters (?a) :precondition (hot ?a) :effect (and (not (hot ?a)) (burnt ?a)))"
      "(:event heat :parameters (?a) :precondition (lit ?a) :effect (and (not (lit ?a)) (hot ?a)))",
      "(:objects a b) (:init (lit b)) (:goal (and (burnt b) (not (burnt a))))");
  CHECK(judge(task, "").valid);
}

TEST_CASE("A tank that drains with the root of its level can be filled from empty", "[validate]") {
  const std::string guard = GENERATE("(and)", "(> (level) 0)");
  const pddl::Task task = make_task(
      "(:predicates (on)) (:functions (level)) (:action open :effect (on))"
      "(:process fill :precondition (on) :effect (increase (level) (* #t 1)))"
      "(:process drain :precondition " +
          guard + " :effect (decrease (level) (* #t (sqrt (level)))))",
      "(:init (= (level) 0)) (:goal (on)) (:metric minimize (level))");
  // The level is u^2 after the time -2 (u + log(1 - u)).
  CHECK(judge(task, "; Plan end: 0.386294361\n0: (open)").metric.value() == near(0.25, 1e-8));
}
