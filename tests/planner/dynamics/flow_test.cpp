#include <cmath>

#include <fmt/format.h>

#include "planner/dynamics/simulator.h"
#include "planner/ground/grounder.h"
#include "planner/pddl/writer.h"
#include "support/random.h"
#include "tests/catch.h"
#include "tests/helpers.h"
#include "tests/random_task.h"

using namespace skua;
using namespace skua::testing;
using dynamics::Move;

namespace {

struct Walker {
  Walker(const pddl::Task& task, const pddl::TimeModel& model)
      : grounded(ground::ground(task, {model.delta, ground::Keep::reachable})),
        compiled(grounded, model.is_discrete(), false, budget),
        simulator(compiled, model, std::nullopt, budget) {}

  Budget budget;
  ground::Task grounded;
  dynamics::CompiledTask compiled;
  dynamics::Simulator simulator;
};

struct ClosedForm {
  std::string rate;  ///< Of x, which starts at `start`; y starts at 0 and has rate x; t is the time.
  double start;
  double (*solution)(double);
};

/// Takes random moves, and returns the plan of the last state in which no durative action was running.
pddl::Plan random_walk(Walker& walker, Random& random, std::vector<dynamics::Word>& last) {
  dynamics::Simulator& simulator = walker.simulator;
  std::vector<dynamics::Word> state(walker.compiled.layout.words);
  std::vector<ground::ActionId> actions;
  std::optional<std::size_t> running;
  pddl::Plan plan;
  pddl::Plan complete;
  for (int step = 0; step < 40; ++step) {
    simulator.store(state.data());
    if (!running) {
      last = state;
      complete = {plan.steps, simulator.time()};
    }
    simulator.find_applicable(actions);
    const Move move =
        random.below(5) < 2 ? Move::wait : dynamics::move_of(actions[random.below(actions.size())]);
    if (!simulator.make(move)) {
      simulator.load(state.data());
    } else if (const std::optional<ground::ActionId> id = dynamics::action_of(move)) {
      const ground::Operator& action = walker.grounded.actions[*id];
      if (running && action.role == ground::Operator::Role::end) {
        plan.steps[*running].duration = pddl::round_time(simulator.time() - plan.steps[*running].time);
        running.reset();
        continue;
      }
      if (action.role == ground::Operator::Role::start) running = plan.steps.size();
      plan.steps.push_back({simulator.time(), action.name, action.arguments, {}});
    }
  }
  return complete;
}

template <class Variable>
std::ptrdiff_t column_of(const pddl::Task& task, const Variable& variable,
                         const std::vector<std::string>& names) {
  return std::ranges::find(names, pddl::write_step(task, {0, variable.name, variable.arguments, {}})) -
         names.begin();
}

void check_same_state(const pddl::Task& task, const ground::Task& grounded, dynamics::StateView state,
                      const validation::Trace& trace) {
  const validation::Trace::Row& row = trace.rows.back();
  for (const ground::FluentId id : grounded.fluents.ids()) {
    const std::ptrdiff_t column = column_of(task, grounded.fluents[id], trace.fluents);
    if (column < std::ssize(row.values))
      CHECK(state.value(id) == Approx(row.values.begin()[column]).margin(1e-5).epsilon(1e-6));
  }
  for (const ground::FactId id : grounded.facts.ids()) {
    const std::ptrdiff_t column = column_of(task, grounded.facts[id], trace.facts);
    if (column < std::ssize(row.truths)) CHECK(state.holds(id) == row.truths.begin()[column]);
  }
}

}  // namespace

TEST_CASE("Flows match their closed forms, in the search and in the validator", "[dynamics]") {
  const ClosedForm flow = GENERATE(values<ClosedForm>({
      {"(* 3 (^ (t) 2))", 1, [](double t) { return 1 + t * t * t; }},
      {"(* -0.7 (x))", 2, [](double t) { return 2 * std::exp(-0.7 * t); }},
      {"(* -4 (y))", 1, [](double t) { return std::cos(2 * t); }},
      {"(* (x) (- 1 (x)))", 0.1, [](double t) { return 1 / (1 + 9 * std::exp(-t)); }},
      {"(- (sqrt (x)))", 1, [](double t) { return t < 2 ? std::pow(1 - t / 2, 2) : 0; }},
      {"(sqrt (t))", 0, [](double t) { return std::pow(t, 1.5) / 1.5; }},
      {"(/ 1 (+ 1 (t)))", 0, [](double t) { return std::log(1 + t); }},
      {"(exp (- (x)))", 0, [](double t) { return std::log(1 + t); }},
      {"(log (+ 1 (t)))", 0, [](double t) { return (1 + t) * std::log(1 + t) - t; }},
      {"(+ (sin (t)) (cos (* 2 (t))))", 0, [](double t) { return 1 - std::cos(t) + std::sin(2 * t) / 2; }},
      {"(tan (/ (t) 4))", 0, [](double t) { return -4 * std::log(std::cos(t / 4)); }},
      {"(atan (t))", 0, [](double t) { return t * std::atan(t) - std::log(1 + t * t) / 2; }},
      {"(atan2 (t) 1)", 0, [](double t) { return t * std::atan(t) - std::log(1 + t * t) / 2; }},
      {"(asin (/ (t) 5))", 5, [](double t) { return t * std::asin(t / 5) + std::sqrt(25 - t * t); }},
      {"(acos (/ (t) 5))", -5, [](double t) { return t * std::acos(t / 5) - std::sqrt(25 - t * t); }},
      {"(^ (+ 1 (t)) -1.5)", -2, [](double t) { return -2 / std::sqrt(1 + t); }},
      {"(* (log 2) (^ 2 (t)))", 1, [](double t) { return std::exp2(t); }},
      {"(abs (- (t) 1))", -0.5, [](double t) { return (t - 1) * std::abs(t - 1) / 2; }},
      {"(min (t) (max 1 (- (t) 9)))", 0, [](double t) { return t < 1 ? t * t / 2 : t - 0.5; }},
  }));
  const pddl::Task task = make_task(
      fmt::format("(:functions (x) (y) (t)) (:process p :effect (and (increase (x) (* #t {})) (increase (y) "
                  "(* #t (x))) (increase (t) #t)))",
                  flow.rate),
      fmt::format("(:init (= (x) {}) (= (y) 0) (= (t) 0)) (:goal (and)) (:metric minimize (x))", flow.start));
  Random random(1);
  for (int trial = 0; trial < 5; ++trial) {
    const double time = pddl::round_time(random.between(0.1, 4));
    INFO(flow.rate << " at " << time);
    Walker walker(task, {.delta = time});
    REQUIRE(walker.simulator.reset());
    while (walker.simulator.time() < time) REQUIRE(walker.simulator.make(Move::wait));
    CHECK(walker.simulator.cost().value_or(NAN) == near(flow.solution(time), 1e-8));
    CHECK(validation::validate(task, {{}, time}).metric.value_or(NAN) == near(flow.solution(time), 1e-8));
  }
}

TEST_CASE("The compiled dynamics and the validator agree along random walks", "[dynamics][property]") {
  const pddl::TimeModel model =
      GENERATE(pddl::TimeModel{.delta = 0.5}, pddl::TimeModel{pddl::TimeModel::Kind::discrete, 0.5});
  std::size_t events = 0;
  double time = 0;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    pddl::Task task = random_task(seed);
    Walker walker(task, model);
    if (!walker.simulator.reset()) continue;
    Random random(seed);
    std::vector<dynamics::Word> state;
    const pddl::Plan plan = random_walk(walker, random, state);

    task.problem.goal = {};
    validation::Trace trace;
    const validation::Verdict verdict = validation::validate(task, plan, model, &trace);
    INFO("seed " << seed << (model.is_discrete() ? ", discrete: " : ": ") << verdict.reason << " at "
                 << verdict.time);
    INFO(pddl::write_domain(task) << pddl::write_problem(task) << pddl::write_plan(task, plan));
    CHECK(verdict.valid);
    if (verdict.valid) check_same_state(task, walker.grounded, {walker.compiled.layout, state.data()}, trace);
    events += static_cast<std::size_t>(
        std::ranges::count(trace.rows, validation::Trace::Cause::event, &validation::Trace::Row::cause));
    time += verdict.time;
  }
  // The walks must go somewhere to prove anything.
  CHECK(events > 400);
  CHECK(time > 1000);
}

TEST_CASE("Many thresholds on one fluent are all found", "[dynamics]") {
  std::string problem = "(:objects";
  std::string places;
  for (int i = 0; i < 200; ++i) {
    problem += fmt::format(" g{}", i);
    places += fmt::format("(= (place g{}) {})", i, (i * 37 % 200) * 0.05 + 0.01);
  }
  const pddl::Task task = make_task(
      "(:predicates (passed ?g)) (:functions (x) (place ?g) (count)) (:process move :precondition (< (x) 11) "
      ":effect (increase (x) #t))"
      "(:event pass :parameters (?g) :precondition (and (not (passed ?g)) (>= (x) (place ?g)) (<= (x) (+ "
      "(place ?g) 0.001))) :effect (and (passed ?g) (increase (count) 1)))",
      problem + ") (:init (= (x) 0) (= (count) 0) " + places + ") (:goal (= (count) 200))");
  const solver::Result result = result_of(task);
  CHECK(result.plan.end_time == 9.96);
  CHECK(result.statistics.stored == 1);  // With nothing to decide, the whole run is one state.
}
