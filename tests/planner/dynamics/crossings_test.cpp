#include <cmath>

#include <fmt/format.h>

#include "support/random.h"
#include "tests/catch.h"
#include "tests/helpers.h"

using namespace skua;
using namespace skua::testing;

namespace {

/// A function of `(x)` with one narrow peak of height 1, and the point at which it first reaches a half.
struct Peak {
  std::string height;
  double crossing;
  double width;
};

Peak random_peak(Random& random) {
  const double centre = std::round(random.between(1, 9) * 1e4) / 1e4;
  const double width = random.one_of({0.1, 0.01, 0.001, 0.0001});
  const std::string u = fmt::format("(/ (- (x) {}) {:.4f})", centre, width);
  const std::vector<std::pair<std::string, double>> shapes{
      {"(exp (- (* {0} {0})))", std::sqrt(std::log(2.0))},
      {"(/ 1 (+ 1 (* {0} {0})))", 1},
      {"(max 0 (- 1 (abs {0})))", 0.5},
      {"(min (+ 1 {0}) (- 1 {0}))", 0.5},
      {"(sin (/ 1.5707963268 (+ 1 (* {0} {0}))))", std::sqrt(2.0)},
      {"(/ 1 (sqrt (+ 1 (^ {0} 2))))", std::sqrt(3.0)},
      {"(cos (atan {0}))", std::sqrt(3.0)},
  };
  const auto& [form, half_width] = shapes[random.below(shapes.size())];
  return {fmt::format(fmt::runtime(form), u), centre - half_width * width, width};
}

/// Once `(go)` is taken, `(x)` runs from 0 to 10, either steadily or ever faster.
struct Course {
  std::string rate;
  bool accelerates;
  double time_at(double x) const { return accelerates ? std::log1p(x) : x; }

  pddl::Task task(const std::string& sections, const std::string& goal) const {
    return make_task(
        fmt::format("(:predicates (on) (hit) (done)) (:functions (x) (dose)) (:action go :precondition (not "
                    "(on)) :effect (on))"
                    "(:process run :precondition (and (on) (< (x) 10)) :effect (increase (x) (* #t {}))) {}",
                    rate, sections),
        "(:init (= (x) 0) (= (dose) 0)) (:goal " + goal + ")");
  }
};

}  // namespace

TEST_CASE("A narrow peak is found at its known crossing, by the search and by the validator",
          "[dynamics][property]") {
  const solver::Options options{.max_refinements = 0, .max_expansions = 500};
  const std::string whole_course = "; Plan end: 11\n0: (go)";
  for (std::uint64_t seed = 0; seed < seed_count(40); ++seed) {
    Random random(seed);
    const Peak peak = random_peak(random);
    const Course course = random.chance(0.5) ? Course{"1", false} : Course{"(+ 1 (x))", true};
    const auto when = Approx(course.time_at(peak.crossing)).margin(peak.width / 100).epsilon(0);
    INFO("seed " << seed << ": " << peak.height << " at the rate " << course.rate);
    const auto check_guard = [&](const std::string& form, const std::string& goal) {
      INFO(form);
      const pddl::Task blocked = course.task(fmt::format(fmt::runtime(form), peak.height, 0.5), goal);
      const solver::Result result = result_of(blocked, options);
      CHECK(result.status != solver::Status::solved);
      CHECK(result.statistics.rejected_plans == 0);
      const pddl::Task clear = course.task(fmt::format(fmt::runtime(form), peak.height, 1.01), goal);
      CHECK(result_of(clear, options).status == solver::Status::solved);
      CHECK(judge(clear, whole_course).valid);
      const validation::Verdict verdict = judge(blocked, whole_course);
      CHECK_FALSE(verdict.valid);
      return verdict.time;
    };
    check_guard("(:event e :precondition (and (not (hit)) (> {} {})) :effect (hit))",
                "(and (>= (x) 10) (not (hit)))");
    check_guard("(:process p :precondition (> {} {}) :effect (increase (dose) (* #t 1000)))",
                "(and (>= (x) 10) (<= (dose) 0))");
    CHECK(check_guard("(:constraints (always (< {} {})))", "(>= (x) 10)") == when);

    const std::string watch = "(:durative-action watch :duration (= ?duration 12) :condition (over all (< " +
                              peak.height + " 0.5)) :effect (at end (done)))";
    CHECK(judge(course.task(watch, "(done)"), "0: (go)\n0: (watch) [12]").time == when);
    const solver::Result hit = result_of(
        course.task("(:event e :precondition (and (not (hit)) (> " + peak.height + " 0.5)) :effect (hit))",
                    "(hit)"),
        options);
    REQUIRE(hit.status == solver::Status::solved);
    CHECK(*hit.plan.end_time - hit.plan.steps.front().time ==
          Approx(course.time_at(peak.crossing)).margin(0.0011));
  }
}

TEST_CASE("A guard that lies on its boundary is followed onto it and off it", "[dynamics]") {
  const std::string guard = GENERATE("(>= (x) (max (x) 3.3))", "(< (min (x) 3.3) (x))");
  const pddl::Task task = make_task(
      "(:functions (x) (dose)) (:process run :precondition (< (x) 10) :effect (increase (x) #t)) (:process p "
      ":precondition (and (< (x) 10) " +
          guard + ") :effect (increase (dose) #t))",
      "(:init (= (x) 0) (= (dose) 0)) (:goal (and (>= (x) 10) (> (dose) 1))) (:metric minimize (dose))");
  CHECK(result_of(task).metric.value_or(0) == near(6.7, 1e-5));
}

TEST_CASE("A narrow bump in a rate is integrated", "[dynamics]") {
  // The area under the bump is the square root of pi.
  const pddl::Task task = make_task(
      "(:functions (x) (dose)) (:process p :effect (and (increase (x) #t) (increase (dose) (* #t (* 1000 "
      "(exp (- (^ (/ (- (x) 6.37) 0.001) 2))))))))",
      "(:init (= (x) 0) (= (dose) 0)) (:goal (and (>= (x) 10) (> (dose) 1))) (:metric minimize (dose))");
  CHECK(result_of(task).metric.value_or(0) == Approx(std::sqrt(M_PI)).epsilon(1e-6));
}

TEST_CASE("A stiff system is planned and validated", "[dynamics]") {
  // The fast fluent follows the slow one, which decays to 100 / e at time 100.
  const pddl::Task task = make_task(
      "(:predicates (on) (read)) (:functions (slow) (fast)) (:action start :precondition (not (on)) :effect "
      "(on))"
      "(:action read :precondition (and (on) (<= (fast) 36.78794412) (<= (slow) 50)) :effect (read))"
      "(:process p :precondition (on) :effect (and (decrease (slow) (* #t (* 0.01 (slow)))) (increase (fast) "
      "(* #t (* 10000 (- (slow) (fast)))))))",
      "(:init (= (slow) 100) (= (fast) 0)) (:goal (read))");
  const solver::Result result = result_of(task);
  REQUIRE(result.plan.steps.size() == 2);
  CHECK(result.plan.steps[1].time - result.plan.steps[0].time == Approx(100).margin(0.002));
}

TEST_CASE("What rounding leaves of a metric of 0 is not shown", "[validate]") {
  const pddl::Task task = make_task(
      "(:functions (x) (v)) (:process p :effect (and (increase (x) (* #t (v))) (decrease (v) (* #t 9.81))))",
      "(:init (= (x) 0) (= (v) 981)) (:goal (and)) (:metric minimize (x))");
  CHECK(judge(task, "; Plan end: 200").metric == 0);
}
