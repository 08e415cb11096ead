#pragma once

#include <set>

#include "planner/timeline/line.h"
#include "planner/timeline/track.h"

namespace skua::timeline {

/// Steps with their times, as a stack. Each is given the earliest time that the steps before it leave, which
/// may be earlier than theirs. The lines always hold. A track need not, and then its violations say what is
/// lacking, and by how much.
class Schedule {
 public:
  /// The task and the budget must outlive it.
  Schedule(const Task& source, const Budget& budget);
  Schedule(const Schedule&) = delete;
  Schedule& operator=(const Schedule&) = delete;
  ~Schedule() = default;

  /// Finds the step its time, waiting where that spares a violation. False if the lines leave it none.
  /// Its lag is cut short where it would make it start later than `latest_lagged_start`.
  bool place(Step step, double latest_lagged_start = HUGE_VAL);
  /// As soon from this time on as the lines allow, whatever that spoils on the tracks.
  bool put_from(Step step, double time);
  /// At the time that it has, whatever that spoils.
  void put(const Step& step);
  void truncate(std::size_t count);
  /// Makes the steps from this place on those of `steps`, with the times that they have.
  void restore(const Steps& steps, std::size_t from);

  const Steps& steps() const { return steps_; }
  const Action& action_at(StepIndex place) const { return task.actions[steps_[place].action]; }
  /// When the last step ends, or the goal's last timed fact comes; and the end of that step.
  double horizon() const { return totals_.back().horizon; }
  Point last_point() const { return totals_.back().last; }
  /// Of the steps so far, with each track up to its last step.
  double cost();
  /// The earliest of each condition on each track, with the worst value that it comes to. In order of time.
  std::vector<Margin> violations();

  /// Whether a new step can find the literal true, as far as it is known without its time.
  bool provides(Literal literal);
  /// Whether an event or a conditional effect has made it false since the last step that provided it.
  bool has_lapsed(Literal literal);
  /// The earliest start from `from` on for the uses that `counts` picks. `blocking` gets one that leaves
  /// none.
  template <class Filter>
  Line::Wait earliest(const Action& action, Line::Wait from, double duration, const Filter& counts,
                      const Use** blocking = nullptr) {
    const std::size_t count = action.uses.size();
    for (std::size_t i = 0, fitting = 0; fitting < count; ++fitting, i = (i + 1) % count) {
      const Use& use = action.uses[i];
      if (!counts(use)) continue;
      while (const std::optional<Line::Wait> wait =
                 lines_[use.variable].obstacle(use, from.start, duration)) {
        dynamics.work += 3;
        if (blocking != nullptr) *blocking = &use;
        if (wait->start == HUGE_VAL) return *wait;
        from = {std::max(wait->start, std::nextafter(from.start + kTimeNoise, HUGE_VAL)), wait->cause,
                wait->held_end};
        fitting = 0;
      }
      dynamics.work += 2;
    }
    return from;
  }

  const Line& line(Variable variable) const { return lines_[variable]; }
  /// Up to date.
  Track& track(SubsystemId id);
  /// For moving a step a little to see what that does to a track, and moving it back.
  Step& step_to_vary(StepIndex place) { return steps_[place]; }

  const Task& task;
  Dynamics dynamics;
  BudgetPoller poller;

 private:
  struct Totals {
    double horizon;
    Point last;
    double cost;
  };

  /// What the step that is being placed may spoil on a track, since waiting does not help.
  enum class Excuse : std::uint8_t {
    none,
    crossings,  ///< Its invariants must hold at first, and a later switch may keep them.
    all,
  };

  void pop();
  void refresh();
  bool fit(Step& step, Line::Wait from);
  std::optional<Margin> attempt(const Step& step);
  std::optional<Line::Wait> wait_against(const Step& step, const Margin& violation, double& stride);
  bool wait_for_values(Step step, Margin violation);
  void follow_writes(Step& step, SubsystemId id, std::span<const ConditionId> checks, bool only_supplies);
  void close_in(double too_soon);

  Steps steps_;
  std::vector<Totals> totals_;
  std::vector<Line> lines_;
  IdVector<SubsystemId, Track> tracks_;
  IdVector<SubsystemId, bool> is_stale_;
  std::vector<SubsystemId> stale_;
  std::set<SubsystemId> violated_;
  IdVector<SubsystemId, double> track_costs_;
  std::vector<Excuse> excuses_;         ///< By part.
  std::optional<SubsystemId> awaited_;  ///< The only track that counts while the step waits for it.
  std::vector<Margin> known_;           ///< The violations from before the step that is being placed.
};

}  // namespace skua::timeline
