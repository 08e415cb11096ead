#include "planner/ground/grounder.h"

#include <fmt/format.h>

#include "planner/library/lint.h"
#include "tests/catch.h"
#include "tests/helpers.h"

using namespace skua;
using namespace skua::testing;

namespace {

std::string objects(int count) {
  std::string text = "(:objects";
  for (int i = 0; i < count; ++i) text += fmt::format(" o{}", i);
  return text + ")";
}

}  // namespace

TEST_CASE("Grounding joins over reachable facts", "[ground]") {
  // Enumerating the tuples would take 300^5 tries.
  std::string roads;
  for (int i = 0; i + 1 < 300; ++i) roads += fmt::format("(road o{} o{})", i, i + 1);
  const ground::Task task =
      ground::ground(make_task("(:predicates (at ?a) (road ?a ?b)) (:action hop :parameters (?a ?b ?c ?d ?e)"
                               " :precondition (and (road ?d ?e) (at ?a) (road ?a ?b) (road ?c ?d) (road ?b "
                               "?c)) :effect (and (not (at ?a)) (at ?e)))",
                               objects(300) + "(:init (at o0) " + roads + ") (:goal (at o296))"));
  CHECK(task.actions.size() == 74);
  CHECK(task.facts.size() == 75);
}

TEST_CASE("A binding that uses one fact twice is grounded once", "[ground]") {
  const pddl::Task task = make_task(
      "(:predicates (p ?a) (q)) (:action a :parameters (?a ?b) :precondition (and (p ?a) (p ?b)) :effect "
      "(q))",
      objects(2) + "(:init (p o0) (p o1)) (:goal (q))");
  CHECK(ground::ground(task).actions.size() == 4);
}

TEST_CASE("Static fluents are folded, and what nothing reads is dropped", "[ground]") {
  const ground::Task task = ground::ground(
      make_task("(:predicates (down ?a) (noted)) (:functions (x ?a) (count) (cost) (fixed))"
                "(:action push :parameters (?a) :precondition (> (fixed) 0) :effect (and (down ?a) (noted) "
                "(increase (count) 1) (increase (cost) 1)))"
                "(:action never :precondition (< (x o0) 0) :effect (assign (fixed) 0)) (:constants o0)"
                "(:event topple :parameters (?a ?b) :precondition (and (down ?a) (not (down ?b)) (< (abs (- "
                "(x ?a) (x ?b))) 2)) :effect (down ?b))",
                "(:objects o1 o2) (:init (= (x o0) 0) (= (x o1) 1) (= (x o2) 9) (= (count) 0) (= (cost) 0) "
                "(= (fixed) 1)) (:goal (down o1)) (:metric minimize (cost))"));
  CHECK(task.events.size() == 2);
  CHECK_FALSE(task.find_fact("noted"));
  CHECK_FALSE(task.find_fluent("count"));
  CHECK_FALSE(task.find_fluent("fixed"));
  CHECK(task.find_fluent("cost"));
  CHECK(task.deciding_fluents == 0);
}

TEST_CASE("Thresholds on one fluent share a term", "[ground]") {
  ground::Formulas formulas;
  const ground::ExpressionId x = formulas.fluent({});
  const ground::ExpressionId shifted = formulas.apply(pddl::Operation::subtract, formulas.constant(5), x);
  CHECK(formulas.compare(pddl::Comparison::less, shifted, formulas.constant(2)) ==
        formulas.compare(pddl::Comparison::greater, x, formulas.constant(3)));
}

TEST_CASE("Too many free parameters are refused at once", "[ground]") {
  const pddl::Task task =
      make_task("(:predicates (q)) (:action a :parameters (?a ?b ?c ?d ?e ?f ?g ?h ?i ?j) :effect (q))",
                objects(20) + "(:goal (q))");
  CHECK_THROWS_WITH(ground::ground(task), contains("past the limit of 20000000 ground operators"));
}

TEST_CASE("Lint finds likely slips, and only those", "[ground]") {
  const auto lint = [](const pddl::Task& task) {
    Diagnostics diagnostics;
    library::lint_domain(task, diagnostics);
    library::lint_problem(task, {"problem", ""}, diagnostics);
    return std::string(InputError(diagnostics.all()).what());
  };
  CHECK_THAT(lint(make_task("(:predicates (p) (q) (r)) (:functions (limit)) (:action set :effect (p)) "
                            "(:event ring :precondition (p) :effect (q))"
                            "(:action stuck :precondition (> (limit) 0) :effect (r))",
                            "(:goal (r))")),
             contains("event 'ring' does not falsify") && contains("'limit' is read but never set") &&
                 contains("action 'stuck' can never fire") &&
                 contains("nothing can make the goal (r) true") && !contains("action 'set'"));
  CHECK(lint(load_task(source_path("domains/kettle/domain.pddl"), source_path("domains/kettle/problem.pddl")))
            .empty());
}
