// Whatever the portfolios list, each alone against brute force, so a new subsolver is tested as soon as it
// ships.

#include <map>
#include <set>

#include "planner/solver/scheduler.h"
#include "planner/subsolvers/subsolvers.h"
#include "tests/catch.h"
#include "tests/helpers.h"
#include "tests/planner/search/toy_task.h"
#include "tests/planner/solver/timetable_task.h"

using namespace skua;
using namespace skua::testing;

namespace {

/// What brute force has found, which no subsolver is told.
struct KnownPlan {
  double cost = HUGE_VAL;
  bool is_best = false;
};

struct Record {
  int solvable = 0;  ///< The tasks with a plan on which it has run.
  int found = 0;     ///< A first plan, or a better one.
  int bounded = 0;   ///< A bound or a proof.
};
using Records = std::map<std::string, Record>;

class SoloRuns {
 public:
  SoloRuns(const pddl::Task& task, KnownPlan known, Records& records)
      : task_(task),
        known_(known),
        records_(records),
        model_(task, {}, std::nullopt),
        census_(task, budget_) {
    options_.threads = 1;
    options_.max_refinements = 0;
    options_.aim = solver::Aim::optimal;
    // This gives the proofs a last turn.
    options_.on_impasse = [](const solver::Impasse& /*impasse*/) {};
    // The methods for large tasks join in too.
    options_.parameters.large_task = 0;
  }

  /// Without a plan to begin with that is the finders, and with one the improvers.
  void run_all(const std::optional<solver::Solution>& first) {
    const solver::Pool pool = pool_with(first);
    const solver::Statistics so_far;
    std::set<std::string_view> seen;
    for (const solver::PhaseChoice choose : solver::phases_for(solver::Aim::anytime)) {
      // The phases for a large task come only before it is grounded.
      model::Model fresh(task_, {}, std::nullopt);
      const auto phase = choose({fresh, options_, pool, so_far, budget_, &census_});
      if (!phase) continue;
      for (const solver::Entry& entry : phase->entries) {
        if (entry.share > 0 && seen.insert(entry.name).second) run_alone(*phase, entry, pool_with(first));
      }
    }
  }

 private:
  static solver::Pool pool_with(const std::optional<solver::Solution>& first) {
    solver::Pool pool({pddl::Metric::Direction::minimize}, 1, 1);
    solver::Report report;
    if (first) report.plans.push_back({*first});
    pool.merge(std::array{&report});
    return pool;
  }

  void run_alone(const solver::Phase& phase, const solver::Entry& entry, solver::Pool pool) {
    INFO(entry.name);
    const double first_cost = pool.leading_cost();
    solver::Scheduler scheduler(options_, pool);
    scheduler.begin(
        {phase.name, phase.goal, phase.plans_wanted, kWorkPerSecond / 500, {{entry.name, entry.make}}},
        model_, judge_, budget_);
    run_phase(scheduler, pool);
    if (pool.snapshot().draft) {
      scheduler.begin(
          {.name = "", .allowance = 1, .entries = {{"validation", solver::make_draft_validation}}}, model_,
          judge_, budget_);
      run_phase(scheduler, pool);
    }
    const double cost = pool.plans().empty() ? HUGE_VAL : pool.plans().front().metric.value();
    CHECK(cost <= first_cost + pddl::kTolerance);
    if (known_.is_best) CHECK(cost >= known_.cost - pddl::kTolerance);
    Record& record = records_[(phase.plans_wanted == 0 ? "find: " : "improve: ") + std::string(entry.name)];
    record.solvable += known_.cost < HUGE_VAL ? 1 : 0;
    record.found += cost < first_cost ? 1 : 0;
    record.bounded += pool.bound() > -HUGE_VAL ? 1 : 0;
  }

  void run_phase(solver::Scheduler& scheduler, const solver::Pool& pool) const {
    while (scheduler.draw()) {
      while (!scheduler.is_batch_over()) scheduler.run(SIZE_MAX);
      const solver::Scheduler::Merged merged = scheduler.merge();
      REQUIRE(!merged.failure);
      // No pruning, bound or proof may cut the known plan off.
      for (const solver::Report* report : merged.reports) {
        if (report->bound && report->bound->losses.empty())
          REQUIRE(report->bound->cost <= known_.cost + pddl::kTolerance);
      }
      if (pool.is_optimal()) REQUIRE(pool.bound() <= known_.cost + pddl::kTolerance);
    }
  }

  const pddl::Task& task_;
  KnownPlan known_;
  Records& records_;
  Budget budget_;
  solver::Options options_;
  model::Model model_;
  lifted::Census census_;
  solver::Judge judge_ = [this](const pddl::Plan& plan) { return validation::validate(task_, plan, {}); };
};

void run_each_alone(const pddl::Task& task, KnownPlan known, Records& records) {
  SoloRuns runs(task, known, records);
  runs.run_all(std::nullopt);
  if (known.cost == HUGE_VAL) return;
  const solver::Result poor =
      result_of(task, {.algorithm = solver::Algorithm::depth_first, .max_refinements = 0});
  if (poor.status == solver::Status::solved) runs.run_all(poor);
}

}  // namespace

TEST_CASE("No subsolver of the portfolios cuts off a known plan, and each does its job",
          "[solver][property]") {
  constexpr std::uint64_t kUsualSeeds = 80;
  Records records;
  for (std::uint64_t seed = 0; seed < seed_count(kUsualSeeds); ++seed) {
    const ToyTask toy = toy_task(seed);
    const TimetableTask timetable(seed);
    INFO("seed " << seed << '\n' << toy.domain << toy.problem << '\n' << timetable.text);
    run_each_alone(make_task(toy.domain, toy.problem), {toy.is_solvable ? toy.least_metric : HUGE_VAL, true},
                   records);
    run_each_alone(timetable.task, {timetable.best ? timetable.least_metric : HUGE_VAL, false}, records);
  }
  // Fewer tasks than usual do not give each subsolver its chance.
  if (seed_count(kUsualSeeds) < kUsualSeeds) return;
  // These tasks give them nothing to do. The tests of structure, of improvement and of timelines have some
  // that do.
  const std::set<std::string> idle{"find: routing",       "find: scheduling",   "improve: routing",
                                   "improve: scheduling", "improve: refitting", "improve: reinsertion",
                                   "improve: retiming"};
  for (const auto& [name, record] : records) {
    INFO(name << ": " << record.found << " found and " << record.bounded << " bounded, of "
              << record.solvable);
    if (!idle.contains(name)) CHECK(record.found + record.bounded > 0);
  }
  // Pruning that is not sound shows as plans that are missed.
  for (const char* name : {"best-first search", "width search", "guided width search", "pursuit", "roaming",
                           "goals a few at a time", "temporal search", "timeline search", "A*"}) {
    INFO(name);
    const Record& record = records.at(std::string("find: ") + name);
    CHECK(record.found >= record.solvable * 3 / 4);
  }
  CHECK(records.at("find: lifted search").found > 0);
  CHECK(records.at("find: lifted search by width").found > 0);
}
