#include "planner/lifted/planner.h"

#include <algorithm>

#include "planner/lifted/elimination.h"
#include "planner/lifted/scheduling.h"
#include "planner/lifted/search.h"
#include "planner/pddl/traversal.h"

namespace skua::lifted {
namespace {

class Rounds final : public Planner {
 public:
  Rounds(Task task, const Budget& budget) : task_(std::move(task)), budget_(budget), world_(task_, budget) {}

  void begin(const Round& round) override {
    if (search_) search_->return_to_root();
    search_.reset();
    if (!relaxation_ || (round.most_atoms > most_atoms_ && relaxation_->is_coarse())) {
      most_atoms_ = round.most_atoms;
      relaxation_ = std::make_unique<Relaxation>(world_, most_atoms_, budget_);
    }
    search_ = std::make_unique<Search>(world_, *relaxation_, round, tally_);
    is_pruned_ = round.rival || round.horizon;
  }

  Progress step() override { return search_->step(); }

  pddl::Plan take_plan(double epsilon) override {
    const StepList path = search_->take_path();
    const Work most = std::max(kWorkPerSecond / 20, (world_.tables.work - last_plan_at_) / 2);
    pddl::Plan plan = without_needless_steps(world_, path, epsilon, most);
    last_plan_at_ = world_.tables.work;
    return plan;
  }

  std::optional<pddl::Plan> schedule_early(const pddl::Plan& sequence, double epsilon) const override {
    Tables tables(task_);
    Scheduling scheduling(tables, epsilon);
    return scheduling.append(sequence) ? std::optional(scheduling.plan()) : std::nullopt;
  }

  bool is_complete() const override {
    return !is_pruned_ && !task_.source->has_time() && !world_.has_met_conflict;
  }

  std::optional<std::vector<bool>> reachable_goals() const override {
    if (!search_->is_root_dead_end()) return std::nullopt;
    std::vector<bool> reachable(pddl::conjuncts_of(task_.source->problem.goal).size(), true);
    for (std::size_t i = 0; i < task_.goals.size(); ++i) {
      if (!relaxation_->is_reachable(i)) reachable[task_.goals[i].conjunct] = false;
    }
    return reachable;
  }

  Tally tally() const override {
    Tally tally = tally_;
    tally.work = world_.tables.work;
    return tally;
  }

 private:
  const Task task_;
  const Budget& budget_;
  World world_;
  std::unique_ptr<Relaxation> relaxation_;
  double most_atoms_ = 0;
  std::unique_ptr<Search> search_;
  bool is_pruned_ = false;
  Tally tally_;
  Work last_plan_at_ = 0;
};

}  // namespace

bool can_search(const pddl::Task& task) {
  bool remembers = false;
  pddl::for_each_condition(task, [&](const pddl::Condition& condition) {
    pddl::for_each_part(condition, [&](const pddl::Condition& part) {
      remembers |= part.kind == pddl::Condition::Kind::at_start;
    });
  });
  return !remembers && !pddl::changes_by_itself(task) && task.problem.timed_effects.empty() &&
         task.domain.constraints.empty() && task.problem.constraints.empty();
}

std::vector<bool> find_reachable_goals(const pddl::Task& task, const Budget& budget) {
  constexpr double kMostAtoms = 200'000;
  std::vector<bool> all(pddl::conjuncts_of(task.problem.goal).size(), true);
  // A compressed action asks at its start for what may come true only while it runs.
  const std::unique_ptr<Planner> planner = task.has_time() ? nullptr : Planner::of(task, budget);
  if (!planner) return all;
  planner->begin({.is_guided = false, .most_atoms = kMostAtoms});
  planner->step();
  return planner->reachable_goals().value_or(all);
}

std::unique_ptr<Planner> Planner::of(const pddl::Task& task, const Budget& budget) {
  std::optional<Task> translated = Task::of(task);
  return translated ? std::make_unique<Rounds>(std::move(*translated), budget) : nullptr;
}

}  // namespace skua::lifted
