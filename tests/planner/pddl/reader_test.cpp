#include "planner/pddl/reader.h"

#include "planner/pddl/problem_builder.h"
#include "planner/pddl/writer.h"
#include "tests/catch.h"
#include "tests/helpers.h"
#include "tests/random_task.h"

using namespace skua;
using namespace skua::testing;

namespace {

std::string messages_of(const std::string& domain,
                        const std::string& problem = "(define (problem p) (:domain d) (:goal (and)))") {
  try {
    Diagnostics diagnostics;
    pddl::read_task(make_source("d", domain), make_source("p", problem), diagnostics);
    return InputError(diagnostics.all()).what();
  } catch (const InputError& error) {
    return error.what();
  }
}

void check_round_trip(const pddl::Task& task) {
  const std::string domain = pddl::write_domain(task);
  const std::string problem = pddl::write_problem(task);
  INFO(domain << problem);
  Diagnostics diagnostics;
  const pddl::Task again = pddl::read_task(make_source("d", domain), make_source("p", problem), diagnostics);
  CHECK(again.domain == task.domain);
  CHECK(again.problem == task.problem);
}

}  // namespace

TEST_CASE("Printing then parsing a model gives the same model", "[pddl]") {
  for (std::uint64_t seed = 0; seed < 200; ++seed) check_round_trip(random_task(seed));
  CHECK_FALSE(random_task(0).domain == random_task(1).domain);
  for (const std::string name : {"kettle", "lander", "lock"}) {
    check_round_trip(load_task(source_path("domains/" + name + "/domain.pddl"),
                               source_path("domains/" + name + "/problem.pddl")));
  }
}

TEST_CASE("Dialects read as their standard form", "[pddl]") {
  const std::string declarations = "(:types tank) (:predicates (on ?t - tank)) (:functions (level) (time))";
  const auto [dialect, standard] = GENERATE(table<std::string, std::string>({
      {"(:ACTION Go :Parameters (? T -tank) :precondition () :effect (ON ? t))",
       "(:action go :parameters (?t - tank) :effect (on ?t))"},
      {"(:action go :effect (decrease level (/ time 2.e0)))",
       "(:action go :effect (decrease (level) (/ (time) 2)))"},
      {"(:process p :effect (increase (level) #t))", "(:process p :effect (increase (level) (* #t 1)))"},
      {"(:process p :effect (increase (level) (* 2 #t (time))))",
       "(:process p :effect (increase (level) (* #t (* 2 (time)))))"},
      {"(:process p :effect (increase (level) (/ (* #t (time)) 4)))",
       "(:process p :effect (increase (level) (* #t (/ (time) 4))))"},
      {"(:action go :precondition (>(@sin(level))(-(time))))",
       "(:action go :precondition (> (sin (level)) (- (time))))"},
      {"(:durative-action go :duration (>= 3 ? duration) :condition ())",
       "(:durative-action go :duration (<= ?duration 3))"},
      {"(:requirements ...) ; caf\xE9 ) \n(:action on)", "(:action on :parameters ())"},
  }));
  INFO(dialect);
  CHECK(make_task(dialect + declarations, "(:goal (and))").domain ==
        make_task(declarations + standard, "(:goal (and))").domain);
}

TEST_CASE("Names may look like numbers", "[pddl]") {
  const pddl::Task task = make_task("(:predicates (nand ?x) (infected))",
                                    "(:objects 03_a pig_-33 7) (:init (nand 7) (not (infected))) (:goal "
                                    "(nand 03_a)) (:metric minimize(total-time))");
  CHECK(task.problem.objects.size() == 3);
  CHECK(task.problem.facts.size() == 1);
}

TEST_CASE("Errors name the place and the cause", "[pddl]") {
  const std::string start =
      "(define (domain d) (:types box) (:predicates (held ?b - box)) (:functions (load))\n";
  const auto [text, expected] = GENERATE_COPY(table<std::string, std::string>({
      {"", "d:1:1: error: the file is empty"},
      {"(define (problem p))", "d:1:9: error: expected (define (domain NAME) ...), but this is a problem"},
      {start + "(:action a :effect (increase (load",
       "d:2:30: error: this parenthesis is still open at the end"},
      {start + "(:action a\n  :precondition (and\n    (> (load) 1\n    (< (load) 2))\n  :effect (and)))",
       "d:4:5: error: this parenthesis is never closed"},
      {start + "(:action a :effect (and)\n(:action b))", "d:2:1: error: this parenthesis is never closed"},
      {start + "(:action a :precondition (and))\n :effect (and)))",
       "d:2:31: error: this closing parenthesis is one too many"},
      {start + "(:action a :parameters (?b - bxo)))",
       "d:2:30: error: undeclared type 'bxo'; did you mean 'box'?"},
      {start + "(:action a :parameters (?box) :effect (held ?bx)))",
       "undeclared variable '?bx'; did you mean '?box'?"},
      {start + "(:action a :efect (and)))", "did you mean ':effect'?"},
      {start + "(:acton a))", "did you mean ':action'?"},
      {start + "(:action a :effect (increase (load) (* #t 1))))", "#t belongs only in"},
      {start + "(:process a :effect (increase (load) (* #t #t))))", "proportional to #t"},
      {start + "(:process a :effect (assign (load) 1)))", "use an event"},
      {start + "(:action a :effect (assign (load) 1e999)))", "out of range"},
      {start + "(:durative-action a :duration (= ?duration 1) :condition (> (load) 0)))",
       "needs 'at start', 'over all' or 'at end'"},
      {start + "(:derived (held ?b - box) (not (held ?b))))", "depends on a negation of itself"},
      {start + "(:derived (held ?b - box) (and)) (:action a :parameters (?b - box) :effect (held ?b)))",
       "cannot be set directly"},
      {"(define (domain d) (:types a - b b - a))", "each a kind of the other"},
      {start + "(:action a :precondition (not (preference p (> (load) 0)))))",
       "a preference belongs only in"},
      {start + "(:action a :precondition (sometime (> (load) 0))))",
       "'sometime' belongs only in :constraints"},
      {start + "(:action a :effect (oneof (and) (and))))", "does not support uncertain effects"},
      {std::string(100'000, '('), "nested deeper than the limit of 500"},
      {"\x01\x02", "is this a text file?"},
  }));
  CHECK_THAT(messages_of(text), contains(expected));
}

TEST_CASE("Several errors come in one run", "[pddl]") {
  CHECK_THAT(
      messages_of("(define (domain d)\n(:action a :precondition (and (one) (two))\n:effect (three)))"),
      contains("'one'") && contains("'two'") && contains("d:3:10: error: undeclared predicate 'three'"));
}

TEST_CASE("No prefix of a file crashes the reader or is accepted", "[pddl]") {
  const std::string text = read_file(source_path("domains/lock/domain.pddl"));
  for (std::size_t length = 0; length <= text.rfind(')'); length += 7)
    CHECK_THAT(messages_of(text.substr(0, length)), contains(": error: "));
}

TEST_CASE("A counter with no first value starts at zero, with a warning", "[pddl]") {
  CHECK_THAT(messages_of("(define (domain d) (:functions (n)) (:action a :effect (increase (n) 1)))"),
             contains("warning: 'n' is increased or decreased but has no initial value"));
}

TEST_CASE("A problem built in memory equals the one read from text", "[pddl]") {
  const pddl::Task read =
      make_task("(:types box) (:predicates (held ?b - box)) (:functions (mass ?b - box))",
                "(:objects b - box) (:init (held b) (= (mass b) 2)) (:goal (and (held b)))");
  pddl::ProblemBuilder builder(read, "p");
  const pddl::ObjectId box = builder.object("b", "box");
  builder.fact("held", {box});
  builder.value("mass", {box}, 2);
  builder.goal("held", {box});
  CHECK_THROWS_WITH(builder.fact("hled", {box}), contains("did you mean 'held'?"));
  CHECK_THROWS_WITH(builder.fact("held"), contains("takes 1"));
  const pddl::Task built = std::move(builder).build();
  CHECK(built.problem == read.problem);
}

TEST_CASE("Plans read as each planner writes them", "[pddl]") {
  const pddl::Task task =
      make_task("(:action go :parameters (?x)) (:durative-action run :duration (= ?duration 2))",
                "(:objects a) (:goal (and))");
  const pddl::Plan expected{{{0.5, "go", {pddl::ObjectId{0}}, {}}, {1, "run", {}, 2}}, {}};
  const std::string text = GENERATE(
      "0.5: (go a)\n1: (run) [2]", "; UPMurphi\r\n0.500: ( go a) [0.000]\r\n1.000: ( run) [2.000]\r\n",
      "1.0: (RUN)  [2.0] ; POPF\n\n0.5:(Go A)  [0.001]",
      "  0.500:\tgo a\t[0.0]\n  1.000:\trun_durative_start\t[0.0]\n  3.000:\trun_durative_end\t[0.0]");
  CHECK(pddl::read_plan(task, *make_source("plan", text)) == expected);
}

TEST_CASE("A plan's end and its errors are read", "[pddl]") {
  const pddl::Task task =
      make_task("(:action go) (:durative-action run :duration (= ?duration 2))", "(:goal (and))");
  const auto read = [&](const std::string& text) {
    return pddl::read_plan(task, *make_source("plan", text));
  };
  CHECK(read("; Plan end: 4.5\n0: (go)").end_time == 4.5);
  CHECK(read("0: (go)\n0: -----waiting---- [12.0]").end_time == 12);
  CHECK(read("0: (go)\n39: @PlanEND").end_time == 39);
  CHECK_THROWS_WITH(read("0: (go)\n1: (og)"),
                    contains("plan:2:5: error: the domain has no action 'og'; did you mean 'go'?"));
  CHECK_THROWS_WITH(read("0: (run)"), contains("[DURATION] must follow"));
  CHECK_THROWS_WITH(read("-1: (go)"), contains("is not a time"));
  CHECK_THROWS_WITH(read("0: (go"), contains("must end with the ')'"));
}

TEST_CASE("A value for a function that the domain lacks is ignored, unless it looks misspelt", "[pddl]") {
  const auto values = [](const std::string& name) {
    return make_task("(:functions (speed))", "(:init (= (" + name + ") 7))").problem.values.size();
  };
  CHECK(values("speed") == 1);
  CHECK(values("fuel") == 0);
  CHECK_THROWS_WITH(values("sped"), contains("did you mean 'speed'"));
}
