#include "planner/solver/solver_run.h"

#include "planner/heuristics/goal_distance.h"
#include "planner/schedule/reschedule.h"
#include "planner/search/simulated_system.h"
#include "planner/search/temporal_system.h"
#include "planner/solver/impasse.h"
#include "planner/solver/lasting_goal.h"
#include "planner/solver/post_mortem.h"

namespace skua::solver {
namespace {

/// After this many plans have failed validation at one step, a finer one is likelier to help.
constexpr std::size_t kMaxRejectionsPerStep = 50;
/// Halving the step multiplies the space, so one this large is the last.
constexpr std::size_t kLargestSpaceToRefine = 2'000'000;

}  // namespace

void Solver::run() {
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
  if (plans_.empty()) {
    explain_failure(task_, fault_, options_, budget_, result_);
    if (options_.on_impasse) look_for_closest_plan();
    return;
  }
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

heuristics::Context Solver::context() const {
  return {grounded(), *prepared_->compiled, options_.time.delta, budget_, search_cache_};
}

std::size_t Solver::work_left() const {
  return options_.max_expansions - std::min(options_.max_expansions, result_.statistics.expanded);
}

void Solver::find_first_plans() {
  const std::optional<TemporalStrategy> temporal =
      is_replan_ ? std::nullopt : choose_temporal_strategy(task_, options_);
  if (!temporal || !follow(*temporal)) {
    prepare();
    find_plans();
  }
  if (options_.aim == Aim::anytime && encoding_ != ground::Encoding::clocks) prepare();
}

void Solver::ground_as(ground::Encoding encoding) {
  encoding_ = encoding;
  sweeps_.reset();
  strategy_ = {};
  own_.reset();
  prepared_ =
      &own_.emplace(ground::ground(task_, grounding_for(options_, encoding), budget_), options_, budget_);
  plans_.cost_tolerance = grounded().cost_tolerance;
  search_cache_ = std::make_shared<TypeCache>();
}

void Solver::prepare() {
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
  strategy_.tries_refutation &= !grounded().depends_on_delta && (!is_replan_ || !grounded().fluents.empty());
  if (options_.on_strategy) std::exchange(options_.on_strategy, nullptr)(describe(features, strategy_));
  symmetries_ = strategy_.prunes_symmetries ? ground::find_symmetries(task_, grounded(), budget_)
                                            : ground::Symmetries{};
}

void Solver::find_plans() {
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

Stand Solver::stand() {
  return {context(), options_, plans_, result_.statistics, [this] { report_progress(); }};
}

void Solver::improve_plans() {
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

std::optional<pddl::Plan> Solver::try_beside(const pddl::Task& other, std::size_t expansions) {
  const Options options{.algorithm = options_.algorithm,
                        .time = options_.time,
                        .horizon = options_.horizon,
                        .max_refinements = options_.max_refinements,
                        .threads = options_.threads,
                        .max_expansions = expansions};
  Result found;
  Solver solver(other, nullptr, options, budget_, found);
  solver.find_first_plans();
  result_.statistics.expanded += found.statistics.expanded;
  result_.statistics.search_time += found.statistics.search_time;
  return solver.plans_.empty() ? std::nullopt : std::optional(solver.plans_.best().plan);
}

// The searches drop dead ends, and may not have run at all. This one goes on through them, since a plan that
// reaches one goal by spoiling another shows best what is wrong.
void Solver::look_for_closest_plan() {
  constexpr Work kWork = kWorkPerSecond / 20;
  constexpr std::size_t kExpansionsForTheRest = 2000;
  const Statistics before = result_.statistics;
  try {
    const search::Stage stage{
        .driver = "eager-greedy", .evaluators = {heuristics::goal_distance()}, .max_work = kWork};
    const double bound = heuristics::kDeadEnd;
    const auto system = make_system();
    search::SearchSpace space(*system, context(), stage, result_.statistics,
                              {[](auto /*metric*/) { return false; }, nullptr, bound, nullptr, 1, keys_});
    search::run_stage(space);
    if (space.store.size() > 0) options_.on_impasse(examine_impasse(task_, *system, space, options_, kWork));
    const std::vector<std::string>& unreached = result_.unreached_goals;
    if (!unreached.empty() && unreached.size() < grounded().goal_parts.size()) {
      if (const auto plan = try_beside(without_goals(task_, unreached), kExpansionsForTheRest))
        options_.on_impasse({*plan, {}});
    }
  } catch (const Stopped&) {
    // The verdict stands without the hint.
  }
  result_.statistics = before;
}

void Solver::find_lasting_plan() {
  const std::optional<pddl::Plan> found =
      try_beside(with_lasting_goal(task_), extra_expansions(result_.statistics));
  if (!found) return;
  const pddl::Plan& plan = *found;
  const pddl::Plan shorter = without_last_wait(plan);
  const validation::Verdict verdict = validation::validate(task_, shorter, options_.time, nullptr, budget_);
  plans_.add(verdict.valid && !verdict.undone_at ? shorter : plan);
}

void Solver::search_with_exact_keys() {
  keys_ = search::Keys::exact;
  options_.max_expansions =
      result_.statistics.expanded + std::min(work_left(), extra_expansions(result_.statistics));
  if (plans_.empty() || strategy_.improving.empty()) find_plans();
  improve_plans();
}

void Solver::draw_conclusions() {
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

void Solver::count_search_time() {
  result_.statistics.search_time +=
      std::exchange(stopwatch_, {}).elapsed() - std::exchange(plans_.validation_time, {});
}

void Solver::report_progress() {
  count_search_time();
  if (options_.on_progress) options_.on_progress(result_.statistics);
  if (report_impasse_ && options_.on_impasse && plans_.empty() && options_.wants_impasse()) report_impasse_();
}

void Solver::add_rescheduled(const pddl::Plan& plan) {
  if (grounded().activities.empty() || !task_.domain.processes.empty() || !task_.domain.events.empty() ||
      options_.time.is_discrete() || options_.plans > 1)
    return;
  if (const std::optional<pddl::Plan> sooner = schedule::reschedule(grounded(), plan, options_.time.epsilon))
    plans_.add_variant(*sooner);
}

search::Client Solver::client_for(const Phase& phase) {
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

std::unique_ptr<search::TransitionSystem> Solver::make_system() const {
  const dynamics::CompiledTask& compiled = *prepared_->compiled;
  return encoding_ == ground::Encoding::clocks
             ? search::make_simulated_system(compiled, symmetries_, options_.time, options_.horizon)
             : search::make_temporal_system(compiled, symmetries_, options_.time.epsilon, options_.horizon);
}

Solver::Ending Solver::run_phase(const Phase& phase) {
  stopwatch_ = {};
  plans_.validation_time = {};
  search::Stage stage = phase.stage;
  stage.max_expansions = std::min(stage.max_expansions, work_left());
  const auto system = make_system();
  search::SearchSpace space(*system, context(), stage, result_.statistics, client_for(phase));
  report_impasse_ = [&] {
    constexpr Work kShareOfTheSearch = 100;
    if (space.store.size() > 0)
      options_.on_impasse(
          examine_impasse(task_, *system, space, options_,
                          std::max(kWorkPerSecond, result_.statistics.work) / kShareOfTheSearch));
  };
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

void Solver::take_stock(search::SearchSpace& space, Ending ending) {
  count_search_time();
  report_impasse_ = nullptr;
  space.count_states();
  result_.losses = space.losses();
  if (ending == Ending::gave_up) result_.losses.report(Loss::stopped_early);
  if (const std::optional<dynamics::ModelFault> fault = space.fault(); fault && !fault_)
    fault_ = describe(task_, grounded(), *fault);
  if (!plans_.empty()) return;
  result_.unreached_goals = unreached_goals(task_, space);
  result_.are_goals_examined = space.store.size() > 0;
}

}  // namespace skua::solver
