#include "planner/search/planner.h"

#include <array>

#include "planner/ground/grounder.h"
#include "planner/heuristics/interval_relaxation.h"
#include "planner/heuristics/registry.h"
#include "planner/search/algorithms.h"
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
        plans_(task, options_, budget, result.statistics) {}

  void run() {
    try {
      find_plans();
      if (!plans_.empty()) improve_plans();
    } catch (const Stopped&) {
      if (!can_answer_early()) throw;
    } catch (const std::bad_alloc&) {
      if (!can_answer_early()) throw;
    }
    if (!fault_) fault_ = plans_.model_error;
    if (plans_.empty()) {
      if (fault_) throw InputError({*fault_});
      return;
    }
    plans_.move_into(result_);
    if (!fault_) return;
    fault_->severity = Severity::warning;
    fault_->message += " (the plan avoids this)";
    result_.warnings.push_back(*fault_);
  }

 private:
  using Run = std::function<Next(SearchSpace&)>;
  enum class Until { collected, exhausted };

  /// A plan that is not known to be the best is no answer to a call for the best.
  bool can_answer_early() const { return !plans_.empty() && options_.aim != Aim::optimal; }
  const ground::Task& grounded() const { return prepared_->ground; }
  bool time_matters() const { return !grounded().processes.empty() || !grounded().timed.empty(); }
  heuristics::Context context() const {
    return {grounded(), *prepared_->compiled, options_.time.delta, budget_};
  }

  void prepare() {
    own_.reset();
    prepared_ = &own_.emplace(ground::ground(task_, {options_.time.delta}, budget_), options_, budget_);
    // Breadth-first search is the plain reference. Events fire in a fixed order, which could spoil a proof.
    const bool may_prune = options_.algorithm != Algorithm::breadth_first && options_.plans == 1 &&
                           options_.aim != Aim::survey && (time_matters() || grounded().events.empty());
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
      if (refinements == 0 && is_relaxation_worthwhile() && is_refuted_by_relaxation()) {
        result_.status = Status::unsolvable;
        return;
      }
      const std::size_t stored_before = result_.statistics.stored;
      if (options_.aim == Aim::survey) {
        search([](SearchSpace& space) { return breadth_first(space); }, Until::exhausted);
        plans_.choose_from_survey();
      } else if (!probe()) {
        search([&](SearchSpace& space) { return run_chosen_algorithm(space); }, Until::collected);
      }
      const bool can_refine = !options_.time.is_discrete() && time_matters() &&
                              refinements < options_.max_refinements &&
                              options_.time.delta / 2 >= kFinestDelta &&
                              result_.statistics.stored - stored_before < kLargestSpaceToRefine;
      if (!plans_.empty() || !can_refine) break;
      options_.time.delta /= 2;
    }
    const bool is_proved =
        !time_matters() && !options_.horizon && result_.statistics.rejected_plans == 0 && !options_.heuristic;
    result_.status = is_proved ? Status::unsolvable : Status::exhausted;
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
    if (options_.aim == Aim::optimal && prepared_->cost_never_falls)
      return astar(space, heuristics::heuristic_named("hmax"));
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
    result_.is_optimal = result_.statistics.rejected_plans == 0 && !plans_.is_good_enough();
  }

  void search(const Run& algorithm, Until until) {
    std::size_t rejections = 0;
    const auto take = [&](const pddl::Plan& plan, std::optional<double> cost) {
      if (options_.aim == Aim::survey) {
        plans_.note_for_survey(plan, cost);
        return Next::go_on;
      }
      const bool is_valid = plans_.add(plan);
      const bool should_refine = !is_valid && ++rejections >= kMaxRejectionsPerStep && time_matters() &&
                                 !options_.time.is_discrete();
      return should_refine || plans_.is_good_enough() || (until == Until::collected && plans_.is_full())
                 ? Next::stop
                 : Next::go_on;
    };
    const Stopwatch stopwatch;
    plans_.validation_time = {};
    SearchSpace space(context(), symmetries_, options_, result_.statistics,
                      {[&](std::optional<double> cost) { return plans_.wants(cost); }, take});
    const auto wind_up = [&] {
      result_.statistics.search_time += stopwatch.elapsed() - plans_.validation_time;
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
    } catch (const Stopped&) {
      wind_up();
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
