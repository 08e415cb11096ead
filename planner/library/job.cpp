#include "planner/library/job.h"

#include <algorithm>

#include "planner/lower/formulas.h"
#include "planner/validate/validator.h"

namespace skua {
namespace {

using library::Wish;

/// The least valuable wish outweighs a plan of this length.
constexpr double kWishWeight = 1e9;

std::string name_of_wish(std::size_t number) {
  return "wish " + std::to_string(number);
}

double price_of_worth(const std::vector<Wish>& wishes) {
  return kWishWeight / std::ranges::min(wishes, {}, &Wish::worth).worth;
}

/// Adds each wish to the task as a preference, and returns the price of those that are not met.
pddl::Expression prefer_wishes(const std::vector<Wish>& wishes, pddl::Task& task) {
  using Kind = pddl::Expression::Kind;
  pddl::Expression price{.kind = Kind::operation, .operands = {{}}};
  for (std::size_t i = 0; i < wishes.size(); ++i) {
    const auto id = static_cast<pddl::PreferenceId>(task.preference_count());
    task.problem.preferences.push_back(name_of_wish(i));
    task.problem.demands.push_back({id, {}, {{.conditions = {pddl::literal(wishes[i].atom)}}}});
    price.operands.push_back({.kind = Kind::operation,
                              .operation = pddl::Operation::multiply,
                              .operands = {{.number = price_of_worth(wishes) * wishes[i].worth},
                                           {.kind = Kind::violations, .preference = id}}});
  }
  return price;
}

bool suits(const model::Model& model, const solver::Options& options) {
  const pddl::TimeModel& time = options.time;
  return model.horizon == options.horizon && model.time.kind == time.kind &&
         model.time.epsilon == time.epsilon && (model.time.delta == time.delta || !time.is_discrete());
}

}  // namespace

SolveOptions PlanOptions::in_full() const {
  // A game waits for the proof, so that gets most of the work.
  constexpr double kShareOfProof = 30;
  return {.search = search,
          .heuristic = {.estimate = heuristic},
          .aim = optimal ? Aim::optimal : Aim::first,
          .time = {.delta = time_step},
          .threads = threads,
          .limits = {time_limit, memory_limit_bytes, cancel},
          .set = {{"improvement", 0}, {"proof-share", kShareOfProof}}};
}

Planning::Job::Job(std::shared_ptr<library::Models> models, std::shared_ptr<const library::Snapshot> snapshot,
                   const SolveOptions& options)
    : models_(std::move(models)),
      snapshot_(std::move(snapshot)),
      on_cancel_(options.limits.cancel, [this] { cancel(); }) {
  if (options.slack != 0 || !options.durations.empty())
    throw Error("a World takes no slack, and no ranges of durations; give Task::from_world to solve");
  if (!snapshot_->wishes.empty() && (options.from || options.plans != 1 || options.gap))
    throw Error("wishes go with neither a plan to start from nor several plans, and with no gap");
  SolveOptions stoppable = options;
  stoppable.limits.cancel = stop_.get_token();
  call_.emplace(Task(snapshot_), std::move(stoppable));
}

solver::Options Planning::Job::inner_options() {
  solver::Options options = call_.value().inner_options();
  // A game may ask in every frame for what cannot be had, and should not wait to hear why.
  if (!call_.value().options.on_closest || judged_) {
    options.finds_valueless = false;
    options.wants_impasse = nullptr;
    options.on_impasse = nullptr;
  }
  return options;
}

void Planning::Job::begin() {
  library::Translation& call = call_.value();
  if (snapshot_->wishes.empty()) {
    begin_solver(snapshot_->task, models_->plain, inner_options());
    call.begin(solver_.value());
    return;
  }
  // The samples of control parameters are objects, and depend on the state.
  if (std::exchange(models_->wishes, snapshot_->wishes) != snapshot_->wishes ||
      snapshot_->task.has_controls())
    models_->wishing.reset();
  pddl::Task& judged = judged_.emplace(snapshot_->task);
  price_ = prefer_wishes(snapshot_->wishes, judged);
  call.raise = [this](solver::Solution& solution) { raise(solution); };
  solver::Options options = inner_options();
  options.aim = solver::Aim::anytime;
  if (call.options.aim != Aim::optimal || judged.problem.metric)
    options.is_good_enough = [](const solver::Solution& solution) {
      return solution.metric < kWishWeight / 2;
    };
  pddl::Task task = judged;
  task.problem.metric = {pddl::Metric::Direction::minimize,
                         {.kind = pddl::Expression::Kind::operation,
                          .operands = {price_, {.kind = pddl::Expression::Kind::total_time}}}};
  // The task is lowered here, so that the model can keep its grounding from one call to the next.
  const pddl::Task& lowered = lowered_.emplace(task, lower::Options{options.time, true}).task;
  begin_solver(lowered, models_->wishing, options);
}

void Planning::Job::begin_solver(const pddl::Task& task, std::unique_ptr<model::Model>& model,
                                 const solver::Options& options) {
  if (!model || !suits(*model, options))
    model = std::make_unique<model::Model>(task, options.time, options.horizon, models_->symbols);
  model->replace_task(task);
  model_ = model.get();
  groundings_before_ = model->groundings();
  solver_.emplace(*model, options, call_.value().budget.get());
}

void Planning::Job::raise(solver::Solution& solution) {
  solution.plan = lowered_.value().raise(std::move(solution.plan));
  const validation::Verdict verdict = validation::validate(judged_.value(), solution.plan, model_->time);
  solution.metric = verdict.metric;
  solution.violated = violated_ = verdict.violated;
  for (std::size_t i = 0; i < snapshot_->wishes.size(); ++i) solution.violated.erase(name_of_wish(i));
}

void Planning::Job::take_result() {
  library::Translation& call = call_.value();
  const solver::Result result = solver_.value().result();
  *models_->groundings += model_->groundings() - groundings_before_;
  const bool is_solved = result.status == solver::Status::solved;
  if (refining_ && !is_solved) return solver_.reset();
  if (!is_solved) call.raise = nullptr;
  plan_ = {call.result_of(result)};
  solver_.reset();
  plan_.outcome = plan_.status;
  plan_.end_time = plan_.plan.end_time.value_or(0);
  plan_.states_expanded = plan_.statistics.expanded;
  for (const TimedStep& step : plan_.plan.steps) {
    plan_.steps.push_back({step.action, {}, step.time, step.duration.value_or(0), step.controls});
    for (const std::string& name : step.arguments)
      plan_.steps.back().arguments.push_back(
          snapshot_->game_objects[index(snapshot_->objects.find(name).value())]);
  }
  if (!judged_) return;
  // What the solver has bounded is the price of the wishes, or the metric at one price.
  plan_.bound.reset();
  const bool is_best = call.options.aim == Aim::optimal && (refining_ || !judged_->problem.metric);
  plan_.is_optimal &= is_best;
  plan_.is_optimal_at_step &= is_best;
  if (!is_solved) return;
  double forgone = 0;
  for (std::size_t i = 0; i < snapshot_->wishes.size(); ++i) {
    const bool is_met = !violated_.contains(name_of_wish(i));
    if (is_met) plan_.wishes_met.push_back(i);
    (is_met ? plan_.worth : forgone) += snapshot_->wishes[i].worth;
  }
  if (is_best || call.options.aim != Aim::optimal) return;
  pddl::Task task = *judged_;
  lower::conjoin(task.problem.goal, lower::compared(price_, pddl::Comparison::less,
                                                    price_of_worth(snapshot_->wishes) * forgone + 1));
  begin_solver(lowered_.emplace(task, lower::Options{model_->time, true}).task, refining_, inner_options());
}

bool Planning::Job::work_for(Work work) {
  if (is_done_) return true;
  try {
    const library::WorkingBudget::Shift shift(call_.value().budget);
    library::with_plain_errors([&] {
      if (!solver_) begin();
      if (solver_.value().advance(work)) take_result();
    });
  } catch (const LimitReached& reached) {
    // It came while the plan to start from was being validated.
    plan_.status = plan_.outcome = reached.outcome();
    solver_.reset();
  } catch (...) {
    failure_ = std::current_exception();
    solver_.reset();
  }
  if (!solver_) release();
  return is_done_;
}

// The world may use the models and the snapshot again as soon as it sees that the job is done.
void Planning::Job::release() {
  call_.reset();
  models_.reset();
  snapshot_.reset();
  is_done_ = true;
}

void Planning::Job::run_in_background() {
  background_ = std::async(std::launch::async, [this] {
    while (!work_for(SIZE_MAX)) {
    }
  });
}

bool Planning::Job::is_done() const {
  return is_done_ || (!background_.valid() && stop_.stop_requested());
}

bool Planning::Job::advance(Seconds slice) {
  constexpr Work kWorkBetweenLooks = kWorkPerSecond / 20'000;
  constexpr Seconds kLongestSlice = std::chrono::hours(24);
  if (background_.valid())
    return background_.wait_for(std::min(slice, kLongestSlice)) == std::future_status::ready;
  const Stopwatch stopwatch;
  while (!work_for(slice > Seconds() ? kWorkBetweenLooks : 1) && stopwatch.elapsed() < slice) {
  }
  return is_done_;
}

Plan Planning::Job::get() {
  if (background_.valid()) background_.wait();
  while (!work_for(SIZE_MAX)) {
  }
  if (failure_) std::rethrow_exception(failure_);
  return plan_;
}

Planning::Planning(std::unique_ptr<Job> job) : job_(std::move(job)) {}
Planning::Planning(Planning&&) noexcept = default;
Planning& Planning::operator=(Planning&&) noexcept = default;
Planning::~Planning() = default;

bool Planning::is_done() const {
  return job_->is_done();
}
bool Planning::advance(std::chrono::duration<double> slice) {
  return job_->advance(slice);
}
void Planning::cancel() {
  job_->cancel();
}
Plan Planning::get() {
  return job_->get();
}

}  // namespace skua
