#include <atomic>
#include <map>

#include <fmt/format.h>

#include "planner/ground/grounder.h"
#include "planner/heuristics/cost_model.h"
#include "planner/heuristics/hazards.h"
#include "planner/improve/method.h"
#include "planner/pddl/writer.h"
#include "tests/catch.h"
#include "tests/helpers.h"
#include "tests/random_task.h"

using namespace skua;
using namespace skua::testing;

namespace {

const solver::Options kGoodPlan{.aim = solver::Aim::good};
const solver::Options kFirstPlan{};

/// A task that is ready for the methods to work on.
struct Bench {
  explicit Bench(pddl::Task given, const pddl::TimeModel& model = {})
      : task(std::move(given)),
        time(model),
        grounded(ground::ground(task, {.delta = time.delta})),
        compiled(grounded, time.is_discrete(), false, budget),
        incumbent({grounded, compiled, time.delta, budget}, time, std::nullopt) {}

  void adopt(const std::string& plan) {
    const std::optional<dynamics::Course> course =
        incumbent.replayer.read(pddl::read_plan(task, *make_source("plan", plan)));
    REQUIRE((course && incumbent.replayer.adopt(*course)));
  }

  /// The validator's metric for the best plan.
  double metric() const {
    const validation::Verdict verdict = validation::validate(task, plan_of(grounded, incumbent.best()), time);
    INFO(verdict.reason);
    REQUIRE(verdict.valid);
    return verdict.metric.value_or(verdict.time);
  }

  double after(const std::unique_ptr<improve::Method>& method, Work work = kWorkPerSecond / 50) {
    for (const Work limit = incumbent.work() + work; incumbent.work() < limit; incumbent.other_work += 100)
      method->run(incumbent, work / 10, limit);
    return metric();
  }

  Budget budget;
  pddl::Task task;
  pddl::TimeModel time;
  ground::Task grounded;
  dynamics::CompiledTask compiled;
  improve::Incumbent incumbent;
};

pddl::Task filling(const std::string& prices, const std::string& metric = "minimize (cost)") {
  return make_task(
      "(:predicates (on)) (:functions (level) (price) (cost))"
      "(:action switch-on :precondition (not (on)) :effect (on))"
      "(:action switch-off :precondition (on) :effect (not (on)))"
      "(:process fill :precondition (on) :effect (and (increase (level) #t) (increase (cost) (* #t "
      "(price)))))",
      fmt::format(
          "(:init (= (level) 0) (= (cost) 0) {}) (:goal (and (not (on)) (>= (level) 3))) (:metric {})",
          prices, metric));
}

/// Jobs that each need the one machine for 5, and are charged for the time at which they begin.
pddl::Task jobs_by_weight() {
  return make_task(
      "(:types job) (:predicates (free) (done ?j - job)) (:functions (weight ?j - job) (now) (cost))"
      "(:durative-action work :parameters (?j - job) :duration (= ?duration 5) :condition (at start (free))"
      "  :effect (and (at start (not (free))) (at start (increase (cost) (* (weight ?j) (now))))"
      "               (at end (free)) (at end (done ?j))))"
      "(:process tick :effect (increase (now) #t))",
      "(:objects a b c - job) (:init (free) (= (now) 0) (= (cost) 0) (= (weight a) 1) (= (weight b) 2) (= "
      "(weight c) 3))"
      "(:goal (and (done a) (done b) (done c))) (:metric minimize (cost))");
}

pddl::Task roads() {
  return make_task(
      "(:types town) (:predicates (at ?t - town) (road ?a ?b - town)) (:functions (toll ?a ?b - town) (paid))"
      "(:action drive :parameters (?a ?b - town) :precondition (and (at ?a) (road ?a ?b))"
      "  :effect (and (not (at ?a)) (at ?b) (increase (paid) (toll ?a ?b))))",
      "(:objects a b c d - town) (:init (at a) (= (paid) 0) (road a d) (= (toll a d) 10) (road a b) (= (toll "
      "a b) 1)"
      "  (road b c) (= (toll b c) 1) (road c d) (= (toll c d) 1)) (:goal (at d)) (:metric minimize (paid))");
}

bool cost_never_falls(const std::string& domain, const std::string& init) {
  const ground::Task task = ground::ground(
      make_task("(:predicates (g)) (:functions (a) (b) (cost)) (:action finish :effect (g))" + domain,
                "(:init (= (cost) 0)" + init + ") (:goal (g)) (:metric minimize (cost))"));
  return heuristics::CostModel(task).never_falls();
}

}  // namespace

TEST_CASE("A cost that varies is known never to fall only where its sign is certain", "[improve]") {
  const std::string rate = "(:process pay :effect (increase (cost) (* #t (a))))";
  CHECK(cost_never_falls(rate, "(= (a) 5) (at 4 (= (a) 0))"));
  CHECK(!cost_never_falls(rate, "(= (a) 5) (at 4 (= (a) -1))"));
  CHECK(!cost_never_falls(rate + "(:action haggle :effect (decrease (a) 1))", "(= (a) 5)"));
  CHECK(!cost_never_falls(rate + "(:action flip :effect (assign (a) (- 1 (a))))", "(= (a) 5)"));
  CHECK(!cost_never_falls(rate + "(:action flip :effect (scale-up (a) -1))", "(= (a) 5)"));
  const auto importing = [](const std::string& condition) {
    return "(:action more :effect (increase (a) 1)) (:action less :effect (increase (b) 1))"
           "(:process import :precondition " +
           condition + " :effect (increase (cost) (* #t (- (a) (b)))))";
  };
  CHECK(cost_never_falls(importing("(> (a) (b))"), "(= (a) 0) (= (b) 0)"));
  CHECK(cost_never_falls(importing("(< (b) (a))"), "(= (a) 0) (= (b) 0)"));
  CHECK(!cost_never_falls(importing("(< (a) (b))"), "(= (a) 0) (= (b) 0)"));
}

TEST_CASE("Danger grows towards an event that spoils the goal for good", "[improve]") {
  const auto dangers = [](const std::string& repair) {
    Bench bench(
        make_task("(:predicates (ok)) (:functions (x)) (:action push :effect (increase (x) 1))"
                  "(:event burst :precondition (and (ok) (> (x) 10)) :effect (not (ok)))" +
                      repair,
                  "(:init (ok) (= (x) 0)) (:goal (and (ok) (>= (x) 5)))"));
    bench.adopt("(push) (push) (push) (push) (push)");
    heuristics::Hazards hazards(bench.compiled);
    const double at_start = hazards.danger({bench.compiled.layout, bench.incumbent.replayer.state_after(0)});
    return std::pair(at_start,
                     hazards.danger({bench.compiled.layout, bench.incumbent.replayer.state_after(5)}));
  };
  CHECK(dangers("").first == 0);
  CHECK(dangers("").second == near(0.25, 1e-4));
  CHECK(dangers("(:action mend :effect (ok))").second == 0);
}

TEST_CASE("Elimination drops a step with the one that undoes it", "[improve]") {
  Bench bench(filling("(= (price) 1)"));
  bench.adopt(
      "0: (switch-on) 1: (switch-off) 1.001: (switch-on) 3.001: (switch-off) 4: (switch-on) 5: (switch-off)");
  improve::drop_needless_steps(bench.incumbent, kWorkPerSecond);
  CHECK(bench.incumbent.best().steps.size() <= 4);
  CHECK(bench.metric() < 3.01);
}

TEST_CASE("Local search moves steps off the grid, to where the tariff changes", "[improve]") {
  Bench bench(filling("(= (price) 5) (at 4.25 (= (price) 1)) (at 7.25 (= (price) 5))"));
  bench.adopt("0: (switch-on) 4: (switch-off)");
  CHECK(bench.after(improve::make_local_search()) == near(3, 0.01));
}

TEST_CASE("Local search keeps a discrete plan on its steps", "[improve]") {
  Bench bench(filling("(= (price) 5) (at 4 (= (price) 1))"), kDiscrete);
  bench.adopt("0: (switch-on) 5: (switch-off)");
  CHECK(bench.after(improve::make_local_search()) == 3);
  for (const dynamics::Step& step : bench.incumbent.best().steps) CHECK(step.time == std::round(step.time));
}

TEST_CASE("Local search shortens a duration that is free, and lets what follows come sooner", "[improve]") {
  Bench bench(
      make_task("(:predicates (served)) (:functions (heat))"
                "(:durative-action warm :duration (<= ?duration 50) :effect (increase (heat) (* #t (* 0.1 (- "
                "100 (heat))))))"
                "(:durative-action serve :duration (= ?duration 2) :condition (at start (>= (heat) 50)) "
                ":effect (at end (served)))",
                "(:init (= (heat) 0)) (:goal (served)) (:metric minimize (total-time))"));
  bench.adopt("3: (warm) [40] 45: (serve) [2]");
  CHECK(bench.after(improve::make_local_search()) == near(10 * std::log(2) + 2, 0.01));
}

TEST_CASE("Each method for plans with time puts the heavy jobs first", "[improve]") {
  for (const auto make :
       {improve::make_local_search, improve::make_resweeping, improve::make_window_sweeping}) {
    Bench bench(jobs_by_weight());
    bench.adopt("0: (work b) [5] 6: (work a) [5] 12: (work c) [5]");
    CHECK(bench.after(make()) < (make == improve::make_local_search ? 20.1 : 36));
  }
}

TEST_CASE("Many rooms that share only a tariff are kept warm, and planned one by one", "[long]") {
  constexpr int kRooms = 12;
  std::string objects;
  std::string init = "(ok) (= (cost) 0) (= (price) 1) (at 4 (= (price) 5)) (at 8 (over))";
  for (int room = 0; room < kRooms; ++room) {
    objects += fmt::format("r{} ", room);
    init += fmt::format("(= (warmth r{}) {})", room, 1 + 0.25 * room);
  }
  const pddl::Task task = make_task(
      "(:predicates (ok) (over) (on ?r)) (:functions (warmth ?r) (price) (cost))"
      "(:action start :parameters (?r) :precondition (not (on ?r)) :effect (on ?r))"
      "(:action stop :parameters (?r) :precondition (on ?r) :effect (not (on ?r)))"
      "(:process heat :parameters (?r) :precondition (on ?r)"
      "  :effect (and (increase (warmth ?r) (* #t 3)) (increase (cost) (* #t (price)))))"
      "(:process leak :parameters (?r) :precondition (ok) :effect (decrease (warmth ?r) #t))"
      "(:event spoil :parameters (?r) :precondition (and (ok) (or (< (warmth ?r) 0) (> (warmth ?r) 9))) "
      ":effect (not (ok)))",
      fmt::format("(:objects {}) (:init {}) (:goal (and (ok) (over))) (:metric minimize (cost))", objects,
                  init));
  // Each room needs 8 less its warmth, at a third an hour, and all of that fits into the cheap hours.
  CHECK(result_of(task, kGoodPlan).metric.value_or(INFINITY) < 1.1 * 22.5);
}

TEST_CASE("A shortcut may have more steps than what it replaces", "[improve]") {
  Bench bench(roads());
  bench.adopt("(drive a d)");
  CHECK(bench.after(improve::make_shortcutting()) == 3);
}

TEST_CASE("The methods go back to the last valid plan when a draft is refused", "[improve]") {
  const pddl::Task task = roads();
  solver::Options options = kGoodPlan;
  std::atomic<int> refusals = 0;
  options.judge = [&](const pddl::Plan& plan) {
    if (plan.steps.size() == 1) return validation::validate(task, plan, {});
    ++refusals;
    return validation::Verdict{};
  };
  const solver::Result result = result_of(task, options);
  CHECK(refusals > 0);
  CHECK(result.plan.steps.size() == 1);
  CHECK(!result.is_optimal);
}

TEST_CASE("A good plan is better than the first, and the same on any number of threads", "[long]") {
  const pddl::Task tower = load_task(source_path("domains/water-tower/domain.pddl"),
                                     source_path("domains/water-tower/problem.pddl"));
  for (const pddl::Task& task : {roads(), jobs_by_weight(), tower}) {
    solver::Options options = kGoodPlan;
    options.threads = 1;
    const solver::Result good = result_of(task, options);
    REQUIRE(good.metric);
    CHECK(good.metric < result_of(task, kFirstPlan).metric);
    options.threads = 3;
    CHECK(result_of(task, options).plan == good.plan);
  }
}

TEST_CASE("Improvement keeps to the horizon, and follows a metric that is to be maximised", "[improve]") {
  solver::Options options = kGoodPlan;
  options.horizon = 6;
  const solver::Result cheap = result_of(filling("(= (price) 5) (at 4 (= (price) 1))"), options);
  CHECK(cheap.plan.end_time <= 6);
  CHECK(cheap.metric.value_or(0) == near(7, 0.01));
  const solver::Result rich =
      result_of(filling("(= (price) -1) (at 2 (= (price) 4))", "maximize (cost)"), options);
  CHECK(rich.metric.value_or(0) == near(16, 0.01));
}

TEST_CASE("A beam finds what lies between two Euler steps", "[improve]") {
  const pddl::Task task = make_task(
      "(:predicates (caught)) (:functions (x) (fuss)) (:process fly :effect (increase (x) (* #t 100)))"
      "(:action fidget :effect (increase (fuss) 1))"
      "(:action catch :precondition (and (> (x) 230) (< (x) 245) (>= (fuss) 0)) :effect (caught))",
      "(:init (= (x) 0) (= (fuss) 0)) (:goal (caught))");
  solver::Options options = kFirstPlan;
  options.time = kDiscrete;
  const solver::Result result = result_of(task, options);
  REQUIRE(result.status == solver::Status::solved);
  CHECK(result.plan.steps.back().time == near(2.375, 0.075));
}

TEST_CASE("Requests are reinserted until the couriers finish together", "[improve]") {
  std::string init = "(at r s) (at q s) (idle r) (idle q)";
  for (const char* parcel : {"w", "x", "y", "z"}) init += fmt::format("(lies {} s)", parcel);
  const pddl::Task task = make_task(
      "(:types courier parcel place) (:predicates (at ?c - courier ?p - place) (lies ?x - parcel ?p - place)"
      "  (holds ?c - courier ?x - parcel) (idle ?c - courier))"
      "(:durative-action go :parameters (?c - courier ?a ?b - place) :duration (= ?duration 10)"
      "  :condition (at start (at ?c ?a)) :effect (and (at start (not (at ?c ?a))) (at end (at ?c ?b))))"
      "(:durative-action take :parameters (?c - courier ?x - parcel ?p - place) :duration (= ?duration 1)"
      "  :condition (and (over all (at ?c ?p)) (at start (lies ?x ?p)) (at start (idle ?c)))"
      "  :effect (and (at start (not (lies ?x ?p))) (at start (not (idle ?c))) (at end (holds ?c ?x))))"
      "(:durative-action put :parameters (?c - courier ?x - parcel ?p - place) :duration (= ?duration 1)"
      "  :condition (and (over all (at ?c ?p)) (at start (holds ?c ?x)))"
      "  :effect (and (at start (not (holds ?c ?x))) (at end (lies ?x ?p)) (at end (idle ?c))))",
      "(:objects r q - courier w x y z - parcel s t u - place) (:init " + init +
          ")"
          "(:goal (and (lies w t) (lies x t) (lies y u) (lies z u))) (:metric minimize (total-time))");
  CHECK(result_of(task, kGoodPlan).metric.value_or(0) == near(34, 0.02));
}

TEST_CASE("On random tasks every method gives plans that the validator accepts at their cost",
          "[improve][property]") {
  std::uint64_t changed = 0;
  const std::uint64_t seeds = seed_count(40);
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    pddl::Task task = random_temporal_task(seed);
    task.problem.metric.reset();
    INFO("seed " << seed << '\n' << pddl::write_domain(task) << pddl::write_problem(task));
    const solver::Result first = result_of(
        task, {.algorithm = solver::Algorithm::greedy, .max_refinements = 0, .max_expansions = 300});
    if (first.status != solver::Status::solved) continue;
    Bench bench(task);
    bench.adopt(pddl::write_plan(task, first.plan));
    for (const auto make : {improve::make_local_search, improve::make_window_sweeping,
                            improve::make_refitting, improve::make_resweeping}) {
      const double metric = bench.after(make(), kWorkPerSecond / 2000);
      CHECK(metric == near(bench.incumbent.best().cost));
    }
    changed += bench.incumbent.best().cost < first.plan.end_time ? 1 : 0;
  }
  CHECK(changed > 0);
}

TEST_CASE("The public tasks of operation get plans near the best known", "[improve][shared]") {
  const auto folder = shared_path("pddl/operations");
  if (!folder) return;
  for (const auto& [family, best] : std::map<std::string, double>{{"battery", 6},
                                                                  {"microgrid", 319.557},
                                                                  {"trains", 0},
                                                                  {"uav", 43.998},
                                                                  {"evfleet", 10.111},
                                                                  {"batch", 51.03},
                                                                  {"robots", 172.01}}) {
    INFO(family);
    const solver::Result result =
        result_of(load_task(*folder / family / "domain.pddl", *folder / family / "p1.pddl"), kGoodPlan);
    CHECK(result.metric.value_or(INFINITY) <= 1.02 * best + 0.01);
  }
}
