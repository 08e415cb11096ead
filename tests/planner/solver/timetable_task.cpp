#include "tests/planner/solver/timetable_task.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "support/random.h"
#include "tests/helpers.h"

namespace skua::testing {
namespace {

constexpr std::size_t kJobs = 3;
/// A job starts at a time below this, or not at all.
constexpr std::size_t kStartTimes = 5;

std::string some_literal(Random& random, double chance) {
  if (!random.chance(chance)) return "(and)";
  const std::size_t fact = random.below(3);
  return fmt::format(fmt::runtime(random.chance(0.6) ? "(p{})" : "(not (p{}))"), fact);
}

std::string job_text(Random& random, std::size_t job, std::size_t duration, bool flows) {
  std::string text = fmt::format(
      "(:durative-action job{0} :duration (= ?duration {1}) :condition (and (at start (not (used{0})))", job,
      duration);
  for (const auto& [when, chance] :
       {std::pair("at start", 0.3), std::pair("over all", 0.2), std::pair("at end", 0.45)})
    text += fmt::format("({} {})", when, some_literal(random, chance));
  text +=
      fmt::format(") :effect (and (at start (used{0})) (at end (done{0})) (at start (increase (cost) {1}))",
                  job, random.below(5));
  for (const auto& [when, chance] : {std::pair("at start", 0.4), std::pair("at end", 0.9)})
    text += fmt::format("({} {})", when, some_literal(random, chance));
  return text + (flows ? "(increase (cost) (* #t 0.5))))\n" : "))\n");
}

}  // namespace

TimetableTask::TimetableTask(std::uint64_t seed) {
  Random random(seed);
  std::string domain =
      "(:predicates (p0) (p1) (p2) (rung) (used0) (used1) (used2) (done0) (done1) (done2)) (:functions "
      "(cost))\n";
  const bool flows = random.chance(0.3);
  std::array<std::size_t, kJobs> durations{};
  for (std::size_t job = 0; job < kJobs; ++job) {
    durations[job] = 1 + random.below(3);
    domain += job_text(random, job, durations[job], flows);
  }
  if (random.chance(0.25))
    domain +=
        "(:event ring :precondition (and (done1) (not (rung))) :effect (and (rung) (increase (cost) 1)))";
  std::string problem = "(:init (= (cost) 0)";
  if (random.chance(0.5)) problem += "(p0)";
  if (random.chance(0.5)) {
    const std::size_t time = 1 + random.below(4);
    problem += fmt::format("(at {} {})", time, some_literal(random, 1));
  }
  problem += random.chance(0.5) ? ") (:goal (done0))" : ") (:goal (and (done0) (done1)))";
  problem += random.chance(0.5) ? "(:metric minimize (cost))" : "(:metric minimize (total-time))";
  text = domain + '\n' + problem;
  task = make_task(domain, problem);

  constexpr std::size_t kChoices = kStartTimes + 1;
  for (std::size_t code = 0; code < kChoices * kChoices * kChoices; ++code) {
    pddl::Plan plan;
    for (std::size_t job = 0, rest = code; job < kJobs; ++job, rest /= kChoices) {
      if (rest % kChoices < kStartTimes)
        plan.steps.push_back({static_cast<double>(rest % kChoices),
                              fmt::format("job{}", job),
                              {},
                              static_cast<double>(durations[job])});
    }
    std::ranges::stable_sort(plan.steps, {}, &pddl::PlanStep::time);
    const validation::Verdict verdict = validation::validate(task, plan, {});
    if (!verdict.valid || (best && verdict.metric >= least_metric)) continue;
    best = plan;
    least_metric = verdict.metric.value_or(0);
  }
}

}  // namespace skua::testing
