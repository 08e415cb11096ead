#include "planner/lower/penalties.h"
#include "planner/slots/relaxation.h"
#include "planner/slots/search.h"
#include "planner/subsolvers/on_timelines.h"
#include "planner/subsolvers/subsolvers.h"

namespace skua::solver {
namespace {

std::optional<slots::Task> slots_task(const Setting& setting, Statistics& statistics) {
  constexpr Work kWorkPerAction = 3000;
  std::optional<slots::Task> task;
  try {
    task = slots::make_task(setting.model.lifted(model::Goal::whole), setting.model.time.epsilon,
                            setting.budget);
  } catch (const InputError&) {
    task.reset();  // It is too large for this form.
  }
  statistics.work += 1 + (task ? task->actions.size() * (kWorkPerAction + 30 * task->epochs.size()) : 0);
  return task;
}

/// Whether lowering has kept every plan, with its cost. It may shift a deadline by epsilon, for one.
bool is_lowered_exactly(const pddl::Task& task) {
  const auto is_plain = [](const pddl::Demand& demand) {
    return std::ranges::all_of(demand.parts, [](const pddl::Trajectory& part) {
      return part.modality == pddl::Modality::at_end || part.modality == pddl::Modality::always;
    });
  };
  return std::ranges::all_of(task.domain.demands, is_plain) &&
         std::ranges::all_of(task.problem.demands, is_plain);
}

class SlotBound final : public Subsolver {
 public:
  using Subsolver::Subsolver;

 private:
  /// Branching gains little on a large program, so it goes on only while it does gain.
  bool is_ready() const override {
    const auto patience = static_cast<Work>(setting().tuning.slot_bound_patience_s * kWorkPerSecond);
    const Work waited = statistics.work - gained_at_;
    return std::isinf(counted_)
               ? statistics.work < 20 * patience
               : waited < patience * (setting().allowance.total == Allowance::kEndless ? 20 : 1);
  }

  void prepare() {
    if (!is_lowered_exactly(setting().model.task())) return finish();
    const std::optional<slots::Task> task = slots_task(setting(), statistics);
    if (!task) return finish();
    // A year of hourly prices is too fine even for the coarsest of the usual slots.
    constexpr std::size_t kManyEpochs = 2400;
    constexpr std::size_t kFewSlots = 50;
    const std::size_t stride = task->epochs.size() > kManyEpochs ? task->epochs.size() / kFewSlots : 1;
    std::optional<lp::MixedProgram> program = slots::relaxation_of(*task, setting().budget, stride);
    if (!program) return finish();
    losses_ = task->losses;
    // The simplex may take long on a large program, or give up, so one with longer slots goes first.
    constexpr std::size_t kManyLines = 6000;
    constexpr std::size_t kRoughness = 4;
    std::optional<lp::MixedProgram> rough =
        lines_of(*program) > kManyLines ? slots::relaxation_of(*task, setting().budget, kRoughness * stride)
                                        : std::nullopt;
    if (!rough || 3 * lines_of(*rough) > lines_of(*program)) return begin(std::move(*program));
    finer_ = std::move(program);
    begin(std::move(*rough));
  }

  static std::size_t lines_of(const lp::MixedProgram& program) {
    return program.rows.size() + program.columns.size();
  }

  void begin(lp::MixedProgram program) {
    statistics.work += 200 * lines_of(program);
    search_.emplace(std::move(program), lp::BranchAndBound::Aim::bound, HUGE_VAL, statistics.work);
  }

  void step() override {
    setting().budget.check();
    ++statistics.work;
    search_ ? search_->step(statistics.work) : prepare();
    if (search_ && finer_ && (search_->is_closed() || std::isfinite(search_->bound()))) {
      if (std::isfinite(search_->bound())) report.bound = {bound_ = search_->bound(), losses_};
      begin(std::move(*finer_));
      finer_.reset();
    }
    if (search_ && search_->is_closed()) finish();
  }

  void on_turn_end() override {
    const double bound = search_ ? search_->bound() : -HUGE_VAL;
    if (!std::isfinite(bound) || bound <= bound_) return;
    constexpr double kLeastGain = 0.05;
    if (bound - counted_ > kLeastGain * (pool().ranking.cost_of(pool().plans.front()) - bound)) {
      gained_at_ = statistics.work;
      counted_ = bound;
    }
    bound_ = bound;
    report.bound = {bound, losses_};
  }

  std::optional<lp::BranchAndBound> search_;
  std::optional<lp::MixedProgram> finer_;  ///< It waits for the first bound of a rough one.
  ground::Losses losses_;
  double bound_ = -HUGE_VAL;
  double counted_ = -HUGE_VAL;  ///< The bound at the last gain worth the name.
  Work gained_at_ = 0;
};

class SlotSearch final : public OnTimelines {
 public:
  using OnTimelines::OnTimelines;

 private:
  bool is_ready() const override {
    const bool is_endless = setting().allowance.total == Allowance::kEndless;
    if (!search_ || search_->is_annealing() || has_news() || (is_endless && setting().plans_wanted > 0))
      return true;
    const auto patience =
        static_cast<Work>(setting().tuning.slot_patience_s * kWorkPerSecond) * (is_endless ? 10 : 1);
    return search_->work() - search_->work_at_last_gain() < patience;
  }
  bool wants_last_turn() const override { return has_news(); }
  /// What it gains shows only now and then, and it is judged by the plans that it has made.
  double urgency() const override { return is_behind_ ? 0.25 : 1; }

  bool has_news() const {
    return search_ && !search_->is_over() && search_->cost() < shown_cost_ - 1e-6 * std::abs(search_->cost());
  }

  void begin() {
    task_ = slots_task(setting(), statistics);
    const FoundPlan* best = pool().plans.empty() ? nullptr : &pool().plans.front();
    const std::optional<slots::Grid::Shape> shape =
        task_ ? slots::natural_shape(*task_, best != nullptr ? best->plan.end_time.value_or(0) : 0)
              : std::nullopt;
    if (!task_ || !shape) return finish();
    constexpr double kPenaltyWithoutPlan = 1e4;
    const double penalty =
        best != nullptr && best->metric ? 1 + std::abs(*best->metric) : kPenaltyWithoutPlan;
    search_.emplace(*task_, *shape, penalty, setting().seed, setting().budget);
    statistics.work += search_->work();
  }

  std::optional<FoundPlan> validate_as_it_is(const pddl::Plan& plan) {
    constexpr Work kValidationPerStep = 10'000;
    statistics.work += kValidationPerStep * (plan.steps.size() + 1);
    return validate_lowered(model::Goal::whole, plan);
  }

  std::optional<FoundPlan> validate_retimed(pddl::Plan plan, bool pays_at_end) {
    if (!prepare()) return std::nullopt;
    if (pays_at_end) {
      plan.end_time = plan.end_time.value_or(0) + setting().model.time.epsilon;
      plan.steps.push_back({*plan.end_time, std::string(lower::kFinishName), {}, std::nullopt});
    }
    std::optional<timeline::Steps> steps = timeline::steps_of(source().task, plan);
    if (!steps) return std::nullopt;
    // Retiming keeps the order, in which an end must come before what starts or changes at its time.
    for (timeline::Step& step : *steps) {
      const timeline::Action& action = source().task.actions[step.action];
      if (action.has_free_duration())
        step.duration = std::max(action.duration.least, step.duration - source().task.epsilon);
    }
    const double cost = fuse(*steps, retime(*steps));
    return std::isfinite(cost) ? validate_rounded(*steps) : std::nullopt;
  }

  void show(const slots::Task& task, slots::Search& search) {
    const Work before = statistics.work;
    const pddl::Plan plan = search.plan();
    shown_cost_ = search.cost();
    std::optional<FoundPlan> found = validate_as_it_is(plan);
    // Where nothing flows into the cost, other times only help a plan that is invalid.
    const bool minds_times =
        task.cost_per_time > 0 || std::ranges::any_of(task.cost.terms, [&](const lp::Term& term) {
          return task.quantities[slots::variable_of(term)].flows;
        });
    std::optional<FoundPlan> retimed =
        !found || minds_times ? validate_retimed(plan, !task.preferences.empty()) : std::nullopt;
    if (retimed && (!found || pool().ranking.is_better(*retimed, *found))) found = std::move(retimed);
    next_show_at_ = search.work() + 2 * (statistics.work - before);
    constexpr int kMostRefusals = 3;
    refusals_ = found ? 0 : refusals_ + 1;
    if (refusals_ == kMostRefusals) {
      const Work searched = search.work();
      search.take_more_care();
      statistics.work += search.work() - searched;
      refusals_ = 0;
      shown_cost_ = HUGE_VAL;
    }
    constexpr double kFarBehind = 0.05;
    const double cost = found ? pool().ranking.cost_of(*found) : HUGE_VAL;
    is_behind_ = cost > cost_to_beat() + kFarBehind * std::abs(cost_to_beat());
    if (found && is_wanted(cost)) offer(std::move(*found));
  }

  void step() override {
    if (!task_ || !search_) return begin();
    if (has_news() && (is_last_turn || search_->is_solved() || search_->work() >= next_show_at_)) {
      show(*task_, *search_);
    } else if (search_->is_over()) {
      ++statistics.work;
      finish();
    } else {
      const Work before = search_->work();
      const bool learns = !pool().plans.empty() && !search_->is_annealing() &&
                          search_->work() >= next_lesson_at_ &&
                          std::exchange(seen_, pool().version) != pool().version;
      learns ? search_->learn_from(pool().plans.front().plan) : search_->step();
      if (learns) next_lesson_at_ = search_->work() + 10 * (search_->work() - before);
      statistics.work += 1 + search_->work() - before;
    }
    if (is_last_turn) end_turn();
  }

  std::optional<slots::Task> task_;
  std::optional<slots::Search> search_;
  double shown_cost_ = HUGE_VAL;
  Work next_show_at_ = 0;
  Work next_lesson_at_ = 0;
  std::size_t seen_ = 0;
  int refusals_ = 0;
  bool is_behind_ = false;
};

}  // namespace

Made make_slot_bound(const Setting& setting) {
  return std::make_unique<SlotBound>(setting);
}

Made make_slot_search(const Setting& setting) {
  return std::make_unique<SlotSearch>(setting);
}

}  // namespace skua::solver
