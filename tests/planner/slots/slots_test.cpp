#include <sstream>

#include <fmt/format.h>

#include "planner/lower/lower.h"
#include "planner/slots/relaxation.h"
#include "planner/slots/search.h"
#include "support/random.h"
#include "tests/catch.h"
#include "tests/helpers.h"

using namespace skua;

namespace {

constexpr double kSlotEpsilon = 0.001;

std::optional<slots::Task> slots_of(const pddl::Task& task) {
  return slots::make_task(lower::Lowered(task).task, kSlotEpsilon, Budget());
}

double slot_bound_of(const pddl::Task& task, int most_nodes = 200, std::size_t stride = 1) {
  const std::optional<slots::Task> read = slots_of(task);
  std::optional<lp::MixedProgram> program =
      read ? slots::relaxation_of(*read, Budget(), stride) : std::nullopt;
  if (!program) return -HUGE_VAL;
  Work work = 0;
  lp::BranchAndBound search(std::move(*program), lp::BranchAndBound::Aim::bound, HUGE_VAL, work);
  for (int i = 0; i < most_nodes && !search.is_closed(); ++i) search.step(work);
  return search.bound();
}

/// By the validator, for the plan as the grid has it. Infinite if there is none, or if it is invalid.
double searched_cost(const pddl::Task& task, Work work = kWorkPerSecond / 12) {
  const lower::Lowered lowered(task);
  const slots::Task read = slots_of(task).value();
  const Budget budget;
  slots::Search search(read, slots::natural_shape(read, 0).value(), 1000, 1, budget);
  while (!search.is_over() && !search.is_solved() && search.work() < work) search.step();
  if (search.is_over() || std::isinf(search.cost())) return HUGE_VAL;
  const validation::Verdict verdict =
      testing::judge(task, pddl::write_plan(task, lowered.raise(search.plan())));
  return verdict.valid ? verdict.metric.value() : HUGE_VAL;
}

constexpr const char* kTariff =
    "(= (cost) 0) (= (price) 5) (at 2 (= (price) 1)) (at 4 (= (price) 3)) (at 8 (over))";

/// A little of everything that the relaxation reads, and of what it must leave alone.
class RandomPlant {
 public:
  explicit RandomPlant(std::uint64_t seed) : random_(seed) {}

  pddl::Task task() {
    std::string domain =
        "(:predicates (p) (q) (free) (open) (ok) (over)) (:functions (x) (y) (n) (load) (price) (limit) "
        "(cost))";
    for (const char* name : {"a", "b", "c"}) {
      const auto [need, effect] =
          pick<std::pair<const char*, const char*>>({{"(not (p))", "(p)"},
                                                     {"(p)", "(not (p))"},
                                                     {"", "(q)"},
                                                     {"(q)", "(not (q))"},
                                                     {"(< (n) 2)", "(increase (n) 1)"},
                                                     {"(> (n) 0)", "(decrease (n) 1)"},
                                                     {"(>= (x) 2)", "(decrease (x) 1.5) (q)"},
                                                     {"(not (q)) (>= (y) 2)", "(q) (decrease (cost) 2)"},
                                                     {"", "(not (p))"},
                                                     {"(open)", "(assign (y) 1)"},
                                                     {"", "(when (p) (increase (y) 1))"}});
      domain += fmt::format("(:action {} :precondition (and {} {}) :effect (and {} (increase (cost) {})))",
                            name, need, word({"", "", "(open)"}), effect, word({"0", "1", "(price)"}));
    }
    for (const char* name : {"d", "e"}) {
      const auto [need, effect] = pick<std::pair<const char*, const char*>>(
          {{"(at start (free))", "(at start (not (free))) (at end (free))"},
           {"(over all (<= (load) (limit)))", "(at start (increase (load) 2)) (at end (decrease (load) 2))"},
           {"(at start (not (p)))", "(at start (p)) (at end (not (p)))"},
           {"(at end (open))", "(at end (q))"}});
      domain += fmt::format(
          "(:durative-action {} :duration {} :condition (and {} {}) :effect (and {} {} {}))", name,
          word({"(= ?duration 1)", "(<= ?duration 2)", "(and (>= ?duration 1) (<= ?duration 3))"}), need,
          word({"", "(over all (open))", "(over all (>= (x) 1))", "(over all (<= (y) 3))"}), effect,
          word({"(increase (y) (* #t 2))", "(decrease (x) (* #t 1))", "(at end (increase (y) 1))"}),
          word({"(increase (cost) (* #t (price)))", "(increase (cost) (* #t (- (price) 1.5)))",
                "(at end (increase (cost) 2))"}));
    }
    for (const char* name : {"f", "g"}) {
      domain +=
          fmt::format("(:process {} :precondition (and {}) :effect (and {} {}))", name,
                      word({"(p)", "(not (q))", "(p) (open)", "(not (over))", "(< (x) 4)", "(> (price) (n))",
                            "(not (free))"}),
                      word({"(increase (x) (* #t 1))", "(decrease (x) (* #t 0.5))",
                            "(increase (y) (* #t (n)))", "(increase (y) (* #t (- 7 (x))))", ""}),
                      word({"(increase (cost) (* #t (price)))",
                            "(increase (cost) (* #t (* 2 (- (price) (n)))))", "(increase (y) (* #t 0.25))"}));
    }
    domain += word({"", "(:event spoil :precondition (and (ok) (> (x) 6)) :effect (not (ok)))",
                    "(:event spoil :precondition (and (ok) (> (n) (limit))) :effect (not (ok)))",
                    "(:event spill :precondition (> (y) 3) :effect (and (decrease (y) 2) (q)))"});
    return testing::make_task(
        domain, fmt::format("(:init (free) (ok) (= (x) 3) (= (y) 0) (= (n) 0) (= (load) 0) (= (cost) 0) (= "
                            "(price) 3) (at 1 (= (price) 1)) "
                            "(at 0.5 (= (price) 4)) (at 2.5 (= (price) 2)) (= (limit) 4) (at 2 (= (limit) "
                            "{})) (at 1 (open)) (at 3 "
                            "(not (open))) (at 4 (over)) {}) "
                            "(:goal (and (ok) {} {} (preference wish {}))) (:metric minimize (+ (cost) (* 4 "
                            "(is-violated wish)) {}))",
                            word({"2", "-1"}), word({"", "", "(at 2 (q))", "(at 2 (not (p)))"}),
                            word({"", "(over)"}), word({"", "(>= (y) 1)", "(q)", "(>= (x) 2)"}),
                            word({"(q)", "(not (p))", "(>= (y) 2)"}), word({"0", "(total-time)"})));
  }

  /// With one step more, less or other. Its times are off any grid, or just at a timed effect.
  pddl::Plan varied(pddl::Plan plan) {
    if (!plan.steps.empty() && random_.chance(0.5))
      plan.steps.erase(plan.steps.begin() + static_cast<std::ptrdiff_t>(random_.below(plan.steps.size())));
    if (random_.chance(0.8)) {
      const std::string name = word({"a", "b", "c", "d", "e"});
      const double time = static_cast<double>(random_.below(5)) + pick({0.0, 0.002, 0.004, 0.37, 0.998});
      plan.steps.push_back(
          {time,
           name,
           {},
           name < "d" ? std::nullopt : std::optional(pick({1.0, 1.0009, 0.9991, 0.0, 2.0, 3.0}))});
    }
    std::ranges::stable_sort(plan.steps, {}, &pddl::PlanStep::time);
    plan.end_time = std::max(pddl::last_end_of(plan), pick({0.0, 1.5, 4.0, 6.0}));
    return plan;
  }

 private:
  template <class T>
  T pick(std::initializer_list<T> choices) {
    return random_.one_of(choices);
  }
  const char* word(std::initializer_list<const char*> choices) { return pick(choices); }

  Random random_;
};

}  // namespace

TEST_CASE("The bound over time slots is below the best valid plan that a long random search finds",
          "[slots][property]") {
  std::size_t bounded = 0;
  for (std::uint64_t seed = 0; seed < testing::seed_count(80); ++seed) {
    RandomPlant plant(seed);
    const pddl::Task task = plant.task();
    const double bound = slot_bound_of(task, 30, seed % 3 == 0 ? 9 : 1);
    if (bound == -HUGE_VAL) continue;
    pddl::Plan best;
    double least = HUGE_VAL;
    for (int i = 0; i < 150; ++i) {
      const pddl::Plan plan = plant.varied(best);
      const validation::Verdict verdict = validation::validate(task, plan, {});
      if (!verdict.valid || verdict.metric > least) continue;
      best = plan;
      least = verdict.metric.value();
    }
    CAPTURE(seed, pddl::write_plan(task, best));
    CHECK(bound <= least + 1e-9);
    if (std::isfinite(least)) ++bounded;
  }
  CAPTURE(bounded);
  CHECK(bounded >= testing::seed_count(80) / 4);
}

TEST_CASE("A pump runs in the cheap hours, and the bound knows that its tank is small", "[slots]") {
  const pddl::Task task = testing::make_task(
      R"((:predicates (on) (ok) (over)) (:functions (level) (price) (cost))
      (:action start :precondition (and (not (on)) (not (over))) :effect (and (on) (increase (cost) 0.5)))
      (:action stop :precondition (on) :effect (not (on)))
      (:process pump :precondition (on) :effect (and (increase (level) (* #t 2)) (increase (cost) (* #t (price)))))
      (:process draw :precondition (not (over)) :effect (decrease (level) (* #t 1)))
      (:event spill :precondition (and (ok) (or (> (level) 5) (< (level) 0))) :effect (not (ok))))",
      fmt::format(
          "(:init (ok) (= (level) 4) {}) (:goal (and (ok) (over) (>= (level) 4))) (:metric minimize (cost))",
          kTariff));
  // Two hours at 1 and two at 3. Four in a row would spill, so it starts twice.
  const double bound = slot_bound_of(task);
  CHECK(bound > 8.49);
  CHECK(bound <= 9);
  CHECK(std::abs(searched_cost(task) - 9) < 0.01);
}

TEST_CASE("Two chargers share a connection, and one gets the cheap hours", "[slots]") {
  const pddl::Task task = testing::make_task(
      R"((:types car) (:predicates (over) (idle ?c - car)) (:functions (energy ?c - car) (load) (price) (cost))
      (:durative-action charge :parameters (?c - car) :duration (and (>= ?duration 0.25) (<= ?duration 9))
        :condition (and (at start (idle ?c)) (over all (<= (load) 3)))
        :effect (and (at start (not (idle ?c))) (at end (idle ?c)) (at start (increase (load) 2)) (at end (decrease (load) 2))
                     (increase (energy ?c) (* #t 1)) (increase (cost) (* #t (price))))))",
      fmt::format(
          "(:objects a b - car) (:init (idle a) (idle b) (= (energy a) 0) (= (energy b) 0) (= (load) 0) {})"
          "(:goal (and (>= (energy a) 2) (>= (energy b) 2))) (:metric minimize (cost))",
          kTariff));
  // On average one and a half can charge, which is all that the bound knows.
  CHECK(std::abs(slot_bound_of(task) - 6) < 0.01);
  CHECK(std::abs(searched_cost(task) - 8) < 0.01);
}

TEST_CASE("Of optional jobs in one window the best few are chosen, and proved the best", "[slots]") {
  const pddl::Task task = testing::make_task(
      R"((:types job) (:predicates (free) (open) (due ?j - job) (done ?j - job)) (:functions (length ?j - job))
      (:durative-action work :parameters (?j - job) :duration (= ?duration (length ?j))
        :condition (and (at start (free)) (at start (due ?j)) (over all (open)))
        :effect (and (at start (not (free))) (at start (not (due ?j))) (at end (free)) (at end (done ?j)))))",
      R"((:objects a b c d - job)
      (:init (free) (at 20 (open)) (at 27.5 (not (open))) (due a) (due b) (due c) (due d)
             (= (length a) 5) (= (length b) 4) (= (length c) 3) (= (length d) 3))
      (:goal (and (preference pa (done a)) (preference pb (done b)) (preference pc (done c)) (preference pd (done d))))
      (:metric minimize (+ (* 9 (is-violated pa)) (* 6 (is-violated pb)) (* 5 (is-violated pc)) (* 2 (is-violated pd)))))");
  CHECK(slot_bound_of(task) == 11);
  CHECK(searched_cost(task) == 11);
}

TEST_CASE("No bound over time slots passes a known plan", "[slots][shared]") {
  for (const char* folder : {"pddl/optimisation", "pddl/operations", "pddl/mixed"}) {
    const auto root = testing::shared_path(folder);
    if (!root) return;
    std::istringstream lines(testing::read_file(*root / "suite.tsv"));
    std::string line;
    for (std::getline(lines, line); std::getline(lines, line);) {
      std::istringstream cells(line);
      std::array<std::string, 4> cell;
      for (std::string& each : cell) std::getline(cells, each, '\t');
      CAPTURE(cell[1]);
      // The known metrics are rounded.
      CHECK(slot_bound_of(testing::load_task(*root / cell[0], *root / cell[1]), 8) <=
            std::stod(cell[3]) + 0.001);
    }
  }
}
