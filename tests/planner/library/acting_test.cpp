// Causes, closest plans, slack and saved states. These use the installed headers alone.

#include <algorithm>

#include <skua/policy.h>
#include <skua/task.h>

#include "tests/catch.h"

namespace {

using Names = std::vector<std::string>;

skua::Task make(const std::string& domain, const std::string& problem) {
  return skua::Task::from_text("(define (domain d) " + domain + ")",
                               "(define (problem p) (:domain d) " + problem + ")");
}

skua::Task bath(const std::string& overflow = "(>= (level) 12)", const std::string& enough = "8",
                const std::string& rest = "") {
  return make(R"((:predicates (open) (spilt) (clean) (lit)) (:functions (level))
    (:action turn-on :precondition (not (open)) :effect (open))
    (:action turn-off :precondition (open) :effect (not (open)))
    (:process fill :precondition (open) :effect (increase (level) (* #t 2)))
    (:event overflow :precondition (and (not (spilt)) )" +
                  overflow + R"() :effect (spilt))
    (:durative-action wash :duration (= ?duration 3)
      :condition (and (at start (>= (level) )" +
                  enough + R"()) (over all (lit)) (at start (not (open)))) :effect (at end (clean))))",
              "(:init (lit) (= (level) 0) (at 30 (not (lit)))) (:goal (and (clean) (not (spilt)))) " + rest +
                  " (:metric minimize (total-time))");
}

skua::Verdict verdict_on(const skua::Task& task, const std::string& plan,
                         const skua::TimeOptions& time = {}) {
  return skua::validate(task, task.plan_from_text(plan), {time});
}

bool mentions(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

}  // namespace

TEST_CASE("a failure is followed back through an event and a process to a step", "[library]") {
  const std::string plan = "0: (turn-on)\n7: (turn-off)\n8: (wash) [3]";
  const std::string story =
      "(not (spilt)) is false since the event (overflow) at 6, when (level) reached 12 under the process "
      "(fill), which (turn-on) started at 0";
  CHECK(verdict_on(bath(), plan).explanation == story);
  CHECK(verdict_on(bath("(> (level) 12)"), plan).explanation == story);
  CHECK(verdict_on(bath(), plan, {.discrete = true}).explanation == story);
  const std::vector<skua::Happening> causes = verdict_on(bath(), plan).causes;
  REQUIRE(causes.size() == 3);
  CHECK(causes.front().name == "(overflow)");
  CHECK(causes.front().time == 6);
  CHECK(causes.back().name == "(turn-on)");
}

TEST_CASE("the cause is the last happening that made the condition false", "[library]") {
  const skua::Verdict twice =
      verdict_on(bath(), "0: (turn-on)\n1: (turn-off)\n2: (turn-on)\n3: (turn-off)\n4: (turn-off)");
  REQUIRE(twice.causes.size() == 1);
  CHECK(twice.causes.front().time == 3);
  CHECK(verdict_on(bath(), "0: (turn-on)\n5: (turn-off)\n29: (wash) [3]").explanation ==
        "(lit) is false since the timed effect (not (lit)) at 30");
}

TEST_CASE("of simultaneous steps, the one that wrote the fact is the cause", "[library]") {
  const skua::Task task = make(R"((:predicates (a) (b) (g))
    (:action drop-a :effect (not (a))) (:action drop-b :effect (not (b)))
    (:durative-action win :duration (= ?duration 1) :condition (at start (b)) :effect (at end (g))))",
                               "(:init (a) (b)) (:goal (g))");
  CHECK(verdict_on(task, "1: (drop-a)\n1: (drop-b)\n2: (win) [1]").causes.at(0).name == "(drop-b)");
}

TEST_CASE("a crossing that nothing watched is found, with the flow that pushed across", "[library]") {
  const skua::Task task = make(R"((:predicates (g)) (:functions (x))
    (:process leak :effect (decrease (x) (* #t 1))) (:process pour :effect (increase (x) (* #t 3)))
    (:action win :precondition (<= (x) 5) :effect (g)))",
                               "(:init (= (x) 0)) (:goal (g))");
  CHECK(verdict_on(task, "10: (win)").explanation ==
        "(<= (x) 5) is false since 2.5, when (x) reached 5 under the process (pour), which has run from the "
        "start");
}

TEST_CASE("a condition that never held has no cause, but says what it lacks", "[library]") {
  const skua::Verdict verdict = verdict_on(bath(), "; Plan end: 1");
  CHECK(verdict.causes.empty());
  CHECK(verdict.explanation ==
        "(clean) has been false from the start; (wash) would make it true, but needs (>= (level) 8), where "
        "(level) = 0; the process (fill) would raise (level), but needs (open); (turn-on) would make that "
        "true");
}

TEST_CASE("without a plan there is the closest one, with the events that ended branches", "[library]") {
  const skua::Task task = bath("(>= (level) 12)", "13");
  const skua::Result result = skua::solve(task, {.time = {.discrete = true}, .horizon = 20});
  REQUIRE_FALSE(result);
  REQUIRE(result.closest);
  CHECK(result.closest->unreached_goals == Names{"(not (spilt))"});
  CHECK(mentions(result.closest->explanation, "the event (overflow)"));
  CHECK(
      skua::simulate(task, result.closest->plan, std::nullopt, {{.discrete = true}}).state.holds("(clean)"));
  REQUIRE(result.fatal_events.size() == 1);
  CHECK(result.fatal_events.front().first == "(overflow)");
}

TEST_CASE("the closest plan of an unsolvable task reaches the other goals, and names the missing fact",
          "[library]") {
  const skua::Task task = make(
      R"((:predicates (at ?p) (road ?a ?b) (seen ?p))
    (:action go :parameters (?a ?b) :precondition (and (at ?a) (road ?a ?b)) :effect (and (not (at ?a)) (at ?b) (seen ?b))))",
      "(:objects a b c d) (:init (at a) (road a b) (road b c) (road d c)) (:goal (and (seen c) (seen d)))");
  const skua::Result result = skua::solve(task);
  CHECK(result.status == skua::Outcome::unsolvable);
  REQUIRE(result.closest);
  CHECK(result.closest->plan.steps.size() == 2);
  CHECK(result.closest->unreached_goals == Names{"(seen d)"});
  CHECK(mentions(result.closest->explanation, "needs (road c d); nothing in the task can change that"));
}

TEST_CASE("jitter gives the share of trials that stay valid, on any number of threads", "[library]") {
  const skua::Task task = bath();
  // It fails when the tap is open for less than 4, which is in half of the trials.
  const skua::TimedPlan plan = task.plan_from_text("1: (turn-on)\n5: (turn-off)\n6: (wash) [3]");
  const skua::Survival survival = skua::jitter(task, plan, 0.1, {.trials = 1000, .threads = 1});
  CHECK(survival.share() > 0.45);
  CHECK(survival.share() < 0.55);
  REQUIRE(survival.breakages.size() == 1);
  CHECK(survival.breakages.front().step.value().action == "wash");
  CHECK(skua::jitter(task, plan, 0.1, {.trials = 1000, .threads = 3}).survived == survival.survived);
  CHECK(skua::jitter(task, plan, 0).share() == 1);
  CHECK(skua::jitter(task, task.plan_from_text("0: (turn-on)\n5: (turn-off)\n6: (wash) [3]"), 0.1).share() ==
        1);
  CHECK_THROWS_AS(skua::jitter(task, plan, -1), skua::Error);
}

TEST_CASE("a plan with slack survives delays that the usual plan does not", "[library]") {
  const skua::Task task = bath();
  CHECK(skua::jitter(task, skua::solve(task).plan, 0.2).share() < 0.6);
  const skua::Result result = skua::solve(task, {.slack = 0.2});
  REQUIRE(result);
  CHECK(skua::jitter(task, result.plan, 0.2, {.trials = 2000, .seed = 5}).share() == 1);
  CHECK(result.metric.value() < 8.5);
}

TEST_CASE("where no plan has the slack, nothing is called proved", "[library]") {
  const skua::Result result =
      skua::solve(bath("(>= (level) 8.1)"), {.horizon = 15, .refinements = 1, .slack = 0.2});
  CHECK(result.status == skua::Outcome::exhausted);
  CHECK(result.plan.steps.empty());
  REQUIRE(result.survival);
  CHECK(result.survival->share() < 1);
  CHECK_THROWS_AS(skua::solve(bath(), {.aim = skua::Aim::optimal, .slack = 0.2}), skua::Error);
}

TEST_CASE("a simulation stops at its time, or just before a failure", "[library]") {
  const skua::Task task = bath();
  const skua::TimedPlan plan = task.plan_from_text("0: (turn-on)\n5: (turn-off)\n29: (wash) [3]");
  const skua::Simulation early = skua::simulate(task, plan, 2.5);
  CHECK_FALSE(early.failure);
  CHECK(early.state.value("(level)") == 5);
  CHECK(early.state.processes() == Names{"(fill)"});
  CHECK(early.state.trace().times().back() == 2.5);
  CHECK(mentions(early.state.why_not("(turn-on)"), "is false since (turn-on) at 0"));
  CHECK(early.state.why_not("(turn-off)").empty());
  const skua::Simulation whole = skua::simulate(task, plan);
  REQUIRE(whole.failure);
  CHECK(whole.failure->time == 30);
  CHECK(whole.state.running().size() == 1);
}

TEST_CASE("a saved state carries its times, constraints and metric over, or is refused", "[library]") {
  const skua::Task task = bath("(>= (level) 12)", "8",
                               "(:constraints (and (always (<= (level) 11)) (within 20 (clean)) (sometime "
                               "(open)) (at-most-once (open))))");
  const skua::TimedPlan plan = task.plan_from_text("0: (turn-on)\n5: (turn-off)\n6: (wash) [3]");
  const skua::SavedProblem saved = skua::simulate(task, plan, 5.5).state.to_problem();
  for (const char* part : {"(= (level) 10)", "(at 24.5 (not (lit)))", "(within 14.5 (clean))",
                           "(always (not (open)))", "(+ (total-time) 5.5)"})
    CHECK(mentions(saved.text, part));
  CHECK_FALSE(mentions(saved.text, "sometime"));
  CHECK_THROWS_AS(skua::simulate(task, plan, 7).state.to_problem(), skua::Error);
}

TEST_CASE("a simulation that misses a deadline stops at it", "[library]") {
  const skua::Simulation late =
      skua::simulate(bath("(>= (level) 12)", "8", "(:constraints (within 11 (clean)))"), {}, 25);
  CHECK(late.failure);
  CHECK(late.state.time() == 11);
}

TEST_CASE("a wait that ends between two Euler steps does not change the steps that follow", "[library]") {
  const skua::Task task = make("(:functions (v)) (:process grow :effect (increase (v) (* #t (v))))",
                               "(:init (= (v) 1)) (:goal (> (v) 9))");
  skua::Simulator simulator(task, {.discrete = true});
  simulator.wait(0.5);
  CHECK(simulator.value("(v)") == 1.5);
  simulator.wait(1.5);
  CHECK(simulator.value("(v)") == 4);
}

TEST_CASE("obstacles are followed through numbers, and a circle is named", "[library]") {
  const std::string domain = R"((:predicates (a) (b) (key) (done ?x)) (:functions (plugs))
    (:action use :parameters (?x) :precondition (>= (plugs) 1) :effect (and (done ?x) (decrease (plugs) 1)))
    (:action make-a :precondition (b) :effect (a)) (:action make-b :precondition (a) :effect (b)))";
  const auto story = [&](const std::string& goal) {
    return skua::solve(make(domain, "(:objects x y) (:init (= (plugs) 1)) (:goal " + goal + ")"))
        .closest.value()
        .explanation;
  };
  CHECK(mentions(story("(and (done x) (done y))"), "where (plugs) = 0; nothing can raise (plugs)"));
  CHECK(mentions(story("(a)"), "but needs (a), which leads in a circle"));
}

TEST_CASE("a trajectory constraint adds no wait to the end of a plan", "[library]") {
  const skua::Task task =
      make("(:predicates (open) (sold)) (:action sell :precondition (open) :effect (sold))",
           "(:init (open) (at 3 (not (open)))) (:goal (sold)) (:constraints (within 2 (sold))) (:metric "
           "minimize (total-time))");
  CHECK(skua::solve(task, {.aim = skua::Aim::optimal}).metric == 0);
}

TEST_CASE("an action with hidden parameters is planned, written and simulated without them", "[library]") {
  const skua::Task task = make(
      "(:predicates (at ?p) (g)) (:action go :parameters (?to) :vars (?from) :precondition (at ?from) "
      ":effect (and (not (at ?from)) (at ?to)))",
      "(:objects a b) (:init (at a)) (:goal (at b))");
  const skua::Result result = skua::solve(task);
  CHECK(mentions(skua::write_plan(task, result), "(go b)"));
  CHECK(skua::simulate(task, result.plan).state.goal_reached());
}

TEST_CASE("a policy takes the cheapest way from every state, and leaves dead ends out", "[library]") {
  const std::string domain = R"((:functions (x) (cost))
    (:action leap :precondition (< (x) 6) :effect (and (increase (x) 4) (increase (cost) 3)))
    (:action step :precondition (< (x) 6) :effect (and (increase (x) 1) (increase (cost) 1))))";
  const std::string problem = "(:init (= (x) 0) (= (cost) 0)) (:goal (= (x) 6))";
  const skua::Policy policy = skua::Policy::from_task(make(domain, problem + "(:metric minimize (cost))"));
  CHECK(policy.states() == 10);
  CHECK(policy.covered() == 7);
  CHECK(policy.is_complete());
  CHECK(policy.look_up({}, {{"(x)", 0}}).value().cost == 5);
  CHECK(policy.look_up({}, {{"(x)", 2.2}}).value().choice == "(leap)");
  CHECK(policy.look_up({}, {{"(x)", 3}}).value().choice == "(step)");
  CHECK(policy.look_up({}, {{"(x)", 6}}).value().choice == "goal");
  CHECK_FALSE(policy.look_up({}, {{"(x)", 7}}));
  CHECK(skua::Policy::from_task(make(domain, problem + "(:metric maximize (cost))"))
            .look_up({}, {{"(x)", 0}})
            .value()
            .cost == -6);
}

TEST_CASE("a policy aims at the fewest actions where a circle improves the metric for ever", "[library]") {
  const skua::Policy policy =
      skua::Policy::from_task(make(R"((:predicates (a) (g)) (:functions (gain))
    (:action on :precondition (not (a)) :effect (and (a) (increase (gain) 1))) (:action off :precondition (a) :effect (not (a)))
    (:action win :precondition (a) :effect (g)))",
                                   "(:init (= (gain) 0)) (:goal (g)) (:metric maximize (gain))"));
  CHECK(policy.objective() == "actions");
  CHECK(policy.look_up({"(a)"}, {}).value().choice == "(win)");
}

TEST_CASE("a policy with durative actions and timed facts gives a valid plan in both models of time",
          "[library]") {
  for (const bool is_discrete : {false, true}) {
    const skua::Task task = bath("(>= (level) 12)", "8", "(:constraints (always (<= (level) 20)))");
    const skua::Policy::Run run = skua::Policy::from_task(task, {.time = {is_discrete}}).run(task);
    CHECK(run.ending == skua::Policy::Ending::goal);
    const skua::Verdict verdict = skua::validate(task, run.plan, {{is_discrete}});
    CHECK(verdict.valid);
    CHECK(verdict.metric.value() < 7.01);
  }
}
