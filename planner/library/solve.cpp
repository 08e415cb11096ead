#include <algorithm>

#include <fmt/ranges.h>

#include "planner/heuristics/registry.h"
#include "planner/library/duration_ranges.h"
#include "planner/library/translation.h"
#include "planner/model/model.h"
#include "planner/slack/durations.h"
#include "planner/slack/slack.h"
#include "support/percentage.h"
#include "support/text.h"

namespace skua {
namespace {

using library::Translation;

Result with_caveat(Result result, const slack::Result& found) {
  const auto warn = [&](const std::string& text) {
    Message& warning = result.warnings.emplace_back();
    warning.text = text;
    warning.shown = "warning: " + text + '\n';
  };
  if (found.needs_exact_durations)
    warn(
        "the plan has the slack only if each action takes exactly its time; none was found whose ends may "
        "move too");
  if (found.fails_at_limits)
    warn(
        fmt::format("the plan survived every random delay, but may fail if several steps are off by over {} "
                    "of the slack at once; none was found that bears that too",
                    percentage(slack::kNearShare)));
  return result;
}

Result solve_with_slack(const Task& task, SolveOptions options) {
  if (options.from)
    throw Error(fmt::format("{} does not go with a plan to start from",
                            options.slack != 0 ? "slack" : "a range of durations"));
  const pddl::Task& lifted = task.data().task;
  const slack::Ranges ranges = library::inner_ranges(lifted, options.durations);
  slack::Result found;
  if (options.on_plan)
    options.on_plan = [&found, told = options.on_plan](const Result& result) {
      told(with_caveat(result, found));
    };
  Translation call(Task(std::make_shared<const Task::Data>(
                       slack::with_durations_scaled(lifted, slack::longest_of(ranges)))),
                   options);
  library::with_plain_errors(
      [&] { slack::solve(lifted, options.slack, ranges, call.inner_options(), call.budget.get(), found); });
  const auto& brittle = found.best_brittle;
  if (!brittle) return with_caveat(call.result_of(found), found);
  Result result = call.public_result(found);
  result.closest = {library::to_public(call.lifted, brittle->first)};
  result.survival = library::to_public(call.lifted, brittle->first, brittle->second);
  return result;
}

void add_remarks(const Result::Repair& made, bool has_time, std::vector<std::string>& remarks) {
  remarks.push_back(fmt::format("Changes: {} ({}: {} dropped, {} added)",
                                made.dropped.size() + made.added.size(), name(made.means),
                                made.dropped.size(), made.added.size()));
  for (const auto& [label, steps] : {std::pair("Dropped", &made.dropped), std::pair("Added", &made.added)}) {
    for (const TimedStep& step : *steps)
      remarks.push_back(fmt::format("{} {} at {}{}", label, step.text(), has_time ? "" : "step ",
                                    rounded_decimal(step.time)));
  }
  if (made.shifted.empty()) return;
  double most = 0;
  std::size_t resized = 0;
  for (const auto& [before, after] : made.shifted) {
    if (has_time) most = std::max(most, std::abs(after.time - before.time));
    resized += before.duration != after.duration || before.controls != after.controls ? 1 : 0;
  }
  remarks.push_back(
      fmt::format("Shifted: {}{}{}", counted(made.shifted.size(), "step"),
                  most > 0 ? ", by up to " + rounded_decimal(most) : "",
                  resized > 0 ? fmt::format(", {} with another duration or value", resized) : ""));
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
        model(task.data().sharing.models->lend(call.planned(),
                                               start ? std::set<std::string>() : task.data().sharing.open,
                                               library::to_inner(options.time), call.horizon())),
        solver(*model, call.inner_options(), call.budget.get()) {
    if (options.slack != 0) throw Error("slack goes with neither a Solver nor a state to start from");
    if (!options.durations.empty())
      throw Error("ranges of durations go with neither a Solver nor a state to start from");
  }

  Translation call;
  std::shared_ptr<model::Model> model;
  repair::Repairer solver;
};

static_assert(Solver::kWorkPerSecond == kWorkPerSecond);

Solver::Solver(const Task& task, const SolveOptions& options)
    : run_(library::with_plain_errors([&] { return std::make_unique<Run>(task, options); })) {
  const library::WorkingBudget::Shift shift(run_->call.budget);
  run_->call.begin(run_->solver);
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
  const library::WorkingBudget::Shift shift(run_->call.budget);
  run_->call.begin(run_->solver);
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
  run_->call.offer(plan, run_->solver.inner);
}

std::optional<Solution> Solver::best() const {
  const solver::Solution* best = run_->solver.inner.best();
  return best != nullptr ? std::optional(run_->call.public_solution(*best)) : std::nullopt;
}

std::optional<double> Solver::bound() const {
  return run_->solver.inner.bound();
}

std::optional<double> Solver::gap() const {
  const solver::Solution* best = run_->solver.inner.best();
  return best != nullptr ? gap_between(best->metric, bound()) : std::nullopt;
}

Result Solver::result() const {
  return run_->call.result_of(run_->solver.result());
}

Result solve(const Task& task, const SolveOptions& options) {
  if (options.slack != 0 || !options.durations.empty()) return solve_with_slack(task, options);
  return solve_to_the_end(task, options);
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

std::optional<double> gap_between(std::optional<double> metric, std::optional<double> bound) {
  const double gap = metric && bound ? solver::relative_gap(*metric, *bound) : HUGE_VAL;
  return std::isfinite(gap) ? std::optional(gap) : std::nullopt;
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
  std::vector<std::string> remarks;
  if (result.bound) remarks.push_back("Bound: " + rounded_decimal(*result.bound));
  if (result.gap) remarks.push_back("Gap: " + percentage(*result.gap));
  if (result.is_optimal || result.is_optimal_at_step) remarks.push_back(optimality_of(result));
  if (result.repair) add_remarks(*result.repair, task.has_time(), remarks);
  return pddl::write_plan(task.data().task, library::to_inner(task, result.plan),
                          {result.statistics.stored, result.metric, zero_durations,
                           fmt::to_string(fmt::join(remarks, "\n; ")), result.violated});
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
