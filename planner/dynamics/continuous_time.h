#pragma once

#include <optional>
#include <vector>

#include "planner/dynamics/crossings.h"
#include "planner/dynamics/executor.h"
#include "planner/dynamics/latest_instant.h"
#include "planner/dynamics/sliding.h"
#include "planner/dynamics/watch.h"

namespace skua::dynamics {

/// Lets time pass with the true dynamics: events and processes switch at their crossings, and interfering
/// actions are kept apart. Decisions fall on short decimals. Functions that return a bool return false for a
/// dead end.
class ContinuousTime {
 public:
  ContinuousTime(const CompiledTask& task, const pddl::TimeModel& model, Executor& executor,
                 const Budget& budget);

  /// Fires what is due at time 0.
  bool begin();
  /// Applies an applicable action, first waiting for epsilon if it must.
  bool act(ActionId id);
  /// False also if no time can pass, or nothing would ever change.
  bool wait(double until, Watch watch);

 private:
  enum class Progress { moving, stopped, blocked };

  double now() const { return machine_[clock_]; }
  double time_to(double time) const { return pddl::time_between(last_stop_, time) - since_last_stop_; }
  bool is_recent(double time) const {
    return pddl::time_between(time, now()) < epsilon_ - pddl::kTimeTolerance;
  }
  void sign_instant();
  /// Whether a running action whose end matches reaches its longest duration so soon.
  template <class Matches>
  bool must_end_within(double span, const Matches& matches);
  bool blocks_what_is_due();
  bool is_at_timed_effect() const;
  bool perform(const CompiledOperator& op, const ground::Operator& source);
  bool wait_out_epsilon(double since, const Guard& guard);

  Progress run_segment();
  bool start_flow(double span);
  bool correct_active_processes();
  std::optional<double> find_violation();
  std::optional<double> find_events();
  std::optional<double> find_process_switch();
  void find_opening(const Guard& guard);
  void find_openings();
  void stop_a_step_before(std::optional<double> crossing);
  double with_margin(double time);
  Progress arrive(double time);
  Progress cross(double time, bool switches);
  Progress fire_now();
  void note_events();
  Progress stop_before(double violation);
  const ground::TimedOperator* next_timed() const;
  bool apply_timed(const ground::TimedOperator& timed);

  const CompiledTask& task_;
  double delta_;
  double epsilon_;
  Executor& executor_;
  Machine& machine_;
  Register clock_;
  LatestInstant latest_;
  Flow flow_;
  Crossings crossings_;
  Sliding sliding_;
  BudgetPoller poller_;

  // The wait in progress.
  Watch watch_ = Watch::nothing;
  bool is_idle_ = true;  ///< Nothing has happened in it yet.
  double until_ = 0;
  /// A late clock is too coarse for the times of crossings, so they count from the last time that was a
  /// decimal.
  double last_stop_ = 0;
  double since_last_stop_ = 0;
  double earliest_decision_ = 0;
  std::size_t stalls_ = 0;
  std::size_t crawls_ = 0;
  std::size_t segments_ = 0;
  bool was_goal_ = false;
  std::vector<ActionId> open_at_start_;
  std::vector<const Guard*> unmet_thresholds_;

  std::vector<ProcessId> active_;
  std::vector<ProcessId> suppressed_;
  std::vector<ProcessId> corrected_;
  std::vector<std::pair<double, EventId>> crossing_events_;
  std::vector<EventId> due_;
  std::vector<Word> saved_;
};

}  // namespace skua::dynamics
