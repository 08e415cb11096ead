// Each aim and each subsolver, against brute force on small random tasks.

#include <map>

#include "planner/heuristics/interval_relaxation.h"
#include "planner/heuristics/subgoal_evaluators.h"
#include "planner/improve/method.h"
#include "planner/solver/stages.h"
#include "tests/catch.h"
#include "tests/helpers.h"
#include "tests/planner/search/toy_task.h"
#include "tests/planner/solver/rig.h"
#include "tests/planner/solver/timetable_task.h"

using namespace skua;
using namespace skua::testing;

namespace {

Maker searching_grid(search::Stage stage, bool proves_best = false) {
  return [=](const solver::Setting& setting) {
    return solver::make_grid_search(setting, {.stages = {stage}, .proves_best = proves_best});
  };
}

Maker drafting_by(std::unique_ptr<improve::Method> (*make)()) {
  return [=](const solver::Setting& setting) { return solver::make_drafting(setting, make()); };
}

}  // namespace

TEST_CASE("Where ends coincide, every aim finds a plan and the best is the best", "[solver][property]") {
  const std::uint64_t seeds = seed_count(250);
  std::uint64_t solvable = 0;
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    const TimetableTask timetable(seed);
    if (!timetable.best) continue;
    ++solvable;
    INFO("seed " << seed << '\n' << timetable.text);
    const auto result_for = [&](solver::Aim aim, solver::Algorithm algorithm = solver::Algorithm::automatic) {
      const solver::Result result = result_of(
          timetable.task,
          {.algorithm = algorithm, .max_refinements = 0, .aim = aim, .parameters = {.improvement_s = 0.001}});
      REQUIRE(result.status == solver::Status::solved);
      return result;
    };
    result_for(solver::Aim::first, solver::Algorithm::breadth_first);
    const solver::Result optimal = result_for(solver::Aim::optimal);
    CHECK(optimal.is_optimal_at_step);
    CHECK(optimal.metric.value() <= timetable.least_metric + pddl::kTolerance);
    const solver::Result anytime = result_for(solver::Aim::anytime);
    if (anytime.is_optimal_at_step)
      CHECK(anytime.metric.value() <= timetable.least_metric + pddl::kTolerance);
  }
  CHECK(solvable > seeds / 3);
}

TEST_CASE("No aim that asks for more ends with less", "[solver][property]") {
  for (std::uint64_t seed = 0; seed < seed_count(60); ++seed) {
    const ToyTask toy = toy_task(seed);
    const TimetableTask timetable(seed);
    INFO("seed " << seed << '\n' << toy.domain << toy.problem << '\n' << timetable.text);
    for (const pddl::Task& task : {make_task(toy.domain, toy.problem), timetable.task}) {
      const auto rank_of = [&](solver::Aim aim, std::size_t plans = 1) {
        const solver::Result result =
            result_of(task, {.max_refinements = 0,
                             .aim = aim,
                             .plans = plans,
                             .max_expansions = 20'000,
                             .parameters = {.improvement_s = 0.001, .more_plans_s = 0.001}});
        // The best plan may be one whose goal a timed effect undoes, and the other aims avoid those.
        return std::tuple(result.status != solver::Status::solved,
                          aim != solver::Aim::optimal && result.undone_at,
                          std::round(result.metric.value_or(0) / pddl::kTolerance));
      };
      const auto first = rank_of(solver::Aim::first);
      const auto good = rank_of(solver::Aim::good);
      CHECK(good <= first);
      CHECK(rank_of(solver::Aim::first, 2) <= first);
      CHECK(rank_of(solver::Aim::good, 3) <= good);
      CHECK(rank_of(solver::Aim::anytime) <= good);
      CHECK(rank_of(solver::Aim::optimal) <= good);
    }
  }
}

TEST_CASE("Each finder alone agrees with brute force", "[solver][property]") {
  const std::uint64_t seeds = seed_count(200);
  std::uint64_t temporal = 0;
  std::uint64_t missed_by_temporal = 0;
  std::uint64_t solvable = 0;
  std::uint64_t missed_by_beam = 0;
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    const TimetableTask timetable(seed);
    if (!timetable.best) continue;
    INFO("seed " << seed << '\n' << timetable.text);
    ++solvable;
    CHECK(!Rig(timetable.task).run({solver::make_refutation}, 0).is_unsolvable());
    missed_by_beam += Rig(timetable.task).run({solver::make_beam_search}, 0).plans().empty() ? 1 : 0;
    if (!ground::is_purely_temporal(timetable.task)) continue;
    ++temporal;
    const auto split = [](const solver::Setting& setting) {
      return solver::make_temporal_search(setting,
                                          {ground::Encoding::snaps, {{solver::split_stage({}), 1e9}}, 0});
    };
    missed_by_temporal += Rig(timetable.task).run({split}, 0).plans().empty() ? 1 : 0;
  }
  // Neither is complete: one merges schedules, and the other keeps only a few states.
  CHECK(temporal > seeds / 6);
  CHECK(missed_by_temporal <= temporal / 50);
  CHECK(missed_by_beam <= solvable / 5);
}

TEST_CASE("The search on timelines alone finds most plans, and proves nothing", "[solver][property]") {
  std::uint64_t solvable = 0;
  std::uint64_t found = 0;
  for (std::uint64_t seed = 0; seed < seed_count(200); ++seed) {
    const TimetableTask timetable(seed);
    INFO("seed " << seed << '\n' << timetable.text);
    Rig rig(timetable.task);
    const solver::Pool& pool = rig.run({solver::make_timeline_search}, 0);
    CHECK(!pool.is_unsolvable());
    solvable += timetable.best ? 1 : 0;
    found += timetable.best && !pool.plans().empty() ? 1 : 0;
  }
  CHECK(found > solvable / 2);
}

TEST_CASE("Each improver alone gains, and passes neither the optimum nor its own start",
          "[solver][property]") {
  const search::Stage guide = solver::quick_stage({}, {.effort = 1}, solver::Lookahead::on);
  const auto restarts = [&](const solver::Setting& setting) {
    return solver::make_restarts(setting, ground::Encoding::clocks, guide);
  };
  const std::map<std::string, std::vector<Maker>> improvers{
      {"local search", {drafting_by(improve::make_local_search), solver::make_draft_validation}},
      {"shortcuts", {drafting_by(improve::make_shortcutting), solver::make_draft_validation}},
      {"restarts", {restarts}},
      {"timelines", {solver::make_timeline_search}},
      {"weighted A*", {searching_grid(solver::weighted_astar_stage(5))}},
      {"branch and bound", {searching_grid(solver::branch_and_bound_stage(), true)}}};
  std::map<std::string, int> gains;
  for (std::uint64_t seed = 0; seed < seed_count(150); ++seed) {
    const ToyTask toy = toy_task(seed);
    if (!toy.is_solvable || toy.is_durative) continue;
    const pddl::Task task = make_task(toy.domain, toy.problem);
    for (const auto& [name, makers] : improvers) {
      INFO(name << ", seed " << seed << '\n' << toy.domain << toy.problem);
      Rig rig(task);
      const double first = rig.run({searching_grid({"depth-first"})}, 0).plans().at(0).metric.value();
      const solver::Pool& pool = rig.run(makers, 1);
      const double last = pool.plans().at(0).metric.value();
      CHECK((toy.least_metric <= last && last <= first));
      CHECK(pool.bound() <= toy.least_metric + pddl::kTolerance);
      gains[name] += last < first ? 1 : 0;
    }
  }
  for (const auto& [name, makers] : improvers) {
    INFO(name);
    CHECK(gains[name] > 0);
  }
}

TEST_CASE("No heuristic prunes a state of a known plan, or overrates what is left of it",
          "[solver][property]") {
  std::uint64_t followed = 0;
  const std::uint64_t seeds = seed_count(200);
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    const TimetableTask timetable(seed);
    if (!timetable.best) continue;
    INFO("seed " << seed << '\n' << timetable.text);
    const Budget budget;
    model::Model model(timetable.task, {}, std::nullopt);
    const model::Grounding& source = model.grounding({.ranks_plans = true}, budget);
    dynamics::Simulator simulator(*source.compiled, {}, std::nullopt, budget);
    const std::optional<dynamics::Course> course = dynamics::course_of(simulator, *timetable.best);
    // Two actions that both cause an event at one instant are a loss that the search reports.
    if (!course && simulator.losses().contains(ground::Loss::coinciding_actions)) continue;
    REQUIRE(course);
    ++followed;
    REQUIRE(simulator.reset());
    for (const dynamics::Step& step : course->steps) {
      // Of the orders of the ends of one instant, the heuristics need only leave one open.
      if (source.ground.actions[step.action].role == ground::Operator::Role::end &&
          step.time <= simulator.time()) {
        REQUIRE(dynamics::take(simulator, step));
        continue;
      }
      for (const heuristics::EvaluatorSpec& spec :
           {heuristics::hmax(), heuristics::hadd(), heuristics::hmrp(), heuristics::priced_plan(),
            heuristics::interval_steps()}) {
        const double estimate = spec.make(source.context(1, budget))->estimate({simulator.state()});
        CHECK(estimate < heuristics::kDeadEnd);
        if (spec.is_admissible) CHECK(simulator.cost().value() + estimate <= course->cost + pddl::kTolerance);
      }
      REQUIRE(dynamics::take(simulator, step));
    }
  }
  CHECK(followed > seeds / 3);
}
