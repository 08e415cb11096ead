#include "planner/solver/solver.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "planner/solver/diagnosis.h"
#include "planner/solver/scheduler.h"
#include "planner/solver/ungrounded.h"

namespace skua::solver {
namespace {

constexpr Seconds kProgressPeriod{0.1};

Options checked(Options options) {
  const auto require = [](bool holds, const char* rule) {
    if (!holds) throw std::invalid_argument(rule);
  };
  require(options.time.delta >= kFinestDelta && std::isfinite(options.time.delta),
          "the step must be at least 0.000001");
  require(options.time.epsilon >= kFinestDelta && std::isfinite(options.time.epsilon),
          "epsilon must be at least 0.000001");
  require(options.horizon.value_or(0) >= 0, "the horizon must not be negative");
  require(options.plans > 0, "at least one plan must be asked for");
  require(options.plans == 1 || (options.aim != Aim::anytime && options.aim != Aim::optimal),
          "several plans go with neither of the aims 'anytime' and 'optimal'");
  if (options.gap) {
    require(*options.gap >= 0 && std::isfinite(*options.gap), "the gap must be finite, and not negative");
    require(options.plans == 1 && options.aim != Aim::first,
            "a gap goes with neither several plans nor the aim 'first'");
    if (options.aim == Aim::good) options.aim = Aim::anytime;
  }
  // The aim 'optimal' chooses its own search.
  if (options.aim == Aim::optimal) {
    options.algorithm = Algorithm::automatic;
    options.heuristic.reset();
  }
  return options;
}

Ranking ranking_for(const pddl::Task& task, Aim aim) {
  const std::optional<pddl::Metric>& metric = task.problem.metric;
  return {metric ? std::optional(metric->direction) : std::nullopt, aim != Aim::optimal};
}

}  // namespace

class Solver::Run {
 public:
  Run(model::Model& model, Options options, const Budget& budget)
      : model_(model),
        options_(checked(std::move(options))),
        budget_(budget),
        judge_(options_.judge ? options_.judge : [this](const pddl::Plan& plan) {
          return validation::validate(model_.task(), plan, options_.time, nullptr, budget_);
        }),
        pool_(ranking_for(model.task(), options_.aim), 1, options_.time.delta, options_.losses),
        scheduler_(options_, pool_),
        diagnosis_(model, options_, budget),
        phases_(phases_for(options_.aim)) {}

  bool advance(Work work) {
    try {
      for (Work spent = 0; !is_over_ && spent < work;) {
        if (scheduler_.has_batch() || (is_in_phase_ && !is_good_enough() && scheduler_.draw())) {
          spent += run_batch(work - spent);
        } else {
          begin_next_phase();
        }
      }
    } catch (const Stopped& stopped) {
      end(status_of(stopped.reason()));
    } catch (const std::bad_alloc&) {
      end(Status::memory);
    } catch (...) {
      is_over_ = true;
      limit_ = Status::interrupted;
      throw;
    }
    return is_over_;
  }

  validation::Verdict offer(const pddl::Plan& plan) {
    // The subsolvers of a batch must all see one pool.
    while (!is_over_ && scheduler_.has_batch()) advance(1);
    validation::Verdict verdict = judge_(plan);
    pddl::Plan ended = plan;
    ended.end_time = plan.end_time.value_or(pddl::last_end_of(plan));
    if (verdict.valid && !model_.task().has_time()) {
      // Without time a plan costs its number of steps, whatever times a file gives them.
      std::ranges::stable_sort(ended.steps, {}, &pddl::PlanStep::time);
      for (std::size_t i = 0; i < ended.steps.size(); ++i) ended.steps[i].time = static_cast<double>(i + 1);
      ended.end_time = static_cast<double>(ended.steps.size());
      verdict = judge_(ended);
    }
    if (verdict.valid && ended.end_time > options_.horizon.value_or(HUGE_VAL)) {
      verdict.valid = false;
      verdict.reason = "the plan ends after the horizon";
    }
    if (!verdict.valid) return verdict;
    is_in_phase_ &= !pool_.plans().empty();
    Report report{{{{std::move(ended), verdict.metric, verdict.undone_at, verdict.violated}}}};
    if (pool_.merge(std::array{&report})) announce_best();
    return verdict;
  }

  const Solution* best() const { return pool_.plans().empty() ? nullptr : &pool_.plans().front(); }

  std::optional<double> bound() const {
    const std::optional<pddl::Metric::Direction> direction = pool_.snapshot().ranking.direction;
    if (!direction || !std::isfinite(pool_.bound())) return std::nullopt;
    // Subtraction, unlike negation, makes no negative zero.
    return direction == pddl::Metric::Direction::minimize ? pool_.bound() : 0 - pool_.bound();
  }

  Result result() const {
    Result result;
    result.statistics = statistics();
    result.losses = pool_.losses();
    result.bound = bound();
    // If a limit has cut the proof short, the plan is no answer to the aim 'optimal'.
    if (best() == nullptr || (limit_ && options_.aim == Aim::optimal && !pool_.is_optimal_at_step())) {
      result.status = pool_.is_unsolvable() ? Status::unsolvable : limit_.value_or(Status::exhausted);
      if (pool_.is_unsolvable()) {
        result.reason = pool_.refutation().reason;
        result.conflicting_goals = pool_.refutation().conflicting_goals;
      }
      if (best() == nullptr) diagnosis_.explain(result);
      return result;
    }
    result.status = Status::solved;
    static_cast<Solution&>(result) = *best();
    result.alternatives.assign(pool_.plans().begin() + 1, pool_.plans().end());
    result.is_optimal = pool_.is_optimal();
    result.is_optimal_at_step = pool_.is_optimal_at_step();
    diagnosis_.warn(result);
    return result;
  }

  Statistics statistics() const {
    Statistics statistics = scheduler_.statistics();
    statistics.delta = pool_.snapshot().delta;
    return statistics;
  }

 private:
  Situation situation() {
    return {model_, options_, pool_, scheduler_.statistics(), budget_, census_ ? &*census_ : nullptr};
  }

  bool is_good_enough() const {
    if (best() == nullptr) return false;
    return (options_.gap && pool_.gap() <= *options_.gap) ||
           (options_.is_good_enough && options_.is_good_enough(*best()));
  }

  void begin_next_phase() {
    if (next_phase_ == phases_.size() || is_good_enough() || pool_.is_unsolvable() ||
        (next_phase_ > 0 && is_ungrounded(situation()) && statistics().expanded >= options_.max_expansions))
      return end(std::nullopt);
    if (next_phase_ == 0 && model_.groundings() == 0)
      census_.emplace(model_.lifted(model::Goal::hard), budget_);
    std::optional<Phase> phase;
    try {
      phase = phases_[next_phase_++](situation());
    } catch (const InputError&) {
      // Another form of the task may be too large to ground, which must not lose the plan.
      if (best() == nullptr || options_.aim == Aim::optimal) throw;
    }
    is_in_phase_ = phase.has_value();
    if (!phase) return;
    if (options_.on_strategy) options_.on_strategy(fmt::format("To {}: {}\n", phase->name, phase->features));
    // The plans on the way to the best are no alternatives: they are much worse than it, or much like it.
    pool_.widen(phase->plans_wanted);
    pool_.set_tolerance(phase->cost_tolerance);
    scheduler_.begin(std::move(*phase), model_, judge_, budget_);
  }

  Work run_batch(Work work) {
    const Work spent = scheduler_.run(work);
    if (!scheduler_.is_batch_over()) return spent;
    const Scheduler::Merged merged = scheduler_.merge();
    for (const Report* report : merged.reports) {
      diagnosis_.note(*report);
      if (options_.on_strategy && !report->log.empty()) options_.on_strategy(report->log);
    }
    diagnosis_.note_faults(scheduler_.searches());
    if (merged.has_new_best) announce_best();
    if (merged.failure) std::rethrow_exception(merged.failure);
    if (budget_.elapsed() < next_progress_) return spent;
    announce_bound(false);
    if (options_.on_progress) options_.on_progress(statistics());
    if (best() == nullptr && options_.on_impasse && (!options_.wants_impasse || options_.wants_impasse()))
      diagnosis_.report_impasse(scheduler_.searches(), scheduler_.statistics().work);
    next_progress_ = budget_.elapsed() + kProgressPeriod;
    return spent;
  }

  void announce_bound(bool comes_with_plan) {
    if (options_.on_bound && std::exchange(announced_bound_, bound()) != bound())
      options_.on_bound(announced_bound_, comes_with_plan);
  }

  void announce_best() {
    announce_bound(true);
    if (options_.on_plan) options_.on_plan(*best(), statistics());
  }

  void end(std::optional<Status> limit) {
    is_over_ = true;
    limit_ = limit;
    if (best() != nullptr) return;
    diagnosis_.examine_goals(scheduler_.searches());
    if (limit) return;
    diagnosis_.throw_errors();
    if (!is_ungrounded(situation())) diagnosis_.find_hints(pool_.snapshot().delta);
  }

  model::Model& model_;
  const Options options_;
  const Budget& budget_;
  const Judge judge_;
  Pool pool_;
  std::optional<lifted::Census> census_;
  Scheduler scheduler_;
  Diagnosis diagnosis_;
  const std::vector<PhaseChoice> phases_;
  std::size_t next_phase_ = 0;
  bool is_in_phase_ = false;
  bool is_over_ = false;
  std::optional<Status> limit_;  ///< That has ended the run.
  std::optional<double> announced_bound_;
  Seconds next_progress_ = budget_.elapsed() + kProgressPeriod;
};

Solver::Solver(model::Model& model, Options options, const Budget& budget)
    : run_(std::make_unique<Run>(model, std::move(options), budget)) {}
Solver::~Solver() = default;

bool Solver::advance(Work work) {
  return run_->advance(work);
}
validation::Verdict Solver::offer(const pddl::Plan& plan) {
  return run_->offer(plan);
}
const Solution* Solver::best() const {
  return run_->best();
}
std::optional<double> Solver::bound() const {
  return run_->bound();
}
Statistics Solver::statistics() const {
  return run_->statistics();
}
Result Solver::result() const {
  return run_->result();
}

std::string_view name(Status status) {
  constexpr std::array kNames = {"solved", "unsolvable", "exhausted", "timeout", "memory", "interrupted"};
  return kNames[index(status)];
}

Status status_of(StopReason reason) {
  if (reason == StopReason::timeout) return Status::timeout;
  return reason == StopReason::memory ? Status::memory : Status::interrupted;
}

Result solve(const pddl::Task& task, const Options& options, const Budget& budget) {
  model::Model model(task, options.time, options.horizon);
  Solver solver(model, options, budget);
  solver.advance(SIZE_MAX);
  return solver.result();
}

}  // namespace skua::solver
