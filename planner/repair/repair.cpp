#include "planner/repair/repair.h"

#include <algorithm>

#include "planner/model/model.h"
#include "planner/repair/local_repair.h"
#include "planner/validate/validator.h"

namespace skua::repair {

Repairer::Repairer(model::Model& model, const solver::Options& options, const Budget& budget)
    : inner(model, options, budget), model_(model), options_(options), budget_(budget) {}

Repairer::~Repairer() = default;

void Repairer::start_from(const pddl::Plan& old, const Effort& effort, bool is_intact) {
  old_ = old;
  std::ranges::stable_sort(old_.steps, {}, &pddl::PlanStep::time);
  effort_ = effort;
  if (!(is_intact ? inner.offer(old).valid : take(old))) stage_ = Stage::retiming;
}

bool Repairer::take(const pddl::Plan& plan) {
  constexpr Work kValidationPerStep = 10'000;
  spent_ += kValidationPerStep * (plan.steps.size() + 1);
  means_ = changes_between(old_, plan, false).count() == 0 ? Means::retimed : Means::repaired;
  if (!inner.offer(plan).valid) return false;
  const bool wants_more = options_.aim == solver::Aim::anytime || options_.aim == solver::Aim::optimal ||
                          options_.gap || options_.plans > 1;
  stage_ = wants_more ? Stage::solving : Stage::over;
  return true;
}

void Repairer::replan() {
  means_ = Means::replanned;
  stage_ = effort_.may_replan ? Stage::solving : Stage::over;
}

void Repairer::retime() {
  if (!timeline::Task::can_hold(model_.task())) return replan();
  try {
    local_ = std::make_unique<LocalRepair>(model_.timelines(model::Goal::hard, budget_), old_, options_.seed,
                                           budget_);
  } catch (const InputError&) {
    // The task is too large for this form.
    return replan();
  }
  stage_ = Stage::repairing;
  local_->retime([this](const pddl::Plan& plan) { return take(plan); });
  spent_ += local_->work();
}

void Repairer::go_on_repairing() {
  const Work before = local_->work();
  local_->step();
  spent_ += local_->work() - before;
  constexpr Work kPatience = kWorkPerSecond / 30;
  // Planning afresh is left a half of the effort.
  if (!local_->is_stale(kPatience) && spent_ < effort_.most / (effort_.may_replan ? 2 : 1)) return;
  if (!local_->hand_over([this](const pddl::Plan& plan) { return take(plan); })) replan();
}

bool Repairer::advance(Work work) {
  const Work before = spent_;
  try {
    while ((stage_ == Stage::retiming || stage_ == Stage::repairing) && spent_ - before < work) {
      budget_.check();
      stage_ == Stage::retiming ? retime() : go_on_repairing();
    }
  } catch (const Stopped& stopped) {
    limit_ = solver::status_of(stopped.reason());
    stage_ = Stage::over;
  } catch (const std::bad_alloc&) {
    limit_ = solver::Status::memory;
    stage_ = Stage::over;
  }
  if (stage_ != Stage::solving || spent_ - before >= work) return stage_ == Stage::over;
  local_.reset();
  const Work allowed = std::min(work - (spent_ - before), effort_.most - std::min(effort_.most, spent_));
  if (effort_.most == SIZE_MAX) return inner.advance(allowed);
  spent_ += allowed;
  return inner.advance(allowed) || spent_ >= effort_.most;
}

solver::Result Repairer::result() const {
  solver::Result result = inner.result();
  if (limit_ && result.status != solver::Status::solved) result.status = *limit_;
  return result;
}

Result repair(const pddl::Task& task, const pddl::Plan& old, const solver::Options& options,
              const Effort& effort, const Budget& budget) {
  model::Model model(task, options.time, options.horizon);
  Repairer repairer(model, options, budget);
  repairer.start_from(old, effort);
  if (repairer.inner.best() == nullptr) repairer.advance(SIZE_MAX);
  Result result{repairer.result(), repairer.means()};
  if (result.status == solver::Status::solved)
    result.changes = changes_between(old, result.plan, task.has_time());
  return result;
}

}  // namespace skua::repair
