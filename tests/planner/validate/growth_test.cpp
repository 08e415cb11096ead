#include <fmt/format.h>

#include "support/random.h"
#include "tests/catch.h"
#include "tests/helpers.h"

using namespace skua;
using namespace skua::testing;

namespace {

const std::string kFarm =
    "(:types tank) (:predicates (open ?t - tank) (sound) (low ?t - tank) (dry ?t - tank))"
    "(:functions (level ?t - tank) (leak ?t - tank) (cap ?t - tank) (lost) (seen))"
    "(:action open :parameters (?t - tank) :effect (open ?t))"
    "(:action close :parameters (?t - tank) :effect (not (open ?t)))"
    "(:action dip :parameters (?t - tank) :effect (increase (seen) (level ?t)))"
    "(:action crack :parameters (?t - tank) :effect (scale-up (leak ?t) 2))"
    "(:action dent :parameters (?t - tank) :effect (decrease (cap ?t) 60))"
    "(:action audit :effect (and (increase (seen) (* 2 (lost))) (assign (lost) 0)))"
    "(:durative-action top-up :parameters (?t - tank) :duration (>= ?duration 0)"
    " :condition (over all (<= (level ?t) (cap ?t))) :effect (increase (level ?t) (* #t 0.001)))"
    "(:process fill :parameters (?t - tank) :precondition (open ?t) :effect (increase (level ?t) (* #t 5)))"
    "(:event spill :parameters (?t - tank) :precondition (and (sound) (> (level ?t) (cap ?t))) :effect (not "
    "(sound)))";

const std::string kFarmLeaks =
    "(:process leak :parameters (?t - tank) :precondition (> (level ?t) 0)"
    " :effect (and (decrease (level ?t) (* #t (leak ?t))) (increase (lost) (* #t (leak ?t)))))";

const std::string kFarmAlarms =
    "(:derived (low ?t - tank) (< (level ?t) 4))"
    "(:event alarm :parameters (?t - tank) :precondition (and (low ?t) (not (dry ?t)))"
    " :effect (and (dry ?t) (increase (seen) 1)))";

/// `pattern` for each tank, with its number and two times.
std::string for_each_tank(int tanks, const std::string& pattern) {
  std::string text;
  for (int i = 0; i < tanks; ++i) text += fmt::format(fmt::runtime(pattern), i, 11 * i, 11 * i + 10);
  return text;
}

pddl::Task farm_of(int tanks, const std::string& rules, double leak, const std::string& demands) {
  return make_task(
      kFarm + rules,
      fmt::format(
          "(:objects {} - tank) (:init (sound) (= (lost) 0) (= (seen) 0) {}) {}"
          "(:metric minimize (+ (lost) (seen)))",
          for_each_tank(tanks, " t{0}"),
          for_each_tank(
              tanks,
              fmt::format("(= (level t{{0}}) 9.{{0}}) (= (cap t{{0}}) 100) (= (leak t{{0}}) {:f})", leak)),
          demands));
}

pddl::Plan farm_plan(const pddl::Task& task, const std::string& text) {
  return pddl::read_plan(task, *make_source("plan", text));
}

}  // namespace

TEST_CASE("Ten times the tanks are about ten times the work to validate", "[validate]") {
  const std::string in_turn = "{1}: (open t{0})\n{2}: (close t{0})\n";
  const std::string sound = "(:goal (sound))";
  const auto [rules, leak, demands, steps, is_valid] =
      GENERATE_COPY(table<std::string, double, std::string, std::string, bool>({
          {"", 0, sound, in_turn, true},
          {"", 0, sound, "{0}: (top-up t{0}) [2000]\n", true},
          {kFarmLeaks, 0.0001, sound, in_turn, true},
          {kFarmLeaks + kFarmAlarms, 0.7, sound, in_turn + "20000: (dip t{0})\n", true},
          {kFarmLeaks, 0.0001, sound + "(:constraints (always (forall (?t - tank) (< (level ?t) 90))))",
           in_turn, true},
          {kFarmLeaks, 0.0001, "(:goal (> (level t1) 90))", in_turn, false},
      }));
  CAPTURE(rules, demands, steps);
  // A budget is checked once in so many visits to a rule.
  const auto work_for = [&, rules = rules, leak = leak, demands = demands, steps = steps,
                         is_valid = is_valid](int tanks) {
    const pddl::Task task = farm_of(tanks, rules, leak, demands);
    std::size_t checks = 0;
    const Budget budget({.pause = [&] { return ++checks, Seconds(0); }});
    validation::Checker checker(task, {}, budget);
    CHECK(checker.check(farm_plan(task, for_each_tank(tanks, steps)), {.finds_causes = true}).valid ==
          is_valid);
    return checks;
  };
  CHECK(work_for(1000) <= 13 * work_for(100));
}

TEST_CASE("Flows that are left alone for a while end as if all were followed together",
          "[validate][property]") {
  constexpr int kTanks = 20;
  std::array<int, 2> verdicts{};
  for (std::uint64_t seed = 0; seed < seed_count(40); ++seed) {
    Random random(seed);
    const pddl::Task task =
        farm_of(kTanks, kFarmLeaks + kFarmAlarms, 0.11,
                "(:goal (sound)) (:constraints (and (always (forall (?t - tank) (< (level ?t) 60)))"
                " (forall (?t - tank) (preference prompt (always-within 9 (low ?t) (> (level ?t) 5))))))");
    std::string text;
    for (int time = 0; time < 100; time += 4) {
      static constexpr std::array kSteps{"{0}: (open t{1})\n{0}.9: (close t{1})\n",
                                         "{0}: (dip t{1})\n",
                                         "{0}: (crack t{1})\n",
                                         "{0}: (dent t{1})\n",
                                         "{0}: (top-up t{1}) [30]\n",
                                         "{0}: (audit)\n"};
      text += fmt::format(fmt::runtime(kSteps.at(random.below(kSteps.size()))), time, random.below(kTanks));
    }
    INFO(text);
    const pddl::Plan plan = farm_plan(task, text);
    // A trace has every value in every row, so with one nothing is left alone.
    validation::Trace trace;
    const validation::Verdict together = validation::validate(task, plan, {}, &trace);
    const validation::Verdict apart = validation::validate(task, plan);
    CHECK(apart.reason == together.reason);
    CHECK(apart.time == near(together.time));
    CHECK(apart.violated == together.violated);
    CHECK(apart.metric.value_or(-1) == near(together.metric.value_or(-1)));
    ++verdicts[together.valid ? 1 : 0];
  }
  CHECK(verdicts[0] > 0);
  CHECK(verdicts[1] > 0);
}
