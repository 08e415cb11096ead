#include "planner/library/job.h"

#include <algorithm>

#include "planner/library/callers_heuristic.h"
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

solver::Options solver_options(const PlanOptions& options, const pddl::Task& task) {
  solver::Options result = library::to_inner(SolveOptions{.search = options.search,
                                                          .aim = options.optimal ? Aim::optimal : Aim::first,
                                                          .time = {.delta = options.time_step},
                                                          .threads = options.threads});
  if (options.heuristic) result.heuristic = library::callers_heuristic(task, options.heuristic);
  // A game waits for the proof, so that gets most of the work.
  constexpr double kShareOfProof = 30;
  result.parameters.improvement_s = 0;
  result.parameters.proof_share = kShareOfProof;
  return result;
}

}  // namespace

Planning::Job::Job(std::shared_ptr<library::Models> models, std::shared_ptr<const library::Snapshot> snapshot,
                   PlanOptions options)
    : models_(std::move(models)),
      snapshot_(std::move(snapshot)),
      options_(std::move(options)),
      budget_({options_.time_limit, options_.memory_limit_bytes, stop_.get_token()}) {}

void Planning::Job::begin() {
  solver::Options options = solver_options(options_, snapshot_->task);
  if (snapshot_->wishes.empty()) return begin_solver(snapshot_->task, models_->plain, std::move(options));
  if (std::exchange(models_->wishes, snapshot_->wishes) != snapshot_->wishes) models_->wishing.reset();
  pddl::Task& judged = judged_.emplace(snapshot_->task);
  price_ = prefer_wishes(snapshot_->wishes, judged);
  options.aim = solver::Aim::anytime;
  if (!options_.optimal || judged.problem.metric)
    options.is_good_enough = [](const solver::Solution& solution) {
      return solution.metric < kWishWeight / 2;
    };
  pddl::Task task = judged;
  task.problem.metric = {pddl::Metric::Direction::minimize,
                         {.kind = pddl::Expression::Kind::operation,
                          .operands = {price_, {.kind = pddl::Expression::Kind::total_time}}}};
  // The task is lowered here, so that the model can keep its grounding from one call to the next.
  const pddl::Task& lowered = lowered_.emplace(task, lower::Options{options.time, true}).task;
  begin_solver(lowered, models_->wishing, std::move(options));
}

void Planning::Job::begin_solver(const pddl::Task& task, std::unique_ptr<model::Model>& model,
                                 solver::Options options) {
  if (!model) model = std::make_unique<model::Model>(task, options.time, std::nullopt, models_->symbols);
  model->replace_task(task);
  model_ = model.get();
  groundings_before_ = model->groundings();
  solver_.emplace(*model, std::move(options), budget_.get());
}

void Planning::Job::take_result() {
  solver::Result result = solver_.value().result();
  solver_.reset();
  *models_->groundings += model_->groundings() - groundings_before_;
  const bool is_solved = result.status == solver::Status::solved;
  if (refining_ && !is_solved) return;
  plan_ = {.outcome = library::to_public(result.status),
           .metric = result.metric,
           .states_expanded = result.statistics.expanded};
  if (!is_solved) return;
  const pddl::Plan plan = lowered_ ? lowered_->raise(std::move(result.plan)) : std::move(result.plan);
  plan_.end_time = plan.end_time.value_or(0);
  for (const pddl::PlanStep& step : plan.steps) {
    plan_.steps.push_back({step.action, {}, step.time, step.duration.value_or(0)});
    for (const pddl::ObjectId id : step.arguments)
      plan_.steps.back().arguments.push_back(snapshot_->objects[index(id)]);
  }
  if (!judged_) return;
  const validation::Verdict verdict = validation::validate(*judged_, plan, model_->time);
  plan_.metric = verdict.metric;
  double forgone = 0;
  for (std::size_t i = 0; i < snapshot_->wishes.size(); ++i) {
    const bool is_met = !verdict.violated.contains(name_of_wish(i));
    if (is_met) plan_.wishes_met.push_back(i);
    (is_met ? plan_.worth : forgone) += snapshot_->wishes[i].worth;
  }
  if (refining_ || !options_.optimal || !judged_->problem.metric) return;
  pddl::Task task = *judged_;
  lower::conjoin(task.problem.goal, lower::compared(price_, pddl::Comparison::less,
                                                    price_of_worth(snapshot_->wishes) * forgone + 1));
  begin_solver(lowered_.emplace(task, lower::Options{model_->time, true}).task, refining_,
               solver_options(options_, snapshot_->task));
}

bool Planning::Job::work_for(Work work) {
  if (is_done_) return true;
  const library::WorkingBudget::Shift shift(budget_);
  try {
    library::with_plain_errors([&] {
      if (!solver_) begin();
      if (solver_.value().advance(work)) take_result();
    });
  } catch (...) {
    failure_ = std::current_exception();
    solver_.reset();
  }
  if (!solver_) release();
  return is_done_;
}

// The world may use the models and the snapshot again as soon as it sees that the job is done.
void Planning::Job::release() {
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
