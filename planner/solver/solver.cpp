#include "planner/solver/solver.h"

#include <array>
#include <set>

#include "planner/lower/lower.h"
#include "planner/schedule/reschedule.h"
#include "planner/search/drivers.h"
#include "planner/search/simulated_system.h"
#include "planner/search/temporal_system.h"
#include "planner/solver/lasting_goal.h"
#include "planner/solver/lowering.h"
#include "planner/solver/plan_collection.h"
#include "planner/solver/post_mortem.h"
#include "planner/solver/prepared.h"
#include "planner/solver/strategy.h"
#include "planner/solver/temporal_strategy.h"
#include "planner/solver/turns.h"

namespace skua::solver {
namespace {

/// After this many plans have failed validation at one step, a finer one is likelier to help.
constexpr std::size_t kMaxRejectionsPerStep = 50;
/// Halving the step multiplies the space, so one this large is the last.
constexpr std::size_t kLargestSpaceToRefine = 2'000'000;
constexpr double kFinestDelta = 1e-6;
/// A further search that is only worth a try gets this many expansions, or a few times those made so far.
constexpr std::size_t kLeastExtraWork = 100'000;

void check(const Options& options) {
  const auto require = [](bool holds, const char* rule) {
    if (!holds) throw std::invalid_argument(rule);
  };
  require(options.time.delta >= kFinestDelta && std::isfinite(options.time.delta),
          "the step must be at least 0.000001");
  require(options.time.epsilon >= kFinestDelta && std::isfinite(options.time.epsilon),
          "epsilon must be at least 0.000001");
  require(options.horizon.value_or(0) >= 0, "the horizon must not be negative");
  require(
      options.plans == 1 || (options.plans > 1 && options.aim != Aim::anytime && options.aim != Aim::optimal),
      "several plans go with neither of the aims 'anytime' and 'optimal'");
}

/// Carries out a strategy: it searches, validates, and halves the step when the search runs out of states.
class Solver {
 public:
  Solver(const pddl::Task& task, const Prepared* given, Options options, const Budget& budget, Result& result)
      : task_(task),
        prepared_(given),
        is_replan_(given != nullptr),
        options_(std::move(options)),
        budget_(budget),
        result_(result),
        plans_(task, options_, budget, result.statistics) {}

  void run() {
    try {
      find_first_plans();
      if (!plans_.empty() && plans_.best().undone_at && strategy_.wants_lasting_goal) find_lasting_plan();
      improve_plans();
      if (result_.losses.is_only(Loss::rounded_key) && (plans_.empty() || strategy_.proves_best))
        search_with_exact_keys();
      draw_conclusions();
    } catch (const Stopped&) {
      if (plans_.empty() || !strategy_.answers_early) throw;
    } catch (const std::bad_alloc&) {
      if (plans_.empty() || !strategy_.answers_early) throw;
    }
    if (!fault_) fault_ = plans_.model_error;
    if (plans_.empty()) return explain_failure(task_, fault_, options_, budget_, result_);
    plans_.move_into(result_);
    if (result_.undone_at)
      result_.warnings.push_back({Severity::warning,
                                  {task_.problem.name, ""},
                                  {},
                                  validation::undone_goal_message(*result_.undone_at)});
    if (!fault_) return;
    fault_->severity = Severity::warning;
    fault_->message += " (the plan avoids this)";
    result_.warnings.push_back(*fault_);
  }

 private:
  using Loss = ground::Loss;
  using Ending = search::Ending;

  const ground::Task& grounded() const { return prepared_->ground; }
  heuristics::Context context() const {
    return {grounded(), *prepared_->compiled, options_.time.delta, budget_, search_cache_};
  }
  std::size_t extra_work() const { return std::max(kLeastExtraWork, 4 * result_.statistics.expanded); }
  std::size_t work_left() const {
    return options_.max_expansions - std::min(options_.max_expansions, result_.statistics.expanded);
  }

  void find_first_plans() {
    const std::optional<TemporalStrategy> temporal =
        is_replan_ ? std::nullopt : choose_temporal_strategy(task_, options_);
    if (!temporal || !follow(*temporal)) {
      prepare();
      find_plans();
    }
    if (options_.aim == Aim::anytime && encoding_ != ground::Encoding::clocks) prepare();
  }

  /// False if the rest is left to the hybrid system: the strategy has no rounds, or has run out of states.
  bool follow(const TemporalStrategy& strategy) {
    if (options_.on_strategy) options_.on_strategy(describe(strategy));
    result_.statistics.delta = options_.time.delta;
    std::set<ground::Encoding> exhausted;
    const auto is_settled_by = [&](const TemporalPhase& phase, double scale) {
      if (exhausted.contains(phase.encoding)) return false;
      if (phase.encoding == ground::Encoding::clocks) return try_hybrid_system(phase.effort * scale);
      if (run_temporal_phase(phase, scale) == Ending::exhausted) exhausted.insert(phase.encoding);
      return !plans_.empty() || work_left() == 0;
    };
    const bool is_settled = std::ranges::any_of(
        strategy.opening, [&](const TemporalPhase& phase) { return is_settled_by(phase, 1); });
    if (strategy.round.empty()) return false;
    if (is_settled) return true;
    for (int round = 0;; ++round) {
      for (const TemporalPhase& phase : strategy.round) {
        if (exhausted.size() == 2) return false;
        // Another encoding takes another grounding, which is not worth it before the usual one has had a
        // while.
        const bool is_due = phase.encoding == ground::Encoding::compressed || round > 1 || !exhausted.empty();
        if (is_due && is_settled_by(phase, std::pow(strategy.growth, round))) return true;
      }
    }
  }

  std::size_t expansions_for(double effort) const {
    constexpr double kLeastExpansions = 12;
    constexpr double kOverheadInActions = 300;
    const double share = effort / (static_cast<double>(grounded().actions.size()) + kOverheadInActions);
    return std::min(work_left(), static_cast<std::size_t>(std::min(kLeastExpansions + share, 1e15)));
  }

  Ending run_temporal_phase(const TemporalPhase& temporal, double scale) {
    if (temporal.encoding != encoding_) {
      ground_as(temporal.encoding);
      symmetries_ = ground::find_symmetries(task_, grounded(), budget_);
    }
    Phase phase{temporal.stage, true};
    phase.stage.prunes_by_cost &= prepared_->cost_never_falls();
    phase.stage.patience = expansions_for(temporal.effort * scale);
    return run_phase(phase);
  }

  /// Returns whether the hybrid system has found a plan, or ended by itself.
  bool try_hybrid_system(double effort) {
    constexpr std::size_t kMostActionsForClocks = 5000;
    if (grounded().actions.size() > kMostActionsForClocks) return false;
    const Options given = options_;
    options_.max_expansions = result_.statistics.expanded + expansions_for(effort);
    prepare();
    find_plans();
    const bool is_settled = !plans_.empty() || work_left() > 0;
    options_.max_expansions = given.max_expansions;
    if (!is_settled) options_.time = given.time;
    return is_settled;
  }

  void ground_as(ground::Encoding encoding) {
    encoding_ = encoding;
    sweeps_.reset();
    strategy_ = {};
    own_.reset();
    prepared_ =
        &own_.emplace(ground::ground(task_, grounding_for(options_, encoding), budget_), options_, budget_);
    plans_.cost_tolerance = grounded().cost_tolerance;
    search_cache_ = std::make_shared<TypeCache>();
  }

  void prepare() {
    result_.statistics.delta = options_.time.delta;
    if (!is_replan_) ground_as(ground::Encoding::clocks);
    plans_.cost_tolerance = grounded().cost_tolerance;
    const Features features(task_, grounded(), prepared_->cost_never_falls());
    strategy_ = choose_strategy(features, options_);
    depends_on_step_ = features.time_matters && !options_.time.is_discrete();
    // Symmetries depend on the start and the goal, and in a replan finding them would cost more than it
    // saves.
    strategy_.prunes_symmetries &= !is_replan_;
    // The same goes for the relaxation without numbers, since such a search ends by itself.
    strategy_.tries_refutation &=
        !grounded().depends_on_delta && (!is_replan_ || !grounded().fluents.empty());
    if (options_.on_strategy) std::exchange(options_.on_strategy, nullptr)(describe(features, strategy_));
    symmetries_ = strategy_.prunes_symmetries ? ground::find_symmetries(task_, grounded(), budget_)
                                              : ground::Symmetries{};
  }

  void find_plans() {
    if (strategy_.tries_refutation && refute(task_, context(), result_)) return;
    for (int refinements = 0;; ++refinements) {
      const std::size_t stored_before = result_.statistics.stored;
      for (const Phase& phase : strategy_.finding) {
        const Ending ending = run_phase(phase);
        if (strategy_.validates_afterwards) plans_.choose_from_survey();
        if (ending == Ending::exhausted || plans_.is_full()) break;
      }
      const bool can_refine = depends_on_step_ && refinements < options_.max_refinements && work_left() > 0 &&
                              options_.time.delta / 2 >= kFinestDelta &&
                              result_.statistics.stored - stored_before < kLargestSpaceToRefine;
      if (!plans_.empty() || !can_refine) break;
      options_.time.delta /= 2;
      result_.statistics.delta = options_.time.delta;
      if (grounded().depends_on_delta) prepare();
    }
  }

  Stand stand() {
    return {context(), options_, plans_, result_.statistics, [this] { report_progress(); }};
  }

  void improve_plans() {
    // The beam is quick rather than sparing, so its plan gets a short spell even without a metric.
    const bool is_rough = options_.aim == Aim::good && sweeps_ && sweeps_->has_found_plan();
    if ((strategy_.has_improver || is_rough) && !plans_.empty()) {
      const Work first_work = result_.statistics.work + (sweeps_ ? sweeps_->work() : 0);
      stopwatch_ = {};
      return improve_in_rounds(stand(), strategy_,
                               std::max(first_work, kWorkPerSecond / (strategy_.has_improver ? 1 : 5)),
                               [this](const Phase& phase) {
                                 count_search_time();
                                 return run_phase(phase);
                               });
    }
    for (const Phase& phase : strategy_.improving) {
      if (plans_.empty() || plans_.is_good_enough() || run_phase(phase) == Ending::exhausted) break;
    }
  }

  void find_lasting_plan() {
    const pddl::Task lasting = with_lasting_goal(task_);
    const Options options{.algorithm = options_.algorithm,
                          .time = options_.time,
                          .horizon = options_.horizon,
                          .max_refinements = options_.max_refinements,
                          .threads = options_.threads,
                          .max_expansions = extra_work()};
    Result found;
    Solver solver(lasting, nullptr, options, budget_, found);
    solver.find_first_plans();
    result_.statistics.expanded += found.statistics.expanded;
    result_.statistics.search_time += found.statistics.search_time;
    if (solver.plans_.empty()) return;
    const pddl::Plan& plan = solver.plans_.best().plan;
    const pddl::Plan shorter = without_last_wait(plan);
    const validation::Verdict verdict = validation::validate(task_, shorter, options_.time, nullptr, budget_);
    plans_.add(verdict.valid && !verdict.undone_at ? shorter : plan);
  }

  /// With exact keys a finite space may become endless, so the work is bounded.
  void search_with_exact_keys() {
    keys_ = search::Keys::exact;
    options_.max_expansions = result_.statistics.expanded + std::min(work_left(), extra_work());
    if (plans_.empty() || strategy_.improving.empty()) find_plans();
    improve_plans();
  }

  /// The only place where a task is called unsolvable, or a plan optimal.
  void draw_conclusions() {
    ground::Losses& losses = result_.losses;
    if (options_.shortlist) losses.report(Loss::callers_pruning);
    if (result_.statistics.rejected_plans > 0) losses.report(Loss::rejected_plan);
    if (plans_.has_passed_over_cheaper()) losses.report(Loss::undone_goal);
    if (!plans_.empty() && (!strategy_.proves_best || plans_.is_good_enough()))
      losses.report(Loss::stopped_early);
    result_.status = losses.empty() ? Status::unsolvable : Status::exhausted;
    result_.is_optimal = !plans_.empty() && losses.empty();
    result_.is_optimal_at_step = !plans_.empty() && losses.are_only_in_timing();
  }

  void count_search_time() {
    result_.statistics.search_time +=
        std::exchange(stopwatch_, {}).elapsed() - std::exchange(plans_.validation_time, {});
  }

  void report_progress() {
    count_search_time();
    if (options_.on_progress) options_.on_progress(result_.statistics);
  }

  /// A search with clocks starts an action only when it gets round to it, which is often later than need be.
  void add_rescheduled(const pddl::Plan& plan) {
    if (grounded().activities.empty() || !task_.domain.processes.empty() || !task_.domain.events.empty() ||
        options_.time.is_discrete() || options_.plans > 1)
      return;
    if (const std::optional<pddl::Plan> sooner =
            schedule::reschedule(grounded(), plan, options_.time.epsilon))
      plans_.add_variant(*sooner);
  }

  search::Client client_for(const Phase& phase) {
    const auto take = [this, &phase, rejections = std::size_t{0}](const pddl::Plan& plan,
                                                                  std::optional<double> cost) mutable {
      if (strategy_.validates_afterwards) {
        plans_.note_for_survey(plan, cost);
        return search::Next::go_on;
      }
      count_search_time();
      const bool should_refine = !plans_.add(plan) && ++rejections >= kMaxRejectionsPerStep &&
                                 (depends_on_step_ || encoding_ != ground::Encoding::clocks);
      add_rescheduled(plan);
      const bool has_enough = plans_.is_good_enough() || (!phase.runs_to_end && plans_.is_full());
      return should_refine || has_enough ? search::Next::stop : search::Next::go_on;
    };
    if (phase.has_sweeps && !sweeps_) sweeps_.emplace(stand());
    const auto sweep = [this] {
      return sweeps_ && sweeps_->take_turn() ? search::Next::stop : search::Next::go_on;
    };
    return {[this](std::optional<double> cost) { return plans_.wants(cost); },
            take,
            plans_.bound(),
            [this] { report_progress(); },
            options_.threads,
            keys_,
            phase.has_sweeps ? sweep : std::function<search::Next()>()};
  }

  Ending run_phase(const Phase& phase) {
    stopwatch_ = {};
    plans_.validation_time = {};
    search::Stage stage = phase.stage;
    stage.max_expansions = std::min(stage.max_expansions, work_left());
    const dynamics::CompiledTask& compiled = *prepared_->compiled;
    const auto system =
        encoding_ == ground::Encoding::clocks
            ? search::make_simulated_system(compiled, symmetries_, options_.time, options_.horizon)
            : search::make_temporal_system(compiled, symmetries_, options_.time.epsilon, options_.horizon);
    search::SearchSpace space(*system, context(), stage, result_.statistics, client_for(phase));
    try {
      const Ending ending = search::run_stage(space);
      take_stock(space, ending);
      return ending;
    } catch (const Stopped&) {
      take_stock(space, Ending::gave_up);
      throw;
    } catch (const std::bad_alloc&) {
      count_search_time();
      throw;
    }
  }

  /// Each search starts afresh, so only the last one says what may have been lost.
  void take_stock(search::SearchSpace& space, Ending ending) {
    count_search_time();
    space.count_states();
    result_.losses = space.losses();
    if (ending == Ending::gave_up) result_.losses.report(Loss::stopped_early);
    if (const std::optional<dynamics::ModelFault> fault = space.fault(); fault && !fault_)
      fault_ = describe(task_, grounded(), *fault);
    if (!plans_.empty()) return;
    result_.unreached_goals = unreached_goals(task_, space);
    result_.are_goals_examined = space.store.size() > 0;
  }

  const pddl::Task& task_;
  const Prepared* prepared_;
  bool is_replan_;  ///< The caller has grounded the task, and keeps that for many calls.
  Options options_;
  const Budget& budget_;
  Result& result_;
  PlanCollection plans_;
  std::optional<Prepared> own_;
  ground::Encoding encoding_ = ground::Encoding::clocks;
  std::shared_ptr<TypeCache> search_cache_ = std::make_shared<TypeCache>();  ///< For the present grounding.
  Strategy strategy_;
  std::optional<SweepTurns> sweeps_;
  bool depends_on_step_ = false;
  ground::Symmetries symmetries_;
  std::optional<Diagnostic> fault_;
  search::Keys keys_ = search::Keys::rounded;
  Stopwatch stopwatch_;
};

Result solve_from(const pddl::Task& task, const Prepared* prepared, const Options& options,
                  const Budget& budget) {
  check(options);
  Result result;
  try {
    Solver(task, prepared, options, budget, result).run();
  } catch (const Stopped& stopped) {
    result.status = status_of(stopped.reason());
  } catch (const std::bad_alloc&) {
    result.status = Status::memory;
  }
  return result;
}

}  // namespace

std::string_view name(Status status) {
  constexpr std::array kNames = {"solved", "unsolvable", "exhausted", "timeout", "memory", "interrupted"};
  return kNames[index(status)];
}

Status status_of(StopReason reason) {
  if (reason == StopReason::timeout) return Status::timeout;
  return reason == StopReason::memory ? Status::memory : Status::interrupted;
}

Result solve(const pddl::Task& task, const Options& options, const Budget& budget) {
  return lower::is_needed(task) ? solve_lowered(task, options, budget)
                                : solve_from(task, nullptr, options, budget);
}

Result solve(const pddl::Task& task, const Prepared& prepared, const Options& options, const Budget& budget) {
  return solve_from(task, &prepared, options, budget);
}

}  // namespace skua::solver
