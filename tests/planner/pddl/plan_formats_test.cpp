#include "planner/pddl/plan.h"
#include "tests/catch.h"
#include "tests/helpers.h"

using namespace skua;
using namespace skua::testing;

namespace {

/// The steps as skua writes them.
std::string rewritten(const std::string& plan) {
  const pddl::Task task = make_task(
      "(:action lift :parameters (?x)) (:action rest) (:durative-action bake :duration (<= ?duration 9))",
      "(:objects pan) (:goal (and))");
  return pddl::write_steps(task, pddl::read_plan(task, *make_source("plan", plan)));
}

}  // namespace

TEST_CASE("LPG's plans are read, from its files and from its output", "[pddl]") {
  const std::string text = GENERATE(
      " 0.5000: (LIFT PAN) [D:0.00; C:1.00]\n 1.0000: (BAKE) [D:2.50; C:0.10] ; done; [really]",
      "; Seed 7\n\n0.5:   (LIFT PAN) [0.0000])\n1.0:   (BAKE) [2.5000])\n",
      "Parsing, please wait\nPlan computed:\n   Time: (ACTION) [action Duration; action Cost]\n 0.0: (REST) "
      "[D:0; C:1]\n\n"
      "Solution number: 1\nPlan computed:\n   Time: (ACTION) [action Duration; action Cost]\n"
      " 0.5: (LIFT PAN) [D:0; C:1]\n 1.0: (BAKE) [D:2.5; C:1]\n\nSolution number: 2\nTotal time: 0.01\n");
  CHECK(rewritten(text) == "0.500: (lift pan)\n1.000: (bake) [2.500]\n");
}

TEST_CASE("FF's and ENHSP's plans are read out of their output", "[pddl]") {
  const std::string text = GENERATE(
      "step 0: LIFT PAN\n     1: REST", "Step 0: (lift pan)\nStep 1: (rest)",
      "ff: parsing domain file\n ... done.\n   2 into depth [1]\n\nff: found legal plan as follows\n\n"
      "step    0: LIFT PAN\n        1: REST\n        2: REACH-GOAL\n     \n\ntime spent:    0.00 seconds\n"
      "               0.00 seconds searching, evaluating 3 states\n",
      "ff: found legal plan as follows\nstep    0: LIFT PAN\n        1: REST\nplan cost: 2.000000\n",
      "Domain parsed\n|A|:2\nProblem Solved\n\nFound Plan:\n0.0: (lift pan)\n1.0: (rest)\n\nPlan-Length:2\n");
  CHECK(rewritten(text) == "0.000: (lift pan)\n1.000: (rest)\n");
  CHECK(rewritten("ff: parsing domain file\nff: goal can be simplified to TRUE. The empty plan solves it\n")
            .empty());
}

TEST_CASE("Steps may share a line", "[pddl]") {
  CHECK(rewritten("(lift pan)(rest) (rest)") == "1.000: (lift pan)\n2.000: (rest)\n3.000: (rest)\n");
  CHECK(rewritten("0: (bake) [2] 0.5:(rest)") == "0.000: (bake) [2.000]\n0.500: (rest)\n");
  CHECK(rewritten("3: (bake) [D:2; C:1] (rest)") == "3.000: (bake) [2.000]\n3.000: (rest)\n");
  CHECK(rewritten("0: LIFT PAN 1: REST") == "0.000: (lift pan)\n1.000: (rest)\n");
}

TEST_CASE("A duration of zero is read", "[pddl]") {
  CHECK(rewritten("1: (bake) [0.000]") == "1.000: (bake) [0.000]\n");
}

TEST_CASE("A damaged step is an error, and never the end of the plan", "[pddl]") {
  const auto [text, expected] = GENERATE(table<std::string, std::string>({
      {"step 0: REST\n l: REST\n", "plan:2:2: error: 'l' is not a time"},
      {"step 0: REST\n\n l; REST\n 2: REST",
       "plan:3:2: error: this line is not a step, but more steps follow it"},
      {"0: (rest) rest", "plan:1:11: error: expected another step or the end of the line"},
      {"(rest) 1: (rest)", "some steps have a time and some have none"},
      {"0: (bake) [D:2; C:1", "the ']' that closes this bracket"},
      {"0: (bake) [2; 3]", "expected one duration"},
      {"0: (bake) [C:1]", "[DURATION] must follow"},
      {"0,5: (rest)", "'0,5' is not a number"},
      {"0: (bake) [D:2; C:1] (lift \u201Cpan)", "is a curly quote"},
      {"lift (pan)", "the parenthesis comes before the name"},
      {"0:", "expected a step"},
      {"0: 1: (rest)", "expected a step"},
  }));
  CHECK_THROWS_WITH(rewritten(text), contains(expected));
}
