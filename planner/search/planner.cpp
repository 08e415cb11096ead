#include "planner/search/planner.h"

#include <array>

#include "planner/ground/grounder.h"
#include "planner/heuristics/interval_relaxation.h"
#include "planner/heuristics/registry.h"
#include "planner/search/algorithms.h"
#include "planner/search/lasting_goal.h"
#include "planner/search/plan_collection.h"
#include "planner/search/post_mortem.h"
#include "planner/search/prepared.h"

namespace skua::search {
namespace {

/// After this many plans have failed validation at one step, a finer one is likelier to help.
constexpr std::size_t kMaxRejectionsPerStep = 50;
/// Halving the step multiplies the space, so one this large is the last.
constexpr std::size_t kLargestSpaceToRefine = 2'000'000;
constexpr double kFinestDelta = 1e-6;
/// The breadth-first probe of the automatic search, as expansions times ground actions.
constexpr std::size_t kProbeWork = 1000;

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
      options.plans == 1 || (options.plans > 1 && (options.aim == Aim::first || options.aim == Aim::survey)),
      "several plans go only with the aims 'first' and 'survey'");
}

/// Discretise, search, validate, and refine.
class Solver {
 public:
  Solver(const pddl::Task& task, const Prepared* given, Options options, const Budget& budget, Result& result)
      : task_(task),
        prepared_(given),
        options_(std::move(options)),
        budget_(budget),
        result_(result),
        plans_(task, options_, budget, result.statistics) {
    if (!options_.on_progress) return;
    options_.on_progress = [this, report = options_.on_progress](const Statistics& statistics) {
      count_search_time();
      report(statistics);
    };
  }

  void run() {
    try {
      find_plans();
      if (!plans_.empty() && plans_.best().undone_at) find_lasting_plan();
      if (!plans_.empty()) improve_plans();
      if (result_.losses.is_only(Loss::rounded_key) && (plans_.empty() || seeks_best()))
        search_with_exact_keys();
      draw_conclusions();
    } catch (const Stopped&) {
      if (!can_answer_early()) throw;
    } catch (const std::bad_alloc&) {
      if (!can_answer_early()) throw;
    }
    if (!fault_) fault_ = plans_.model_error;
    if (plans_.empty()) {
      return explain_failure();
    }
    plans_.move_into(result_);
    if (result_.undone_at)
      result_.warnings.push_back({Severity::warning,
                                  {task_.problem.name, ""},
                                  {},
                                  validate::undone_goal_message(*result_.undone_at)});
    if (!fault_) return;
    fault_->severity = Severity::warning;
    fault_->message += " (the plan avoids this)";
    result_.warnings.push_back(*fault_);
  }

 private:
  using Loss = ground::Loss;
  using Run = std::function<Next(SearchSpace&)>;
  enum class Until { collected, exhausted };

  /// A plan that is not known to be the best is no answer to a call for the best.
  bool can_answer_early() const { return !plans_.empty() && options_.aim != Aim::optimal; }
  bool seeks_best() const { return options_.aim == Aim::optimal || options_.aim == Aim::anytime; }
  bool is_astar_enough() const { return options_.aim == Aim::optimal && prepared_->cost_never_falls; }
  std::size_t extra_work() const { return std::max(kLeastExtraWork, 4 * result_.statistics.expanded); }
  const ground::Task& grounded() const { return prepared_->ground; }
  bool time_matters() const { return !grounded().processes.empty() || !grounded().timed.empty(); }
  heuristics::Context context() const {
    return {grounded(), *prepared_->compiled, options_.time.delta, budget_};
  }

  void prepare() {
    own_.reset();
    prepared_ = &own_.emplace(ground::ground(task_, grounding_for(options_), budget_), options_, budget_);
    // Breadth-first search is the plain reference. Events fire in a fixed order, which could spoil a proof.
    const bool may_prune = options_.algorithm != Algorithm::breadth_first && options_.plans == 1 &&
                           options_.aim != Aim::survey &&
                           ((time_matters() && options_.aim != Aim::optimal) || grounded().events.empty());
    symmetries_ = may_prune ? ground::find_symmetries(task_, grounded(), budget_) : ground::Symmetries{};
  }

  /// In a replan without numbers it would take longer than most searches, which end by themselves.
  bool is_relaxation_worthwhile() const {
    return options_.aim != Aim::survey && !grounded().depends_on_delta &&
           (own_ || !grounded().fluents.empty());
  }

  bool is_refuted_by_relaxation() {
    std::vector<dynamics::Word> state(prepared_->compiled->layout.words);
    prepared_->compiled->write_initial_values(state.data());
    heuristics::IntervalRelaxation relaxation(context());
    if (relaxation.can_reach_goal({prepared_->compiled->layout, state.data()})) return false;
    std::vector<bool> reachable;
    for (const ground::ConditionId part : grounded().goal_parts)
      reachable.push_back(relaxation.could_hold(part));
    result_.unreached_goals = unreached_goals(task_, reachable);
    return true;
  }

  void find_plans() {
    for (int refinements = 0;; ++refinements) {
      result_.statistics.delta = options_.time.delta;
      if (prepared_ == nullptr || grounded().depends_on_delta) prepare();
      plans_.cost_tolerance = grounded().cost_tolerance;
      if (refinements == 0 && is_relaxation_worthwhile() && is_refuted_by_relaxation()) {
        result_.losses = grounded().losses;
        return;
      }
      const std::size_t stored_before = result_.statistics.stored;
      if (options_.aim == Aim::survey) {
        search([](SearchSpace& space) { return breadth_first(space); }, Until::exhausted);
        plans_.choose_from_survey();
      } else if (!probe()) {
        search([&](SearchSpace& space) { return run_chosen_algorithm(space); }, Until::collected);
      }
      const bool can_refine =
          !options_.time.is_discrete() && time_matters() && refinements < options_.max_refinements &&
          result_.statistics.expanded <= options_.max_expansions && options_.time.delta / 2 >= kFinestDelta &&
          result_.statistics.stored - stored_before < kLargestSpaceToRefine;
      if (!plans_.empty() || !can_refine) break;
      options_.time.delta /= 2;
    }
  }

  /// A tiny task is done before the heuristics are even built, and with a shortest plan. For a metric that
  /// rewards, the first plan says little, so the probe runs to its end and keeps the best. Returns whether it
  /// settled the task.
  bool probe() {
    if (options_.algorithm != Algorithm::automatic || options_.heuristic || options_.aim == Aim::optimal)
      return false;
    const bool rewards =
        task_.problem.metric && task_.problem.metric->direction == pddl::Metric::Direction::maximize;
    const std::size_t expansions = kProbeWork / std::max<std::size_t>(1, grounded().actions.size());
    bool is_exhausted = false;
    search(
        [&](SearchSpace& space) {
          const Next next = breadth_first(space, expansions);
          is_exhausted = next == Next::go_on && space.store.size() <= expansions;
          return next;
        },
        rewards ? Until::exhausted : Until::collected);
    return is_exhausted || plans_.is_full();
  }

  Next run_chosen_algorithm(SearchSpace& space) const {
    if (is_astar_enough()) return astar(space, heuristics::heuristic_named("hmax"), {1, &plans_.bound()});
    const auto heuristic_or = [&](std::string_view name) {
      return options_.heuristic ? options_.heuristic : heuristics::heuristic_named(name);
    };
    switch (options_.algorithm) {
      case Algorithm::breadth_first:
        return breadth_first(space);
      case Algorithm::depth_first:
        return depth_first(space);
      case Algorithm::greedy:
        return greedy_best_first(space, heuristic_or("hadd"));
      case Algorithm::astar:
        return astar(space, heuristic_or("hmax"));
      case Algorithm::automatic:
        break;
    }
    return multi_queue(space, options_.heuristic);
  }

  void improve_plans() {
    if (options_.aim == Aim::first || options_.aim == Aim::survey || plans_.is_good_enough()) return;
    if (options_.aim == Aim::anytime || !prepared_->cost_never_falls) {
      const CostPolicy branch_and_bound{0, prepared_->cost_never_falls ? &plans_.bound() : nullptr};
      search(
          [&](SearchSpace& space) {
            return astar(space, heuristics::heuristic_named("hmrp"), branch_and_bound);
          },
          Until::exhausted);
    }
  }

  void find_lasting_plan() {
    if (options_.aim == Aim::optimal || options_.aim == Aim::survey) return;
    const pddl::Task lasting = with_lasting_goal(task_);
    Options options = options_;
    options.heuristic = nullptr;
    options.on_plan = nullptr;
    options.on_progress = nullptr;
    options.aim = Aim::first;
    options.plans = 1;
    options.max_expansions = extra_work();
    options.finds_valueless = false;
    Result found;
    Solver solver(lasting, nullptr, options, budget_, found);
    solver.find_plans();
    result_.statistics.expanded += found.statistics.expanded;
    result_.statistics.search_time += found.statistics.search_time;
    if (solver.plans_.empty()) return;
    const pddl::Plan& plan = solver.plans_.best().plan;
    const pddl::Plan shorter = without_last_wait(plan);
    const validate::Verdict verdict = validate::validate(task_, shorter, options_.time, nullptr, budget_);
    plans_.add(verdict.valid && !verdict.undone_at ? shorter : plan);
  }

  /// With exact keys a finite space may become endless, so the work is bounded.
  void search_with_exact_keys() {
    keys_ = Keys::exact;
    options_.max_expansions = std::min(options_.max_expansions, result_.statistics.expanded + extra_work());
    if (plans_.empty() || is_astar_enough()) find_plans();
    if (!plans_.empty()) improve_plans();
  }

  /// The only place where a task is called unsolvable, or a plan optimal.
  void draw_conclusions() {
    ground::Losses& losses = result_.losses;
    if (result_.statistics.rejected_plans > 0) losses.report(Loss::rejected_plan);
    if (plans_.has_passed_over_cheaper()) losses.report(Loss::undone_goal);
    if (!plans_.empty() && (!seeks_best() || plans_.is_good_enough())) losses.report(Loss::stopped_early);
    result_.status = losses.empty() ? Status::unsolvable : Status::exhausted;
    result_.is_optimal = !plans_.empty() && losses.empty();
    result_.is_optimal_at_step = !plans_.empty() && losses.are_only_in_timing();
  }

  void explain_failure() {
    std::vector<Diagnostic> errors = task_.mistyped_facts;
    for (Diagnostic& error : errors) {
      error.severity = Severity::error;
      error.message += "; no plan was found without it";
    }
    if (fault_) errors.push_back(*fault_);
    if (!errors.empty()) throw InputError(errors);
    if (!options_.finds_valueless) return;
    try {
      result_.valueless = find_valueless(task_, options_, budget_);
    } catch (const Stopped&) {
      result_.valueless.clear();  // The verdict stands without the hint.
    }
  }

  void count_search_time() {
    result_.statistics.search_time +=
        std::exchange(stopwatch_, {}).elapsed() - std::exchange(plans_.validation_time, {});
  }

  void search(const Run& algorithm, Until until) {
    std::size_t rejections = 0;
    const auto take = [&](const pddl::Plan& plan, std::optional<double> cost) {
      if (options_.aim == Aim::survey) {
        plans_.note_for_survey(plan, cost);
        return Next::go_on;
      }
      count_search_time();
      const bool is_valid = plans_.add(plan);
      const bool should_refine = !is_valid && ++rejections >= kMaxRejectionsPerStep && time_matters() &&
                                 !options_.time.is_discrete();
      return should_refine || plans_.is_good_enough() || (until == Until::collected && plans_.is_full())
                 ? Next::stop
                 : Next::go_on;
    };
    stopwatch_ = {};
    plans_.validation_time = {};
    SearchSpace space(context(), symmetries_, options_, keys_, result_.statistics,
                      {[&](std::optional<double> cost) { return plans_.wants(cost); }, take});
    const auto wind_up = [&] {
      count_search_time();
      result_.losses = space.losses();
      if (options_.shortlist || (options_.heuristic && plans_.empty() && !is_astar_enough()))
        result_.losses.report(Loss::callers_pruning);
      space.count_states();
      if (const std::optional<dynamics::ModelFault> fault = space.fault(); fault && !fault_)
        fault_ = describe(task_, grounded(), *fault);
      if (!plans_.empty()) return;
      result_.unreached_goals = unreached_goals(task_, goal_parts_reached(space));
      result_.are_goals_examined = space.store.size() > 0;
    };
    try {
      if (space.start() && (!space.at(kInitialState).is_goal() || space.offer(kInitialState) == Next::go_on))
        algorithm(space);
    } catch (const OutOfWork&) {
      wind_up();
      return result_.losses.report(Loss::stopped_early);
    } catch (const Stopped&) {
      wind_up();
      result_.losses.report(Loss::stopped_early);
      throw;
    } catch (const std::bad_alloc&) {
      count_search_time();
      throw;
    }
    wind_up();
  }

  const pddl::Task& task_;
  const Prepared* prepared_;
  Options options_;
  const Budget& budget_;
  Result& result_;
  PlanCollection plans_;
  std::optional<Prepared> own_;
  ground::Symmetries symmetries_;
  std::optional<Diagnostic> fault_;
  Keys keys_ = Keys::rounded;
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
  return solve_from(task, nullptr, options, budget);
}

Result solve(const pddl::Task& task, const Prepared& prepared, const Options& options, const Budget& budget) {
  return solve_from(task, &prepared, options, budget);
}

}  // namespace skua::search
