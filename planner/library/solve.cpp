#include <algorithm>

#include <fmt/format.h>

#include "planner/heuristics/registry.h"
#include "planner/library/callers_heuristic.h"
#include "planner/library/closest.h"
#include "planner/library/start.h"
#include "planner/model/model.h"
#include "planner/slack/slack.h"
#include "support/text.h"

namespace skua {
namespace {

Statistics public_statistics(const solver::Statistics& inner) {
  return {inner.expanded,       inner.stored, inner.peak_state_bytes,
          inner.rejected_plans, inner.delta,  inner.search_time};
}

/// What a call of the solver needs of the library: the caller's callbacks, and the closest plan.
struct Translation {
  Translation(Task given, SolveOptions chosen, std::optional<library::Start> state = std::nullopt)
      : task(std::move(given)),
        start(std::move(state)),
        options(std::move(chosen)),
        budget(options.limits),
        closest(lifted, options, budget.get()) {}

  /// The task that the solver is given.
  const pddl::Task& planned() const { return start ? start->restated() : lifted; }

  std::optional<double> horizon() const {
    if (!start || !options.horizon) return options.horizon;
    return std::max(0.0, pddl::round_time(*options.horizon - start->elapsed()));
  }

  solver::Options inner_options() {
    solver::Options inner = library::to_inner(options);
    inner.horizon = horizon();
    if (start) {
      inner.losses = start->losses();
      inner.judge = [this, time = inner.time](const pddl::Plan& plan) {
        validation::Verdict verdict =
            validation::validate(lifted, start->whole_of(plan), time, nullptr, budget.get());
        // The wait for epsilon, or the steps so far, may already have passed the horizon.
        verdict.valid &= start->elapsed() <= options.horizon.value_or(HUGE_VAL) + pddl::kTimeTolerance;
        return verdict;
      };
    }
    inner.finds_valueless = true;
    if (options.heuristic.estimate) inner.heuristic = library::callers_heuristic(task, options.heuristic);
    if (options.on_progress)
      inner.on_progress = [this](const solver::Statistics& now) {
        options.on_progress(public_statistics(now));
      };
    inner.on_plan = [this](const solver::Solution& solution, const solver::Statistics& now) {
      on_plan(solution, now);
    };
    inner.wants_impasse = [this] { return closest.is_due(); };
    inner.on_impasse = [this](solver::Impasse impasse) {
      if (start) impasse.closest = start->whole_of(impasse.closest);
      closest.consider(impasse);
    };
    return inner;
  }

  Solution public_solution(const solver::Solution& inner) const {
    return {library::to_public(lifted, start ? start->rest_of(inner.plan) : inner.plan), inner.metric,
            inner.undone_at, inner.violated};
  }

  Result result_with(const solver::Solution& solution) const {
    Result result;
    static_cast<Solution&>(result) = public_solution(solution);
    result.is_maximised =
        lifted.problem.metric && lifted.problem.metric->direction == pddl::Metric::Direction::maximize;
    return result;
  }

  Result public_result(const solver::Result& inner) const {
    Result result = result_with(inner);
    result.status = library::to_public(inner.status);
    result.bound = inner.bound;
    result.is_optimal = inner.is_optimal;
    result.is_optimal_at_step = inner.is_optimal_at_step;
    for (const ground::Loss loss : inner.losses.list())
      result.unproved_since.emplace_back(ground::describe(loss));
    for (const solver::Solution& other : inner.alternatives)
      result.alternatives.push_back(public_solution(other));
    result.statistics = public_statistics(inner.statistics);
    if (inner.are_goals_examined || !inner.unreached_goals.empty())
      result.unreached_goals = inner.unreached_goals;
    for (const auto& [fluent, reader] : inner.valueless) result.valueless.push_back({fluent, reader});
    for (const Diagnostic& warning : inner.warnings) result.warnings.push_back(library::to_public(warning));
    return result;
  }

  void on_plan(const solver::Solution& solution, const solver::Statistics& now) {
    if (!options.on_plan && options.aim != Aim::optimal) return;
    Result result = result_with(solution);
    result.status = Outcome::solved;
    result.statistics = public_statistics(now);
    if (options.on_plan) options.on_plan(result);
    if (options.aim != Aim::optimal) return;
    // If a limit comes before the proof, the plan is no answer, but it must not be lost either.
    unproved = {library::to_public(lifted, start ? start->whole_of(solution.plan) : solution.plan),
                {},
                fmt::format("this plan is valid{}, but not yet proved to be the best",
                            result.metric ? fmt::format(", with a metric of {:.6g}", *result.metric) : "")};
    Result so_far;
    so_far.closest = unproved;
    if (options.on_closest) options.on_closest(so_far);
  }

  Result result_of(const solver::Result& inner) const {
    Result result = public_result(inner);
    if (!result && unproved) result.closest = unproved;
    if (!result && !unproved) closest.copy_into(result);
    return result;
  }

  const Task task;
  const pddl::Task& lifted = task.data().task;
  const std::optional<library::Start> start;
  const SolveOptions options;
  library::WorkingBudget budget;
  library::ClosestPlans closest;
  std::optional<Closest> unproved;
};

Result solve_with_slack(const Task& task, const SolveOptions& options) {
  if (options.from) throw Error("slack does not go with a plan to start from");
  Translation call(task, options);
  const slack::Result found = library::with_plain_errors([&] {
    return slack::solve(call.lifted, options.slack, options.seed, call.inner_options(), call.budget.get());
  });
  const auto& brittle = found.best_brittle;
  if (!brittle) return call.result_of(found);
  Result result = call.public_result(found);
  result.closest = {library::to_public(call.lifted, brittle->first)};
  result.survival = library::to_public(call.lifted, brittle->first, brittle->second);
  return result;
}

/// From a task or from a state.
template <class From>
Result solve_to_the_end(const From& from, const SolveOptions& options) {
  try {
    Solver solver(from, options);
    solver.advance(SIZE_MAX);
    return solver.result();
  } catch (const LimitReached& reached) {
    // It came while the plan to start from was being validated.
    Result result;
    result.status = reached.outcome();
    return result;
  }
}

}  // namespace

struct Solver::Run {
  Run(const Task& task, const SolveOptions& options,
      const std::optional<library::Start>& start = std::nullopt)
      : call(task, options, start),
        model(call.planned(), library::to_inner(options.time), call.horizon()),
        solver(model, call.inner_options(), call.budget.get()) {
    if (options.slack != 0) throw Error("slack goes with neither a Solver nor a state to start from");
  }

  Translation call;
  model::Model model;
  solver::Solver solver;
};

static_assert(Solver::kWorkPerSecond == kWorkPerSecond);

Solver::Solver(const Task& task, const SolveOptions& options)
    : run_(library::with_plain_errors([&] { return std::make_unique<Run>(task, options); })) {
  if (options.from) offer(*options.from);
}

Solver::Solver(const Simulator& start, const SolveOptions& options)
    : run_(library::with_plain_errors([&] {
        if (start.task().has_time() && options.horizon.value_or(HUGE_VAL) < start.time())
          throw Error("the horizon lies before the state");
        const library::Start state(start);
        SolveOptions timed = options;
        timed.time = state.time();
        return std::make_unique<Run>(state.original(), timed, state);
      })) {
  if (options.from) offer(*options.from);
}

Solver::Solver(Solver&&) noexcept = default;
Solver& Solver::operator=(Solver&&) noexcept = default;
Solver::~Solver() = default;

bool Solver::advance(std::size_t work) {
  const library::WorkingBudget::Shift shift(run_->call.budget);
  return library::with_plain_errors([&] { return run_->solver.advance(work); });
}

void Solver::offer(const TimedPlan& plan) {
  const library::WorkingBudget::Shift shift(run_->call.budget);
  const validation::Verdict verdict = library::with_plain_errors([&] {
    const pddl::Plan inner = library::to_inner(run_->call.task, plan);
    return run_->solver.offer(run_->call.start ? run_->call.start->restate(inner) : inner);
  });
  if (!verdict.valid)
    throw Error(fmt::format("the plan to start from is invalid at {}: {}", plain_decimal(verdict.time),
                            verdict.reason));
}

std::optional<Solution> Solver::best() const {
  const solver::Solution* best = run_->solver.best();
  return best != nullptr ? std::optional(run_->call.public_solution(*best)) : std::nullopt;
}

std::optional<double> Solver::bound() const {
  return run_->solver.result().bound;
}

Result Solver::result() const {
  return run_->call.result_of(run_->solver.result());
}

Result solve(const Task& task, const SolveOptions& options) {
  return options.slack != 0 ? solve_with_slack(task, options) : solve_to_the_end(task, options);
}

Result solve(const Simulator& start, const SolveOptions& options) {
  return solve_to_the_end(start, options);
}

std::vector<std::string> heuristic_names() {
  return heuristics::heuristic_names();
}

std::vector<Parameter> parameters() {
  std::vector<Parameter> all;
  for (const auto& [name, value, least, most, help] : solver::parameter_table())
    all.push_back({std::string(name), solver::Parameters().*value, least, most, std::string(help)});
  return all;
}

std::string optimality_of(const Result& result) {
  if (result.is_optimal) return "Optimal";
  if (!result.is_optimal_at_step) return "";
  const auto has_lost = [&](ground::Loss loss) {
    return std::ranges::count(result.unproved_since, ground::describe(loss)) > 0;
  };
  return fmt::format(
      "Optimal at a step of {}; a finer step may do better{}{}{}", plain_decimal(result.statistics.delta),
      has_lost(ground::Loss::self_overlap) ? ", and so may an action that overlaps itself" : "",
      has_lost(ground::Loss::coinciding_actions) ? ", and so may actions that must be simultaneous" : "",
      has_lost(ground::Loss::instant_invariant) ? ", and so may an action that takes no time" : "");
}

std::string write_plan(const Task& task, const Result& result, bool zero_durations) {
  return pddl::write_plan(
      task.data().task, library::to_inner(task, result.plan),
      {result.statistics.stored, result.metric, zero_durations, optimality_of(result), result.violated});
}

std::string write_steps(const Task& task, const TimedPlan& plan) {
  const bool has_end = plan.end_time && task.has_time();
  return (has_end ? fmt::format("; Plan end: {}\n", plain_decimal(*plan.end_time, 3)) : "") +
         pddl::write_steps(task.data().task, library::to_inner(task, plan));
}

std::string_view name(Outcome status) {
  return solver::name(static_cast<solver::Status>(status));
}

}  // namespace skua
