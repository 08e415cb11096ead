#include <array>

#include "planner/pddl/reader.h"
#include "planner/pddl/universe.h"
#include "planner/pddl/writer.h"
#include "tests/catch.h"
#include "tests/helpers.h"

using namespace skua;
using namespace skua::testing;

namespace {

using pddl::Dialect;

struct Reading {
  std::optional<pddl::Task> task;
  std::string messages;
};

Reading read_files(const std::string& domain, const std::string& problem, Dialect dialect) {
  try {
    Diagnostics diagnostics;
    pddl::Task task =
        pddl::read_task(make_source("d", domain), make_source("p", problem), diagnostics, Budget(), dialect);
    return {std::move(task), InputError(diagnostics.all()).what()};
  } catch (const InputError& error) {
    return {std::nullopt, error.what()};
  }
}

/// The sections start on line 2 of each file.
Reading read_sections(const std::string& domain, const std::string& problem,
                      Dialect dialect = Dialect::standard) {
  return read_files(
      "(define (domain d) (:types jar lid) (:predicates (sealed ?j - jar) (ready)) "
      "(:functions (weight ?j - jar) (heat))\n" +
          domain + ")",
      "(define (problem p) (:domain d) (:objects jam - jar cap - lid)\n" + problem + ")", dialect);
}

std::string text_of(const Reading& reading) {
  INFO(reading.messages);
  REQUIRE(reading.task);
  return pddl::write_domain(*reading.task) + pddl::write_problem(*reading.task);
}

const std::string kNoGoal = "(:goal (and))";

}  // namespace

TEST_CASE("A character from a word processor is an error at its place, except in a comment", "[pddl]") {
  const auto [character, cause] = GENERATE(table<std::string, std::string>({
      {"\u2013", "'\u2013' (U+2013) is an en dash, as a word processor writes"},
      {"\u2014", "'\u2014' (U+2014) is an em dash"},
      {"\u2212", "'\u2212' (U+2212) is a minus sign"},
      {"\u2011", "'\u2011' (U+2011) is a typographic hyphen"},
      {",", "',' is a comma"},
      {"\uFF0C", "'\uFF0C' (U+FF0C) is a comma"},
      {"\uFF08", "'\uFF08' (U+FF08) is full-width punctuation"},
      {"\"", "'\"' is a quote"},
      {"\u201C", "'\u201C' (U+201C) is a curly quote"},
      {"\u2019", "'\u2019' (U+2019) is a curly quote"},
      {"\u2026", "'\u2026' (U+2026) is an ellipsis"},
      {"\u2264", "'\u2264' (U+2264) is a mathematical sign; type '<='"},
      {"\uFB02", "'\uFB02' (U+FB02) is a ligature"},
      {"\u200B", "the character U+200B is a zero-width space"},
      {"\u200D", "the character U+200D is a zero-width joiner"},
      {"\u202F", "the character U+202F is a narrow no-break space"},
      {"\u00AD", "the character U+00AD is a soft hyphen"},
      {"\x1B", "the character U+001B is the start of a terminal's colour code"},
      {"\x96", "the character U+0096 is an en dash"},
  }));
  CHECK_THAT(read_sections("(:action a :parameters (?j" + character + " jar))", kNoGoal).messages,
             contains("d:2:27: error: " + cause));
  CHECK_THAT(read_sections("", "(:objects x " + character + " jar)").messages,
             contains("p:2:13: error: " + cause));
  const Reading commented =
      read_sections("(:action a) ; " + character + "\n", "; " + character + "\n" + kNoGoal);
  CHECK(commented.messages.empty());
  REQUIRE(commented.task);
  CHECK(pddl::read_plan(*commented.task, *make_source("plan", "(a) ; " + character)).steps.size() == 1);
  CHECK_THROWS_WITH(pddl::read_plan(*commented.task, *make_source("plan", "(a)" + character)),
                    contains("plan:1:4: error: " + cause));
}

TEST_CASE("Names may be in any script, and a no-break space is a space", "[pddl]") {
  const std::string name = GENERATE("cr\u00E8me", "\u0431\u0430\u043D\u043A\u0430", "\u74F6", "m\u00B2",
                                    "jar'", "\u0634\u06CC\u0634\u0647\u200C\u0647\u0627");
  const Reading reading =
      read_sections("", "(:objects\u00A0" + name + "\u00A0- jar) (:goal (sealed " + name + "))");
  CHECK(reading.messages.empty());
  CHECK_THAT(text_of(reading), contains(name + " - jar"));
}

TEST_CASE("Slips among the objects and numbers are not read as names", "[pddl]") {
  const auto [sections, expected] = GENERATE(table<std::string, std::string>({
      {"(:objects j1 ... j9 - jar)", "p:2:14: error: '...' is not a name"},
      {"(:objects j1 j2 -- jar)", "error: expected a single '-'"},
      {"(:objects j1 j2- jar)", "p:2:14: error: 'j2- jar' would be two objects"},
      {"(:objects j1 j2: jar)", "p:2:14: error: 'j2: jar' would be two objects"},
      {"(:objects j1 j2 jar)", "p:2:17: warning: 'jar' is a type, but is read as an object"},
      {"(:objects j1,j2 - jar)", "p:2:13: error: ',' is a comma"},
      {"(:objects 1, 2 - jar)", "p:2:12: error: ',' is a comma"},
      {"(:init (= (heat) 1,5))", "p:2:18: error: '1,5' is not a number; PDDL uses a decimal point"},
  }));
  CHECK_THAT(read_sections("", sections).messages, contains(expected));
}

TEST_CASE("A slip with one reading gets a warning, and reads as the mended file", "[pddl]") {
  using Row = std::array<std::string, 5>;
  const auto [domain, problem, warning, mended_domain, mended_problem] = GENERATE(values<Row>({
      {"", "(:goal (ready)))", "p:2:17: warning: this closing parenthesis is one too many", "",
       "(:goal (ready))"},
      {"(:process p :effect (increase (heat) (#t)))", kNoGoal, "d:2:38: warning: #t takes no parentheses",
       "(:process p :effect (increase (heat) #t))", kNoGoal},
      {"(:process p :effect (increase (heat) (* (#t) 3)))", kNoGoal, "#t takes no parentheses",
       "(:process p :effect (increase (heat) (* #t 3)))", kNoGoal},
      {"", "(:init (polished jam) (not (dusty)))", "p:2:9: warning: undeclared predicate 'polished'", "", ""},
      {"", "(:init (not (sealed jam)) (sealed jam))",
       "p:2:8: warning: (sealed jam) is given as both true and false", "", "(:init (sealed jam))"},
      {"", "(:metric minimize (total-cost))", "warning: undeclared function 'total-cost'",
       "(:functions (total-cost))", "(:init (= (total-cost) 0)) (:metric minimize (total-cost))"},
      {"(:action a :effect (increase (total-cost) 2))", "(:init (= (total-cost) 1))",
       "undeclared function 'total-cost'",
       "(:functions (total-cost)) (:action a :effect (increase (total-cost) 2))",
       "(:init (= (total-cost) 1))"},
  }));
  const Reading reading = read_sections(domain, problem, GENERATE(Dialect::standard, Dialect::lenient));
  CHECK_THAT(reading.messages, contains(warning) && !contains("--lenient, "));
  CHECK(text_of(reading) == text_of(read_sections(mended_domain, mended_problem)));
}

TEST_CASE("A slip that needs a guess is an error that names the flag, and under it reads as the mended file",
          "[pddl]") {
  using Row = std::array<std::string, 5>;
  const auto [domain, problem, slip, mended_domain, mended_problem] = GENERATE(values<Row>({
      {"(:action a))", kNoGoal, "this closing parenthesis is one too many", "(:action a)", kNoGoal},
      {"(:action a)) ; early\n(:action b)", kNoGoal, "this closing parenthesis is one too many",
       "(:action a) (:action b)", kNoGoal},
      {"", "(:init)) (:goal (ready))", "this closing parenthesis is one too many", "", "(:goal (ready))"},
      {"(:action a :precondition (> (heet) 1))", "(:init (= (heet) 2))",
       "undeclared function 'heet'; did you mean 'heat'?",
       "(:functions (heet)) (:action a :precondition (> (heet) 1))", "(:init (= (heet) 2))"},
      {"(:action a :parameters (?j - jar) :effect (full ?j))", "(:goal (full cap))",
       "undeclared predicate 'full'",
       "(:predicates (full ?x1 - (either jar lid))) (:action a :parameters (?j - jar) :effect (full ?j))",
       "(:goal (full cap))"},
      {"", "(:init (= clock 0)) (:goal (< clock 9))", "undeclared function 'clock'", "(:functions (clock))",
       "(:init (= clock 0)) (:goal (< clock 9))"},
      {"", "(:init (seald jam))", "undeclared predicate 'seald'; did you mean 'sealed'?",
       "(:predicates (seald ?x1 - jar))", "(:init (seald jam))"},
      {"(:action a :precondition (> (ready) 1))", "(:init (= (ready) 2))",
       "'ready' is a predicate, not a function",
       "(:functions (ready)) (:action a :precondition (> (ready) 1))", "(:init (= (ready) 2))"},
      {"(:action a :parameters (?jam - jar) :effect (sealed jam))", kNoGoal,
       "'jam' is an object of the problem; did you mean '?jam'?",
       "(:constants jam - jar) (:action a :parameters (?jam - jar) :effect (sealed jam))", kNoGoal},
      {"", "(:init (sealed) (ready))", "'sealed' takes 1 argument, but has 0 here", "", "(:init (ready))"},
      {"", "(:init (at 3 (ready jam)))", "'ready' takes 0 arguments, but has 1 here", "", ""},
      {"", "(:init (= (weight jam cap) 1))", "'weight' takes 1 argument, but has 2 here", "", ""},
      {"(:functions (total_cost))", "(:metric minimize (total-cost))",
       "undeclared function 'total-cost'; did you mean 'total_cost'?",
       "(:functions (total_cost) (total-cost))",
       "(:init (= (total-cost) 0)) (:metric minimize (total-cost))"},
  }));
  CHECK_THAT(read_sections(domain, problem).messages, contains("error: " + slip + " (with --lenient, "));
  const Reading reading = read_sections(domain, problem, Dialect::lenient);
  CHECK_THAT(reading.messages, contains("warning: " + slip + " (it is "));
  CHECK(text_of(reading) == text_of(read_sections(mended_domain, mended_problem)));
}

TEST_CASE("What has no evident meaning is an error in both dialects", "[pddl]") {
  const auto [domain, expected] = GENERATE(table<std::string, std::string>({
      {"(:action a :effect (incrase (heat) 1))", "did you mean 'increase'?"},
      {"(:action a :effect (incrase heat 1))", "did you mean 'increase'?"},
      {"(:action a :precondition (nto (ready)))", "did you mean 'not'?"},
      {"(:action a :precondition (> (sine heat) 0))", "undeclared function 'sine'"},
      {"(:action a :precondition (> (heat) 10kg))", "undeclared function '10kg'"},
      {"(:action a :precondition (heat))", "'heat' is a function, not a predicate"},
      {"(:action a :effect (sealed))", "'sealed' takes 1 argument, but has 0 here"},
      {"(:action a :effect (sealed jma))", "undeclared object 'jma'; did you mean 'jam'?"},
      {"(:action a :parameters (?j - jar) :effect (sealed j))", "did you mean '?j'?"},
      {"(:action a :precondition (ready)) :effect (ready)) (:action b)",
       "d:2:33: error: this closing parenthesis is one too many"},
      {")) ready (", "this closing parenthesis has no opening one"},
      {") (:action a", "d:2:1: error: this parenthesis ends the definition too early"},
  }));
  const Reading reading = read_sections(domain, kNoGoal, GENERATE(Dialect::standard, Dialect::lenient));
  CHECK_FALSE(reading.task);
  CHECK_THAT(reading.messages, contains(expected) && !contains("--lenient"));
}

TEST_CASE("Of the actions with one name, only the first is kept", "[pddl]") {
  const std::string actions =
      "(:action a) (:action a :parameters (?j - jar)) (:durative-action a :duration (= ?duration 2))";
  CHECK_THAT(read_sections(actions, kNoGoal).messages,
             contains("error: action 'a' is defined twice (with --lenient, only the first is kept"));
  const Reading reading = read_sections(actions, kNoGoal, Dialect::lenient);
  REQUIRE(reading.task);
  REQUIRE(reading.task->domain.actions.size() == 1);
  CHECK(reading.task->domain.actions.front().parameters.empty());
  CHECK(reading.task->domain.durative_actions.empty());
}

TEST_CASE("An object of the problem that the domain names becomes a constant", "[pddl]") {
  const Reading reading = read_sections(
      "(:constants tin - jar) (:action seal :parameters (?j - jar) :effect (sealed ?j))"
      "(:action serve :precondition (sealed plum) :effect (ready))",
      "(:objects fig plum - jar) (:goal (ready))");
  CHECK_THAT(reading.messages, contains("warning: 'plum' is an object of the problem") && !contains("twice"));
  REQUIRE(reading.task);
  REQUIRE(reading.task->domain.constants.size() == 2);
  CHECK(reading.task->domain.constants[pddl::ObjectId{1}] == pddl::TypedName{"plum", {pddl::TypeId{1}}});
  CHECK(reading.task->problem.objects.size() == 5);
  CHECK_THAT(plan_of(*reading.task), contains("(seal plum)") && contains("(serve)"));

  Diagnostics diagnostics;
  pddl::read_domain_for(reading.task->domain_source, nullptr, diagnostics);
  REQUIRE(diagnostics.all().size() == 1);
  CHECK_THAT(diagnostics.all().front().message, contains("each problem must declare it"));
  CHECK_THAT(
      read_files(reading.task->domain_source->text,
                 "(define (problem p) (:domain d) (:objects) (:init) (:goal (and)))", Dialect::standard)
          .messages,
      contains("warning: 'plum' is not a constant of the domain"));
  CHECK_THROWS_WITH(pddl::read_domain(reading.task->domain_source, diagnostics),
                    contains("undeclared object 'plum'"));
}

TEST_CASE("The task lists the initial facts whose objects have the wrong type", "[pddl]") {
  const auto [sections, count] = GENERATE(table<std::string, std::size_t>({
      {"(:init (sealed cap) (= (weight cap) 1) (at 2 (sealed cap)) (sealed jam))", 3},
      {"(:init (not (sealed cap))) (:goal (sealed cap))", 0},
  }));
  const Reading reading = read_sections("", sections);
  CHECK_THAT(reading.messages, contains("warning: 'cap' has type lid, but 'sealed' expects jar here"));
  REQUIRE(reading.task);
  CHECK(reading.task->mistyped_facts.size() == count);
}

TEST_CASE("A function declared for two types takes both", "[pddl]") {
  const Reading reading =
      read_sections("(:functions (weight ?l - lid))", "(:init (= (weight cap) 1) (= (weight jam) 2))");
  CHECK_THAT(reading.messages,
             contains("declared twice (it takes the types of both)") && !contains("expects"));
}

TEST_CASE("Timed facts contradict each other only at one time", "[pddl]") {
  CHECK_THAT(read_sections("", "(:init (at 2 (ready)) (at 2 (not (ready))))").messages,
             contains("(ready) is given as both true and false at time 2"));
  CHECK(read_sections("", "(:init (not (ready)) (at 2 (ready)) (at 3 (not (ready))))" + kNoGoal)
            .messages.empty());
}

TEST_CASE("A task that gives 'object' a parent means the same when it is written out", "[pddl]") {
  const Reading reading =
      read_sections("(:types object anything - place) (:action a :parameters (?o - object ?x))",
                    "(:objects hall - anything cup) (:goal (and))");
  REQUIRE(reading.task);
  CHECK(reading.task->rests_on_guess);
  const Reading again =
      read_files(pddl::write_domain(*reading.task), pddl::write_problem(*reading.task), Dialect::standard);
  for (const Reading* each : {&reading, &again}) {
    REQUIRE(each->task);
    pddl::Universe universe(*each->task);
    const pddl::Variables& parameters = each->task->domain.actions.front().parameters;
    CHECK(universe.objects_of(parameters[0].types).size() == 3);
    CHECK(universe.objects_of(parameters[1].types).size() == 4);
  }
}
