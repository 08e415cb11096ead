#include "planner/refute/refuter.h"

#include <map>
#include <sstream>

#include <fmt/format.h>

#include "planner/refute/conflict.h"
#include "support/random.h"
#include "tests/catch.h"
#include "tests/helpers.h"
#include "tests/planner/search/toy_task.h"
#include "tests/planner/solver/timetable_task.h"

using namespace skua;
using namespace skua::testing;

namespace {

std::optional<refute::Refutation> refutation_of(const pddl::Task& task) {
  const Budget budget;
  return refute::Refuter(task, {}, budget).refute(refute::Method::balance, kWorkPerSecond);
}

/// Three jobs of 4 hours, each with a deadline.
pddl::Task jobs_due(const std::string& needs, const std::string& effects, const std::string& deadlines) {
  return make_task(
      fmt::format("(:constants a b c) (:predicates (open ?j) (done ?j) (free)) (:functions (crew))"
                  "(:durative-action work :parameters (?j) :duration (= ?duration 4)"
                  " :condition (and (at end (open ?j)) {}) :effect (and (at end (done ?j)) {}))",
                  needs, effects),
      fmt::format("(:init (free) (= (crew) 3) (open a) (open b) (open c) {})"
                  "(:goal (and (done a) (done b) (done c)))",
                  deadlines));
}

/// A random task with stocks, locks, loans, flows and events, and a random valid plan for it. Its goal is
/// made to be all that the plan achieves, as early as it does, so that any proof that is too keen shows.
class Witness {
 public:
  explicit Witness(std::uint64_t seed) : random_(seed) {
    for (int i = 0; i < 2; ++i) {
      domain += fill(fmt::format("(:action act{} :precondition (and C C) :effect (and E F))", i));
      domain +=
          fill(fmt::format("(:durative-action job{0} :duration D :condition (and (at start C) (over all C)"
                           " (at end C) L",
                           i) +
               fmt::format(" (at start F) (at end E) (at end (did{})) R))", i));
      domain += fill(fmt::format("(:process flow{} :precondition C :effect (and R))", i));
    }
    for (const char* leg : {"a b", "b a", "b c", "c a"})
      domain +=
          fill(fmt::format("(:durative-action go{0}{1} :duration D :condition (at start (in {0}))"
                           " :effect (and (at start (not (in {0}))) (at end (in {1}))))",
                           leg[0], leg[2]));
    domain += fill("(:event spoil :precondition (and (ok) M) :effect (and (not (ok)) E))");
    init_ = fill("(in a) (ok) (free) (open) (p) (= (crew) 3) (= (x) N) (= (y) N) T T");
    choose_plan();
  }

  pddl::Task task() const { return make_task(domain, problem); }

  std::string domain =
      "(:constants a b c) (:predicates (in ?p) (p) (q) (ok) (free) (open) (did0) (did1)) (:functions (x) (y) "
      "(crew))";
  std::string problem;
  std::string plan;

 private:
  std::string fill(const std::string& pattern) {
    static const std::map<char, std::vector<std::string>> kChoices{
        {'N', {"0", "1", "2", "3", "0.5", "5"}},
        {'V', {"(x)", "(y)"}},
        {'A', {"(p)", "(q)"}},
        {'M',
         {"(>= V N)", "(< V N)", "(> V N)", "(<= V N)", "(<= (x) 0)", "(> (x) 0)", "(<= (+ (x) (y)) 6)",
          "(>= (* (x) (y)) N)"}},
        {'C',
         {"(and)", "(and)", "(and)", "(and)", "A", "(not A)", "M", "M", "(or A M)", "(in a)", "(in b)",
          "(and (in c) A)", "(and (in a) (q))"}},
        {'F', {"(and)", "(and)", "A", "(not A)", "(when M A)"}},
        {'E',
         {"F", "(increase V N)", "(decrease V N)", "(decrease V N)", "(assign V N)", "(scale-up V 2)",
          "(when A (increase V 1))", "(increase (x) (y))"}},
        {'R',
         {"", "", "(increase V (* #t N))", "(decrease V (* #t N))", "(increase (x) (* #t (- N (x))))",
          "(decrease V (* #t (* 0.5 (y))))"}},
        {'D', {"(= ?duration 2)", "(= ?duration N)", "(and (>= ?duration 1) (<= ?duration 3))"}},
        {'L',
         {") :effect (and", "(at start (free))) :effect (and (at start (not (free))) (at end (free))",
          "(at start (>= (crew) 2))) :effect (and (at start (decrease (crew) 2)) (at end (increase (crew) "
          "2))",
          "(over all (>= (crew) 0))) :effect (and (at start (decrease (crew) 1)) (at end (increase (crew) "
          "1))"}},
        {'T', {"", "(at N (not A))", "(at 4 A)", "(at 3 (= V N))"}}};
    std::string text;
    for (const char letter : pattern) {
      const auto choices = kChoices.find(letter);
      text += choices == kChoices.end() ? std::string(1, letter)
                                        : fill(choices->second[random_.below(choices->second.size())]);
    }
    return text;
  }

  validation::Verdict verdict_with(const std::string& rest) const {
    return judge(make_task(domain, fmt::format("(:init {}) {}", init_, rest)), plan);
  }

  void choose_plan() {
    const pddl::Task free = make_task(domain, fmt::format("(:init {}) (:goal (and))", init_));
    double time = 0;
    double end = 0;
    for (int i = 0; i < 24; ++i) {
      const double start = time + random_.one_of({0.0, 0.0, 0.001, 0.001, 0.5, 1.0, 2.001});
      const bool is_job = random_.chance(0.7);
      const double duration = is_job ? random_.one_of({0.0, 0.5, 1.0, 2.0, 2.0, 3.0, 5.0}) : 0;
      const std::string step = is_job ? fmt::format("{:.3f}: ({}) [{}]\n", start,
                                                    random_.one_of({"job0", "job1", "job0", "job1", "goab",
                                                                    "goab", "goba", "gobc", "goca"}),
                                                    duration)
                                      : fmt::format("{:.3f}: (act{})\n", start, random_.below(2));
      if (!judge(free, plan + step).valid) continue;
      plan += step;
      time = start;
      end = std::max(end, start + duration);
    }
    end += random_.one_of({0.0, 0.0, 1.5});
    plan += fmt::format("; Plan end: {:.3f}\n", end);
    std::string goal = "(open)";
    for (const char* fact : {"(p)", "(q)", "(ok)", "(did0)", "(did1)"})
      goal += verdict_with(fmt::format("(:goal {})", fact)).valid ? fact : fmt::format("(not {})", fact);
    for (const char* term : {"(x)", "(y)", "(- (x) (y))"}) {
      const double value =
          verdict_with(fmt::format("(:goal (and)) (:metric minimize {})", term)).metric.value_or(0);
      goal += fmt::format("(>= {0} {1:.4f}) (<= {0} {2:.4f})", term, value - 1e-4, value + 1e-4);
    }
    problem = fmt::format("(:init {} (at {:.3f} (not (open)))) (:goal (and {}))", init_, end + 0.001, goal);
  }

  Random random_;
  std::string init_;
};

}  // namespace

TEST_CASE("A proof says what is short", "[solver]") {
  const auto [name, said] =
      GENERATE(table<std::string, std::string>({{"level-tends-to-50", "(level t1) is never above 50"},
                                                {"too-few-welders", "(available welders) is never above 5"},
                                                {"van-over-site-limit", "(site-load) is then never below 22"},
                                                {"weak-battery", "(battery) is never above 5"}}));
  const std::filesystem::path folder = source_path("tests/system/faults") / name;
  const solver::Result result = result_of(load_task(folder / "domain.pddl", folder / "problem.pddl"),
                                          {.on_impasse = [](const auto&) {}});
  CHECK(result.status == solver::Status::unsolvable);
  CHECK_THAT(result.reason, contains(said));
  CHECK(result.conflicting_goals.size() == 1);
}

TEST_CASE("A deadline is set against the earliest time", "[solver]") {
  CHECK_THAT(refutation_of(jobs_due("", "", "(at 3.5 (not (open b)))")).value().reason,
             contains("(work b) cannot end before 4") && contains("until 3.5"));
  CHECK_FALSE(refutation_of(jobs_due("", "", "(at 4.1 (not (open b)))")));
}

TEST_CASE("What is fetched must be carried all the way", "[solver]") {
  const auto errand_due = [](double deadline) {
    return make_task(
        "(:constants hall store) (:predicates (in ?p) (held) (open) (delivered))"
        "(:durative-action go :parameters (?a ?b) :duration (= ?duration 10) :condition (at start (in ?a))"
        " :effect (and (at start (not (in ?a))) (at end (in ?b))))"
        "(:action pick :precondition (in store) :effect (held))"
        "(:action drop :precondition (and (in hall) (held) (open)) :effect (delivered))",
        fmt::format("(:init (in hall) (open) (at {} (not (open)))) (:goal (delivered))", deadline));
  };
  CHECK_THAT(refutation_of(errand_due(19)).value().reason, contains("(drop) cannot start before 20"));
  CHECK_FALSE(refutation_of(errand_due(20.01)));
}

TEST_CASE("An event that spoils the goal is a deadline", "[solver]") {
  const auto refill_from = [](double opening) {
    return make_task(
        "(:predicates (open) (dry) (over)) (:functions (level))"
        "(:process use :precondition (> (level) 0) :effect (decrease (level) #t))"
        "(:event run-dry :precondition (and (<= (level) 0) (not (dry))) :effect (dry))"
        "(:action refill :precondition (open) :effect (assign (level) 30))",
        fmt::format("(:init (= (level) 10) (at {} (open)) (at 20 (over))) (:goal (and (over) (not (dry))))",
                    opening));
  };
  CHECK_THAT(refutation_of(refill_from(11)).value().reason,
             contains("(not (dry)) holds only until 10, when (> (level) 0) fails"));
  CHECK_FALSE(refutation_of(refill_from(9.9)));
}

TEST_CASE("Goals that conflict only together are named, and no others", "[solver]") {
  const auto [needs, effects] = GENERATE(table<std::string, std::string>(
      {{"(at start (free))", "(at start (not (free))) (at end (free))"},
       {"(at start (>= (crew) 3))", "(at start (decrease (crew) 3)) (at end (increase (crew) 3))"}}));
  const refute::Refutation proof =
      refutation_of(jobs_due(needs, effects, "(at 7 (not (open a))) (at 7.5 (not (open c)))")).value();
  CHECK(proof.goals == std::vector<std::string>{"(done a)", "(done c)"});
  CHECK_THAT(proof.reason, contains("(work a) and (work c) need") && contains("between 0 and 7.5"));
  CHECK_FALSE(refutation_of(jobs_due(needs, effects, "(at 7 (not (open a))) (at 8.1 (not (open c)))")));
}

TEST_CASE("The state equation finds a stock that is too small", "[solver]") {
  const refute::Refutation proof =
      refutation_of(jobs_due("(at start (>= (crew) 2))", "(at start (decrease (crew) 2))", "")).value();
  CHECK(proof.goals.size() == 2);
  CHECK_THAT(proof.reason, contains("uses up at least 4 of (crew), and there is only 3"));
}

TEST_CASE("A conflict is a smallest one, not only one that cannot be shrunk", "[solver]") {
  const auto conflicts = [](const refute::Subset& goals) -> std::optional<bool> {
    return std::ranges::includes(goals, refute::Subset{0, 1, 2}) ||
           std::ranges::includes(goals, refute::Subset{4, 7});
  };
  CHECK(refute::smallest_conflict(8, conflicts) == refute::Subset{4, 7});
}

TEST_CASE("No task is refuted that brute force solves", "[solver][property]") {
  std::uint64_t refuted = 0;
  const std::uint64_t seeds = seed_count(60);
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    const ToyTask toy = toy_task(seed);
    const TimetableTask timetable(seed);
    INFO("seed " << seed << '\n' << toy.domain << toy.problem << '\n' << timetable.text);
    const bool is_toy_refuted = refutation_of(make_task(toy.domain, toy.problem)).has_value();
    CHECK_FALSE((toy.is_solvable && is_toy_refuted));
    CHECK_FALSE((timetable.best && refutation_of(timetable.task)));
    refuted += is_toy_refuted ? 1 : 0;
  }
  CHECK(refuted > seeds / 10);
}

TEST_CASE("No task is refuted whose goal a random plan only just reaches", "[solver][property]") {
  std::uint64_t witnessed = 0;
  const std::uint64_t seeds = seed_count(60);
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    const Witness witness(seed);
    const pddl::Task task = witness.task();
    if (!judge(task, witness.plan).valid) continue;
    ++witnessed;
    const std::optional<refute::Refutation> proof = refutation_of(task);
    INFO("seed " << seed << '\n' << witness.domain << '\n' << witness.problem << '\n' << witness.plan);
    INFO((proof ? proof->reason : ""));
    CHECK_FALSE(proof);
  }
  CHECK(witnessed > seeds / 2);
}

TEST_CASE("No shared task with a known plan is refuted", "[solver][shared]") {
  for (const char* suite : {"pddl/mixed", "pddl/operations", "pddl/optimisation"}) {
    const std::optional<std::filesystem::path> folder = shared_path(suite);
    if (!folder) return;
    std::istringstream rows(read_file(*folder / "suite.tsv"));
    std::string row;
    std::getline(rows, row);
    for (std::string domain, problem; rows >> domain >> problem && std::getline(rows, row);) {
      INFO(suite << '/' << problem);
      CHECK_FALSE(refutation_of(load_task(*folder / domain, *folder / problem)));
    }
  }
}
