#include "planner/dynamics/simulator.h"

#include "planner/dynamics/continuous_time.h"

namespace skua::dynamics {
namespace {

/// A process may run for ever, so even a wait with nothing to decide ends after this many steps, unless it is
/// on its way to a timed effect.
constexpr int kLongestWaitSteps = 1024;

}  // namespace

Simulator::Simulator(const CompiledTask& task, const pddl::TimeModel& model, std::optional<double> horizon,
                     const Budget& budget)
    : task_(task),
      delta_(model.delta),
      horizon_(pddl::round_time(horizon.value_or(std::numeric_limits<double>::infinity()))),
      executor_(task, budget),
      machine_(executor_.machine),
      discrete_(task, executor_),
      poller_(budget),
      before_stride_(task.layout.words),
      before_step_(task.layout.words) {
  if (task.source.has_time && !task.is_discrete)
    continuous_ = std::make_unique<ContinuousTime>(task, model, executor_, budget);
  ground::Losses& losses = executor_.losses;
  if (!task.processes.empty() || !task.timed.empty()) losses.report(ground::Loss::time_grid);
  if (!task.activities.empty()) losses.report(ground::Loss::self_overlap);
  if (horizon && task.source.has_time) losses.report(ground::Loss::horizon);
}

Simulator::~Simulator() = default;

bool Simulator::reset() {
  task_.write_initial_values(machine_.words());
  executor_.derive();
  return (continuous_ ? continuous_->begin() : discrete_.begin()) && machine_.holds(task_.constraint);
}

double Simulator::grid_point(double steps_ahead) const {
  const double steps = std::floor(pddl::just_after(time()) / delta_) + steps_ahead;
  return std::min(horizon_, pddl::round_time(steps * delta_));
}

double Simulator::end_of_longest_wait() const {
  const auto next = std::ranges::upper_bound(task_.source.timed, time(), {}, &ground::TimedOperator::time);
  return std::max(grid_point(kLongestWaitSteps),
                  next == task_.source.timed.end() ? 0 : std::min(horizon_, next->time));
}

double Simulator::end_of_step(int steps_taken, double until) const {
  const bool leaps = steps_taken == kLongestWaitSteps && discrete_.is_idle();
  return leaps ? until : grid_point(1);
}

bool Simulator::act_continuously(ActionId action) {
  return continuous_->act(action);
}

bool Simulator::make_longer(Move move) {
  if (const std::optional<ActionId> action = action_of(move)) {
    bool alive = act(*action);
    for (std::uint32_t done = 1; done < repeats_of(move) && alive && is_applicable(*action); ++done)
      alive = act(*action);
    return alive;
  }
  if (!task_.source.has_time) return false;
  if (move == Move::wait)
    return continuous_ ? continuous_->wait(grid_point(1), Watch::decisions) : discrete_.step(grid_point(1));
  return move == Move::skip ? skip(end_of_longest_wait()) : stride();
}

bool Simulator::wait_until(double until, Watch watch) {
  until = std::min(pddl::round_time(until), horizon_);
  if (until <= time() + pddl::kTimeTolerance) return false;
  return continuous_ ? continuous_->wait(until, watch) : step_until(until, watch);
}

bool Simulator::step_until(double until, Watch watch) {
  const bool was_goal = watch != Watch::nothing && is_goal();
  if (watch != Watch::nothing) find_applicable(open_before_);
  while (time() < until - pddl::kTimeTolerance) {
    poller_.tick();
    if (!discrete_.step(std::min(until, grid_point(1)))) return false;
    if (watch == Watch::nothing) continue;
    find_applicable(open_now_);
    executor_.work += 2 + open_now_.size() + task_.actions.size() / 8;
    if (!std::ranges::includes(open_before_, open_now_) || (!was_goal && is_goal())) break;
    open_before_.swap(open_now_);
  }
  return true;
}

std::optional<Step> Simulator::next_forced_end() {
  std::optional<Step> first;
  executor_.work += task_.activities.size() / 8;
  for (const CompiledActivity& activity : task_.activities) {
    if (!machine_.holds(activity.running) || !activity.longest) continue;
    const double end =
        pddl::round_time(time() + machine_.evaluate(*activity.longest) - machine_[activity.elapsed]);
    if (!first || end < first->time) first = {end, activity.end};
  }
  return first;
}

bool Simulator::stride() {
  machine_.store(before_stride_.data());
  const double start = time();
  if (!skip(end_of_longest_wait())) return false;
  const double steps = std::floor((time() - start) / delta_ / 2);
  machine_.load(before_stride_.data());
  return steps > 1 && skip(grid_point(steps));
}

bool Simulator::skip(double until) {
  if (continuous_) return continuous_->wait(until, Watch::changes);
  find_applicable(open_before_);
  const std::uint64_t firings = executor_.firings;
  for (int steps = 0; time() < until && steps <= kLongestWaitSteps; ++steps) {
    poller_.tick();
    machine_.store(before_step_.data());
    const bool alive = discrete_.step(end_of_step(steps, until));
    if (!alive || executor_.firings != firings) {
      if (steps > 0) machine_.load(before_step_.data());
      return alive || steps > 0;
    }
    find_applicable(open_now_);
    if (!std::ranges::includes(open_before_, open_now_) || is_goal()) break;
  }
  return true;
}

bool Simulator::run_to_decision() {
  const double until = end_of_longest_wait();
  if (continuous_) return continuous_->wait(until, Watch::decisions);
  if (time() >= until) return false;
  for (int steps = 0; time() < until && steps <= kLongestWaitSteps; ++steps) {
    poller_.tick();
    if (!discrete_.step(end_of_step(steps, until))) return false;
    if (has_decision()) break;
  }
  return true;
}

}  // namespace skua::dynamics
