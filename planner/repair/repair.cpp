#include "planner/repair/repair.h"

#include <algorithm>

#include "planner/lifted/census.h"
#include "planner/model/model.h"
#include "planner/repair/deviations.h"
#include "planner/repair/local_repair.h"
#include "planner/validate/validator.h"

namespace skua::repair {
namespace {

/// A method that has no plan yet, and after which there is only planning afresh, goes on for longer.
constexpr Work kPatienceOfLastResort = 10;

std::optional<ground::Encoding> encoding_without_flows(model::Model& model) {
  if (model.task().has_controls()) return std::nullopt;
  const pddl::Task& task = model.lifted(model::Goal::hard);
  if (!task.has_time()) return ground::Encoding::clocks;
  if (ground::is_purely_temporal(task) && !model.time.is_discrete()) return ground::Encoding::compressed;
  return std::nullopt;
}

}  // namespace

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

/// A try takes longer on a larger task.
Work Repairer::patience() const {
  constexpr double kStepsOfUsualPlan = 100;
  const double size = std::max(1.0, static_cast<double>(old_.steps.size()) / kStepsOfUsualPlan);
  return static_cast<Work>(size * options_.parameters.repair_s * kWorkPerSecond);
}

/// Planning afresh is left a half of the effort.
bool Repairer::is_spent() const {
  return spent_ >= effort_.most / (effort_.may_replan ? 2 : 1);
}

void Repairer::retime() {
  if (old_.steps.empty() && effort_.may_replan) return hand_over();
  // The methods of repair all ground the task, and planning afresh need not.
  constexpr double kMostOperators = 1e6;
  if (!model_.task().has_controls() &&
      !lifted::Census(model_.lifted(model::Goal::hard), budget_).is_at_most(kMostOperators))
    return hand_over();
  encoding_ = encoding_without_flows(model_);
  try {
    if (timeline::Task::can_hold(model_.task()))
      local_ = std::make_unique<LocalRepair>(model_.timelines(model::Goal::hard, budget_), old_,
                                             options_.seed, budget_);
  } catch (const InputError&) {
    // The task is too large for this form, and may not be for another.
  }
  if (!local_) return begin_deviating();
  stage_ = Stage::rebuilding;
  local_->retime([this](const pddl::Plan& plan) { return take(plan); });
  spent_ += local_->work();
}

void Repairer::rebuild() {
  const Work before = local_->work();
  local_->step();
  spent_ += local_->work() - before;
  if (is_spent()) return hand_over();
  const bool is_last_resort = local_->fewest_changes() == SIZE_MAX && !encoding_;
  if (local_->is_stale((is_last_resort ? kPatienceOfLastResort : 1) * patience()))
    stage_ == Stage::rebuilding ? begin_deviating() : hand_over();
}

void Repairer::begin_deviating() {
  constexpr std::size_t kFewChanges = 2;
  if (!encoding_ || (local_ && local_->fewest_changes() - local_->unavoidable_changes() <= kFewChanges))
    return hand_over();
  try {
    deviations_ = std::make_unique<Deviations>(
        model_.grounding({model::Goal::hard, *encoding_, options_.time.delta}, budget_), old_, options_.seed,
        budget_);
  } catch (const InputError&) {
    return hand_over();
  }
  if (local_) deviations_->beat(local_->fewest_changes());
  deviating_since_ = gained_at_ = spent_;
  stage_ = Stage::deviating;
}

void Repairer::deviate() {
  const bool goes_on = deviations_->step();
  spent_ = deviating_since_ + deviations_->work();
  if (std::optional<pddl::Plan> plan = deviations_->take_plan()) {
    deviated_ = std::move(plan);
    gained_at_ = spent_;
  }
  const bool has_plan = deviated_ || (local_ && local_->fewest_changes() < SIZE_MAX);
  if (goes_on && !is_spent() && spent_ - gained_at_ <= (has_plan ? 1 : kPatienceOfLastResort) * patience())
    return;
  stage_ = Stage::polishing;
  if (!deviated_ || !local_ || !local_->adopt(*deviated_, changes_between(old_, *deviated_, false).count()))
    hand_over();
}

/// The plan with the fewest changes that is valid. If there is none, it is left to plan afresh.
void Repairer::hand_over() {
  const auto take_it = [this](const pddl::Plan& plan) { return take(plan); };
  const bool is_local_best =
      local_ && (!deviated_ || local_->fewest_changes() <= changes_between(old_, *deviated_, false).count());
  if ((is_local_best && local_->hand_over(take_it)) || (deviated_ && take(*deviated_)) ||
      (local_ && local_->hand_over(take_it)))
    return;
  means_ = Means::replanned;
  stage_ = effort_.may_replan ? Stage::solving : Stage::over;
}

bool Repairer::advance(Work work) {
  const Work before = spent_;
  try {
    while (stage_ != Stage::solving && stage_ != Stage::over && spent_ - before < work) {
      budget_.check();
      if (stage_ == Stage::retiming) {
        retime();
      } else {
        stage_ == Stage::deviating ? deviate() : rebuild();
      }
    }
  } catch (const Stopped& stopped) {
    limit_ = solver::status_of(stopped.reason());
    stage_ = Stage::over;
  } catch (const std::bad_alloc&) {
    limit_ = solver::Status::memory;
    stage_ = Stage::over;
  }
  if (stage_ != Stage::solving) return stage_ == Stage::over;
  local_.reset();
  deviations_.reset();
  const auto left_of = [](Work all, Work used) { return all - std::min(all, used); };
  const Work allowed = std::min(left_of(work, spent_ - before), left_of(effort_.most, spent_ + granted_));
  if (effort_.most == SIZE_MAX) return inner.advance(allowed);
  granted_ += allowed;
  return inner.advance(allowed) || spent_ + granted_ >= effort_.most;
}

solver::Result Repairer::result() const {
  solver::Result result = inner.result();
  result.statistics.work += spent_;
  if (limit_ && result.status != solver::Status::solved) result.status = *limit_;
  return result;
}

Result repair(const pddl::Task& task, const pddl::Plan& old, const solver::Options& options,
              const Effort& effort, const Budget& budget) {
  model::Model model(task, options.time, options.horizon);
  Repairer repairer(model, options, budget);
  try {
    repairer.start_from(old, effort);
  } catch (const Stopped& stopped) {
    Result result;
    result.status = solver::status_of(stopped.reason());
    return result;
  }
  if (repairer.inner.best() == nullptr) repairer.advance(SIZE_MAX);
  Result result{repairer.result(), repairer.means()};
  if (result.status == solver::Status::solved)
    result.changes = changes_between(old, result.plan, task.has_time());
  return result;
}

}  // namespace skua::repair
