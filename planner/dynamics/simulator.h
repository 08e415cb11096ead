#pragma once

#include <limits>
#include <memory>
#include <optional>
#include <vector>

#include "planner/dynamics/discrete_time.h"
#include "planner/dynamics/executor.h"
#include "planner/dynamics/move.h"
#include "planner/dynamics/watch.h"

namespace skua::dynamics {

class ContinuousTime;

/// The transition function, with one thread's working memory. It holds a current state, which each function
/// that returns false leaves unusable.
class Simulator {
 public:
  Simulator(const CompiledTask& task, const pddl::TimeModel& model, std::optional<double> horizon,
            const Budget& budget);
  Simulator(const Simulator&) = delete;
  Simulator& operator=(const Simulator&) = delete;
  ~Simulator();

  /// Makes the initial state current, with its events fired.
  bool reset();
  void load(const Word* state) { machine_.load(state); }
  void store(Word* state) const { machine_.store(state); }
  StateView state() const { return {task_.layout, machine_.words()}; }

  void find_applicable(std::vector<ActionId>& actions) { task_.action_index.find_holding(machine_, actions); }
  bool is_applicable(ActionId action) { return machine_.holds(task_.actions[action].guard); }
  /// An action must be applicable. Its repeats end early if it stops being so.
  bool make(Move move) {
    // One action, once, is the usual move.
    return index(move) >> kActionBits == 0 ? act(static_cast<ActionId>(move)) : make_longer(move);
  }
  /// Lets time pass for as long as there is nothing to decide.
  bool run_ahead() { return !task_.source.has_time || has_decision() || run_to_decision(); }

  /// Lets time pass up to `until`, which need not be on the grid. False also if nothing would ever change.
  bool wait_until(double until, Watch watch);

  /// The end of the running action that first reaches its longest duration.
  std::optional<Step> next_forced_end();

  /// From now on the listener is told of each event, in the state just before its effects.
  void on_event(std::function<void(EventId)> listener) { executor_.on_event = std::move(listener); }

  const CompiledTask& task() const { return task_; }
  double horizon() const { return horizon_; }
  Work work() const { return executor_.work + machine_.work(); }
  bool is_goal() { return machine_.holds(task_.goal); }
  double time() const { return task_.clock ? machine_[*task_.clock] : 0; }
  /// The metric in this state, to be minimised.
  std::optional<double> cost() {
    return task_.cost ? std::optional(machine_.evaluate(*task_.cost)) : std::nullopt;
  }
  std::optional<ModelFault> fault() const { return executor_.fault; }
  /// How the moves made so far fall short of all that a plan may do.
  ground::Losses losses() const { return executor_.losses; }

 private:
  bool has_decision() {
    return task_.action_index.any_holding(machine_, [](std::uint32_t /*action*/) { return true; }) ||
           is_goal();
  }
  bool make_longer(Move move);
  bool run_to_decision();
  bool act(ActionId action) {
    if (!(continuous_ ? act_continuously(action) : discrete_.act(action))) return false;
    if (time() > horizon_) executor_.losses.report(ground::Loss::horizon);
    return time() <= horizon_;
  }
  bool act_continuously(ActionId action);
  bool step_until(double until, Watch watch);
  bool skip(double until);
  bool stride();
  double grid_point(double steps_ahead) const;
  double end_of_longest_wait() const;
  double end_of_step(int steps_taken, double until) const;

  const CompiledTask& task_;
  double delta_;
  double horizon_;
  Executor executor_;
  Machine& machine_;
  DiscreteTime discrete_;
  std::unique_ptr<ContinuousTime> continuous_;
  BudgetPoller poller_;
  std::vector<ActionId> open_before_;
  std::vector<ActionId> open_now_;
  std::vector<Word> before_stride_;
  std::vector<Word> before_step_;
};

}  // namespace skua::dynamics
